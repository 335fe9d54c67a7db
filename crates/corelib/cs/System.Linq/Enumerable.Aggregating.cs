namespace System.Linq;

public static partial class Enumerable
{
    public static TSource Aggregate<TSource>(this IEnumerable<TSource> source, Func<TSource, TSource, TSource> func)
    {
        Check.NotNull(source);
        Check.NotNull(func);
        using IEnumerator<TSource> items = source.GetEnumerator();
        TSource total = items.MoveNext() ? items.Current : throw NoElements();
        while (items.MoveNext()) total = func(total, items.Current);
        return total;
    }

    public static TAccumulate Aggregate<TSource, TAccumulate>(this IEnumerable<TSource> source, TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func)
    {
        Check.NotNull(source);
        Check.NotNull(func);
        foreach (TSource item in source) seed = func(seed, item);
        return seed;
    }

    public static TResult Aggregate<TSource, TAccumulate, TResult>(this IEnumerable<TSource> source, TAccumulate seed,
        Func<TAccumulate, TSource, TAccumulate> func, Func<TAccumulate, TResult> resultSelector)
    {
        Check.NotNull(source);
        Check.NotNull(func);
        Check.NotNull(resultSelector);
        return resultSelector(source.Aggregate(seed, func));
    }

    public static TSource Min<TSource>(this IEnumerable<TSource> source) => Extreme(source, null, -1);
    public static TSource Max<TSource>(this IEnumerable<TSource> source) => Extreme(source, null, 1);
    public static TSource Min<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        Extreme(source, comparer, -1);
    public static TSource Max<TSource>(this IEnumerable<TSource> source, IComparer<TSource> comparer) =>
        Extreme(source, comparer, 1);
    public static TResult Min<TSource, TResult>(this IEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        Extreme(source.Select(selector), null, -1);
    public static TResult Max<TSource, TResult>(this IEnumerable<TSource> source, Func<TSource, TResult> selector) =>
        Extreme(source.Select(selector), null, 1);
    public static TSource MinBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        MinBy(source, keySelector, comparer: null);

    public static TSource MinBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector,
        IComparer<TKey> comparer) =>
        ExtremeBy(source, keySelector, comparer, -1);

    public static TSource MaxBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector) =>
        MaxBy(source, keySelector, comparer: null);

    public static TSource MaxBy<TSource, TKey>(this IEnumerable<TSource> source, Func<TSource, TKey> keySelector,
        IComparer<TKey> comparer) =>
        ExtremeBy(source, keySelector, comparer, 1);

    /// <summary>The first item that no other passes in the direction of the sign. Nulls do not count.</summary>
    private static T Extreme<T>(IEnumerable<T> source, IComparer<T> comparer, int sign)
    {
        Check.NotNull(source);
        var items = new Cursor<T>(source);
        try
        {
            if (!items.TryTake(out T best)) return default(T) == null ? default : throw NoElements();
            while (items.TryTake(out T item)) best = Passes(item, best, comparer, sign) ? item : best;
            return best;
        }
        finally
        {
            items.Dispose();
        }
    }

    private static T ExtremeBy<T, TKey>(IEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer,
        int sign)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        using IEnumerator<T> items = source.GetEnumerator();
        if (!items.MoveNext()) return default(T) == null ? default : throw NoElements();
        T best = items.Current;
        TKey bestKey = keySelector(best);
        while (items.MoveNext())
        {
            T item = items.Current;
            TKey key = keySelector(item);
            if (Passes(key, bestKey, comparer, sign)) (best, bestKey) = (item, key);
        }
        return best;
    }

    private static bool Passes<T>(T key, T best, IComparer<T> comparer, int sign) =>
        key != null && (best == null || (long)sign * Defaults.CompareBy(comparer, key, best) > 0);

    private static TTotal Total<T, TTotal>(IEnumerable<T> source, Func<T, TTotal> selector, out long count)
        where TTotal : INumberBase<TTotal>
    {
        Check.NotNull(source);
        Check.NotNull(selector);
        TTotal total = default;
        long seen = 0;
        var items = new Cursor<T>(source);
        try
        {
            while (items.TryTake(out T item)) (total, seen) = (checked(total + selector(item)), seen + 1);
        }
        finally
        {
            items.Dispose();
        }
        count = seen;
        return total;
    }

    private static IEnumerable<T> Present<T>(IEnumerable<T?> source) where T : struct =>
        source.Where(item => item.HasValue).Select(item => item.GetValueOrDefault());
}
