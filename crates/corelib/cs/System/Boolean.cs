namespace System;

public readonly partial struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>, ISpanParsable<bool>
{
    public static readonly string TrueString = "True", FalseString = "False";

    public override string ToString() => this ? "True" : "False";
    public string ToString(IFormatProvider provider) => ToString();
    public bool TryFormat(Span<char> destination, out int charsWritten) =>
        TextBuffer.TryWrite(ToString(), destination, out charsWritten);
    public override int GetHashCode() => this ? 1 : 0;
    public bool Equals(bool obj) => this == obj;
    public override bool Equals(object obj) => obj is bool other && this == other;
    public int CompareTo(bool value) => GetHashCode() - value.GetHashCode();
    public int CompareTo(object obj) =>
        obj is null ? 1 : CompareTo(obj is bool other ? other : throw Errors.MustBe("Boolean"));

    public static bool Parse(string value) => Parse((ReadOnlySpan<char>)(value ?? throw Errors.Null(nameof(value))));
    public static bool Parse(ReadOnlySpan<char> value) => Numbers.Parse<bool>(value, Numbers.Usual, 0);
    public static bool TryParse(string value, out bool result) => TryParse(value.AsSpan(), out result);
    public static bool TryParse(ReadOnlySpan<char> value, out bool result) =>
        Numbers.TryParse(value, Numbers.Usual, 0, out result);

    static bool IParsable<bool>.Parse(string s, IFormatProvider provider) => Parse(s);
    static bool IParsable<bool>.TryParse(string s, IFormatProvider provider, out bool result) =>
        TryParse(s, out result);
    static bool ISpanParsable<bool>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s);
    static bool ISpanParsable<bool>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out bool result) =>
        TryParse(s, out result);
}
