var actions = new List<Action>();
for (int i = 0; i < 2; i++)
{
    int copy = i;
    foreach (var word in new[] { "a", "b" })
        actions.Add(() => Console.WriteLine($"{i} {copy++} {word}"));
}
actions.ForEach(action => action());

int total = 0;
Console.WriteLine(IsEven(7) + " " + total);
bool IsEven(int n) => n == 0 || IsOdd(n - 1);
bool IsOdd(int n) { total++; return n != 0 && IsEven(n - 1); }

Func<int, Func<int, Func<int, int>>> curried = a => b => c => a * 100 + b * 10 + c + total;
Console.WriteLine(curried(1)(2)(3));
Console.WriteLine(new Derived<string>("seed").Describe(2.5)());

var rounds = new List<Func<int>>();
var queue = new Queue<int>([1, 2, 3]);
while (queue.TryDequeue(out int item)) rounds.Add(() => item);
Console.WriteLine(string.Join(",", rounds.Select(round => round())));

try { throw new InvalidOperationException("boom"); }
catch (Exception error) when (new Func<bool>(() => error.Message.Length > 2)())
{
    Func<string> message = () => error.Message;
    Console.WriteLine(message());
}

class Base(Func<string> make)
{
    public virtual string Name() => "base " + make();
}

class Derived<T> : Base
{
    readonly Func<string> later;

    public Derived(T seed) : base(() => $"{seed}") => later = () => $"{seed} {Name()}";

    public override string Name() => "derived";

    public Func<string> Describe<U>(U extra)
    {
        string Pair<V>(V value) => $"{typeof(T).Name} {typeof(U).Name} {typeof(V).Name} {extra} {value}";
        Func<U, U> same = value => value;
        return () => $"{Pair('c')} {later()} {base.Name()} {same(extra)}";
    }
}
