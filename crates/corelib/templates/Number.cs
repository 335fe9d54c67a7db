// SELF: SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 IntPtr UIntPtr Single Double Decimal

namespace System;

public readonly partial struct SELF : IMinMaxValue<SELF>
{
    public int CompareTo(object value) =>
        value is null ? 1 : CompareTo(value is SELF other ? other : throw Errors.MustBe("SELF"));
    public override bool Equals(object obj) => obj is SELF other && Equals(other);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern override string ToString();

    public string ToString(string format) => Numbers.Format(this, format, 0);
    public string ToString(IFormatProvider provider) => Numbers.Format(this, null, Numbers.CultureOf(provider));
    public string ToString(string format, IFormatProvider provider) =>
        Numbers.Format(this, format, Numbers.CultureOf(provider));

    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default,
        IFormatProvider provider = null) =>
        TextBuffer.TryWrite(ToString(format.ToString(), provider), destination, out charsWritten);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Parse(string s);

    public static SELF Parse(string s, NumberStyles style) => Parse(s, style, null);
    public static SELF Parse(string s, IFormatProvider provider) => Parse(s, Numbers.Usual, provider);
    public static SELF Parse(string s, NumberStyles style, IFormatProvider provider) =>
        Parse(Numbers.Given(s), style, provider);
    public static SELF Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, Numbers.Usual, provider);
    public static SELF Parse(ReadOnlySpan<char> s, NumberStyles style = UsualStyle, IFormatProvider provider = null) =>
        Numbers.Parse<SELF>(s, style, Numbers.CultureOf(provider));

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool TryParse(string s, out SELF result);

    public static bool TryParse(string s, IFormatProvider provider, out SELF result) =>
        TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out SELF result) =>
        TryParse(s.AsSpan(), style, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, out SELF result) =>
        Numbers.TryParse(s, Numbers.Usual, 0, out result);
    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out SELF result) =>
        TryParse(s, Numbers.Usual, provider, out result);
    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out SELF result) =>
        Numbers.TryParse(s, style, Numbers.CultureOf(provider), out result);

    public static SELF CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        Numbers.Checked<TOther, SELF>(value);
    public static SELF CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        Numbers.Saturating<TOther, SELF>(value);
    public static SELF CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        Numbers.Truncating<TOther, SELF>(value);

    public static SELF Clamp(SELF value, SELF min, SELF max) =>
        min > max ? throw Errors.MinAboveMax(min, max) : Min(Max(value, min), max);
    public static SELF Max(SELF x, SELF y) => Math.Max(x, y);
    public static SELF Min(SELF x, SELF y) => Math.Min(x, y);
    public static bool IsEvenInteger(SELF value) => value % 2 == 0;
    public static bool IsOddInteger(SELF value) => value % 2 == 1 || value % 2 + 1 == 0;

    static SELF INumberBase<SELF>.Zero => 0;
    static SELF INumberBase<SELF>.One => 1;
    static SELF IAdditiveIdentity<SELF, SELF>.AdditiveIdentity => 0;
    static SELF IMultiplicativeIdentity<SELF, SELF>.MultiplicativeIdentity => 1;
    static SELF IMinMaxValue<SELF>.MinValue => MinValue;
    static SELF IMinMaxValue<SELF>.MaxValue => MaxValue;
    static bool INumberBase<SELF>.IsZero(SELF value) => value == 0;
}

public static partial class Math
{
    public static SELF Clamp(SELF value, SELF min, SELF max)
    {
        if (min > max) throw Errors.MinAboveMax(min, max);
        return value < min ? min : value > max ? max : value;
    }
}
