namespace System;

public enum DateTimeKind { Unspecified, Utc, Local }

public enum DayOfWeek { Sunday, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday }

public readonly partial struct DateTime
    : IComparable, IComparable<DateTime>, IEquatable<DateTime>, ISpanFormattable, IParsable<DateTime>
{
    private const long MaxTicks = 3155378975999999999, EpochTicks = 621355968000000000;
    private const int KindShift = 62, DaysIn400Years = 146097;
    /// <summary>Dates are worked out in years that start in March, so that a leap day comes last.</summary>
    private const int DaysFromMarch = 306;
    private const string Unrepresentable = "The added or subtracted value results in an un-representable DateTime.";

    public static readonly DateTime MinValue = default, MaxValue = new DateTime(MaxTicks),
        UnixEpoch = new DateTime(EpochTicks, DateTimeKind.Utc);

    private readonly ulong _kindAndTicks;

    public DateTime(long ticks) : this(ticks, DateTimeKind.Unspecified) { }
    public DateTime(int year, int month, int day) : this(year, month, day, 0, 0, 0) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second)
        : this(year, month, day, hour, minute, second, 0) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, DateTimeKind kind)
        : this(year, month, day, hour, minute, second, 0, kind) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond)
        : this(year, month, day, hour, minute, second, millisecond, DateTimeKind.Unspecified) { }
    public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond, DateTimeKind kind)
        : this(DateTicks(year, month, day) + TimeTicks(hour, minute, second, millisecond), kind) { }

    public DateTime(long ticks, DateTimeKind kind)
    {
        if ((ulong)ticks > MaxTicks)
            throw Errors.OutOfRange(nameof(ticks),
                "Ticks must be between DateTime.MinValue.Ticks and DateTime.MaxValue.Ticks.");
        if ((uint)kind > 2) throw Errors.Argument("Invalid DateTimeKind value.", nameof(kind));
        _kindAndTicks = (ulong)kind << KindShift | (ulong)ticks;
    }

    public static DateTime UtcNow => new DateTime(EpochTicks + TicksSinceEpoch(), DateTimeKind.Utc);
    public static DateTime Now => UtcNow.ToLocalTime();
    public static DateTime Today => Now.Date;
    public long Ticks => (long)(_kindAndTicks & ulong.MaxValue >> 2);
    public DateTimeKind Kind => (DateTimeKind)(_kindAndTicks >> KindShift);
    public DateTime Date => new DateTime(Ticks - TimeOfDay.Ticks, Kind);
    public TimeSpan TimeOfDay => new TimeSpan(Ticks % TimeSpan.TicksPerDay);
    public int Year => Civil().Year;
    public int Month => Civil().Month;
    public int Day => Civil().Day;
    public int DayOfYear => (int)((Ticks - DateTicks(Year, 1, 1)) / TimeSpan.TicksPerDay) + 1;
    public DayOfWeek DayOfWeek => (DayOfWeek)((Ticks / TimeSpan.TicksPerDay + 1) % 7);
    public int Hour => TimeOfDay.Hours;
    public int Minute => TimeOfDay.Minutes;
    public int Second => TimeOfDay.Seconds;
    public int Millisecond => TimeOfDay.Milliseconds;
    public int Microsecond => TimeOfDay.Microseconds;
    public int Nanosecond => TimeOfDay.Nanoseconds;

    public void Deconstruct(out int year, out int month, out int day) => (year, month, day) = Civil();

    public DateTime Add(TimeSpan value) => AddTicks(value.Ticks);
    public DateTime AddTicks(long value) => Moved(value, nameof(value));
    public DateTime AddDays(double value) => AddUnits(value, TimeSpan.TicksPerDay);
    public DateTime AddHours(double value) => AddUnits(value, TimeSpan.TicksPerHour);
    public DateTime AddMinutes(double value) => AddUnits(value, TimeSpan.TicksPerMinute);
    public DateTime AddSeconds(double value) => AddUnits(value, TimeSpan.TicksPerSecond);
    public DateTime AddMilliseconds(double value) => AddUnits(value, TimeSpan.TicksPerMillisecond);
    public DateTime AddMicroseconds(double value) => AddUnits(value, TimeSpan.TicksPerMicrosecond);

    public DateTime AddMonths(int months) =>
        months is >= -120000 and <= 120000
            ? InMonths(months, nameof(months))
            : throw Errors.OutOfRange(nameof(months), "Months value must be between +/-120000.");

    public DateTime AddYears(int value) =>
        value is >= -10000 and <= 10000
            ? InMonths(12 * value, nameof(value))
            : throw Errors.OutOfRange(nameof(value), "Years value must be between +/-10000.");

    public TimeSpan Subtract(DateTime value) => this - value;
    public DateTime Subtract(TimeSpan value) => Moved(-value.Ticks, nameof(value));
    public DateTime ToLocalTime() =>
        Kind == DateTimeKind.Local ? this : Clamped(Ticks + OffsetAt(Ticks - EpochTicks), DateTimeKind.Local);
    public DateTime ToUniversalTime() =>
        Kind == DateTimeKind.Utc ? this : Clamped(Ticks - OffsetOfLocal(Ticks), DateTimeKind.Utc);
    public static DateTime SpecifyKind(DateTime value, DateTimeKind kind) => new DateTime(value.Ticks, kind);

    public static bool IsLeapYear(int year)
    {
        if (year is < 1 or > 9999) throw Errors.OutOfRange(nameof(year), "Year must be between 1 and 9999.");
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    }

    public static int DaysInMonth(int year, int month)
    {
        if (month is < 1 or > 12) 
            throw Errors.OutOfRange(nameof(month), month, "Month must be between one and twelve.");
        int february = IsLeapYear(year) ? 29 : 28;
        return month == 2 ? february : month is 4 or 6 or 9 or 11 ? 30 : 31;
    }

    public static int Compare(DateTime t1, DateTime t2) => t1.Ticks.CompareTo(t2.Ticks);
    public static bool Equals(DateTime t1, DateTime t2) => t1 == t2;
    public int CompareTo(DateTime value) => Compare(this, value);
    public int CompareTo(object value) =>
        value is null ? 1 : CompareTo(value is DateTime other ? other : throw Errors.MustBe("DateTime"));
    public bool Equals(DateTime value) => this == value;
    public override bool Equals(object value) => value is DateTime other && this == other;
    public override int GetHashCode() => Ticks.GetHashCode();

    public override string ToString() => ToString(null, null);
    public string ToString(string format) => ToString(format, null);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) => DateWriter.Format(this, format, provider);
    public string ToShortDateString() => ToString("d");
    public string ToLongDateString() => ToString("D");
    public string ToShortTimeString() => ToString("t");
    public string ToLongTimeString() => ToString("T");

    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default,
        IFormatProvider provider = null) =>
        TextBuffer.TryWrite(ToString(format.ToString(), provider), destination, out charsWritten);

    public static DateTime Parse(string s) => Parse(s, null);
    public static DateTime Parse(string s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);
    public static DateTime Parse(string s, IFormatProvider provider, DateTimeStyles styles) =>
        TryParse(s, provider, styles, out DateTime result) ? result : throw Unreadable(s, provider);
    public static DateTime ParseExact(string s, string format, IFormatProvider provider) =>
        ParseExact(s, format, provider, DateTimeStyles.None);
    public static DateTime ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style)
    {
        Check.NotNull(s);
        Check.NotNull(format);
        if (s == "") throw Unrecognized(s);
        if (format == "") throw Errors.Format("Format specifier '' was invalid.");
        return ParseExact(s, new[] { format }, provider, style);
    }

    public static DateTime ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
        TryParseExact(s, formats, provider, style, out DateTime result) ? result : throw Unrecognized(s);
    public static bool TryParse(string s, out DateTime result) => TryParse(s, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out DateTime result) =>
        TryParse(s, provider, DateTimeStyles.None, out result);
    public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles styles, out DateTime result) =>
        DateReader.TryRead(s, null, provider, styles, out result);

    public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style,
        out DateTime result) =>
        DateReader.TryRead(s, format ?? "", provider, style, out result);

    public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style,
        out DateTime result)
    {
        foreach (string format in formats ?? new string[0])
        {
            if (TryParseExact(s, format, provider, style, out result)) return true;
        }
        result = default;
        return false;
    }

    public static DateTime operator +(DateTime d, TimeSpan t) => d.Moved(t.Ticks, nameof(t));
    public static DateTime operator -(DateTime d, TimeSpan t) => d.Moved(-t.Ticks, nameof(t));
    public static TimeSpan operator -(DateTime d1, DateTime d2) => new TimeSpan(d1.Ticks - d2.Ticks);
    public static bool operator ==(DateTime d1, DateTime d2) => d1.Ticks == d2.Ticks;
    public static bool operator !=(DateTime d1, DateTime d2) => d1.Ticks != d2.Ticks;
    public static bool operator <(DateTime t1, DateTime t2) => t1.Ticks < t2.Ticks;
    public static bool operator <=(DateTime t1, DateTime t2) => t1.Ticks <= t2.Ticks;
    public static bool operator >(DateTime t1, DateTime t2) => t1.Ticks > t2.Ticks;
    public static bool operator >=(DateTime t1, DateTime t2) => t1.Ticks >= t2.Ticks;

    /// <summary>How far a local time is ahead of UTC.</summary>
    internal static long OffsetOfLocal(long ticks) => OffsetAt(ticks - EpochTicks - OffsetAt(ticks - EpochTicks));

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern long TicksSinceEpoch();

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern long OffsetAt(long ticksSinceEpoch);

    private static Exception Unreadable(string s, IFormatProvider provider) =>
        s is not null && DateReader.UnknownWordIn(s, provider) is >= 0 and int index
            ? Errors.Format($"The string '{s}' was not recognized as a valid DateTime. "
                + $"There is an unknown word starting at index '{index}'.")
            : Unrecognized(s);

    private static Exception Unrecognized(string s) =>
        s is null ? Errors.Null(nameof(s)) : Errors.Format($"String '{s}' was not recognized as a valid DateTime.");

    private static DateTime Clamped(long ticks, DateTimeKind kind) =>
        new DateTime(Math.Clamp(ticks, 0, MaxTicks), kind);

    private static long DateTicks(int year, int month, int day)
    {
        if (year is < 1 or > 9999 || month is < 1 or > 12 || day < 1 || day > DaysInMonth(year, month))
        {
            throw Errors.OutOfRange(null, "Year, Month, and Day parameters describe an un-representable DateTime.");
        }
        int years = month <= 2 ? year - 1 : year, dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
        return (365 * years + years / 4 - years / 100 + years / 400 + dayOfYear - DaysFromMarch) * TimeSpan.TicksPerDay;
    }

    private static long TimeTicks(int hour, int minute, int second, int millisecond)
    {
        if ((uint)hour > 23 || (uint)minute > 59 || (uint)second > 59)
            throw Errors.OutOfRange(null, "Hour, Minute, and Second parameters describe an un-representable DateTime.");
        if ((uint)millisecond > 999)
            throw Errors.OutOfRange(nameof(millisecond), "Valid values are between 0 and 999, inclusive.");
        return (((hour * 60 + minute) * 60 + second) * 1000 + millisecond) * TimeSpan.TicksPerMillisecond;
    }

    private (int Year, int Month, int Day) Civil()
    {
        int days = (int)(Ticks / TimeSpan.TicksPerDay) + DaysFromMarch;
        int centuries = (4 * days + 3) / DaysIn400Years, dayOfCentury = (4 * days + 3) % DaysIn400Years / 4;
        int years = (4 * dayOfCentury + 3) / 1461, dayOfYear = (4 * dayOfCentury + 3) % 1461 / 4;
        int months = (5 * dayOfYear + 2) / 153;
        return (100 * centuries + years + months / 10, (months + 2) % 12 + 1, dayOfYear - (153 * months + 2) / 5 + 1);
    }

    private DateTime Moved(long ticks, string name) =>
        (ulong)(Ticks + ticks) <= MaxTicks
            ? new DateTime(Ticks + ticks, Kind)
            : throw Errors.OutOfRange(name, Unrepresentable);

    private DateTime AddUnits(double value, long unit)
    {
        if (Math.Abs(value) > MaxTicks / unit) throw Errors.OutOfRange(nameof(value), "Value to add was out of range.");
        double whole = Math.Truncate(value);
        return AddTicks((long)whole * unit + (long)((value - whole) * unit));
    }

    private DateTime InMonths(int months, string name)
    {
        int total = Year * 12 + Month - 1 + months, year = total / 12, month = total % 12 + 1;
        if (year is < 1 or > 9999) throw Errors.OutOfRange(name, Unrepresentable);
        return new DateTime(DateTicks(year, month, Math.Min(Day, DaysInMonth(year, month))) + TimeOfDay.Ticks, Kind);
    }
}
