namespace System;

public readonly partial struct DateOnly
{
    private const int MaxDayNumber = 3652058;
    private const DateParts Parts = DateParts.Date;
    /// <summary>What a custom format must not have.</summary>
    private const string ForeignLetters = ":tfFhHmszK";

    /// <summary>Of days, since the start of the year 1.</summary>
    private readonly int _count;

    public DateOnly(int year, int month, int day) => this = FromDateTime(new DateTime(year, month, day));
    private DateOnly(int dayNumber) => _count = dayNumber;

    public static DateOnly MinValue => default;
    public static DateOnly MaxValue => new DateOnly(MaxDayNumber);
    public int Year => AsDateTime().Year;
    public int Month => AsDateTime().Month;
    public int Day => AsDateTime().Day;
    public DayOfWeek DayOfWeek => AsDateTime().DayOfWeek;
    public int DayOfYear => AsDateTime().DayOfYear;
    public int DayNumber => _count;

    public static DateOnly FromDateTime(DateTime dateTime) =>
        new DateOnly((int)(dateTime.Ticks / TimeSpan.TicksPerDay));

    public static DateOnly FromDayNumber(int dayNumber) =>
        (uint)dayNumber <= MaxDayNumber
            ? new DateOnly(dayNumber)
            : throw Errors.OutOfRange(nameof(dayNumber), dayNumber,
                "Day number must be between 0 and DateOnly.MaxValue.DayNumber.");

    public void Deconstruct(out int year, out int month, out int day) => (year, month, day) = AsDateTime();

    public DateOnly AddDays(int value) =>
        (uint)(_count + value) <= MaxDayNumber
            ? new DateOnly(_count + value)
            : throw Errors.OutOfRange(nameof(value), "Value to add was out of range.");

    public DateOnly AddMonths(int value) => FromDateTime(AsDateTime().AddMonths(value));
    public DateOnly AddYears(int value) => FromDateTime(AsDateTime().AddYears(value));
    public DateTime ToDateTime(TimeOnly time) => AsDateTime().AddTicks(time.Ticks);
    public DateTime ToDateTime(TimeOnly time, DateTimeKind kind) => DateTime.SpecifyKind(ToDateTime(time), kind);
    public string ToShortDateString() => ToString("d");
    public string ToLongDateString() => ToString("D");

    private DateTime AsDateTime() => new DateTime(_count * TimeSpan.TicksPerDay);

    private static string AsDateTimeFormat(string format, ref IFormatProvider provider)
    {
        if (format is "o" or "O" or "r" or "R") provider = CultureInfo.InvariantCulture;
        return format switch
        {
            null or "" => "d",
            "o" or "O" => "yyyy-MM-dd",
            "r" or "R" => "ddd, dd MMM yyyy",
            "d" or "D" or "m" or "M" or "y" or "Y" or { Length: > 1 } => format,
            _ => throw DatePattern.Invalid(),
        };
    }
}
