// What the generated calls share: samples of each type of parameter, and the printing of answers.
#nullable disable
#pragma warning disable CA1825, CA1861, CA2201, CA1050, CA1711, CA1720, CA1305
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Text;

public enum Small : sbyte { Below = -1, Five = 5 }

[Flags]
public enum Bits { A = 1, B = 4 }

public static class Driver
{
    private const int MostCalls = 300;

    private static long s_combination, s_combinations;

    /// <summary>Whether integers are values, and not counts that would take all memory.</summary>
    public static bool TakesAnyInteger { get; private set; }

    /// <summary>The generated program starts the runs, and has this one as a library.</summary>
    public static void Main() { }

    public static void Run(string label, Action call, bool takesAnyInteger)
    {
        TakesAnyInteger = takesAnyInteger;
        s_combinations = 1;
        for (long turn = 0; turn < Math.Min(s_combinations, MostCalls); turn++)
        {
            // A prime stride spreads the turns over all the combinations.
            (s_combination, s_combinations) = (turn * 1_000_000_007 % s_combinations, 1);
            Console.Write(label + " ");
            try
            {
                call();
            }
            catch (Exception thrown)
            {
                Console.Write("threw " + Describe(thrown));
            }
            Console.WriteLine("¶");
        }
    }

    public static T Pick<T>(T[] samples)
    {
        var picked = samples[s_combination % samples.Length];
        s_combination /= samples.Length;
        s_combinations *= samples.Length;
        return picked;
    }

    public static void Show<T>(T value) => Console.Write(Describe(value) + " ");
    public static void Show<T>(Span<T> span) => Show(span.ToArray());
    public static void Show<T>(ReadOnlySpan<T> span) => Show(span.ToArray());

    private static string Describe(object value) => value switch
    {
        null => "null",
        Exception thrown => $"{thrown.GetType()}: {thrown.Message.Replace('\n', ' ')}",
        Encoding encoding => encoding.WebName,
        IGrouping<int, int> group => group.Key + ":" + Describe(group.ToArray()),
        IEnumerable items and not string => "[" + string.Join(" ", items.Cast<object>().Select(Describe)) + "]",
        Delegate or IEnumerator or Random or IComparer or IEqualityComparer or IEqualityComparer<HashSet<int>> => "helper",
        PriorityQueue<int, int> queue => Describe(queue.UnorderedItems),
        DateTime date => date.Ticks + date.Kind.ToString(),
        _ => "<" + value.ToString().Replace("\n", "\\n") + ">",
    };
}

/// <summary>Each is found by its type.</summary>
public static class Samples
{
    private static T[] Integers<T>() where T : INumber<T>
    {
        long[] values = Driver.TakesAnyInteger
            ? [0, 1, 2, 10, 16, -1, 127, -128, 255, 32767, -32768, 65535, int.MaxValue, int.MinValue, uint.MaxValue,
                long.MaxValue, long.MinValue]
            : [0, 1, 2, 3, 4, 16, -1];
        return Array.ConvertAll(values, T.CreateTruncating);
    }

    private static int[] Some => [3, 1, 4, 1, 2, 0];

    public static bool[] Booleans() => [false, true];
    public static char[] Characters() => "aZ7 ,\0\u0085µßİıſǅ٣\uFFFF".ToCharArray();
    public static sbyte[] SBytes() => Integers<sbyte>();
    public static byte[] Bytes() => Integers<byte>();
    public static short[] Shorts() => Integers<short>();
    public static ushort[] UShorts() => Integers<ushort>();
    public static int[] Ints() => Integers<int>();
    public static uint[] UInts() => Integers<uint>();
    public static long[] Longs() => Integers<long>();
    public static ulong[] ULongs() => Integers<ulong>();
    public static nint[] NativeInts() => Integers<nint>();
    public static nuint[] NativeUInts() => Integers<nuint>();
    public static int?[] NullableInts() => [null, 0, 2];
    public static float[] Floats() => Array.ConvertAll(Doubles(), value => (float)value);

