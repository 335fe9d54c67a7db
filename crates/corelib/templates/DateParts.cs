// SELF: DateOnly TimeOnly

namespace System;

public readonly partial struct SELF
    : IComparable, IComparable<SELF>, IEquatable<SELF>, ISpanFormattable, IParsable<SELF>
{
    public int CompareTo(SELF value) => _count.CompareTo(value._count);
    public int CompareTo(object value) =>
        value is null ? 1 : CompareTo(value is SELF other ? other : throw Errors.MustBe("SELF"));
    public bool Equals(SELF value) => this == value;
    public override bool Equals(object value) => value is SELF other && this == other;
    public override int GetHashCode() => _count.GetHashCode();

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);

    public string ToString(string format, IFormatProvider provider)
    {
        format = AsDateTimeFormat(format, ref provider);
        for (var pattern = new DatePattern(format); format.Length > 1 && pattern.MoveNext();)
        {
            if (pattern.Quoted is null && ForeignLetters.Contains(pattern.Letter)) throw DatePattern.Invalid();
        }
        return DateWriter.Format(AsDateTime(), format, provider);
    }

    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default,
        IFormatProvider provider = null) =>
        TextBuffer.TryWrite(ToString(format.ToString(), provider), destination, out charsWritten);

    public static SELF Parse(string s) => Parse(s, null);
    public static SELF Parse(string s, IFormatProvider provider) =>
        Read(s ?? throw Errors.Null(nameof(s)), null, provider);
    public static SELF ParseExact(string s, string format) => ParseExact(s, format, null);

    public static SELF ParseExact(string s, string format, IFormatProvider provider,
        DateTimeStyles style = DateTimeStyles.None)
    {
        Check.NotNull(s);
        Check.NotNull(format);
        return Read(s, format, provider, style);
    }

    public static bool TryParse(string s, out SELF result) => TryParse(s, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out SELF result) =>
        TryRead(s, null, provider, DateTimeStyles.None, out result) is Parts or DateParts.None;
    public static bool TryParseExact(string s, string format, out SELF result) =>
        TryParseExact(s, format, null, DateTimeStyles.None, out result);
    public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style,
        out SELF result) =>
        TryRead(s, format ?? "", provider, style, out result) is Parts or DateParts.None;

    public static bool operator ==(SELF left, SELF right) => left._count == right._count;
    public static bool operator !=(SELF left, SELF right) => left._count != right._count;
    public static bool operator <(SELF left, SELF right) => left._count < right._count;
    public static bool operator <=(SELF left, SELF right) => left._count <= right._count;
    public static bool operator >(SELF left, SELF right) => left._count > right._count;
    public static bool operator >=(SELF left, SELF right) => left._count >= right._count;

    private static SELF Read(string s, string format, IFormatProvider provider, DateTimeStyles style = default) =>
        TryRead(s, format, provider, style, out SELF result) switch
        {
            Parts or DateParts.None => result,
            null => throw Errors.Format($"String '{s}' was not recognized as a valid SELF."),
            _ => throw Errors.Format($"String '{s}' contains parts which are not specific to the SELF."),
        };

    private static DateParts? TryRead(string s, string format, IFormatProvider provider, DateTimeStyles style,
        out SELF result)
    {
        result = default;
        if (string.IsNullOrEmpty(s)) return null;
        if (format is "o" or "O" or "r" or "R") format = AsDateTimeFormat(format, ref provider);
        DateParts? parts = DateReader.Read(s, format, provider, style, out DateTime whole);
        if (parts is Parts or DateParts.None) result = FromDateTime(whole);
        return parts;
    }
}
