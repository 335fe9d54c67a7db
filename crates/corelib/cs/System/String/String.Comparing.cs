namespace System;

public sealed partial class String
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool operator ==(string a, string b);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool operator !=(string a, string b);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool Equals(string a, string b);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern bool Equals(string value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern override int GetHashCode();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int CompareOrdinal(string strA, string strB);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Compare(string strA, string strB);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern int CompareTo(string strB);

    public override bool Equals(object obj) => this == obj as string;
    public bool Equals(string value, StringComparison comparisonType) => Compare(this, value, comparisonType) == 0;
    public static bool Equals(string a, string b, StringComparison comparisonType) =>
        Compare(a, b, comparisonType) == 0;
    public int CompareTo(object value) =>
        value is null ? 1 : Compare(this, value as string ?? throw Errors.MustBe("String"));
    public int GetHashCode(StringComparison comparisonType) => GetHashCode(this, comparisonType);
    public static int GetHashCode(ReadOnlySpan<char> value) => Cultures.Hash(value, CompareOptions.Ordinal, 0);
    public static int GetHashCode(ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Cultures.Hash(value, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));

    public static int Compare(string strA, string strB, bool ignoreCase) => Compare(strA, strB, ignoreCase, null);
    public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture) =>
        Compare(strA, strB, culture, CaseOptions(ignoreCase));
    public static int Compare(string strA, string strB, CultureInfo culture, CompareOptions options) =>
        CompareIn(strA, strB, options, HandleOf(culture));

    public static int Compare(string strA, string strB, StringComparison comparisonType)
    {
        if (comparisonType == StringComparison.Ordinal) return CompareOrdinal(strA, strB);
        return CompareIn(strA, strB, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));
    }

    public static int Compare(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, false);
    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase) =>
        Compare(strA, indexA, strB, indexB, length, ignoreCase, null);

    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase,
        CultureInfo culture) =>
        Compare(strA, indexA, strB, indexB, length, culture, CaseOptions(ignoreCase));

    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, StringComparison.Ordinal);

    public static int Compare(string strA, int indexA, string strB, int indexB, int length, CultureInfo culture,
        CompareOptions options)
    {
        int length1 = strA is null ? length : Math.Min(length, strA.Length - indexA);
        int length2 = strB is null ? length : Math.Min(length, strB.Length - indexB);
        Check.NotNegative(length1);
        Check.NotNegative(length2);
        Check.NotNegative(indexA, "offset1");
        Check.NotNegative(indexB, "offset2");
        return Compare(Compared(strA, indexA, length1, "string1"), Compared(strB, indexB, length2, "string2"), culture,
            options);
    }

    public static int Compare(string strA, int indexA, string strB, int indexB, int length,
        StringComparison comparisonType)
    {
        if (strA is null || strB is null) return Compare(strA, strB, comparisonType);
        Check.NotNegative(length);
        if ((indexA | indexB) < 0) throw Errors.Position(indexA < 0 ? nameof(indexA) : nameof(indexB));
        Check.Position(indexA, strA.Length);
        Check.Position(indexB, strB.Length);
        return strA.AsSpan(indexA, Math.Min(length, strA.Length - indexA))
            .CompareTo(strB.AsSpan(indexB, Math.Min(length, strB.Length - indexB)), comparisonType);
    }

    internal static int CompareIn(string a, string b, CompareOptions options, nint culture)
    {
        if (a is null || b is null) return (a is null ? 0 : 1) - (b is null ? 0 : 1);
        return Cultures.Compare(a, b, options, culture);
    }

    private static string Compared(string text, int index, int length, string name) =>
        text is null && (index | length) != 0
            ? throw Errors.OutOfRange(name, "Offset and length must refer to a position in the string.")
            : text?.Substring(index, length);

    private static CompareOptions CaseOptions(bool ignoreCase) =>
        ignoreCase ? CompareOptions.IgnoreCase : CompareOptions.None;
    private static nint HandleOf(CultureInfo culture) => culture is null ? 0 : culture.Handle;
}