    public static double[] Doubles() =>
    [
        0.0, -0.0, 0.5, 1, -1.5, 2.5, 0.1, 255.5, -128.5, 1234.5678, 2147483647.5, 1e19, 1e300, 5e-324,
        double.PositiveInfinity, double.NegativeInfinity, double.NaN,
    ];

    public static decimal[] Decimals() =>
    [
        0m, 1m, 3m, -1.50m, 2.5m, 0.001m, 1234.5678m, 100.00m, 4294967296.5m, 1e-28m, -7.0000000000000000000000000001m,
        0.3333333333333333333333333333m, 1e20m, decimal.MaxValue,
    ];

    public static string[] Texts() =>
    [
        null, "", "a", "ab", "abc", "abcd", " Ab, ab ,,c ", "AB", "12", " -128 ", "256", "4294967295", "0x1f", "1.5e3",
        "1,50", "99999999999999999999", "true", "NaN", "ßǅı😀", "X4", "F1", "C", "D", "F", "G", "N", "#,0.0", "{0}",
        "{{{1,-4}|{0,3:x}}}", "{2}{", "}", "{0:}{3}", "{a}", "{0,}", "Five",
    ];

    public static object[] Objects() => [null, 300, (byte)7, "7", 2.5, 'A', true, Small.Five, 1.5m, new()];
    public static char[][] CharacterArrays() => [null, [], ['a', ' ', ','], ['1', '2'], ['A', 'b', 'a', 'b']];
    public static byte[][] ByteArrays() => [null, [], [0x41, 0xC3, 0xA4], [0xF1, 1, 2, 3, 4, 5, 6, 0xF7, 8]];
    public static int[][] IntArrays() => [null, [], [1], [1, 0], Some];
    public static string[][] TextArrays() => [null, [], ["a", null, "b"]];
    public static object[][] ObjectArrays() => [[], [null, 300, "7", 2.5]];
    public static Enum[] Enums() => [null, Small.Below, (Small)4, Small.Five, (Bits)0, Bits.B, (Bits)5, (Bits)7];
    public static Exception[] Exceptions() => [null, new("inner")];
    public static StringBuilder[] Builders() => [new(), new("abc")];
    public static IFormatProvider[] Providers() => [null, CultureInfo.InvariantCulture];
    public static CultureInfo[] Cultures() => [CultureInfo.CurrentCulture, CultureInfo.InvariantCulture];
    public static Encoding[] Encodings() => [Encoding.UTF8, Encoding.ASCII, Encoding.Unicode];
    public static Random[] Randoms() => [new(0), new(42), new(int.MinValue)];
    public static Guid[] Guids() => [default, new("0f8fad5b-d9cb-469f-a165-70867728950e")];
    public static Version[] Versions() => [new(1, 2), new(1, 2, 0), new(10, 0, 3, 70000)];
    public static ArrayList[] ArrayLists() => [new(), new(Some)];
    public static BitArray[] BitArrays() => [new(0), new([true, false, true]), new(3, true)];
    public static Memory<int>[] Memories() => [default, Some.AsMemory(1, 4)];

    public static BigInteger[] BigIntegers() =>
        [0, 1, -7, 200, long.MinValue, ulong.MaxValue, BigInteger.Pow(-3, 71), BigInteger.Pow(2, 96)];

    public static Index[] Indices() => [0, 2, ^1, ^9];
    public static Range[] Ranges() => [Range.All, 1..3, ^2.., 0..^1, 4..2];
    public static MidpointRounding[] Roundings() => [.. Enumerable.Range(0, 6).Select(it => (MidpointRounding)it)];
    public static StringComparison[] Comparisons() => [.. Enumerable.Range(0, 6).Select(it => (StringComparison)it)];
    public static StringSplitOptions[] Options() => [.. Enumerable.Range(0, 5).Select(it => (StringSplitOptions)it)];
    public static NumberStyles[] Styles() => [NumberStyles.Integer, NumberStyles.Any, NumberStyles.HexNumber];
    public static DateTimeKind[] Kinds() => [DateTimeKind.Utc, DateTimeKind.Unspecified];
    public static DateTime[] Dates() => [default, new(2024, 2, 29, 13, 5, 9, 120), new(1999, 12, 31), DateTime.MaxValue];
    public static DateOnly[] Days() => [default, new(2024, 2, 29), DateOnly.MaxValue];
    public static TimeOnly[] Times() => [default, new(13, 5, 9, 120), TimeOnly.MaxValue];
    public static TimeSpan[] Durations() => [default, new(1, 2, 3), new(-3, -4, 0, -1, -50), TimeSpan.MinValue];

