namespace System;

public readonly partial struct TimeOnly
{
    private const long Day = TimeSpan.TicksPerDay;
    private const DateParts Parts = DateParts.Time;
    /// <summary>What a custom format must not have.</summary>
    private const string ForeignLetters = "dMy/zk";

    /// <summary>Of ticks, since midnight.</summary>
    private readonly long _count;

    public TimeOnly(int hour, int minute) : this(hour, minute, 0) { }
    public TimeOnly(int hour, int minute, int second) : this(hour, minute, second, 0) { }
    public TimeOnly(int hour, int minute, int second, int millisecond) =>
        _count = new DateTime(1, 1, 1, hour, minute, second, millisecond).Ticks;

    public TimeOnly(long ticks) =>
        _count = (ulong)ticks < Day
            ? ticks
            : throw Errors.OutOfRange(nameof(ticks), "Ticks must be between 0 and and TimeOnly.MaxValue.Ticks.");

    public static TimeOnly MinValue => default;
    public static TimeOnly MaxValue => new TimeOnly(Day - 1);
    public long Ticks => _count;
    public int Hour => ToTimeSpan().Hours;
    public int Minute => ToTimeSpan().Minutes;
    public int Second => ToTimeSpan().Seconds;
    public int Millisecond => ToTimeSpan().Milliseconds;

    public static TimeOnly FromDateTime(DateTime dateTime) => FromTimeSpan(dateTime.TimeOfDay);
    public static TimeOnly FromTimeSpan(TimeSpan timeSpan) => new TimeOnly(timeSpan.Ticks);
    public TimeSpan ToTimeSpan() => new TimeSpan(_count);
    public void Deconstruct(out int hour, out int minute) => (hour, minute) = (Hour, Minute);
    public void Deconstruct(out int hour, out int minute, out int second) =>
        (hour, minute, second) = (Hour, Minute, Second);

    public TimeOnly Add(TimeSpan value) => AddTicks(value.Ticks);
    public TimeOnly AddHours(double value) => AddTicks((long)(value * TimeSpan.TicksPerHour));
    public TimeOnly AddMinutes(double value) => AddTicks((long)(value * TimeSpan.TicksPerMinute));
    public bool IsBetween(TimeOnly start, TimeOnly end) => this - start < end - start;
    public string ToShortTimeString() => ToString("t");
    public string ToLongTimeString() => ToString("T");

    public static TimeSpan operator -(TimeOnly t1, TimeOnly t2) => t1.AddTicks(-t2._count).ToTimeSpan();

    private TimeOnly AddTicks(long ticks) => new TimeOnly((_count + Day + ticks % Day) % Day);
    private DateTime AsDateTime() => new DateTime(_count);

    private static string AsDateTimeFormat(string format, ref IFormatProvider provider)
    {
        if (format is "o" or "O" or "r" or "R") provider = CultureInfo.InvariantCulture;
        return format switch
        {
            null or "" => "t",
            "o" or "O" => "HH:mm:ss.fffffff",
            "r" or "R" => "HH:mm:ss",
            "t" or "T" or { Length: > 1 } => format,
            _ => throw DatePattern.Invalid(),
        };
    }
}
