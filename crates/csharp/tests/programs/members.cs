var source = new Source { Name = "s" };
Action<int> handler = value => Console.WriteLine("got " + value);
source.Changed += handler;
source.Changed += Console.WriteLine;
source.Raise(1);
source.Changed -= handler;
source.Raise(2);
Console.WriteLine($"{source.Name} {Source.Rate} {source.Scale()} {((IShape)source).Area} {((IShape)source).Describe()} {source.Level}");
Console.WriteLine(Total(new Money(1), new Money(2.50m)).Amount);
Animal animal = new Dog();
Console.WriteLine(animal.Copy().GetType().Name + " " + new Dog().Copy().Bark + " " + animal.Weigh(3));
Console.WriteLine(string.Join(",", new long[] { 1, -2, 1L << 40, 4 }) + " " + new short[,] { { 1, 2 }, { 3, 4 } }[1, 0] + " " + "é"u8.Length);

using (Resource first = new("first"), second = null)
using (var third = new Resource("third")) Console.WriteLine("body");

unsafe
{
    int[] numbers = [1, 2, 3];
    fixed (int* start = numbers) fixed (char* letter = "abc") Console.WriteLine($"{*(start + 2) + start[0]} {letter[1]} {&start[2] - start}");
    Packet packet = default;
    packet.Bytes[3] = 7;
    Console.WriteLine(packet.Bytes[3] + " " + sizeof(Packet));
}

Console.WriteLine(new TextMeasure().Of("abc"));

static T Total<T>(params T[] parts) where T : ISummable<T>
{
    T sum = T.Zero;
    foreach (T part in parts) sum += part;
    return sum;
}

interface ISummable<T> where T : ISummable<T>
{
    static abstract T Zero { get; }
    static abstract T operator +(T left, T right);
}

readonly struct Money(decimal amount) : ISummable<Money>
{
    public decimal Amount => amount;
    public static Money Zero => default;
    public static Money operator +(Money left, Money right) => new(left.Amount + right.Amount);
}

interface IShape
{
    double Area { get; }
    string Describe() => "area " + Area;
}

class Source : IShape
{
    public const decimal Rate = 0.250m;
    volatile int calls;

    public event Action<int> Changed;
    public required string Name { get; init; }
    public int Level { get => field + calls; set; } = 10;
    double IShape.Area => 2.5;

    public void Raise(int value) { calls++; Changed?.Invoke(value); }
    public decimal Scale(decimal by = 1.5m, int? extra = null) => Rate * by + (extra ?? 0);
}

abstract class Animal
{
    public abstract Animal Copy();
    public virtual int Weigh(in int amount) => amount;
}

class Dog : Animal
{
    public string Bark => "woof";
    public override Dog Copy() => new();
    public override int Weigh(in int amount) => base.Weigh(amount) * 2;
}

class Resource(string name) : IDisposable
{
    public void Dispose() => Console.WriteLine("disposed " + name);
}

unsafe struct Packet
{
    public fixed byte Bytes[12];
}

abstract class Measure<U>
{
    public abstract int Of<T>(T value) where T : U;
}

class TextMeasure : Measure<string>
{
    public override int Of<T>(T value) => value.Length;
}