    public static Type[] Types() =>
    [
        null, typeof(int), typeof(string), typeof(object), typeof(Small), typeof(string[]), typeof(object[]),
        typeof(int[,]), typeof(IComparable), typeof(Enum),
    ];

    public static Array[] Arrays() =>
    [
        null, new[] { 1, 2, -1 }, new uint[] { 1, 2, 3 }, new byte[] { 1, 2, 255 }, new[] { Small.Five, Small.Below },
        new[] { 0.5, 0.5, 0.5 }, new[] { "x", null, "y" }, new object[] { 300, (byte)7, "7" }, new int?[2], new int[2, 2],
        Array.CreateInstance(typeof(int), [3], [1]),
    ];

    public static IEnumerable<int>[] Sequences() => [null, [], [2], Some.ToList(), Some.Where(it => it > 0)];
    public static IEnumerable<int?>[] SparseSequences() => [[], [null], [2, null, 5]];
    public static IEnumerable<double>[] FloatSequences() => [[], [0.1, 0.2], [1, double.NaN, 0]];
    public static IEnumerable<decimal>[] DecimalSequences() => [[], [0.10m, 0.2m, 1m]];
    public static IEnumerable<string>[] TextSequences() => [null, [], ["a", null, "b"]];
    public static IOrderedEnumerable<int>[] Orderings() => [Some.OrderBy(it => it % 2)];
    public static IComparer<int>[] Comparers() => [null, Comparer<int>.Create((a, b) => b / 2 - a / 2)];
    public static Comparison<int>[] Orders() => [null, (a, b) => b / 2 - a / 2];
    public static Predicate<int>[] Predicates() => [null, it => it % 2 == 0, it => it > 9];
    public static Func<int, bool>[] Tests() => [null, it => it > 1, it => it == 4, it => it > 9];
    public static Func<int, int, bool>[] IndexedTests() => [(it, index) => it > index];
    public static Func<int, int>[] Selectors() => [null, it => it % 3];
    public static Func<int, int, int>[] Combiners() => [(a, b) => 10 * a + b];
    public static Func<int, IEnumerable<int>>[] Expanders() => [it => Enumerable.Range(0, it)];
    public static Func<int, IEnumerable<int>, int>[] Summarisers() => [(key, items) => 100 * key + items.Sum()];
    public static List<int>[] Lists() => [new(), new(Some)];
    public static Stack<int>[] Stacks() => [new(), new(Some)];
    public static Queue<int>[] Queues() => [new(), new(Some)];
    public static LinkedList<int>[] LinkedLists() => [new(), new(Some)];
    public static HashSet<int>[] Sets() => [new(), new(Some)];
    public static SortedSet<int>[] SortedSets() => [new(), new(Some), new SortedSet<int>(Some).GetViewBetween(1, 3)];
    public static PriorityQueue<int, int>[] Heaps() => [new(), new(Some.Select((it, index) => (index, it)))];
    public static Dictionary<int, int>[] Maps() => [new(), new() { [3] = 1, [1] = 4 }];
    public static SortedDictionary<int, int>[] SortedMaps() => [new(), new(Maps()[1])];
    public static SortedList<int, int>[] SortedLists() => [new(), new(Maps()[1])];
    public static OrderedDictionary<int, int>[] OrderedMaps() => [new(), new(Maps()[1])];

    public static IEqualityComparer<int>[] Equalities() =>
        [null, EqualityComparer<int>.Create((a, b) => a / 2 == b / 2, it => it / 2)];
}
