namespace Internal;

/// <summary>
/// The cultures that the engine has, each as a handle; 0 is the current one. A culture is described by a
/// record of fields with tabs between, in the order of <see cref="CultureField"/>.
/// </summary>
internal static class Cultures
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint Invariant();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint Current();

    /// <summary>Gives 0 if there is none of that name.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint Find(string name);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint Define(string record);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string RecordOf(nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void MakeCurrent(nint forText, nint forNumbers);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern char ToUpper(char value, nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern char ToLower(char value, nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string ToUpper(string text, nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string ToLower(string text, nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Compare(ReadOnlySpan<char> left, ReadOnlySpan<char> right, CompareOptions options,
        nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Hash(ReadOnlySpan<char> text, CompareOptions options, nint culture);

    // These give where the match starts, or -1, and in the high half how long it is.
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long First(ReadOnlySpan<char> text, ReadOnlySpan<char> sought, CompareOptions options,
        nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long Last(ReadOnlySpan<char> text, ReadOnlySpan<char> sought, CompareOptions options,
        nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool StartsWith(ReadOnlySpan<char> text, ReadOnlySpan<char> sought, CompareOptions options,
        nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool EndsWith(ReadOnlySpan<char> text, ReadOnlySpan<char> sought, CompareOptions options,
        nint culture);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern CompareOptions OptionsOf(StringComparison comparisonType);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint CultureOf(StringComparison comparisonType);
}

/// <summary>A field with several parts has <c>|</c> between them.</summary>
internal enum CultureField
{
    Name, Plus, Minus, NaN, Infinity, NegativeInfinity, PerMille,
    // Each of these three starts a group: unit, decimals, point, separator, group sizes, positive and negative pattern.
    Number, Currency = Number + 7, Percent = Currency + 7,
    EnglishName = Percent + 7, ListSeparator, DateSeparator, TimeSeparator, AM, PM, Era, FirstDayOfWeek,
    ShortDate, LongDate, ShortTime, LongTime, MonthDay, YearMonth,
    Days, ShortDays, Months, ShortMonths, GenitiveMonths, ShortGenitiveMonths,
}
