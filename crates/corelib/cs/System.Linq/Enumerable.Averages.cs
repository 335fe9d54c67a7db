// Each type is added up in a type of its own, as on .NET.

namespace System.Linq;

public static partial class Enumerable
{
    public static int Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
        Total(source, selector, out _);
    public static long Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
        Total(source, selector, out _);
    public static float Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
        (float)Total(source.Select(selector), item => (double)item, out _);
    public static double Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
        Total(source, selector, out _);
    public static decimal Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
        Total(source, selector, out _);

    public static double? Average(this IEnumerable<int?> source) => Mean(Present(source), item => (long)item);
    public static double? Average(this IEnumerable<long?> source) => Mean(Present(source), item => item);
    public static float? Average(this IEnumerable<float?> source) =>
        (float?)Mean(Present(source), item => (double)item);
    public static double? Average(this IEnumerable<double?> source) => Mean(Present(source), item => item);
    public static decimal? Average(this IEnumerable<decimal?> source) => DecimalMean(Present(source));
    public static double Average(this IEnumerable<int> source) =>
        Mean(source, item => (long)item) ?? throw NoElements();
    public static double Average(this IEnumerable<long> source) => Mean(source, item => item) ?? throw NoElements();
    public static float Average(this IEnumerable<float> source) =>
        (float?)Mean(source, item => (double)item) ?? throw NoElements();
    public static double Average(this IEnumerable<double> source) => Mean(source, item => item) ?? throw NoElements();
    public static decimal Average(this IEnumerable<decimal> source) => DecimalMean(source) ?? throw NoElements();

    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
        Average(source.Select(selector));
    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
        Average(source.Select(selector));
    public static float Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
        Average(source.Select(selector));
    public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
        Average(source.Select(selector));
    public static decimal Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
        Average(source.Select(selector));
    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
        Average(source.Select(selector));
    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
        Average(source.Select(selector));
    public static float? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
        Average(source.Select(selector));
    public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
        Average(source.Select(selector));
    public static decimal? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
        Average(source.Select(selector));

    private static double? Mean<T, TTotal>(IEnumerable<T> source, Func<T, TTotal> widen)
        where TTotal : INumberBase<TTotal>
    {
        double total = double.CreateChecked(Total(source, widen, out long count));
        return count == 0 ? null : total / count;
    }

    private static decimal? DecimalMean(IEnumerable<decimal> source)
    {
        decimal total = Total(source, item => item, out long count);
        return count == 0 ? null : total / count;
    }
}
