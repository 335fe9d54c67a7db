namespace System.Linq;

/// <summary>A lazy operator checks its arguments at once, and leaves the rest to an iterator.</summary>
public static partial class Enumerable
{
    public static IEnumerable<TSource> AsEnumerable<TSource>(this IEnumerable<TSource> source) => source;
    public static IEnumerable<TResult> Empty<TResult>() => Array.Empty<TResult>();

    public static IEnumerable<int> Range(int start, int count)
    {
        if (count < 0 || (long)start + count - 1 > int.MaxValue) throw Errors.OutOfRange(nameof(count));
        return count == 0 ? Empty<int>() : new RangeQuery(start, count);
    }

    public static IEnumerable<TResult> Repeat<TResult>(TResult element, int count)
    {
        if (count < 0) throw Errors.OutOfRange(nameof(count));
        return count == 0 ? Empty<TResult>() : new RepeatQuery<TResult>(element, count);
    }

    public static IEnumerable<TSource> Where<TSource>(this IEnumerable<TSource> source, Func<TSource, bool> predicate)
    {
        Check.NotNull(source);
        Check.NotNull(predicate);
        if (IsEmptyArray(source)) return source;
        return source is WhereIterator<TSource> earlier ? earlier.And(predicate) : new(source, predicate);
    }

    public static IEnumerable<TSource> Where<TSource>(this IEnumerable<TSource> source,
        Func<TSource, int, bool> predicate)
    {
        Check.NotNull(source);
        Check.NotNull(predicate);
        return IsEmptyArray(source) ? source : Iterate();

        IEnumerable<TSource> Iterate()
        {
            int index = 0;
            foreach (TSource item in source)
            {
                if (predicate(item, index++)) yield return item;
            }
        }
    }

    public static IEnumerable<TResult> Select<TSource, TResult>(this IEnumerable<TSource> source,
        Func<TSource, TResult> selector)
    {
        Check.NotNull(source);
        Check.NotNull(selector);
        return IsEmptyArray(source) ? Empty<TResult>() : new SelectIterator<TSource, TResult>(source, selector);
    }

    public static IEnumerable<TResult> Select<TSource, TResult>(this IEnumerable<TSource> source,
        Func<TSource, int, TResult> selector)
    {
        Check.NotNull(source);
        Check.NotNull(selector);
        return IsEmptyArray(source) ? Empty<TResult>() : Iterate();

        IEnumerable<TResult> Iterate()
        {
            int index = 0;
            foreach (TSource item in source) yield return selector(item, index++);
        }
    }

    public static IEnumerable<(int Index, TSource Item)> Index<TSource>(this IEnumerable<TSource> source) =>
        source.Select((item, index) => (index, item));

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(this IEnumerable<TSource> source,
        Func<TSource, IEnumerable<TResult>> selector)
    {
        IEnumerable<IEnumerable<TResult>> sequences = source.Select(selector);
        return IsEmptyArray(source) ? Empty<TResult>() : new FlattenedQuery<TResult>(sequences);
    }

    public static IEnumerable<TResult> SelectMany<TSource, TResult>(this IEnumerable<TSource> source,
        Func<TSource, int, IEnumerable<TResult>> selector) =>
        Flatten(source.Select(selector));

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(this IEnumerable<TSource> source,
        Func<TSource, IEnumerable<TCollection>> collectionSelector, Func<TSource, TCollection, TResult> resultSelector)
    {
        Check.NotNull(source);
        Check.NotNull(collectionSelector);
        Check.NotNull(resultSelector);
        return source.SelectMany((item, index) => collectionSelector(item), resultSelector);
    }

    public static IEnumerable<TResult> SelectMany<TSource, TCollection, TResult>(this IEnumerable<TSource> source,
        Func<TSource, int, IEnumerable<TCollection>> collectionSelector,
        Func<TSource, TCollection, TResult> resultSelector)
    {
        Check.NotNull(source);
        Check.NotNull(collectionSelector);
        Check.NotNull(resultSelector);
        return Iterate();

        IEnumerable<TResult> Iterate()
        {
            int index = 0;
            foreach (TSource item in source)
            {
                foreach (TCollection inner in collectionSelector(item, index++))
                    yield return resultSelector(item, inner);
            }
        }
    }

