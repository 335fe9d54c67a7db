using System.Linq;

namespace Internal;

/// <summary>A list that grows at its head and shares its tail, so that a long run of calls takes no nesting.</summary>
internal sealed class Chain<T>(T head, Chain<T> tail)
{
    private readonly T _head = head;
    private readonly Chain<T> _tail = tail;

    /// <summary>The latest comes first.</summary>
    public static List<T> Items(Chain<T> chain)
    {
        var items = new List<T>();
        for (; chain is not null; chain = chain._tail) items.Add(chain._head);
        return items;
    }
}

internal sealed class ConcatQuery<T>(Chain<IEnumerable<T>> parts) : Query<T>
{
    public override int KnownCount
    {
        get
        {
            List<IEnumerable<T>> all = LastToFirst;
            bool IsKnown(IEnumerable<T> part) =>
                all.Count > 2 ? part is ICollection<T> : part.TryGetNonEnumeratedCount(out _);
            return all.TrueForAll(IsKnown) ? CountAll() : -1;
        }
    }

    private List<IEnumerable<T>> LastToFirst => Chain<IEnumerable<T>>.Items(parts);
    private IEnumerable<IEnumerable<T>> FirstToLast => LastToFirst.Reverse<IEnumerable<T>>();

    public ConcatQuery<T> Then(IEnumerable<T> next) => new(new(next, parts));
    public override IEnumerator<T> GetEnumerator() => Enumerable.Flatten(FirstToLast).GetEnumerator();
    public override bool Has(T value) => InOrderOfAsking().Exists(part => part.Contains(value));

    public override int CountAll()
    {
        List<IEnumerable<T>> all = InOrderOfAsking();
        int total = 0;
        for (int i = 0; i < all.Count; i++)
        {
            if (i < all.Count - 2 || !all[i].TryGetNonEnumeratedCount(out int count)) count = all[i].Count();
            total = checked(total + count);
        }
        return total;
    }

    public override bool TryFirst(out T item)
    {
        foreach (IEnumerable<T> part in FirstToLast)
        {
            if (part.TryFirst(out item)) return true;
        }
        return Missing(out item);
    }

    public override bool TryLast(out T item)
    {
        foreach (IEnumerable<T> part in LastToFirst)
        {
            if (part.TryLast(out item)) return true;
        }
        return Missing(out item);
    }

    public override bool TryAt(int index, out T item)
    {
        if (index < 0) return Missing(out item);
        foreach (IEnumerable<T> part in FirstToLast)
        {
            if (part.TryGetNonEnumeratedCount(out int count))
            {
                if (index < count) return part.TryAt(index, out item);
                index -= count;
                continue;
            }
            foreach (T next in part)
            {
                if (index-- == 0) return Found(next, out item);
            }
        }
        return Missing(out item);
    }

    /// <summary>From the last part back, and then the first two in order.</summary>
    private List<IEnumerable<T>> InOrderOfAsking()
    {
        List<IEnumerable<T>> all = LastToFirst;
        all.Reverse(all.Count - 2, 2);
        return all;
    }
}

/// <summary>A sequence with <paramref name="added"/> items before and after it.</summary>
internal sealed class ExtendedQuery<T>(IEnumerable<T> source, Chain<T> before, Chain<T> after, int added) : Query<T>
{
    public override int KnownCount =>
        source is Query<T> or ICollection<T> && source.TryGetNonEnumeratedCount(out int count) ? count + added : -1;

    private T OnlyAdded => Chain<T>.Items(before ?? after)[0];

    public static ExtendedQuery<T> Of(IEnumerable<T> source) =>
        source as ExtendedQuery<T> ?? new(source, null, null, 0);

    public ExtendedQuery<T> WithFirst(T item) => new(source, new(item, before), after, added + 1);
    public ExtendedQuery<T> WithLast(T item) => new(source, before, new(item, after), added + 1);
    public override int CountAll() => source.Count() + added;

    public override bool Has(T value) =>
        Chain<T>.Items(after).Contains(value) || Chain<T>.Items(before).Contains(value) || source.Contains(value);

    public override bool TryFirst(out T item) =>
        added > 1
            ? base.TryFirst(out item)
            : (before is null && source.TryFirst(out item)) || Found(OnlyAdded, out item);

    public override bool TryLast(out T item) =>
        added > 1 ? base.TryLast(out item) : (after is null && source.TryLast(out item)) || Found(OnlyAdded, out item);

    public override bool TryAt(int index, out T item) =>
        added == 1 && after is null && index > 0 ? source.TryAt(index - 1, out item) : base.TryAt(index, out item);

    public override IEnumerator<T> GetEnumerator()
    {
        foreach (T item in Chain<T>.Items(before)) yield return item;
        foreach (T item in source) yield return item;
        List<T> last = Chain<T>.Items(after);
        for (int i = last.Count - 1; i >= 0; i--) yield return last[i];
    }
}
