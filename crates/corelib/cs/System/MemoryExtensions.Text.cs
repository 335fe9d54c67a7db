namespace System;

public static partial class MemoryExtensions
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ReadOnlySpan<char> AsSpan(this string text);

    public static ReadOnlySpan<char> AsSpan(this string text, int start) =>
        AsSpan(text, start, AsSpan(text).Length - start);
    public static ReadOnlySpan<char> AsSpan(this string text, Index startIndex)
    {
        int start = startIndex.GetOffset(AsSpan(text).Length);
        if (text is null ? !startIndex.Equals(Index.Start) : (uint)start > (uint)text.Length)
            throw Errors.OutOfRange(nameof(startIndex));
        return AsSpan(text, start);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ReadOnlySpan<char> AsSpan(this string text, int start, int length)
    {
        ReadOnlySpan<char> whole = text;
        if ((ulong)(uint)start + (uint)length > (uint)whole.Length) throw Errors.OutOfRange(nameof(start));
        return whole.Slice(start, length);
    }

    public static ReadOnlySpan<char> AsSpan(this string text, Range range)
    {
        var (start, length) = range.GetOffsetAndLength(text?.Length ?? LengthFor(null, range, nameof(text)));
        return AsSpan(text, start, length);
    }

    public static int CompareTo(this ReadOnlySpan<char> span, ReadOnlySpan<char> other,
        StringComparison comparisonType) =>
        Cultures.Compare(span, other, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));

    public static bool Equals(this ReadOnlySpan<char> span, ReadOnlySpan<char> other,
        StringComparison comparisonType) =>
        CompareTo(span, other, comparisonType) == 0;

    public static bool Contains(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
        StringComparison comparisonType) =>
        IndexOf(span, value, comparisonType) >= 0;

    public static int IndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
        StringComparison comparisonType) =>
        (int)Cultures.First(span, value, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));

    public static int LastIndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
        StringComparison comparisonType) =>
        (int)Cultures.Last(span, value, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));

    public static bool StartsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
        StringComparison comparisonType) =>
        Cultures.StartsWith(span, value, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));

    public static bool EndsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
        StringComparison comparisonType) =>
        Cultures.EndsWith(span, value, Cultures.OptionsOf(comparisonType), Cultures.CultureOf(comparisonType));

    public static int ToUpper(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
        Written(source.ToString().ToUpper(culture), destination);
    public static int ToLower(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
        Written(source.ToString().ToLower(culture), destination);
    public static int ToUpperInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        Written(source.ToString().ToUpperInvariant(), destination);
    public static int ToLowerInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        Written(source.ToString().ToLowerInvariant(), destination);

    public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => TrimStart(span).IsEmpty;
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span) => TrimEnd(TrimStart(span));
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, char trimChar) =>
        TrimEnd(TrimStart(span, trimChar), trimChar);
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
        TrimEnd(TrimStart(span, trimChars), trimChars);
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span) =>
        TrimStart(span, default(ReadOnlySpan<char>));
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, char trimChar) =>
        span.Slice(TrimmedAtStart(span, new ReadOnlySpan<char>(in trimChar)));
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
        span.Slice(TrimmedAtStart(span, trimChars));
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span) =>
        TrimEnd(span, default(ReadOnlySpan<char>));
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, char trimChar) =>
        span.Slice(0, KeptAtEnd(span, new ReadOnlySpan<char>(in trimChar)));
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
        span.Slice(0, KeptAtEnd(span, trimChars));
    public static Span<char> Trim(this Span<char> span) => TrimEnd(TrimStart(span));
    public static Span<char> TrimStart(this Span<char> span) => span.Slice(TrimmedAtStart(span, default));
    public static Span<char> TrimEnd(this Span<char> span) => span.Slice(0, KeptAtEnd(span, default));

    // No characters stand for all white space.
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern int TrimmedAtStart(ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern int KeptAtEnd(ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars);

    private static int Written(string text, Span<char> destination) => text.TryCopyTo(destination) ? text.Length : -1;
}
