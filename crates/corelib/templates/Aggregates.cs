// SELF: Int32 Int64 Single Double Decimal

namespace System.Linq;

public static partial class Enumerable
{
    public static SELF Min(this IEnumerable<SELF> source) => Extreme(source, null, -1);
    public static SELF Max(this IEnumerable<SELF> source) => Extreme(source, null, 1);
    public static SELF? Min(this IEnumerable<SELF?> source) => Extreme(source, null, -1);
    public static SELF? Max(this IEnumerable<SELF?> source) => Extreme(source, null, 1);
    public static SELF Min<TSource>(this IEnumerable<TSource> source, Func<TSource, SELF> selector) =>
        Min(source.Select(selector));
    public static SELF Max<TSource>(this IEnumerable<TSource> source, Func<TSource, SELF> selector) =>
        Max(source.Select(selector));
    public static SELF? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, SELF?> selector) =>
        Min(source.Select(selector));
    public static SELF? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, SELF?> selector) =>
        Max(source.Select(selector));
    public static SELF Sum(this IEnumerable<SELF> source) => Sum(source, (SELF item) => item);
    public static SELF? Sum(this IEnumerable<SELF?> source) => Sum(Present(source));
    public static SELF? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, SELF?> selector) =>
        Sum(source.Select(selector));
}
