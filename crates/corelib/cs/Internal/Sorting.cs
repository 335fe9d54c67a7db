namespace Internal;

/// <summary>An order that the engine can inline, since each is a struct.</summary>
internal interface IOrder<T>
{
    int Compare(T x, T y);
}

internal struct DefaultOrder<T> : IOrder<T>
{
    public int Compare(T x, T y) => Defaults.Compare(x, y);
}

internal struct ComparerOrder<T>(IComparer<T> comparer) : IOrder<T>
{
    public int Compare(T x, T y) => comparer.Compare(x, y);
}

internal struct ComparisonOrder<T>(Comparison<T> comparison) : IOrder<T>
{
    public int Compare(T x, T y) => comparison(x, y);
}

/// <summary>The value type of a set, and the items of a sort that has only keys.</summary>
internal struct Nothing { }

internal static class Sorting
{
    public static void Sort<T>(Span<T> keys, IComparer<T> comparer)
    {
        if (Traits.IsIntegral<T>() && comparer is null) Memory.Sort(keys);
        else Sort(keys, default(Span<Nothing>), comparer);
    }

    public static void Sort<T>(Span<T> keys, Comparison<T> comparison)
    {
        Check.NotNull(comparison);
        Sort(keys, default(Span<Nothing>), new ComparisonOrder<T>(comparison), comparison);
    }

    public static void Sort<TKey, TItem>(Span<TKey> keys, Span<TItem> items, IComparer<TKey> comparer)
    {
        if (comparer is null) Sort(keys, items, default(DefaultOrder<TKey>), null);
        else Sort(keys, items, new ComparerOrder<TKey>(comparer), comparer);
    }

    public static Exception Failed(Exception failure) =>
        new InvalidOperationException("Failed to compare two elements in the array.", failure);

    private static void Sort<TKey, TItem, TOrder>(Span<TKey> keys, Span<TItem> items, TOrder order, object comparer)
        where TOrder : struct, IOrder<TKey>
    {
        try
        {
            new IntroSort<TKey, TItem, TOrder>(keys, items, order).Run();
        }
        catch (IndexOutOfRangeException)
        {
            throw Inconsistent(comparer);
        }
        catch (Exception failure)
        {
            throw Failed(failure);
        }
    }

    private static Exception Inconsistent(object comparer) =>
        Errors.Argument("Unable to sort because the IComparer.Compare() method returns inconsistent results. "
            + "Either a value does not compare equal to itself, or one value repeatedly compared to another value "
            + $"yields different results. IComparer: '{comparer}'.");
}

/// <summary>
/// Quicksort on the median of three, with insertion for short runs and a heap for deep ones. It is not stable,
/// so it makes the moves that .NET documents, and leaves equal keys in the same order.
/// </summary>
internal readonly ref struct IntroSort<TKey, TItem, TOrder> where TOrder : struct, IOrder<TKey>
{
    private const int LongestInsertion = 16;

    private readonly Span<TKey> _keys;
    private readonly Span<TItem> _items;
    private readonly TOrder _order;

    public IntroSort(Span<TKey> keys, Span<TItem> items, TOrder order)
    {
        _keys = keys;
        _items = items;
        _order = order;
    }

    public void Run() => Sort(0, _keys.Length, 2 * (BitOperations.Log2((uint)_keys.Length) + 1));

    private void Sort(int start, int count, int depth)
    {
        if (count > LongestInsertion) Divide(start, count, depth);
        else if (count > 3) InsertionSort(start, start + count);
        else if (count == 3) OrderThree(start, start + 1, start + 2);
        else if (count == 2) OrderTwo(start, start + 1);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Divide(int start, int count, int depth)
    {
        if (depth == 0)
        {
            HeapSort(start, count);
            return;
        }
        int pivot = Partition(start, start + count - 1);
        Sort(pivot + 1, start + count - (pivot + 1), depth - 1);
        Sort(start, pivot - start, depth - 1);
    }

    private int Partition(int first, int last)
    {
        Span<TKey> keys = _keys.Slice(0, last + 1);
        TOrder order = _order;
        int middle = first + ((last - first) >> 1), left = first, right = last - 1;
        OrderThree(first, middle, last);
        TKey pivot = keys[middle];
        Swap(middle, right);
        while (left < right)
        {
            do left++;
            while (order.Compare(keys[left], pivot) < 0);
            do right--;
            while (order.Compare(pivot, keys[right]) < 0);
            if (left >= right) break;
            Swap(left, right);
        }
        Swap(left, last - 1);
        return left;
    }

    private void InsertionSort(int start, int end)
    {
        Span<TKey> keys = _keys;
        TOrder order = _order;
        for (int next = start + 1; next < end; next++)
        {
            TKey key = keys[next];
            for (int i = next; i > start && order.Compare(key, keys[i - 1]) < 0; i--) Swap(i, i - 1);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void HeapSort(int start, int count)
    {
        for (int i = count >> 1; i >= 1; i--) Sink(start - 1, i, count);
        for (int i = count; i > 1; i--)
        {
            Swap(start, start + i - 1);
            Sink(start - 1, 1, i - 1);
        }
    }

    /// <summary>The heap's nodes are numbered from 1, after <paramref name="origin"/>.</summary>
    private void Sink(int origin, int node, int count)
    {
        while (node <= count >> 1)
        {
            int child = 2 * node;
            if (child < count && _order.Compare(_keys[origin + child], _keys[origin + child + 1]) < 0) child++;
            if (_order.Compare(_keys[origin + node], _keys[origin + child]) >= 0) return;
            Swap(origin + node, origin + child);
            node = child;
        }
    }

    private void OrderThree(int a, int b, int c)
    {
        OrderTwo(a, b);
        OrderTwo(a, c);
        OrderTwo(b, c);
    }

    private void OrderTwo(int a, int b)
    {
        if (_order.Compare(_keys[a], _keys[b]) > 0) Swap(a, b);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Swap(int a, int b)
    {
        (_keys[a], _keys[b]) = (_keys[b], _keys[a]);
        if (!Traits.AreSame<TItem, Nothing>()) (_items[a], _items[b]) = (_items[b], _items[a]);
    }
}
