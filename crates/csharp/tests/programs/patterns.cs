object[] values = [null, 0, 7, -3L, 2.5, double.NaN, "", "text", 'c', Colour.Green, (1, "a"), new[] { 1, 2, 3 }, new Point(0, 4), new Point3(1, 2, 3), 1.5m];
foreach (var value in values) Console.WriteLine(Describe(value));
foreach (long key in new[] { long.MinValue, -1, 0, 1, 2, 3, 4, 5, 1000, 1L << 32, (1L << 32) + 1 }) Console.Write(Sparse(key) + " ");
foreach (string word in new[] { null, "", "one", "two", "three", "seven", "eight", "nine" }) Console.Write(Number(word) + " ");
Console.WriteLine($"{Is<int>(1)} {Is<int?>(null)} {Is<string>("s")} {Is<int?>(2)}");

var point = new Point3(1, 2, 3);
var (x, y, z) = point with { Z = 9 };
Console.WriteLine($"{x + y + z} {point == new Point3(1, 2, 3)} {point.Equals(new Point(1, 2))} {point.GetHashCode() == (point with { }).GetHashCode()}");
Console.WriteLine($"{new Size(1, "m")} {new Size(1, "m") != default} {new { x, Name = "n" }} {new { x }.Equals(new { x })}");
try { _ = x switch { 0 => 0 }; }
catch (InvalidOperationException error) { Console.WriteLine(error.GetType().Name); }

static string Describe(object value) => value switch
{
    null => "null",
    0 => "zero",
    int and (> 5 and < 10) or long => "some integer",
    double.NaN => "not a number",
    double real when real > 1 => $"real {real}",
    string { Length: 0 } => "empty",
    string and [var first, .., 't'] => $"from {first}",
    >= 'a' and <= 'z' => "letter",
    Colour.Green => "green",
    ValueTuple<int, string>(1, var name) => name,
    int[] and [1, .. var rest] => $"{rest.Length} more",
    Point(0, var height) => $"height {height}",
    not decimal => value.ToString(),
    _ => "other",
};

static int Sparse(long key)
{
    switch (key)
    {
        case long.MinValue: return -2;
        case 0: case 1: goto case 3;
        case 2: break;
        case 3: return 3;
        default: return -1;
        case 5: goto default;
        case 1000: case 1L << 32: return 9;
    }
    return 2;
}

static int Number(string word) => word switch
{
    null => -1, "" => 0, "one" => 1, "two" => 2, "three" => 3, "four" => 4, "five" => 5, "six" or "seven" => 6, "eight" => 8, _ => 99,
};

static string Is<T>(T value) => value is null ? "null" : value is int number ? $"int {number}" : value?.ToString();

enum Colour : byte { Red, Green }

record Point(int X, int Y);

sealed record Point3(int X, int Y, int Z) : Point(X, Y);

readonly record struct Size(double Amount, string Unit);
