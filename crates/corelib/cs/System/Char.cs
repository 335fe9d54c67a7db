namespace System;

public readonly partial struct Char
    : IComparable, IComparable<char>, IEquatable<char>, ISpanFormattable, IParsable<char>
{
    public const char MinValue = '\0', MaxValue = '\uFFFF';

    public override string ToString() => new string(this, 1);
    public string ToString(IFormatProvider provider) => ToString();
    public override int GetHashCode() => this | this << 16;
    public bool Equals(char obj) => this == obj;
    public override bool Equals(object obj) => obj is char other && this == other;
    public int CompareTo(char value) => this - value;
    public int CompareTo(object value) =>
        value is null ? 1 : CompareTo(value is char other ? other : throw Errors.MustBe("Char"));

    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();
    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format,
        IFormatProvider provider) =>
        TextBuffer.TryWrite(ToString(), destination, out charsWritten);
    static char IParsable<char>.Parse(string s, IFormatProvider provider) => Parse(s);
    static bool IParsable<char>.TryParse(string s, IFormatProvider provider, out char result) =>
        TryParse(s, out result);

    public static string ToString(char c) => new string(c, 1);

    public static char Parse(string s) =>
        TryParse(s, out char result)
            ? result
            : throw (s is null ? Errors.Null(nameof(s)) : Errors.Format("String must be exactly one character long."));

    public static bool TryParse(string s, out char result)
    {
        bool isOne = s is not null && s.Length == 1;
        result = isOne ? s[0] : '\0';
        return isOne;
    }

    public static bool IsBetween(char c, char minInclusive, char maxInclusive) =>
        (uint)(c - minInclusive) <= (uint)(maxInclusive - minInclusive);
    public static bool IsAscii(char c) => c < 0x80;
    public static bool IsAsciiDigit(char c) => (uint)(c - '0') <= 9;
    public static bool IsAsciiLetter(char c) => (uint)((c | 0x20) - 'a') < 26;
    public static bool IsAsciiLetterLower(char c) => (uint)(c - 'a') < 26;
    public static bool IsAsciiLetterUpper(char c) => (uint)(c - 'A') < 26;
    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);
    public static bool IsAsciiHexDigit(char c) => IsAsciiHexDigitLower(c) || IsAsciiHexDigitUpper(c);
    public static bool IsAsciiHexDigitLower(char c) => IsAsciiDigit(c) || IsBetween(c, 'a', 'f');
    public static bool IsAsciiHexDigitUpper(char c) => IsAsciiDigit(c) || IsBetween(c, 'A', 'F');

    public static bool IsDigit(char c) =>
        c < 0x80 ? (uint)(c - '0') <= 9 : CategoryOf(c) == UnicodeCategory.DecimalDigitNumber;
    public static bool IsLetter(char c) =>
        c < 0x80 ? (uint)((c | 0x20) - 'a') < 26 : CategoryOf(c) <= UnicodeCategory.OtherLetter;
    public static bool IsUpper(char c) =>
        c < 0x80 ? (uint)(c - 'A') < 26 : CategoryOf(c) == UnicodeCategory.UppercaseLetter;
    public static bool IsLower(char c) =>
        c < 0x80 ? (uint)(c - 'a') < 26 : CategoryOf(c) == UnicodeCategory.LowercaseLetter;
    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
    public static bool IsWhiteSpace(char c) =>
        c < 0x80 ? c == ' ' || (uint)(c - '\t') <= '\r' - '\t' : c == 0x85 || IsSeparator(c);
    public static bool IsControl(char c) => c < 0x20 || IsBetween(c, '\x7F', '\x9F');
    public static bool IsNumber(char c) => IsNumber(CategoryOf(c));
    public static bool IsPunctuation(char c) => IsPunctuation(CategoryOf(c));
    public static bool IsSymbol(char c) => IsSymbol(CategoryOf(c));
    public static bool IsSeparator(char c) =>
        CategoryOf(c) is >= UnicodeCategory.SpaceSeparator and <= UnicodeCategory.ParagraphSeparator;
    public static bool IsSurrogate(char c) => (c & 0xF800) == 0xD800;
    public static bool IsHighSurrogate(char c) => (c & 0xFC00) == 0xD800;
    public static bool IsLowSurrogate(char c) => (c & 0xFC00) == 0xDC00;
    public static bool IsSurrogatePair(char highSurrogate, char lowSurrogate) =>
        IsHighSurrogate(highSurrogate) && IsLowSurrogate(lowSurrogate);
    public static UnicodeCategory GetUnicodeCategory(char c) => CategoryOf(c);

    public static double GetNumericValue(char c) =>
        IsNumber(c) && !IsDigit(c)
            ? throw Errors.Unsupported("ilkit's engine knows the numeric values of decimal digits only.")
            : DigitOf(c);

    public static bool IsDigit(string s, int index) =>
        GetUnicodeCategory(s, index) == UnicodeCategory.DecimalDigitNumber;
    public static bool IsLetter(string s, int index) => GetUnicodeCategory(s, index) <= UnicodeCategory.OtherLetter;
    public static bool IsUpper(string s, int index) => GetUnicodeCategory(s, index) == UnicodeCategory.UppercaseLetter;
    public static bool IsLower(string s, int index) => GetUnicodeCategory(s, index) == UnicodeCategory.LowercaseLetter;
    public static bool IsLetterOrDigit(string s, int index) => IsLetter(s, index) || IsDigit(s, index);
    public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(At(s, index));
    public static bool IsControl(string s, int index) => IsControl(At(s, index));
    public static bool IsNumber(string s, int index) => IsNumber(GetUnicodeCategory(s, index));
    public static bool IsPunctuation(string s, int index) => IsPunctuation(GetUnicodeCategory(s, index));
    public static bool IsSymbol(string s, int index) => IsSymbol(GetUnicodeCategory(s, index));
    public static bool IsSeparator(string s, int index) => IsSeparator(At(s, index));
    public static bool IsSurrogate(string s, int index) => IsSurrogate(At(s, index));
    public static bool IsHighSurrogate(string s, int index) => IsHighSurrogate(At(s, index));
    public static bool IsLowSurrogate(string s, int index) => IsLowSurrogate(At(s, index));
    public static bool IsSurrogatePair(string s, int index) =>
        IsHighSurrogate(s, index) && index + 1 < s.Length && IsLowSurrogate(s[index + 1]);
    public static UnicodeCategory GetUnicodeCategory(string s, int index) =>
        CategoryOf(IsSurrogatePair(s, index) ? ConvertToUtf32(s, index) : s[index]);
    public static double GetNumericValue(string s, int index) => GetNumericValue(At(s, index));

    public static char ToUpper(char c) => Cultures.ToUpper(c, 0);
    public static char ToLower(char c) => Cultures.ToLower(c, 0);
    public static char ToUpper(char c, CultureInfo culture) =>
        Cultures.ToUpper(c, (culture ?? throw Errors.Null(nameof(culture))).Handle);
    public static char ToLower(char c, CultureInfo culture) =>
        Cultures.ToLower(c, (culture ?? throw Errors.Null(nameof(culture))).Handle);
    public static char ToUpperInvariant(char c) => Cultures.ToUpper(c, Cultures.Invariant());
    public static char ToLowerInvariant(char c) => Cultures.ToLower(c, Cultures.Invariant());

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string ConvertFromUtf32(int utf32);

    public static int ConvertToUtf32(char highSurrogate, char lowSurrogate)
    {
        if (!IsHighSurrogate(highSurrogate))
            throw Errors.OutOfRange(nameof(highSurrogate),
                "A valid high surrogate character is between 0xd800 and 0xdbff, inclusive.");
        if (!IsLowSurrogate(lowSurrogate))
            throw Errors.OutOfRange(nameof(lowSurrogate),
                "A valid low surrogate character is between 0xdc00 and 0xdfff, inclusive.");
        return 0x10000 + ((highSurrogate & 0x3FF) << 10 | lowSurrogate & 0x3FF);
    }

    public static int ConvertToUtf32(string s, int index)
    {
        Check.NotNull(s);
        Check.Index(index, s.Length);
        if (!IsSurrogate(s[index])) return s[index];
        if (IsSurrogatePair(s, index)) return ConvertToUtf32(s[index], s[index + 1]);
        string found = IsHighSurrogate(s[index])
            ? "high surrogate char without a following low"
            : "low surrogate char without a preceding high";
        throw Errors.Argument($"Found a {found} surrogate at index: {index}. The input may not be in this encoding, "
            + "or may not contain valid Unicode (UTF-16) characters.", nameof(s));
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern int DigitOf(char c);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern UnicodeCategory CategoryOf(int codePoint);

    private static bool IsNumber(UnicodeCategory category) =>
        category is >= UnicodeCategory.DecimalDigitNumber and <= UnicodeCategory.OtherNumber;
    private static bool IsPunctuation(UnicodeCategory category) =>
        category is >= UnicodeCategory.ConnectorPunctuation and <= UnicodeCategory.OtherPunctuation;
    private static bool IsSymbol(UnicodeCategory category) =>
        category is >= UnicodeCategory.MathSymbol and <= UnicodeCategory.OtherSymbol;

    private static char At(string s, int index)
    {
        Check.NotNull(s);
        return (uint)index < (uint)s.Length ? s[index] : throw Errors.OutOfRange(nameof(index));
    }
}
