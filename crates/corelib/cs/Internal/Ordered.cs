using System.Linq;

namespace Internal;

/// <summary>A sequence and the keys to sort it by; <paramref name="earlier"/> has those that count for more.</summary>
internal abstract class Ordered<T>(IEnumerable<T> source, Ordered<T> earlier) : IOrderedEnumerable<T>
{
    public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer,
        bool descending) =>
        new Ordered<T, TKey>(source, this, keySelector ?? throw Errors.Null(nameof(keySelector)), comparer, descending);

    public IEnumerator<T> GetEnumerator()
    {
        T[] items = source.ToArray();
        foreach (int position in Ranking(items, null).Sorted()) yield return items[position];
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public bool TryEnd(bool takesFirst, out T end)
    {
        T[] items = source.ToArray();
        Ranking ranking = Ranking(items, null);
        int best = 0;
        for (int i = 1; i < items.Length; i++) best = ranking.Compare(i, best) < 0 == takesFirst ? i : best;
        end = items.Length == 0 ? default : items[best];
        return items.Length != 0;
    }

    private protected abstract Ranking OwnRanking(T[] items, Ranking next);

    private Ranking Ranking(T[] items, Ranking next)
    {
        Ranking own = OwnRanking(items, next);
        return earlier is null ? own : earlier.Ranking(items, own);
    }
}

internal sealed class Ordered<T, TKey>(IEnumerable<T> source, Ordered<T> earlier, Func<T, TKey> keySelector,
    IComparer<TKey> comparer, bool descending) : Ordered<T>(source, earlier)
{
    private protected override Ranking OwnRanking(T[] items, Ranking next)
    {
        var keys = new TKey[items.Length];
        for (int i = 0; i < items.Length; i++) keys[i] = keySelector(items[i]);
        return new Ranking<TKey>(keys, comparer, descending, next);
    }
}

/// <summary>An order on the positions of some items.</summary>
internal abstract class Ranking
{
    public abstract int Compare(int x, int y);
    public abstract int[] Sorted();
}

internal sealed class Ranking<TKey>(TKey[] keys, IComparer<TKey> comparer, bool descending, Ranking next) : Ranking
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public override int Compare(int x, int y)
    {
        int order = Defaults.CompareBy(comparer, keys[x], keys[y]);
        if (order == 0) return next is null ? 0 : next.Compare(x, y);
        return order < 0 == descending ? 1 : -1;
    }

    public override int[] Sorted()
    {
        int[] sorted = new int[keys.Length], spare = new int[keys.Length];
        try
        {
            if (keys.Length > 0) Sort(spare, sorted, 0, keys.Length);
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
