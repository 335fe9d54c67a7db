namespace Internal;

/// <summary>
/// What the default comparers do. For the first two, the engine calls the variant that suits the type.
/// </summary>
internal static class Defaults
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool AreEqual<T>(T x, T y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Compare<T>(T x, T y);

    public static int Hash<T>(T value) => value == null ? 0 : value.GetHashCode();

    public static bool AreEqualObjects<T>(T x, T y) => x == null ? y == null : y != null && x.Equals(y);

    public static bool AreEqualByInterface<T>(T x, T y) where T : IEquatable<T> =>
        x == null ? y == null : y != null && x.Equals(y);

    public static bool AreEqualNullables<T>(T? x, T? y) where T : struct =>
        x.HasValue == y.HasValue && (!x.HasValue || AreEqual(x.GetValueOrDefault(), y.GetValueOrDefault()));

    public static int CompareObjects<T>(T x, T y) => Comparer.Default.Compare(x, y);

    public static int CompareByInterface<T>(T x, T y) where T : IComparable<T>
    {
        if (x == null) return y == null ? 0 : -1;
        return y == null ? 1 : x.CompareTo(y);
    }

    public static int CompareNullables<T>(T? x, T? y) where T : struct
    {
        if (!x.HasValue) return y.HasValue ? -1 : 0;
        return y.HasValue ? Compare(x.GetValueOrDefault(), y.GetValueOrDefault()) : 1;
    }

    // Collections hold null for the default comparer, so that calls to it can be inlined.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool AreEqualBy<T>(IEqualityComparer<T> comparer, T x, T y) =>
        comparer is null ? AreEqual(x, y) : comparer.Equals(x, y);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int CompareBy<T>(IComparer<T> comparer, T x, T y) =>
        comparer is null ? Compare(x, y) : comparer.Compare(x, y);
}
