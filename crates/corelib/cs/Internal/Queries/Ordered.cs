using System.Linq;

namespace Internal;

/// <summary>A sequence and the keys to sort it by; <paramref name="earlier"/> has those that count for more.</summary>
internal abstract class Ordered<T>(IEnumerable<T> source, Ordered<T> earlier) : Query<T>, IOrderedEnumerable<T>
{
    public override int KnownCount => source.TryGetNonEnumeratedCount(out int count) ? count : -1;

    public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer,
        bool descending) =>
        new Ordered<T, TKey>(source, this, keySelector ?? throw Errors.Null(nameof(keySelector)), comparer, descending);

    public override int CountAll() => source.Count();
    public override bool Has(T value) => source.Contains(value);
    public override IEnumerable<T> Slice(Window window) => new OrderedSlice(this, window);
    public override IEnumerator<T> GetEnumerator() => Within(new Window(0));
    public override bool TryFirst(out T item) => TryEnd(source, true, out item);
    public override bool TryLast(out T item) => TryEnd(source, false, out item);
    public bool TryLast(Func<T, bool> predicate, out T item) => TryEnd(source.Where(predicate), false, out item);

    public override bool TryAt(int index, out T item)
    {
        if (index <= 0) return base.TryAt(index, out item);
        T[] items = source.ToArray();
        return index < items.Length ? Found(items[Ranking(items).Sorted()[index]], out item) : Missing(out item);
    }

    public override T[] Collect()
    {
        T[] items = source.ToArray();
        if (items.Length <= 1) return items;
        int[] positions = Ranking(items).Sorted();
        var sorted = new T[items.Length];
        for (int i = 0; i < sorted.Length; i++) sorted[i] = items[positions[i]];
        return sorted;
    }

    private protected abstract Ranking OwnRanking(T[] items);
    private protected abstract Leader<T> OwnLeader(Leader<T> next);

    private IEnumerator<T> Within(Window window)
    {
        T[] items = source.ToArray();
        int count = window.CountAmong(items.Length);
        if (count == 0) yield break;
        int[] positions = Ranking(items).Sorted();
        for (int i = 0; i < count; i++) yield return items[positions[window.Start + i]];
    }

    private bool TryLastWithin(Window window, out T item)
    {
        T[] items = source.ToArray();
        if (window.Start >= items.Length) return Missing(out item);
        if (window.End >= items.Length) return TryEnd(items, false, out item);
        return Found(items[Ranking(items).Sorted()[window.End - 1]], out item);
    }

    private bool TryEnd(IEnumerable<T> among, bool takesFirst, out T end)
    {
        using IEnumerator<T> items = among.GetEnumerator();
        if (!items.MoveNext()) return Missing(out end);
        Leader<T> leader = Leader(null);
        leader.Become(end = items.Current);
        while (items.MoveNext())
        {
            T item = items.Current;
            if (leader.YieldsTo(item, takesFirst)) end = item;
        }
        return true;
    }

    private Leader<T> Leader(Leader<T> next) => earlier is null ? OwnLeader(next) : earlier.Leader(OwnLeader(next));

    private Ranking Ranking(T[] items)
    {
        Ranking first = earlier?.Ranking(items), own = OwnRanking(items);
        return first?.Then(own) ?? own;
    }

    private sealed class OrderedSlice(Ordered<T> ordered, Window window) : SliceQuery<T>(ordered, window)
    {
        public override int KnownCount => ordered.KnownCount is >= 0 and int count ? _window.CountAmong(count) : -1;

        public override int CountAll() => _window.CountAmong(ordered.CountAll());
        public override bool TryLast(out T item) => ordered.TryLastWithin(_window, out item);
        public override IEnumerator<T> GetEnumerator() => ordered.Within(_window);
    }
}

internal sealed class Ordered<T, TKey>(IEnumerable<T> source, Ordered<T> earlier, Func<T, TKey> keySelector,
    IComparer<TKey> comparer, bool descending) : Ordered<T>(source, earlier)
{
    private protected override Ranking OwnRanking(T[] items)
    {
        var keys = new TKey[items.Length];
        for (int i = 0; i < items.Length; i++) keys[i] = keySelector(items[i]);
        return new Ranking<TKey>(keys, comparer, descending);
    }

    private protected override Leader<T> OwnLeader(Leader<T> next) =>
        new Leader<T, TKey>(keySelector, comparer, descending, next);
}

/// <summary>The keys of the item that is first or last so far. A later key is asked for only in a tie.</summary>
internal abstract class Leader<T>
{
    public abstract void Become(T item);
    public abstract bool YieldsTo(T item, bool takesFirst);
}

internal sealed class Leader<T, TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending,
    Leader<T> next) : Leader<T>
{
    private TKey _key;

    public override void Become(T item)
    {
        _key = keySelector(item);
        next?.Become(item);
    }

    public override bool YieldsTo(T item, bool takesFirst)
    {
        TKey key = keySelector(item);
        int order = Defaults.CompareBy(comparer, key, _key);
        if (order == 0) return next is null ? !takesFirst : next.YieldsTo(item, takesFirst);
        if ((order < 0 != descending) != takesFirst) return false;
        _key = key;
        next?.Become(item);
        return true;
    }
}

/// <summary>An order on the positions of some items.</summary>
internal abstract class Ranking
{
    private protected Ranking _next;

    public abstract int Compare(int x, int y);
    public abstract int[] Sorted();

    /// <summary>Adds what breaks the ties that are left.</summary>
    public Ranking Then(Ranking last)
    {
        _next = _next?.Then(last) ?? last;
        return this;
    }
}

internal sealed class Ranking<TKey>(TKey[] keys, IComparer<TKey> comparer, bool descending) : Ranking
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public override int Compare(int x, int y)
    {
        int order = Defaults.CompareBy(comparer, keys[x], keys[y]);
        if (order == 0) return _next is null ? 0 : _next.Compare(x, y);
        return order < 0 == descending ? 1 : -1;
    }

    public override int[] Sorted()
    {
        int[] sorted = new int[keys.Length], spare = new int[keys.Length];
        try
        {
            Sort(spare, sorted, 0, keys.Length);
        }
        catch (Exception failure)
        {
            throw Sorting.Failed(failure);
        }
        return sorted;
    }

    /// <summary>A merge sort, which is stable, of the positions from start to end into <paramref name="to"/>.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Sort(int[] from, int[] to, int start, int end)
    {
        if (end - start == 1)
        {
            to[start] = start;
            return;
        }
        int middle = (start + end) >>> 1, left = start, right = middle;
        Sort(to, from, start, middle);
        Sort(to, from, middle, end);
        for (int i = start; i < end; i++)
        {
            bool takesLeft = right == end || (left < middle && Compare(from[left], from[right]) <= 0);
            to[i] = takesLeft ? from[left++] : from[right++];
        }
    }
}
