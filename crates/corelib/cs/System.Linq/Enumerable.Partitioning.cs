namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, int count)
    {
        Check.NotNull(source);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            if (count <= 0) yield break;
            int left = count;
            foreach (TSource item in source)
            {
                yield return item;
                if (--left == 0) break;
            }
        }
    }

    public static IEnumerable<TSource> Take<TSource>(this IEnumerable<TSource> source, Range range)
    {
        Check.NotNull(source);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            bool needsCount = range.Start.IsFromEnd || range.End.IsFromEnd;
            IEnumerable<TSource> items = needsCount ? source.ToArray() : source;
            int count = needsCount ? items.Count() : 0;
            foreach (TSource item in items.Take(range.End.GetOffset(count)).Skip(range.Start.GetOffset(count)))
                yield return item;
        }
    }

    public static IEnumerable<TSource> Skip<TSource>(this IEnumerable<TSource> source, int count)
    {
        Check.NotNull(source);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            if (source is IList<TSource> list)
            {
                for (int i = Math.Max(count, 0); i < list.Count; i++) yield return list[i];
                yield break;
            }
            int left = count;
            foreach (TSource item in source)
            {
                if (left > 0) left--;
                else yield return item;
            }
        }
    }

    public static IEnumerable<TSource> TakeLast<TSource>(this IEnumerable<TSource> source, int count) =>
        source.Take(^Math.Max(count, 0)..);

    public static IEnumerable<TSource> SkipLast<TSource>(this IEnumerable<TSource> source, int count)
    {
        Check.NotNull(source);
        return Iterate();

        IEnumerable<TSource> Iterate()
        {
            var held = new Queue<TSource>();
            foreach (TSource item in source)
            {
                held.Enqueue(item);
                if (held.Count > count) yield return held.Dequeue();
            }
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
