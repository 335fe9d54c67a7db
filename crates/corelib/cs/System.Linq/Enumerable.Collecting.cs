namespace System.Linq;

public static partial class Enumerable
{
    public static List<TSource> ToList<TSource>(this IEnumerable<TSource> source)
    {
        Check.NotNull(source);
        return new List<TSource>(source is Ordered<TSource> or DefaultingQuery<TSource> ? source.ToArray() : source);
    }

    public static TSource[] ToArray<TSource>(this IEnumerable<TSource> source)
    {
        Check.NotNull(source);
        if (source is not ICollection<TSource> collection)
            return source is Query<TSource> query ? query.Collect() : new List<TSource>(source).ToArray();
        var items = new TSource[collection.Count];
        collection.CopyTo(items, 0);
        return items;
    }

    public static HashSet<TSource> ToHashSet<TSource>(this IEnumerable<TSource> source) =>
        ToHashSet(source, comparer: null);

    public static HashSet<TSource> ToHashSet<TSource>(this IEnumerable<TSource> source,
        IEqualityComparer<TSource> comparer)
    {
        Check.NotNull(source);
        return new HashSet<TSource>(source, comparer);
    }

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source) =>
        ToDictionary(source, comparer: null);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer) =>
        source.ToDictionary(pair => pair.Key, pair => pair.Value, comparer);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source) =>
        ToDictionary(source, comparer: null);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(this IEnumerable<(TKey Key, TValue Value)> source,
        IEqualityComparer<TKey> comparer) =>
        source.ToDictionary(pair => pair.Key, pair => pair.Value, comparer);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        ToDictionary(source, keySelector, comparer: null);

    public static Dictionary<TKey, TSource> ToDictionary<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        source.ToDictionary(keySelector, item => item, comparer);

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector) =>
        ToDictionary(source, keySelector, elementSelector, comparer: null);

    public static Dictionary<TKey, TElement> ToDictionary<TSource, TKey, TElement>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, Func<TSource, TElement> elementSelector, IEqualityComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        Check.NotNull(elementSelector);
        var dictionary = new Dictionary<TKey, TElement>(comparer);
        foreach (TSource item in source) dictionary.Add(keySelector(item), elementSelector(item));
        return dictionary;
    }
}
