using System.Collections;

foreach (int value in Guarded(false)) Console.WriteLine(value);
foreach (int value in Guarded(false)) if (value == 2) break;
try { foreach (int value in Guarded(true)) Console.WriteLine(value); }
catch (InvalidOperationException) { Console.WriteLine("caught"); }

var twice = Countdown(2);
Console.WriteLine(string.Join(",", twice.SelectMany(outer => twice.Select(inner => outer * 10 + inner))));
Console.WriteLine(string.Join(",", Closures().ToList().Select(read => read())));
Console.WriteLine(string.Join(",", new Pair<string> { First = "x" }.With(1)));
for (var untyped = Untyped(); untyped.MoveNext();) Console.WriteLine(untyped.Current);

IEnumerable<int> Guarded(bool fails)
{
    try
    {
        yield return 1;
        for (int i = 2; ; i++)
        {
            try
            {
                yield return i;
                if (fails) throw new InvalidOperationException();
                try { if (i == 2) continue; yield break; }
                finally { Console.WriteLine("innermost"); }
            }
            finally { Console.WriteLine("inner " + i); }
        }
    }
    finally { Console.WriteLine("outer"); }
}

static IEnumerable<int> Countdown(int from)
{
    again:
    yield return from;
    if (--from > 0) goto again;
}

IEnumerable<Func<int>> Closures()
{
    int shared = 0;
    foreach (int own in new[,] { { 1, 2 }, { 3, 4 } })
    {
        yield return () => own + shared;
        shared += 10;
    }
}

IEnumerator Untyped()
{
    lock (args) { yield return 'c'; }
    yield return 1.5;
}

struct Pair<T>
{
    public T First;

    public IEnumerable<(T, U)> With<U>(U other) { yield return (First, other); }
}
