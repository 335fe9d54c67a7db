using System.Linq;

namespace Internal;

/// <summary>
/// The result of a lazy operator that can answer some questions with less than a walk through it. A program sees
/// which of its selectors run, so each takes just the short cuts that .NET's does.
/// </summary>
internal abstract class Query<T> : IEnumerable<T>
{
    /// <summary>The count if it takes no work, and else -1.</summary>
    public virtual int KnownCount => -1;

    /// <summary>Whether a selector that follows must run for the items that are skipped.</summary>
    public virtual bool IsStream => false;

    public abstract IEnumerator<T> GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public virtual int CountAll() => checked((int)this.LongCount());
    public virtual T[] Collect() => new List<T>(this).ToArray();
    public virtual bool Has(T value) => this.Contains(value, null);
    public virtual bool TryFirst(out T item) => Enumerable.TryWalkTo(this, 0, out item);
    public virtual bool TryLast(out T item) => Enumerable.TryWalkToLast(this, null, out item);

    public virtual bool TryAt(int index, out T item) =>
        index == 0 ? TryFirst(out item) : Enumerable.TryWalkTo(this, index, out item);

    /// <summary>The window is not empty.</summary>
    public virtual IEnumerable<T> Slice(Window window) => new SliceQuery<T>(this, window);

    private protected static bool Found(T value, out T item)
    {
        item = value;
        return true;
    }

    private protected static bool Missing(out T item)
    {
        item = default;
        return false;
    }
}

/// <summary>One with no short cuts, but perhaps for its count.</summary>
internal sealed class PlainQuery<T>(IEnumerable<T> items, Func<int> count = null) : Query<T>
{
    public override IEnumerator<T> GetEnumerator() => items.GetEnumerator();
    public override int CountAll() => count is null ? base.CountAll() : count();
}

internal sealed class DefaultingQuery<T>(IEnumerable<T> source, T fallback) : Query<T>
{
    public override int KnownCount => source.TryGetNonEnumeratedCount(out int count) ? Math.Max(count, 1) : -1;

    public override int CountAll() => Math.Max(source.Count(), 1);
    public override T[] Collect() => source.ToArray() is { Length: > 0 } items ? items : [fallback];
    public override bool TryFirst(out T item) => source.TryFirst(out item) || Found(fallback, out item);
    public override bool TryLast(out T item) => source.TryLast(out item) || Found(fallback, out item);
    public override bool TryAt(int index, out T item) =>
        source.TryAt(index, out item) || (index == 0 && Found(fallback, out item));

    public override bool Has(T value) =>
        source.TryGetNonEnumeratedCount(out int count) && count > 0 ? source.Contains(value) : base.Has(value);

    public override IEnumerator<T> GetEnumerator()
    {
        bool isEmpty = true;
        foreach (T item in source)
        {
            isEmpty = false;
            yield return item;
        }
        if (isEmpty) yield return fallback;
    }
}

/// <summary>It serves for a union too, whose source is a concatenation.</summary>
internal sealed class DistinctQuery<T>(IEnumerable<T> source, IEqualityComparer<T> comparer) : Query<T>
{
    public override bool TryFirst(out T item) => source.TryFirst(out item);
    public override bool Has(T value) => comparer is null ? source.Contains(value) : base.Has(value);

    public override IEnumerator<T> GetEnumerator()
    {
        var seen = new HashSet<T>(comparer);
        foreach (T item in source)
        {
            if (seen.Add(item)) yield return item;
        }
    }
}

internal sealed class ReversedQuery<T>(IEnumerable<T> source) : Query<T>
{
    public override int KnownCount => source.TryGetNonEnumeratedCount(out int count) ? count : -1;

    public override int CountAll() => source.Count();
    public override bool Has(T value) => source.Contains(value);
    public override bool TryFirst(out T item) => source.TryLast(out item);
    public override bool TryLast(out T item) => source.TryFirst(out item);

    public override bool TryAt(int index, out T item)
    {
        if (index < 0) return Missing(out item);
        IList<T> items = source as IList<T> ?? source.ToArray();
        return items.TryAt(items.Count - 1 - index, out item);
    }

    public override IEnumerator<T> GetEnumerator()
    {
        T[] items = source.ToArray();
        for (int i = items.Length - 1; i >= 0; i--) yield return items[i];
    }
}

internal sealed class FlattenedQuery<T>(IEnumerable<IEnumerable<T>> sequences) : Query<T>
{
    public override int CountAll() => sequences.Sum(sequence => sequence.Count());
    public override bool Has(T value) => sequences.Any(sequence => sequence.Contains(value));
    public override IEnumerator<T> GetEnumerator() => Enumerable.Flatten(sequences).GetEnumerator();
}

internal sealed class CastQuery<T>(ICollection source) : Query<T>
{
    public override int KnownCount => source.Count;

    public override int CountAll() => source.Count;
    public override IEnumerator<T> GetEnumerator() => Enumerable.CastEach<T>(source).GetEnumerator();
    public override bool TryAt(int index, out T item) =>
        Enumerable.TryWalkTo(Enumerable.CastEach<object>(source), index, out object found)
            ? Found((T)found, out item)
            : Missing(out item);
}
