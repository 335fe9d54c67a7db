using System.Collections.ObjectModel;

namespace System;

public abstract partial class Array
{
    public static T[] Empty<T>() => EmptyArray<T>.Value;
    public static ReadOnlyCollection<T> AsReadOnly<T>(T[] array) =>
        new ReadOnlyCollection<T>(array ?? throw Errors.Null(nameof(array)));

    public static void Resize<T>(ref T[] array, int newSize)
    {
        Check.Count(newSize);
        if (array?.Length != newSize) array = Memory.Resized(array, Math.Min(array?.Length ?? 0, newSize), newSize);
    }

    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, LengthOf(array));

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        Check.Search(startIndex, count, LengthOf(array));
        if (count == 0) return;
        array[startIndex] = value; // The array may be of a narrower type, which this checks.
        Spans.Over(array, startIndex, count).Fill(value);
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var converted = new TOutput[LengthOf(array)];
        Check.NotNull(converter);
        for (int i = 0; i < array.Length; i++) converted[i] = converter(array[i]);
        return converted;
    }

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        Check.NotNull(array);
        Check.NotNull(action);
        foreach (T item in array) action(item);
    }

    public static int IndexOf<T>(T[] array, T value) => Spans.IndexOf(Whole(array), value);
    public static int IndexOf<T>(T[] array, T value, int startIndex) =>
        IndexOf(array, value, startIndex, LengthOf(array) - startIndex);
    public static int IndexOf<T>(T[] array, T value, int startIndex, int count) =>
        Spans.From(startIndex, Spans.IndexOf(After(array, startIndex, count), value));
    public static int LastIndexOf<T>(T[] array, T value) => Spans.LastIndexOf(Whole(array), value);
    public static int LastIndexOf<T>(T[] array, T value, int startIndex) =>
        LastIndexOf(array, value, startIndex, LengthOf(array) == 0 ? 0 : startIndex + 1);

    public static int LastIndexOf<T>(T[] array, T value, int startIndex, int count)
    {
        if (LengthOf(array) == 0 && startIndex == 0) startIndex = -1;
        return Spans.From(startIndex + 1 - count, Spans.LastIndexOf(Before(array, startIndex, count), value));
    }

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;
    public static T Find<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindIndex(array, match));
    public static T FindLast<T>(T[] array, Predicate<T> match) => ItemOrDefault(array, FindLastIndex(array, match));
    public static T[] FindAll<T>(T[] array, Predicate<T> match) =>
        new List<T>(array ?? throw Errors.Null(nameof(array))).FindAll(match).ToArray();
    public static int FindIndex<T>(T[] array, Predicate<T> match) => Spans.FindIndex(Whole(array), match);
    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindIndex(array, startIndex, LengthOf(array) - startIndex, match);
    public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match) =>
        Spans.From(startIndex, Spans.FindIndex(After(array, startIndex, count), match));
    public static int FindLastIndex<T>(T[] array, Predicate<T> match) => Spans.FindLastIndex(Whole(array), match);
    public static int FindLastIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindLastIndex(array, startIndex, startIndex + 1, match);

    public static int FindLastIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
    {
        Check.NotNull(array);
        Check.NotNull(match);
        return Spans.From(startIndex + 1 - count, Spans.FindLastIndex(Before(array, startIndex, count), match));
    }

    public static bool TrueForAll<T>(T[] array, Predicate<T> match)
    {
        Check.NotNull(array);
        Check.NotNull(match);
        return !Exists(array, item => !match(item));
    }

    public static int BinarySearch<T>(T[] array, T value) => BinarySearch(array, 0, LengthOf(array), value, null);
    public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) =>
        BinarySearch(array, 0, LengthOf(array), value, comparer);
    public static int BinarySearch<T>(T[] array, int index, int length, T value) =>
        BinarySearch(array, index, length, value, null);

    public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer)
    {
        Check.Range(index, length, LengthOf(array));
        return Spans.BinarySearch(array, index, length, value, comparer);
    }

    public static void Reverse<T>(T[] array) => Part(array, 0, LengthOf(array)).Reverse();
    public static void Reverse<T>(T[] array, int index, int length) => Part(array, index, length).Reverse();

    public static void Sort<T>(T[] array) => Sort(array, 0, LengthOf(array), null);
    public static void Sort<T>(T[] array, IComparer<T> comparer) => Sort(array, 0, LengthOf(array), comparer);
    public static void Sort<T>(T[] array, Comparison<T> comparison) =>
        Sorting.Sort(Part(array, 0, LengthOf(array)), comparison);
    public static void Sort<T>(T[] array, int index, int length) => Sort(array, index, length, null);
    public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer) =>
        Sorting.Sort(Part(array, index, length), comparer);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, null);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer) =>
        Sort(keys, items, 0, keys?.Length ?? 0, comparer);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length) =>
        Sort(keys, items, index, length, null);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length, IComparer<TKey> comparer)
    {
        Check.NotNull(keys);
        if (items is null) Sort(keys, index, length, comparer);
        else Sorting.Sort(Part(keys, index, length), Part(items, index, length), comparer);
    }

    private static int LengthOf(Array array) => array is null ? throw Errors.Null(nameof(array)) : array.Length;
    private static ReadOnlySpan<T> Whole<T>(T[] array) => array ?? throw Errors.Null(nameof(array));
    private static T ItemOrDefault<T>(T[] array, int index) => index < 0 ? default : array[index];

    private static Span<T> Part<T>(T[] array, int index, int length)
    {
        Check.Range(index, length, LengthOf(array));
        return Spans.Over(array, index, length);
    }

    private static ReadOnlySpan<T> After<T>(T[] array, int startIndex, int count)
    {
        Check.Search(startIndex, count, LengthOf(array));
        return Spans.Over(array, startIndex, count);
    }

    private static ReadOnlySpan<T> Before<T>(T[] array, int startIndex, int count)
    {
        if (array.Length != 0) Check.BackwardSearch(startIndex, count, array.Length);
        else if (startIndex != -1) throw Errors.Index(nameof(startIndex));
        else if (count != 0) throw Errors.Count();
        return Spans.Over(array, startIndex + 1 - count, count);
    }

    private static class EmptyArray<T>
    {
        public static readonly T[] Value = new T[0];
    }
}

