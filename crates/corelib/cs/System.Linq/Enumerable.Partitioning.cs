namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, int count) =>
        source.Sliced(new Window(0, count));

    public static IEnumerable<TSource> Skip<TSource>(this IEnumerable<TSource> source, int count) =>
        count <= 0 && source is Query<TSource> ? source : source.Sliced(new Window(Math.Max(count, 0)));

    public static IEnumerable<TSource> TakeLast<TSource>(this IEnumerable<TSource> source, int count) =>
        source.Take(^Math.Max(count, 0)..);

    public static IEnumerable<TSource> SkipLast<TSource>(this IEnumerable<TSource> source, int count) =>
        count <= 0 ? source.Skip(0) : source.Take(..^count);

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, Range range)
    {
        Check.NotNull(source);
        var (start, end) = (range.Start, range.End);
        if (!start.IsFromEnd && !end.IsFromEnd) return source.Sliced(new Window(start.Value, end.Value));
        bool isEmpty = IsEmptyArray(source) || (start.IsFromEnd && start.Value <= (end.IsFromEnd ? end.Value : 0));
        return isEmpty ? Empty<TSource>() : Iterate();

        IEnumerable<TSource> Iterate()
        {
            bool isCounted = source.TryGetNonEnumeratedCount(out int count);
            if (!isCounted && !start.IsFromEnd)
            {
                foreach (TSource item in AllButLast(source, start.Value, end.Value)) yield return item;
                yield break;
            }
            int passed = 0;
            IEnumerable<TSource> kept = isCounted ? source : LastOf(source, start.Value, out count, out passed);
            var window = new Window(Math.Max(start.GetOffset(count), 0) - passed, end.GetOffset(count) - passed);
            foreach (TSource item in kept.Sliced(window)) yield return item;
        }
    }

    public static IEnumerable<TSource> TakeWhile<TSource>(this IEnumerable<TSource> source,
        Func<TSource, bool> predicate)
    {
        Check.NotNull(source);
        Check.NotNull(predicate);
        return source.TakeWhile((item, index) => predicate(item));
    }

    public static IEnumerable<TSource> TakeWhile<TSource>(this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate)
    {
        Check.NotNull(source);
        Check.NotNull(predicate);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            int index = 0;
            foreach (TSource item in source)
            {
                if (!predicate(item, index++)) break;
                yield return item;
            }
        }
    }

    public static IEnumerable<TSource> SkipWhile<TSource>(this IEnumerable<TSource> source,
        Func<TSource, bool> predicate)
    {
        Check.NotNull(source);
        Check.NotNull(predicate);
        return source.SkipWhile((item, index) => predicate(item));
    }

    public static IEnumerable<TSource> SkipWhile<TSource>(this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate)
    {
        Check.NotNull(source);
        Check.NotNull(predicate);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            int index = 0;
            bool isSkipping = true;
            foreach (TSource item in source)
            {
                isSkipping = isSkipping && predicate(item, index++);
                if (!isSkipping) yield return item;
            }
        }
    }

    public static IEnumerable<TSource[]> Chunk<TSource>(this IEnumerable<TSource> source, int size)
    {
        Check.NotNull(source);
        return size < 1 ? throw Errors.OutOfRange(nameof(size)) : Chunks(source, size);
    }

    internal static IEnumerable<T> Sliced<T>(this IEnumerable<T> source, Window window)
    {
        Check.NotNull(source);
        if (window.IsEmpty || IsEmptyArray(source)) return Empty<T>();
        if (source is Query<T> query) return query.Slice(window);
        return source is IList<T> list ? new ListSlice<T>(list, window) : new SliceQuery<T>(source, window);
    }

    /// <summary>Walks to the end with no more than <paramref name="most"/> items in hand.</summary>
    private static Queue<T> LastOf<T>(IEnumerable<T> source, int most, out int count, out int passed)
    {
        var held = new Queue<T>();
        count = 0;
        foreach (T item in source)
        {
            if (checked(++count) > most) held.Dequeue();
            held.Enqueue(item);
        }
        passed = count - held.Count;
        return held;
    }

    private static IEnumerable<T> AllButLast<T>(IEnumerable<T> source, int skipped, int last)
    {
        var held = new Queue<T>();
        foreach (T item in source)
        {
            if (skipped > 0) skipped--;
            else held.Enqueue(item);
            if (held.Count > last) yield return held.Dequeue();
        }
    }

    private static IEnumerable<T[]> Chunks<T>(IEnumerable<T> source, int size)
    {
        var chunk = new List<T>();
        foreach (T item in source)
        {
            chunk.Add(item);
            if (chunk.Count < size) continue;
            yield return chunk.ToArray();
            chunk.Clear();
        }
        if (chunk.Count > 0) yield return chunk.ToArray();
    }
}
