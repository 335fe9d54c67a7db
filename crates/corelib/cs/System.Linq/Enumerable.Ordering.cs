namespace System.Linq;

public interface IOrderedEnumerable<out TElement> : IEnumerable<TElement>
{
    IOrderedEnumerable<TElement> CreateOrderedEnumerable<TKey>(Func<TElement, TKey> keySelector,
        IComparer<TKey> comparer, bool descending);
}

public static partial class Enumerable
{
    public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source) => Order(source, comparer: null);
    public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
        source.OrderBy(item => item, comparer);
    public static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source) =>
        OrderDescending(source, comparer: null);
    public static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
        source.OrderByDescending(item => item, comparer);

    public static IOrderedEnumerable<TSource> OrderBy<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        OrderBy(source, keySelector, comparer: null);

    public static IOrderedEnumerable<TSource> OrderBy<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        return new Ordered<TSource, TKey>(source, null, keySelector, comparer, false);
    }

    public static IOrderedEnumerable<TSource> OrderByDescending<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        OrderByDescending(source, keySelector, comparer: null);

    public static IOrderedEnumerable<TSource> OrderByDescending<TSource, TKey>(this IEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        return new Ordered<TSource, TKey>(source, null, keySelector, comparer, true);
    }

    public static IOrderedEnumerable<TSource> ThenBy<TSource, TKey>(this IOrderedEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        ThenBy(source, keySelector, comparer: null);

    public static IOrderedEnumerable<TSource> ThenBy<TSource, TKey>(this IOrderedEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        return source.CreateOrderedEnumerable(keySelector, comparer, false);
    }

    public static IOrderedEnumerable<TSource> ThenByDescending<TSource, TKey>(this IOrderedEnumerable<TSource> source,
        Func<TSource, TKey> keySelector) =>
        ThenByDescending(source, keySelector, comparer: null);

    public static IOrderedEnumerable<TSource> ThenByDescending<TSource, TKey>(this IOrderedEnumerable<TSource> source,
        Func<TSource, TKey> keySelector, IComparer<TKey> comparer)
    {
        Check.NotNull(source);
        Check.NotNull(keySelector);
        return source.CreateOrderedEnumerable(keySelector, comparer, true);
    }
}
