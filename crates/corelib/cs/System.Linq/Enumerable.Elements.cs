namespace System.Linq;

public static partial class Enumerable
{
    public static bool Any<TSource>(this IEnumerable<TSource> source)
    {
        Check.NotNull(source);
        return source.TryGetNonEnumeratedCount(out int count) ? count != 0 : TryFirst(source, out _);
    }

    public static bool Any<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryFirst(source, Given(source, predicate), out _);

    public static bool All<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        !TryFirst(source, Given(source, predicate), out _, verdict: false);

    public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value) => source switch
    {
        ICollection<TSource> collection => collection.Contains(value),
        Query<TSource> query => query.Has(value),
        _ => source.Contains(value, null),
    };

    public static bool Contains<TSource>(this IEnumerable<TSource> source, TSource value,
        IEqualityComparer<TSource> comparer) =>
        source.Any(item => Defaults.AreEqualBy(comparer, item, value));

    public static bool TryGetNonEnumeratedCount<TSource>(this IEnumerable<TSource> source, out int count)
    {
        Check.NotNull(source);
        int known = source switch
        {
            ICollection<TSource> typed => typed.Count,
            Query<TSource> query => query.KnownCount,
            ICollection untyped => untyped.Count,
            _ => -1,
        };
        count = Math.Max(known, 0);
        return known >= 0;
    }

    public static int Count<TSource>(this IEnumerable<TSource> source)
    {
        if (source is Query<TSource> query) return query.CountAll();
        return source.TryGetNonEnumeratedCount(out int count) ? count : checked((int)source.LongCount());
    }

    public static int Count<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        checked((int)source.LongCount(predicate));
    public static long LongCount<TSource>(this IEnumerable<TSource> source) => source.LongCount(item => true);

    public static long LongCount<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        Check.NotNull(source);
        Check.NotNull(predicate);
        long count = 0;
        var items = new Cursor<TSource>(source);
        try
        {
            while (items.TryTake(out TSource item)) count += predicate(item) ? 1 : 0;
        }
        finally
        {
            items.Dispose();
        }
        return count;
    }

    public static TSource First<TSource>(this IEnumerable<TSource> source) =>
        TryFirst(source, out TSource item) ? item : throw NoElements();
    public static TSource First<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryFirst(source, Given(source, predicate), out TSource item) ? item : throw NoMatch();
    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source) =>
        source.FirstOrDefault(default(TSource));
    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        TryFirst(source, out TSource item) ? item : defaultValue;
    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.FirstOrDefault(predicate, default);

    public static TSource FirstOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate,
        TSource defaultValue) =>
        TryFirst(source, Given(source, predicate), out TSource item) ? item : defaultValue;

    public static TSource Last<TSource>(this IEnumerable<TSource> source) =>
        TryLast(source, out TSource item) ? item : throw NoElements();
    public static TSource Last<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TryLast(source, Given(source, predicate), out TSource item) ? item : throw NoMatch();
    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source) =>
        source.LastOrDefault(default(TSource));
    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        TryLast(source, out TSource item) ? item : defaultValue;
    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.LastOrDefault(predicate, default);

    public static TSource LastOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate,
        TSource defaultValue) =>
        TryLast(source, Given(source, predicate), out TSource item) ? item : defaultValue;

    public static TSource Single<TSource>(this IEnumerable<TSource> source) =>
        TrySingle(source, out TSource item) ? item : throw NoElements();
    public static TSource Single<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        TrySingle(source, Given(source, predicate), out TSource item) ? item : throw NoMatch();
    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source) =>
        source.SingleOrDefault(default(TSource));
    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, TSource defaultValue) =>
        TrySingle(source, out TSource item) ? item : defaultValue;
    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate) =>
        source.SingleOrDefault(predicate, default);

    public static TSource SingleOrDefault<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate,
        TSource defaultValue) =>
        TrySingle(source, Given(source, predicate), out TSource item) ? item : defaultValue;

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, int index)
    {
        if (source is IList<TSource> list) return list[index];
        return TryAt(source, index, out TSource item) ? item : throw Errors.OutOfRange(nameof(index));
    }

    public static TSource ElementAt<TSource>(this IEnumerable<TSource> source, Index index)
    {
        if (!index.IsFromEnd) return source.ElementAt(index.Value);
        if (source.TryGetNonEnumeratedCount(out int count)) return source.ElementAt(count - index.Value);
        return TryFromEnd(source, index.Value, out TSource item) ? item : throw Errors.OutOfRange(nameof(index));
    }

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, int index) =>
        TryAt(source, index, out TSource item) ? item : default;

    public static TSource ElementAtOrDefault<TSource>(this IEnumerable<TSource> source, Index index)
    {
        if (!index.IsFromEnd) return source.ElementAtOrDefault(index.Value);
        if (source.TryGetNonEnumeratedCount(out int count)) return source.ElementAtOrDefault(count - index.Value);
        return TryFromEnd(source, index.Value, out TSource item) ? item : default;
    }

    internal static bool TryFirst<T>(this IEnumerable<T> source, out T found) =>
        source is Query<T> query and not IList<T> ? query.TryFirst(out found) : TryAt(source, 0, out found);

    internal static bool TryAt<T>(this IEnumerable<T> source, int index, out T found)
    {
        Check.NotNull(source);
        if (source is not IList<T> list)
            return source is Query<T> query ? query.TryAt(index, out found) : TryWalkTo(source, index, out found);
        bool isThere = (uint)index < (uint)list.Count;
        found = isThere ? list[index] : default;
        return isThere;
    }

    internal static bool TryLast<T>(this IEnumerable<T> source, out T found)
    {
        Check.NotNull(source);
        if (source is IList<T> list) return TryAt(list, list.Count - 1, out found);
        return source is Query<T> query ? query.TryLast(out found) : TryWalkToLast(source, null, out found);
    }

    internal static bool TryLast<T>(this IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        Check.NotNull(source);
        if (source is Ordered<T> ordered) return ordered.TryLast(predicate, out found);
        if (source is not IList<T> list) return TryWalkToLast(source, predicate, out found);
        for (int i = list.Count - 1; i >= 0; i--)
        {
            if (predicate(found = list[i])) return true;
        }
        found = default;
        return false;
    }

    internal static bool TryWalkTo<T>(IEnumerable<T> source, int index, out T found)
    {
        found = default;
        if (index < 0) return false;
        using IEnumerator<T> items = source.GetEnumerator();
        for (; index >= 0; index--)
        {
            if (!items.MoveNext()) return false;
        }
        found = items.Current;
        return true;
    }

    /// <summary>No predicate takes every item.</summary>
    internal static bool TryWalkToLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        bool isFound = false;
        found = default;
        foreach (T item in source)
        {
            if (predicate is null || predicate(item)) (found, isFound) = (item, true);
        }
        return isFound;
    }

    private static bool TryFromEnd<T>(IEnumerable<T> source, int distance, out T found)
    {
        found = default;
        if (distance == 0) return false;
        Queue<T> last = LastOf(source, distance, out int count, out _);
        return count >= distance && last.TryPeek(out found);
    }

    private static bool TryFirst<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found, bool verdict = true)
    {
        Check.NotNull(source);
        var items = new Cursor<T>(source);
        try
        {
            while (items.TryTake(out T item))
            {
                if (predicate(item) != verdict) continue;
                found = item;
                return true;
            }
        }
        finally
        {
            items.Dispose();
        }
        found = default;
        return false;
    }

    private static bool TrySingle<T>(IEnumerable<T> source, out T found) => TrySingle(source, null, out found);

    private static bool TrySingle<T>(IEnumerable<T> source, Func<T, bool> predicate, out T found)
    {
        Check.NotNull(source);
        bool isFound = false;
        found = default;
        foreach (T item in source)
        {
            if (predicate is not null && !predicate(item)) continue;
            if (isFound)
                throw Errors.Invalid("Sequence contains more than one "
                    + (predicate is null ? "element" : "matching element"));
            (found, isFound) = (item, true);
        }
        return isFound;
    }

    private static Func<T, bool> Given<T>(IEnumerable<T> source, Func<T, bool> predicate) =>
        predicate ?? throw Errors.Null(source is null ? nameof(source) : nameof(predicate));
    private static Exception NoElements() => Errors.Invalid("Sequence contains no elements");
    private static Exception NoMatch() => Errors.Invalid("Sequence contains no matching element");
}
