namespace System;

public sealed partial class String
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Substring(int startIndex);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Substring(int startIndex, int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Insert(int startIndex, string value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Remove(int startIndex);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Remove(int startIndex, int count);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string PadLeft(int totalWidth);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string PadLeft(int totalWidth, char paddingChar);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string PadRight(int totalWidth);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string PadRight(int totalWidth, char paddingChar);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Replace(char oldChar, char newChar);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Replace(string oldValue, string newValue);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Trim();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Trim(char trimChar);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Trim(params char[] trimChars);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string TrimStart();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string TrimStart(char trimChar);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string TrimStart(params char[] trimChars);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string TrimEnd();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string TrimEnd(char trimChar);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string TrimEnd(params char[] trimChars);

    public string ToUpper() => Cultures.ToUpper(this, 0);
    public string ToUpper(CultureInfo culture) => Cultures.ToUpper(this, HandleOf(culture));
    public string ToUpperInvariant() => Cultures.ToUpper(this, Cultures.Invariant());
    public string ToLower() => Cultures.ToLower(this, 0);
    public string ToLower(CultureInfo culture) => Cultures.ToLower(this, HandleOf(culture));
    public string ToLowerInvariant() => Cultures.ToLower(this, Cultures.Invariant());

    public string Replace(string oldValue, string newValue, bool ignoreCase, CultureInfo culture) =>
        ReplaceIn(oldValue, newValue, CaseOptions(ignoreCase), HandleOf(culture));
    public string Replace(string oldValue, string newValue, StringComparison comparisonType) =>
        ReplaceIn(oldValue, newValue, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));
    public string ReplaceLineEndings() => ReplaceLineEndings("\n");

    public string ReplaceLineEndings(string replacementText)
    {
        Check.NotNull(replacementText);
        return Join(replacementText, Replace("\r\n", "\n").Split(SpanLineEnumerator.LineEndings.AsSpan()));
    }

    public string[] Split(char separator, StringSplitOptions options = StringSplitOptions.None) =>
        SplitAtAny(new ReadOnlySpan<char>(in separator), int.MaxValue, options);
    public string[] Split(char separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        SplitAtAny(new ReadOnlySpan<char>(in separator), count, options);
    public string[] Split(params char[] separator) => SplitAtAny(separator, int.MaxValue, StringSplitOptions.None);
    public string[] Split(params ReadOnlySpan<char> separator) =>
        SplitAtAny(separator, int.MaxValue, StringSplitOptions.None);
    public string[] Split(char[] separator, int count) => SplitAtAny(separator, count, StringSplitOptions.None);
    public string[] Split(char[] separator, StringSplitOptions options) => SplitAtAny(separator, int.MaxValue, options);
    public string[] Split(char[] separator, int count, StringSplitOptions options) =>
        SplitAtAny(separator, count, options);
    public string[] Split(string separator, StringSplitOptions options = StringSplitOptions.None) =>
        Split(separator, int.MaxValue, options);
    public string[] Split(string separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        SplitAtTexts(new ReadOnlySpan<string>(in separator), count, options);
    public string[] Split(string[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);

    public string[] Split(string[] separator, int count, StringSplitOptions options) =>
        separator is null || separator.Length == 0
            ? SplitAtAny(default, count, options)
            : SplitAtTexts(separator, count, options);

    /// <summary>No separators stand for all white space.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    private extern string[] SplitAtAny(ReadOnlySpan<char> separators, int count, StringSplitOptions options);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private extern string[] SplitAtTexts(ReadOnlySpan<string> separators, int count, StringSplitOptions options);

    private string ReplaceIn(string oldValue, string newValue, CompareOptions options, nint culture)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        TextBuffer text = default;
        ReadOnlySpan<char> rest = this;
        while (true)
        {
            long match = Cultures.First(rest, oldValue, options, culture);
            int start = (int)match, length = (int)(match >> 32);
            if (start < 0 || length == 0) break;
            text.Append(rest.Slice(0, start));
            text.Append(newValue);
            rest = rest.Slice(start + length);
        }
        text.Append(rest);
        return text.Finish();
    }
}
