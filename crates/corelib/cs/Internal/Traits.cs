namespace Internal;

/// <summary>
/// Facts about a type argument. Each is a constant, and the branch that it rules out is never compiled.
/// </summary>
internal static class Traits
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsValueType<T>();

    /// <summary>A primitive integer, a float or <c>decimal</c>.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsNumber<T>();

    /// <summary>An integer, <c>char</c>, <c>bool</c> or enum: two are equal just if their bits are.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsIntegral<T>();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool AreSame<T, TOther>();
}
