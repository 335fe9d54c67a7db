namespace System;

public static partial class MemoryExtensions
{
    public static bool ContainsAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> =>
        IndexOfAnyInRange(span, lowInclusive, highInclusive) >= 0;

    public static bool ContainsAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> =>
        IndexOfAnyExceptInRange(span, lowInclusive, highInclusive) >= 0;

    public static int IndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> =>
        FindInRange(span, lowInclusive, highInclusive, true, 1);

    public static int IndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> =>
        FindInRange(span, lowInclusive, highInclusive, false, 1);

    public static int LastIndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> =>
        FindInRange(span, lowInclusive, highInclusive, true, -1);

    public static int LastIndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
        where T : IComparable<T> =>
        FindInRange(span, lowInclusive, highInclusive, false, -1);

    private static int FindInRange<T>(ReadOnlySpan<T> span, T lowInclusive, T highInclusive, bool isWithin, int step)
        where T : IComparable<T>
    {
        if (lowInclusive == null) throw Errors.Null(nameof(lowInclusive));
        if (highInclusive == null) throw Errors.Null(nameof(highInclusive));
        // .NET subtracts whole numbers without sign, so that a range that ends before it starts wraps around.
        bool wraps = lowInclusive is byte or sbyte or char or short or ushort or int or uint or long or ulong
            or nint or nuint && lowInclusive.CompareTo(highInclusive) > 0;
        for (int i = step > 0 ? 0 : span.Length - 1; (uint)i < (uint)span.Length; i += step)
        {
            bool isInRange = wraps
                ? lowInclusive.CompareTo(span[i]) <= 0 || highInclusive.CompareTo(span[i]) >= 0
                : lowInclusive.CompareTo(span[i]) <= 0 && highInclusive.CompareTo(span[i]) >= 0;
            if (isInRange == isWithin) return i;
        }
        return -1;
    }
}
