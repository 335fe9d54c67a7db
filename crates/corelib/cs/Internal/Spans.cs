namespace Internal;

/// <summary>The searches and comparisons that arrays, lists and spans share.</summary>
internal static unsafe class Spans
{
    public static int IndexOf<T>(ReadOnlySpan<T> span, T value)
    {
        if (Traits.IsIntegral<T>()) return Memory.IndexOf(span, value);
        return IndexOf(span, value, null);
    }

    public static int IndexOf<T>(ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer)
    {
        for (int i = 0; i < span.Length; i++)
        {
            if (Defaults.AreEqualBy(comparer, span[i], value)) return i;
        }
        return -1;
    }

    public static int LastIndexOf<T>(ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null)
    {
        int i = span.Length - 1;
        while (i >= 0 && !Defaults.AreEqualBy(comparer, span[i], value)) i--;
        return i;
    }

    /// <summary>The first item that is among <paramref name="values"/>, or that is not.</summary>
    public static int IndexOfAny<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> values, bool isAmong)
    {
        for (int i = 0; i < span.Length; i++)
        {
            if (IndexOf(values, span[i]) >= 0 == isAmong) return i;
        }
        return -1;
    }

    public static int LastIndexOfAny<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> values, bool isAmong)
    {
        int i = span.Length - 1;
        while (i >= 0 && IndexOf(values, span[i]) >= 0 != isAmong) i--;
        return i;
    }

    public static int FindIndex<T>(ReadOnlySpan<T> span, Predicate<T> match)
    {
        Check.NotNull(match);
        for (int i = 0; i < span.Length; i++)
        {
            if (match(span[i])) return i;
        }
        return -1;
    }

    public static int FindLastIndex<T>(ReadOnlySpan<T> span, Predicate<T> match)
    {
        Check.NotNull(match);
        int i = span.Length - 1;
        while (i >= 0 && !match(span[i])) i--;
        return i;
    }

    public static bool AreEqual<T>(ReadOnlySpan<T> left, ReadOnlySpan<T> right, IEqualityComparer<T> comparer = null)
    {
        if (left.Length != right.Length) return false;
        if (Traits.IsIntegral<T>() && comparer is null)
        {
            return Memory.AreEqual(Unsafe.AsPointer(ref left._reference), Unsafe.AsPointer(ref right._reference),
                (nint)left.Length * sizeof(T));
        }
        return CommonPrefixLength(left, right, comparer) == left.Length;
    }

    public static int CommonPrefixLength<T>(ReadOnlySpan<T> left, ReadOnlySpan<T> right, IEqualityComparer<T> comparer)
    {
        int i = 0;
        while (i < left.Length && i < right.Length && Defaults.AreEqualBy(comparer, left[i], right[i])) i++;
        return i;
    }

    /// <summary>Gives the complement of where the value would go, if it is not there.</summary>
    public static int BinarySearch<T>(T[] items, int index, int count, T value, IComparer<T> comparer)
    {
        int low = index, high = index + count - 1;
        try
        {
            while (low <= high)
            {
                int middle = low + ((high - low) >> 1), order = Defaults.CompareBy(comparer, items[middle], value);
                if (order == 0) return middle;
                if (order < 0) low = middle + 1;
                else high = middle - 1;
            }
        }
        catch (Exception failure)
        {
            throw Sorting.Failed(failure);
        }
        return ~low;
    }

    /// <summary>An index in a part of a sequence as one in the whole.</summary>
    public static int From(int start, int found) => found < 0 ? found : start + found;

    /// <summary>A span over an array that may be of a narrower type, for moving its own items around.</summary>
    public static Span<T> Over<T>(T[] array, int start, int length) =>
        new Span<T>(ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(array), start), length);
}
