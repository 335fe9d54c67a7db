namespace System.Globalization;

public sealed class DateTimeFormatInfo : IFormatProvider, ICloneable
{
    private readonly string[] _fields;

    public DateTimeFormatInfo() : this(CultureInfo.InvariantCulture.Fields, false) { }
    internal DateTimeFormatInfo(string[] fields, bool isReadOnly) =>
        (_fields, IsReadOnly) = ((string[])fields.Clone(), isReadOnly);

    public static DateTimeFormatInfo InvariantInfo => CultureInfo.InvariantCulture.DateTimeFormat;
    public static DateTimeFormatInfo CurrentInfo => CultureInfo.CurrentCulture.DateTimeFormat;
    public bool IsReadOnly { get; }
    public string DateSeparator
    {
        get => Get(CultureField.DateSeparator);
        set => Set(CultureField.DateSeparator, value);
    }

    public string TimeSeparator
    {
        get => Get(CultureField.TimeSeparator);
        set => Set(CultureField.TimeSeparator, value);
    }

    public string AMDesignator
    {
        get => Get(CultureField.AM);
        set => Set(CultureField.AM, value);
    }

    public string PMDesignator
    {
        get => Get(CultureField.PM);
        set => Set(CultureField.PM, value);
    }

    public string ShortDatePattern
    {
        get => Get(CultureField.ShortDate);
        set => Set(CultureField.ShortDate, value);
    }

    public string LongDatePattern
    {
        get => Get(CultureField.LongDate);
        set => Set(CultureField.LongDate, value);
    }

    public string ShortTimePattern
    {
        get => Get(CultureField.ShortTime);
        set => Set(CultureField.ShortTime, value);
    }

    public string LongTimePattern
    {
        get => Get(CultureField.LongTime);
        set => Set(CultureField.LongTime, value);
    }

    public string MonthDayPattern
    {
        get => Get(CultureField.MonthDay);
        set => Set(CultureField.MonthDay, value);
    }

    public string YearMonthPattern
    {
        get => Get(CultureField.YearMonth);
        set => Set(CultureField.YearMonth, value);
    }

    public string FullDateTimePattern => LongDatePattern + " " + LongTimePattern;
    public DayOfWeek FirstDayOfWeek => (DayOfWeek)int.Parse(Get(CultureField.FirstDayOfWeek));
    public string[] DayNames => Get(CultureField.Days).Split('|');
    public string[] AbbreviatedDayNames => Get(CultureField.ShortDays).Split('|');
    public string[] MonthNames => NamesOfMonths(false, false);
    public string[] AbbreviatedMonthNames => NamesOfMonths(true, false);
    public string[] MonthGenitiveNames => NamesOfMonths(false, true);
    public string[] AbbreviatedMonthGenitiveNames => NamesOfMonths(true, true);
    internal string Era => Get(CultureField.Era);

    public static DateTimeFormatInfo GetInstance(IFormatProvider provider) =>
        provider?.GetFormat(typeof(DateTimeFormatInfo)) as DateTimeFormatInfo ?? CurrentInfo;

    public object GetFormat(Type formatType) => formatType == typeof(DateTimeFormatInfo) ? this : null;
    public object Clone() => new DateTimeFormatInfo(_fields, false);
    public string GetDayName(DayOfWeek dayofweek) => Pick(DayNames, (int)dayofweek, 0, nameof(dayofweek));
    public string GetAbbreviatedDayName(DayOfWeek dayofweek) =>
        Pick(AbbreviatedDayNames, (int)dayofweek, 0, nameof(dayofweek));
    public string GetMonthName(int month) => Pick(MonthNames, month, 1, nameof(month));
    public string GetAbbreviatedMonthName(int month) => Pick(AbbreviatedMonthNames, month, 1, nameof(month));

    internal string[] NamesOfMonths(bool isShort, bool isGenitive) =>
        Get(CultureField.Months + (isShort ? 1 : 0) + (isGenitive ? 2 : 0)).Split('|');

    private string Get(CultureField field) => _fields[(int)field];
    private void Set(CultureField field, string value) => _fields[(int)field] = CultureInfo.Writable(value, IsReadOnly);

    private static string Pick(string[] names, int number, int first, string name)
    {
        if ((uint)(number - first) < (uint)names.Length) return names[number - first];
        throw new ArgumentOutOfRangeException(name, number,
            $"Valid values are between {first} and {first + names.Length - 1}, inclusive.");
    }
}
