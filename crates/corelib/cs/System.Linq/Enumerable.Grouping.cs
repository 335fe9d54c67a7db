namespace System.Linq;

public static partial class Enumerable
{
    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        ToLookup(source, keySelector, comparer: null);

    public static ILookup<TKey, TSource> ToLookup<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        source.ToLookup(keySelector, item => item, comparer);

    public static IEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        GroupBy(source, keySelector, comparer: null);

    public static IEnumerable<IGrouping<TKey, TSource>> GroupBy<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        source.GroupBy(keySelector, item => item, comparer);

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TKey, IEnumerable<TSource>, TResult> resultSelector) =>
        GroupBy(source, keySelector, resultSelector, comparer: null);

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TResult>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TKey, IEnumerable<TSource>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer) =>
        source.GroupBy(keySelector, item => item, resultSelector, comparer);

    public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
        ToLookup(source, keySelector, elementSelector, comparer: null);

    public static ILookup<TKey, TElement> ToLookup<TSource, TKey, TElement>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector, IEqualityComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        Check.NotNull(elementSelector);
        var lookup = new Lookup<TKey, TElement>(comparer);
        foreach (TSource item in source) lookup.GroupOf(keySelector(item)).Add(elementSelector(item));
        return lookup;
    }

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
        GroupBy(source, keySelector, elementSelector, comparer: null);

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<TSource, TKey, TElement>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        IEqualityComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        Check.NotNull(elementSelector);
        if (IsEmptyArray(source)) return Empty<IGrouping<TKey, TElement>>();
        return new PlainQuery<IGrouping<TKey, TElement>>(Iterate());

        IEnumerable<IGrouping<TKey, TElement>> Iterate()
        {
            foreach (IGrouping<TKey, TElement> grouping in source.ToLookup(keySelector, elementSelector, comparer))
                yield return grouping;
        }
    }

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector) =>
        GroupBy(source, keySelector, elementSelector, resultSelector, comparer: null);

    public static IEnumerable<TResult> GroupBy<TSource, TKey, TElement, TResult>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector, IEqualityComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        Check.NotNull(elementSelector);
        Check.NotNull(resultSelector);
        if (IsEmptyArray(source)) return Empty<TResult>();
        var groupings = source.GroupBy(keySelector, elementSelector, comparer);
        return new PlainQuery<TResult>(groupings.Select(group => resultSelector(group.Key, group)), groupings.Count);
    }

    public static IEnumerable<KeyValuePair<TKey, int>> CountBy<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IEqualityComparer<TKey> keyComparer = null) =>
        source.AggregateBy(keySelector, 0, (count, item) => checked(count + 1), keyComparer);

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null) =>
        source.AggregateBy<TSource, TKey, TAccumulate>(keySelector, key => seed, func, keyComparer);

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<TSource, TKey, TAccumulate>(
        this IEnumerable<TSource> source, Func<TSource, TKey> keySelector, Func<TKey, TAccumulate> seedSelector,
        Func<TAccumulate, TSource, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        Check.NotNull(seedSelector);
        Check.NotNull(func);
        return Iterate();

        IEnumerable<KeyValuePair<TKey, TAccumulate>> Iterate()
        {
            var totals = new Dictionary<TKey, TAccumulate>(keyComparer);
            foreach (TSource item in source)
            {
                TKey key = keySelector(item);
                totals[key] = func(totals.TryGetValue(key, out TAccumulate total) ? total : seedSelector(key), item);
            }
            foreach (KeyValuePair<TKey, TAccumulate> pair in totals) yield return pair;
        }
    }
}
