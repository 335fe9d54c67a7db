namespace System;

public sealed partial class String
{
    public bool Contains(char value) => Memory.IndexOf<char>(this, value) >= 0;
    public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
    public bool Contains(string value) => (int)Cultures.First(this, Sought(value), CompareOptions.Ordinal, 0) >= 0;
    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public bool StartsWith(char value) => Length != 0 && this[0] == value;
    public bool StartsWith(string value) => Cultures.StartsWith(this, Sought(value), CompareOptions.None, 0);
    public bool StartsWith(string value, StringComparison comparisonType) =>
        this.AsSpan().StartsWith(Sought(value), comparisonType);
    public bool StartsWith(string value, bool ignoreCase, CultureInfo culture) =>
        Cultures.StartsWith(this, Sought(value), CaseOptions(ignoreCase), HandleOf(culture));
    public bool EndsWith(char value) => Length != 0 && this[Length - 1] == value;
    public bool EndsWith(string value) => Cultures.EndsWith(this, Sought(value), CompareOptions.None, 0);
    public bool EndsWith(string value, StringComparison comparisonType) =>
        this.AsSpan().EndsWith(Sought(value), comparisonType);
    public bool EndsWith(string value, bool ignoreCase, CultureInfo culture) =>
        Cultures.EndsWith(this, Sought(value), CaseOptions(ignoreCase), HandleOf(culture));

    public int IndexOf(char value) => Memory.IndexOf<char>(this, value);
    public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);
    public int IndexOf(char value, int startIndex, int count) =>
        From(startIndex, Memory.IndexOf(After(startIndex, count), value));
    public int IndexOf(char value, StringComparison comparisonType) => IndexOf(value.ToString(), comparisonType);
    public int IndexOf(string value) => (int)Cultures.First(this, Sought(value), CompareOptions.None, 0);
    public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, StringComparison.CurrentCulture);
    public int IndexOf(string value, int startIndex, int count) =>
        IndexOf(value, startIndex, count, StringComparison.CurrentCulture);
    public int IndexOf(string value, StringComparison comparisonType) => IndexOf(value, 0, Length, comparisonType);
    public int IndexOf(string value, int startIndex, StringComparison comparisonType) =>
        IndexOf(value, startIndex, Length - startIndex, comparisonType);

    public int IndexOf(string value, int startIndex, int count, StringComparison comparisonType)
    {
        Check.NotNull(value);
        return From(startIndex, After(startIndex, count).IndexOf(value, comparisonType));
    }

    public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0, Length);
    public int IndexOfAny(char[] anyOf, int startIndex) => IndexOfAny(anyOf, startIndex, Length - startIndex);

    public int IndexOfAny(char[] anyOf, int startIndex, int count)
    {
        Check.NotNull(anyOf);
        return From(startIndex, After(startIndex, count).IndexOfAny(new ReadOnlySpan<char>(anyOf)));
    }

    public int LastIndexOf(char value) => this.AsSpan().LastIndexOf(value);
    public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);
    public int LastIndexOf(char value, int startIndex, int count) =>
        From(startIndex + 1 - count, Before(startIndex, count).LastIndexOf(value));
    public int LastIndexOf(string value) => LastIndexOf(value, StringComparison.CurrentCulture);
    public int LastIndexOf(string value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);
    public int LastIndexOf(string value, int startIndex, int count) =>
        LastIndexOf(value, startIndex, count, StringComparison.CurrentCulture);
    public int LastIndexOf(string value, StringComparison comparisonType) =>
        this.AsSpan().LastIndexOf(Sought(value), comparisonType);
    public int LastIndexOf(string value, int startIndex, StringComparison comparisonType) =>
        LastIndexOf(value, startIndex, startIndex + 1, comparisonType);

    public int LastIndexOf(string value, int startIndex, int count, StringComparison comparisonType)
    {
        Check.NotNull(value);
        if (Length == 0 && startIndex is -1 or 0) return LastIndexOf(value, comparisonType);
        if (startIndex == Length)
        {
            startIndex--;
            if (count > 0) count--;
        }
        return From(startIndex + 1 - count, Before(startIndex, count, true).LastIndexOf(value, comparisonType));
    }

    public int LastIndexOfAny(char[] anyOf) => LastIndexOfAny(anyOf, Length - 1, Length);
    public int LastIndexOfAny(char[] anyOf, int startIndex) => LastIndexOfAny(anyOf, startIndex, startIndex + 1);

    public int LastIndexOfAny(char[] anyOf, int startIndex, int count)
    {
        Check.NotNull(anyOf);
        return From(startIndex + 1 - count, Before(startIndex, count).LastIndexOfAny(new ReadOnlySpan<char>(anyOf)));
    }

    private static ReadOnlySpan<char> Sought(string value) => value ?? throw Errors.Null(nameof(value));
    private static int From(int start, int found) => found < 0 ? found : start + found;

    private ReadOnlySpan<char> After(int startIndex, int count)
    {
        Check.Search(startIndex, count, Length);
        return this.AsSpan(startIndex, count);
    }

    private ReadOnlySpan<char> Before(int startIndex, int count, bool checksIfEmpty = false)
    {
        if (Length == 0 && !checksIfEmpty) return default;
        Check.BackwardSearch(startIndex, count, Length);
        return this.AsSpan(startIndex + 1 - count, count);
    }
}
