namespace System;

public static partial class MemoryExtensions
{
    public static Span<T> AsSpan<T>(this T[] array) => new Span<T>(array);
    public static Span<T> AsSpan<T>(this T[] array, int start) => new Span<T>(array).Slice(start);
    public static Span<T> AsSpan<T>(this T[] array, int start, int length) => new Span<T>(array).Slice(start, length);
    public static Span<T> AsSpan<T>(this T[] array, Index startIndex) =>
        AsSpan(array, startIndex.GetOffset(LengthFor(array, startIndex..0, nameof(array))));

    public static Span<T> AsSpan<T>(this T[] array, Range range)
    {
        var (start, length) = range.GetOffsetAndLength(LengthFor(array, range, nameof(array)));
        return AsSpan(array, start, length);
    }

    public static void CopyTo<T>(this T[] source, Span<T> destination) =>
        new ReadOnlySpan<T>(source).CopyTo(destination);

    public static bool Contains<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        Spans.IndexOf(span, value) >= 0;
    public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        Spans.IndexOf(span, value, comparer) >= 0;
    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        span.IndexOfAny(value0, value1) >= 0;

    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2)
        where T : IEquatable<T> =>
        span.IndexOfAny(value0, value1, value2) >= 0;

    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        span.IndexOfAny(values) >= 0;
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        span.IndexOfAnyExcept(value) >= 0;

    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values)
        where T : IEquatable<T> =>
        span.IndexOfAnyExcept(values) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        Spans.IndexOf(span, value);
    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        Spans.IndexOf(span, value, comparer);
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        Spans.IndexOfAny(span, new[] { value0, value1 }, true);
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) where T : IEquatable<T> =>
        Spans.IndexOfAny(span, new[] { value0, value1, value2 }, true);
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        Spans.IndexOfAny(span, values, true);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        Spans.IndexOfAny(span, new ReadOnlySpan<T>(in value), false);
    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        Spans.IndexOfAny(span, values, false);
    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        Spans.LastIndexOf(span, value);
    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null) =>
        Spans.LastIndexOf(span, value, comparer);
    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        Spans.LastIndexOfAny(span, new[] { value0, value1 }, true);

    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2)
        where T : IEquatable<T> =>
        Spans.LastIndexOfAny(span, new[] { value0, value1, value2 }, true);

    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) where T : IEquatable<T> =>
        Spans.LastIndexOfAny(span, values, true);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        Spans.LastIndexOfAny(span, new ReadOnlySpan<T>(in value), false);

    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values)
        where T : IEquatable<T> =>
        Spans.LastIndexOfAny(span, values, false);

    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        Spans.IndexOfAny(span, new[] { value0, value1 }, false);
    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        Spans.LastIndexOfAny(span, new[] { value0, value1 }, false);
    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) where T : IEquatable<T> =>
        span.IndexOfAnyExcept(value0, value1) >= 0;

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) where T : IEquatable<T> =>
        Spans.AreEqual(span, other);

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other,
        IEqualityComparer<T> comparer = null) =>
        Spans.AreEqual(span, other, comparer);

    public static int CommonPrefixLength<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) =>
        Spans.CommonPrefixLength(span, other, null);

    public static int CommonPrefixLength<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other,
        IEqualityComparer<T> comparer) =>
        Spans.CommonPrefixLength(span, other, comparer);

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        span.Length != 0 && Defaults.AreEqual(span[0], value);
    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> =>
        value.Length <= span.Length && Spans.AreEqual(span.Slice(0, value.Length), value);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> =>
        span.Length != 0 && Defaults.AreEqual(span[span.Length - 1], value);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T> =>
        value.Length <= span.Length && Spans.AreEqual(span.Slice(span.Length - value.Length), value);

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T>
    {
        if (value.IsEmpty) return 0;
        for (int start = 0; ; start++)
        {
            start = Spans.From(start, Spans.IndexOf(span.Slice(start), value[0]));
            if (start < 0 || span.Slice(start).StartsWith(value)) return start;
        }
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T>
    {
        int start = Math.Max(span.Length - value.Length, -1);
        while (start >= 0 && !span.Slice(start).StartsWith(value)) start--;
        return start;
    }

    public static int Count<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T> => Count(span, value, null);

    public static int Count<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer = null)
    {
        int count = 0;
        foreach (T item in span) count += Defaults.AreEqualBy(comparer, item, value) ? 1 : 0;
        return count;
    }

    public static int Count<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T>
    {
        int count = 0;
        for (int found; !value.IsEmpty && (found = span.IndexOf(value)) >= 0; count++)
            span = span.Slice(found + value.Length);
        return count;
    }

    public static int SequenceCompareTo<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) where T : IComparable<T>
    {
        for (int i = 0; i < span.Length && i < other.Length; i++)
        {
            int order = Defaults.Compare(span[i], other[i]);
            if (order != 0) return order;
        }
        int longer = span.Length - other.Length;
        return Traits.AreSame<T, char>() || Traits.AreSame<T, byte>() ? longer : Math.Sign(longer);
    }

    public static int BinarySearch<T>(this ReadOnlySpan<T> span, IComparable<T> comparable) =>
        BinarySearch<T, IComparable<T>>(span, comparable);

    public static int BinarySearch<T, TComparable>(this ReadOnlySpan<T> span, TComparable comparable)
        where TComparable : IComparable<T>
    {
        if (comparable == null) throw Errors.Null(nameof(comparable));
        int low = 0, high = span.Length - 1;
        while (low <= high)
        {
            int middle = (low + high) >>> 1, order = comparable.CompareTo(span[middle]);
            if (order == 0) return middle;
            if (order > 0) low = middle + 1;
            else high = middle - 1;
        }
        return ~low;
    }

    public static void Reverse<T>(this Span<T> span)
    {
        for (int low = 0, high = span.Length - 1; low < high; low++, high--)
            (span[low], span[high]) = (span[high], span[low]);
    }

    public static void Replace<T>(this Span<T> span, T oldValue, T newValue) where T : IEquatable<T>
    {
        for (int i = 0; i < span.Length; i++)
        {
            if (Defaults.AreEqual(span[i], oldValue)) span[i] = newValue;
        }
    }

    public static void Sort<T>(this Span<T> span) => Sorting.Sort(span, (IComparer<T>)null);
    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) => Sorting.Sort(span, comparison);
    public static void Sort<T, TComparer>(this Span<T> span, TComparer comparer) where TComparer : IComparer<T> =>
        Sorting.Sort(span, (IComparer<T>)comparer);
    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items) =>
        Sort(keys, items, (IComparer<TKey>)null);
    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items, Comparison<TKey> comparison) =>
        Sort(keys, items, Comparer<TKey>.Create(comparison));

    public static void Sort<TKey, TValue, TComparer>(this Span<TKey> keys, Span<TValue> items, TComparer comparer)
        where TComparer : IComparer<TKey>
    {
        if (keys.Length != items.Length) throw Errors.Argument("Length of items must be same as length of keys.");
        Sorting.Sort(keys, items, comparer);
    }

    /// <summary>Null is empty, but only for what is counted from the start.</summary>
    private static int LengthFor(Array array, Range range, string name) =>
        array?.Length ?? (range.Equals(0..0) ? 0 : throw Errors.Null(name));
}