    public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source)
    {
        Check.NotNull(source);
        if (default(TResult) is not null && source is IEnumerable<TResult> same) return same;
        return new PlainQuery<TResult>(Iterate());

        IEnumerable<TResult> Iterate()
        {
            foreach (object item in source)
            {
                if (item is TResult typed) yield return typed;
            }
        }
    }

    public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source)
    {
        Check.NotNull(source);
        if (source is IEnumerable<TResult> same) return same;
        return source is ICollection collection ? new CastQuery<TResult>(collection) : CastEach<TResult>(source);
    }

    public static IEnumerable<TSource> Concat<TSource>(this IEnumerable<TSource> first, IEnumerable<TSource> second)
    {
        Check.NotNull(first);
        Check.NotNull(second);
        if (IsEmptyArray(first)) return second;
        if (IsEmptyArray(second)) return first;
        return (first as ConcatQuery<TSource> ?? new(new(first, null))).Then(second);
    }

    public static IEnumerable<TSource> Append<TSource>(this IEnumerable<TSource> source, TSource element)
    {
        Check.NotNull(source);
        return ExtendedQuery<TSource>.Of(source).WithLast(element);
    }

    public static IEnumerable<TSource> Prepend<TSource>(this IEnumerable<TSource> source, TSource element)
    {
        Check.NotNull(source);
        return ExtendedQuery<TSource>.Of(source).WithFirst(element);
    }

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source) =>
        source.DefaultIfEmpty(default);

    public static IEnumerable<TSource> DefaultIfEmpty<TSource>(this IEnumerable<TSource> source, TSource defaultValue)
    {
        Check.NotNull(source);
        return source is TSource[] { Length: > 0 } ? source : new DefaultingQuery<TSource>(source, defaultValue);
    }

    public static IEnumerable<TSource> Reverse<TSource>(this TSource[] source) => Reverse((IEnumerable<TSource>)source);

    public static IEnumerable<TSource> Reverse<TSource>(this IEnumerable<TSource> source)
    {
        Check.NotNull(source);
        return IsEmptyArray(source) ? source : new ReversedQuery<TSource>(source);
    }

    public static IEnumerable<TSource> Shuffle<TSource>(this IEnumerable<TSource> source)
    {
        Check.NotNull(source);
        return new PlainQuery<TSource>(Iterate(), source.Count);

        IEnumerable<TSource> Iterate()
        {
            TSource[] items = source.ToArray();
            Random.Shared.Shuffle(items);
            foreach (TSource item in items) yield return item;
        }
    }

    public static IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second) =>
        first.Zip(second, (a, b) => (a, b));

    public static IEnumerable<(TFirst First, TSecond Second, TThird Third)> Zip<TFirst, TSecond, TThird>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second, IEnumerable<TThird> third)
    {
        Check.NotNull(first);
        Check.NotNull(second);
        Check.NotNull(third);
        return first.Zip(second).Zip(third, (pair, c) => (pair.First, pair.Second, c));
    }

    public static IEnumerable<TResult> Zip<TFirst, TSecond, TResult>(this IEnumerable<TFirst> first,
        IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> resultSelector)
    {
        Check.NotNull(first);
        Check.NotNull(second);
        Check.NotNull(resultSelector);
        return Iterate();

        IEnumerable<TResult> Iterate()
        {
            using IEnumerator<TFirst> a = first.GetEnumerator();
            using IEnumerator<TSecond> b = second.GetEnumerator();
            while (a.MoveNext() && b.MoveNext()) yield return resultSelector(a.Current, b.Current);
        }
    }

    private static bool IsEmptyArray<T>(IEnumerable<T> source) => source is T[] { Length: 0 };

    internal static IEnumerable<TResult> CastEach<TResult>(IEnumerable source)
    {
        foreach (object item in source) yield return (TResult)item;
    }

    internal static IEnumerable<T> Flatten<T>(IEnumerable<IEnumerable<T>> sequences)
    {
        foreach (IEnumerable<T> sequence in sequences)
        {
            foreach (T item in sequence) yield return item;
        }
    }
}
