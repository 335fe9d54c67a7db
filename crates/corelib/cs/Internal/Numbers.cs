namespace Internal;

/// <summary>Text and conversions for all the number types. For the current culture, <c>culture</c> is 0.</summary>
internal static class Numbers
{
    /// <summary>Stands for the style that the type has when none is given.</summary>
    public const NumberStyles Usual = (NumberStyles)int.MinValue;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Format<T>(T value, string format, nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Append<T>(ref TextBuffer buffer, T value, string format, nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern T Parse<T>(ReadOnlySpan<char> text, NumberStyles style, nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool TryParse<T>(ReadOnlySpan<char> text, NumberStyles style, nint culture, out T result);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern TTo Checked<TFrom, TTo>(TFrom value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern TTo Saturating<TFrom, TTo>(TFrom value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern TTo Truncating<TFrom, TTo>(TFrom value);

    /// <summary>Only base 10 has a sign; the others show the bits.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string InBase<T>(T value, int toBase);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern T FromBase<T>(string value, int fromBase);

    public static nint CultureOf(IFormatProvider provider) =>
        provider is null ? 0 : NumberFormatInfo.GetInstance(provider).Handle;

    public static ReadOnlySpan<char> Given(string s) => s ?? throw Errors.Null(nameof(s));
}