/// <summary>Where a vector's generic interfaces lead, as on .NET. <c>this</c> is the vector.</summary>
internal sealed class SZArrayHelper
{
    public IEnumerator<T> GetEnumerator<T>() => new Enumerator<T>(Unsafe.As<T[]>(this));
    public int get_Count<T>() => Unsafe.As<T[]>(this).Length;
    public bool get_IsReadOnly<T>() => true;
    public bool Contains<T>(T item) => IndexOf(item) >= 0;
    public int IndexOf<T>(T item) => Array.IndexOf(Unsafe.As<T[]>(this), item);
    public void CopyTo<T>(T[] array, int index) => Array.Copy(Unsafe.As<T[]>(this), 0, array, index, get_Count<T>());
    public void Add<T>(T item) => throw Errors.FixedSize();
    public void Insert<T>(int index, T item) => throw Errors.FixedSize();
    public bool Remove<T>(T item) => throw Errors.FixedSize();
    public void RemoveAt<T>(int index) => throw Errors.FixedSize();
    public void Clear<T>() => throw Errors.ReadOnly();

    public T get_Item<T>(int index)
    {
        Check.Index(index, get_Count<T>());
        return Unsafe.As<T[]>(this)[index];
    }

    public void set_Item<T>(int index, T value)
    {
        Check.Index(index, get_Count<T>());
        Unsafe.As<T[]>(this)[index] = value;
    }

    private sealed class Enumerator<T>(T[] array) : IEnumerator<T>
    {
        private int _index = -1;

        public T Current =>
            (uint)_index < (uint)array.Length
                ? array[_index]
                : throw (_index < 0 ? Errors.NotStarted() : Errors.Finished());
        object IEnumerator.Current => Current;

        public bool MoveNext() => _index < array.Length && ++_index < array.Length;
        public void Reset() => _index = -1;
        public void Dispose() { }
    }
}
