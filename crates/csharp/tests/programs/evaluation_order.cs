using System.Runtime.CompilerServices;

int[] items = [0, 0, 0];
int i = 0;
items[i++] = i++ + i;
items[i] += --i;
Console.WriteLine(string.Join(",", items) + " " + i);

Show(second: Say(1), first: Say(2));
var box = new Box();
Get(box).Value += Say(3);
Console.WriteLine(Get(box)[Say(4)]++ + " " + ++Get(box).Field + " " + (box.Value = 9));
box.Next ??= new Box { Field = 5 };
Console.WriteLine($"{box.Next?.Field} {box.Next.Next?.Field ?? -1} {box?.Next?.Next?.ToString() == null}");

Counter counter = default;
counter.Bump();
Bump(ref counter);
ReadOnly(in counter);
Counter[] counters = [counter];
counters[0].Bump();
counters[0].Count *= 2;
Console.WriteLine(counter.Count + " " + counters[0].Count);

(items[0], i) = (i, items[0]);
ref int chosen = ref i > 0 ? ref items[1] : ref items[2];
chosen = 42;
Console.WriteLine(string.Join(",", items));
Console.WriteLine(Say(1) + Sum(stackalloc int[] { 1, 2, Say(3) }) + i switch { > 0 => Say(5), _ => 0 });

byte small = 250;
small += 10;
long wide = 1L << 65 | (uint)-i >> 33;
Console.WriteLine($"{small} {wide} {-7 >>> 28} {(char)('a' + small)} {(ulong)(double)uint.MaxValue} {(sbyte)(small * 50)}");
try { _ = checked((byte)(small * 100)); }
catch (OverflowException) { Console.WriteLine("overflow"); }
double nan = double.NaN;
Console.WriteLine($"{nan < 1} {nan >= 1} {!(nan > 1)} {nan != nan} {(nan <= 1 ? "yes" : "no")}");

(Loud one, (Loud two, _)) = new Halves(2);
Console.WriteLine(Quote(i + 1));

string Quote(int value, [CallerArgumentExpression("value")] string text = "") => text;
int Say(int value) { Console.Write($"<{value}>"); return value; }
void Show(int first, int second) => Console.WriteLine($"{first} {second}");
Box Get(Box box) { Console.Write("<get>"); return box; }
void Bump<T>(ref T value) where T : ICounter => value.Bump();
void ReadOnly(in Counter value) => value.Bump();
int Sum(ReadOnlySpan<int> values) { int sum = 0; foreach (int value in values) sum += value; return sum; }

interface ICounter { void Bump(); }

struct Counter : ICounter
{
    public int Count;

    public void Bump() => Count++;
}

class Box
{
    public int Field;
    public Box Next;

    public int Value { get; set; }

    public int this[int index] { get => index + Field; set => Field = value; }
}

class Halves(int depth)
{
    public void Deconstruct(out int first, out Halves rest)
    {
        Console.Write("<split>");
        (first, rest) = (depth, new Halves(depth - 1));
    }
}

struct Loud
{
    public static implicit operator Loud(int value) { Console.Write($"<convert {value}>"); return default; }
}
