namespace System;

public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
{
    private static StringComparer s_ordinal, s_ordinalIgnoreCase;

    public static StringComparer Ordinal => s_ordinal ??= new CultureComparer(CompareOptions.Ordinal, 0);
    public static StringComparer OrdinalIgnoreCase =>
        s_ordinalIgnoreCase ??= new CultureComparer(CompareOptions.OrdinalIgnoreCase, 0);
    public static StringComparer InvariantCulture => new CultureComparer(CompareOptions.None, Cultures.Invariant());
    public static StringComparer InvariantCultureIgnoreCase =>
        new CultureComparer(CompareOptions.IgnoreCase, Cultures.Invariant());
    public static StringComparer CurrentCulture => new CultureComparer(CompareOptions.None, Cultures.Current());
    public static StringComparer CurrentCultureIgnoreCase =>
        new CultureComparer(CompareOptions.IgnoreCase, Cultures.Current());

    public static StringComparer Create(CultureInfo culture, bool ignoreCase) =>
        Create(culture, ignoreCase ? CompareOptions.IgnoreCase : CompareOptions.None);
    public static StringComparer Create(CultureInfo culture, CompareOptions options) =>
        new CultureComparer(options, (culture ?? throw Errors.Null(nameof(culture))).Handle);
    public static StringComparer FromComparison(StringComparison comparisonType) =>
        new CultureComparer(Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));

    public abstract int Compare(string x, string y);
    public abstract bool Equals(string x, string y);
    public abstract int GetHashCode(string obj);

    public int Compare(object x, object y) =>
        x is string a && y is string b ? Compare(a, b) : Comparer.Default.Compare(x, y);
    public new bool Equals(object x, object y) => x is string a && y is string b ? Equals(a, b) : object.Equals(x, y);
    public int GetHashCode(object obj) =>
        obj is string text ? GetHashCode(text) : (obj ?? throw Errors.Null(nameof(obj))).GetHashCode();

    private sealed class CultureComparer(CompareOptions options, nint culture) : StringComparer
    {
        public override int Compare(string x, string y) =>
            options == CompareOptions.Ordinal ? string.CompareOrdinal(x, y) : string.CompareIn(x, y, options, culture);
        public override bool Equals(string x, string y) => Compare(x, y) == 0;
        public override int GetHashCode(string obj) =>
            Cultures.Hash(obj ?? throw Errors.Null(nameof(obj)), options, culture);
    }
}
