namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Distinct<TSource>(this IEnumerable<TSource> source) =>
        Distinct(source, comparer: null);

    public static IEnumerable<TSource> Distinct<TSource>(this IEnumerable<TSource> source,
        IEqualityComparer<TSource> comparer)
    {
        Check.NotNull(source);
        return IsEmptyArray(source) ? source : new DistinctQuery<TSource>(source, comparer);
    }

    public static IEnumerable<TSource> Union<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        Union(first, second, comparer: null);

    public static IEnumerable<TSource> Union<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer)
    {
        Check.NotNull(first);
        Check.NotNull(second);
        return new DistinctQuery<TSource>(new ConcatQuery<TSource>(new(second, new(first, null))), comparer);
    }

    public static IEnumerable<TSource> UnionBy<TSource, TKey>(this IEnumerable<TSource> first,
        IEnumerable<TSource> second, Func<TSource, TKey> keySelector) =>
        UnionBy(first, second, keySelector, comparer: null);

    public static IEnumerable<TSource> UnionBy<TSource, TKey>(this IEnumerable<TSource> first,
        IEnumerable<TSource> second, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        first.Concat(second).DistinctBy(keySelector, comparer);

    public static IEnumerable<TSource> Except<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        Except(first, second, comparer: null);

    public static IEnumerable<TSource> Except<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer) =>
        first.ExceptBy(second, item => item, comparer);

    public static IEnumerable<TSource> Intersect<TSource>(this IEnumerable<TSource> first,
        IEnumerable<TSource> second) =>
        Intersect(first, second, comparer: null);

    public static IEnumerable<TSource> Intersect<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer) =>
        first.IntersectBy(second, item => item, comparer);

    public static IEnumerable<TSource> DistinctBy<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        DistinctBy(source, keySelector, comparer: null);

    public static IEnumerable<TSource> DistinctBy<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        return source.ExceptBy(Array.Empty<TKey>(), keySelector, comparer);
    }

    public static IEnumerable<TSource> ExceptBy<TSource, TKey>(this IEnumerable<TSource> first,
        IEnumerable<TKey> second, Func<TSource, TKey> keySelector) =>
        ExceptBy(first, second, keySelector, comparer: null);

    public static IEnumerable<TSource> ExceptBy<TSource, TKey>(this IEnumerable<TSource> first,
        IEnumerable<TKey> second, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        Check.NotNull(first);
        Check.NotNull(second);
        Check.NotNull(keySelector);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            var seen = new HashSet<TKey>(second, comparer);
            foreach (TSource item in first)
            {
                if (seen.Add(keySelector(item))) yield return item;
            }
        }
    }

    public static IEnumerable<TSource> IntersectBy<TSource, TKey>(this IEnumerable<TSource> first,
        IEnumerable<TKey> second, Func<TSource, TKey> keySelector) =>
        IntersectBy(first, second, keySelector, comparer: null);

    public static IEnumerable<TSource> IntersectBy<TSource, TKey>(this IEnumerable<TSource> first,
        IEnumerable<TKey> second, Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        Check.NotNull(first);
        Check.NotNull(second);
        Check.NotNull(keySelector);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            var wanted = new HashSet<TKey>(second, comparer);
            foreach (TSource item in first)
            {
                if (wanted.Remove(keySelector(item))) yield return item;
            }
        }
    }

    public static bool SequenceEqual<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second) =>
        SequenceEqual(first, second, comparer: null);

    public static bool SequenceEqual<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second,
        IEqualityComparer<TSource> comparer)
    {
        Check.NotNull(first);
        Check.NotNull(second);
        if (first is ICollection<TSource> one && second is ICollection<TSource> other && one.Count != other.Count)
            return false;
        using IEnumerator<TSource> a = first.GetEnumerator(), b = second.GetEnumerator();
        while (a.MoveNext())
        {
            if (!b.MoveNext() || !Defaults.AreEqualBy(comparer, a.Current, b.Current)) return false;
        }
        return !b.MoveNext();
    }
}
