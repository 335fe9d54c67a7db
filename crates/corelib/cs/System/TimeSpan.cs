namespace System;

public readonly struct TimeSpan
    : IComparable, IComparable<TimeSpan>, IEquatable<TimeSpan>, ISpanFormattable, IParsable<TimeSpan>
{
    public const long NanosecondsPerTick = 100, TicksPerMicrosecond = 10, TicksPerMillisecond = 10_000,
        TicksPerSecond = 10_000_000;
    public const long TicksPerMinute = 60 * TicksPerSecond, TicksPerHour = 60 * TicksPerMinute,
        TicksPerDay = 24 * TicksPerHour;
    public const int HoursPerDay = 24;
    public const long MinutesPerHour = 60, MinutesPerDay = 1440;
    public const long SecondsPerMinute = 60, SecondsPerHour = 3600, SecondsPerDay = 86_400;
    public const long MillisecondsPerSecond = 1000, MillisecondsPerMinute = 60_000;
    public const long MillisecondsPerHour = 3_600_000, MillisecondsPerDay = 86_400_000;
    private const string TooLong = "TimeSpan overflowed because the duration is too long.";

    public static readonly TimeSpan Zero = default, MinValue = new TimeSpan(long.MinValue),
        MaxValue = new TimeSpan(long.MaxValue);

    public TimeSpan(long ticks) => Ticks = ticks;
    public TimeSpan(int hours, int minutes, int seconds) : this(0, hours, minutes, seconds, 0, 0) { }
    public TimeSpan(int days, int hours, int minutes, int seconds) : this(days, hours, minutes, seconds, 0, 0) { }
    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds)
        : this(days, hours, minutes, seconds, milliseconds, 0) { }
    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds, int microseconds) =>
        this = Sum(days, hours, minutes, seconds, milliseconds, microseconds);

    public long Ticks { get; }
    public int Days => (int)(Ticks / TicksPerDay);
    public int Hours => (int)(Ticks / TicksPerHour % 24);
    public int Minutes => (int)(Ticks / TicksPerMinute % 60);
    public int Seconds => (int)(Ticks / TicksPerSecond % 60);
    public int Milliseconds => (int)(Ticks / TicksPerMillisecond % 1000);
    public int Microseconds => (int)(Ticks / TicksPerMicrosecond % 1000);
    public int Nanoseconds => (int)(Ticks % TicksPerMicrosecond * NanosecondsPerTick);
    public double TotalDays => (double)Ticks / TicksPerDay;
    public double TotalHours => (double)Ticks / TicksPerHour;
    public double TotalMinutes => (double)Ticks / TicksPerMinute;
    public double TotalSeconds => (double)Ticks / TicksPerSecond;

    public double TotalMilliseconds =>
        Math.Clamp((double)Ticks / TicksPerMillisecond, long.MinValue / TicksPerMillisecond,
            long.MaxValue / TicksPerMillisecond);

    public double TotalMicroseconds => (double)Ticks / TicksPerMicrosecond;
    public double TotalNanoseconds => (double)Ticks * NanosecondsPerTick;

    public static TimeSpan FromTicks(long value) => new TimeSpan(value);
    public static TimeSpan FromDays(double value) => Scaled(value, TicksPerDay);
    public static TimeSpan FromHours(double value) => Scaled(value, TicksPerHour);
    public static TimeSpan FromMinutes(double value) => Scaled(value, TicksPerMinute);
    public static TimeSpan FromSeconds(double value) => Scaled(value, TicksPerSecond);
    public static TimeSpan FromMilliseconds(double value) => Scaled(value, TicksPerMillisecond);
    public static TimeSpan FromMicroseconds(double value) => Scaled(value, TicksPerMicrosecond);
    public static TimeSpan FromDays(int days) => Sum(days, 0, 0, 0, 0, 0);
    public static TimeSpan FromHours(int hours) => Sum(0, hours, 0, 0, 0, 0);
    public static TimeSpan FromMinutes(long minutes) => Sum(0, 0, minutes, 0, 0, 0);
    public static TimeSpan FromSeconds(long seconds) => Sum(0, 0, 0, seconds, 0, 0);
    public static TimeSpan FromMilliseconds(long milliseconds) => Sum(0, 0, 0, 0, milliseconds, 0);
    public static TimeSpan FromMicroseconds(long microseconds) => Sum(0, 0, 0, 0, 0, microseconds);

    public static TimeSpan FromDays(int days, int hours = 0, long minutes = 0, long seconds = 0, long milliseconds = 0,
        long microseconds = 0) =>
        Sum(days, hours, minutes, seconds, milliseconds, microseconds);

    public static TimeSpan FromHours(int hours, long minutes = 0, long seconds = 0, long milliseconds = 0,
        long microseconds = 0) =>
        Sum(0, hours, minutes, seconds, milliseconds, microseconds);

    public static TimeSpan FromMinutes(long minutes, long seconds = 0, long milliseconds = 0, long microseconds = 0) =>
        Sum(0, 0, minutes, seconds, milliseconds, microseconds);
    public static TimeSpan FromSeconds(long seconds, long milliseconds = 0, long microseconds = 0) =>
        Sum(0, 0, 0, seconds, milliseconds, microseconds);
    public static TimeSpan FromMilliseconds(long milliseconds, long microseconds) =>
        Sum(0, 0, 0, 0, milliseconds, microseconds);

    public TimeSpan Add(TimeSpan ts) => this + ts;
    public TimeSpan Subtract(TimeSpan ts) => this - ts;
    public TimeSpan Multiply(double factor) => this * factor;
    public TimeSpan Divide(double divisor) => this / divisor;
    public double Divide(TimeSpan ts) => this / ts;
    public TimeSpan Negate() => -this;

    public TimeSpan Duration() =>
        Ticks != long.MinValue
            ? new TimeSpan(Math.Abs(Ticks))
            : throw Errors.Overflow("The duration cannot be returned for TimeSpan.MinValue because "
                + "the absolute value of TimeSpan.MinValue exceeds the value of TimeSpan.MaxValue.");

    public static int Compare(TimeSpan t1, TimeSpan t2) => t1.Ticks.CompareTo(t2.Ticks);
    public static bool Equals(TimeSpan t1, TimeSpan t2) => t1 == t2;
    public int CompareTo(TimeSpan value) => Compare(this, value);
    public int CompareTo(object value) =>
        value is null ? 1 : CompareTo(value is TimeSpan other ? other : throw Errors.MustBe("TimeSpan"));
    public bool Equals(TimeSpan obj) => this == obj;
    public override bool Equals(object value) => value is TimeSpan other && this == other;
    public override int GetHashCode() => Ticks.GetHashCode();

    public override string ToString() => Durations.Format(this, null, null);
    public string ToString(string format) => Durations.Format(this, format, null);
    public string ToString(string format, IFormatProvider formatProvider) =>
        Durations.Format(this, format, formatProvider);
    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default,
        IFormatProvider provider = null) =>
        TextBuffer.TryWrite(ToString(format.ToString(), provider), destination, out charsWritten);

    public static TimeSpan Parse(string s) => Parse(s, null);
    public static TimeSpan Parse(string input, IFormatProvider formatProvider) =>
        Durations.Parse(input, formatProvider, out TimeSpan result) is Exception failure ? throw failure : result;
    public static bool TryParse(string s, out TimeSpan result) => TryParse(s, null, out result);
    public static bool TryParse(string input, IFormatProvider formatProvider, out TimeSpan result) =>
        Durations.Parse(input, formatProvider, out result) is null;

    public static TimeSpan operator +(TimeSpan t) => t;
    public static TimeSpan operator -(TimeSpan t) =>
        t.Ticks != long.MinValue ? new TimeSpan(-t.Ticks) : throw Errors.NegatedMinimum();

    public static TimeSpan operator +(TimeSpan t1, TimeSpan t2) =>
        t1.Ticks + t2.Ticks < t1.Ticks == t2.Ticks < 0
            ? new TimeSpan(t1.Ticks + t2.Ticks)
            : throw Errors.Overflow(TooLong);

    public static TimeSpan operator -(TimeSpan t1, TimeSpan t2) =>
        t1.Ticks - t2.Ticks > t1.Ticks == t2.Ticks < 0
            ? new TimeSpan(t1.Ticks - t2.Ticks)
            : throw Errors.Overflow(TooLong);

    public static TimeSpan operator *(TimeSpan timeSpan, double factor) =>
        OfTicks(Math.Round(timeSpan.Ticks * Number(factor)));
    public static TimeSpan operator *(double factor, TimeSpan timeSpan) => timeSpan * factor;
    public static TimeSpan operator /(TimeSpan timeSpan, double divisor) =>
        OfTicks(Math.Round(timeSpan.Ticks / Number(divisor)));
    public static double operator /(TimeSpan t1, TimeSpan t2) => t1.Ticks / (double)t2.Ticks;
    public static bool operator ==(TimeSpan t1, TimeSpan t2) => t1.Ticks == t2.Ticks;
    public static bool operator !=(TimeSpan t1, TimeSpan t2) => t1.Ticks != t2.Ticks;
    public static bool operator <(TimeSpan t1, TimeSpan t2) => t1.Ticks < t2.Ticks;
    public static bool operator <=(TimeSpan t1, TimeSpan t2) => t1.Ticks <= t2.Ticks;
    public static bool operator >(TimeSpan t1, TimeSpan t2) => t1.Ticks > t2.Ticks;
    public static bool operator >=(TimeSpan t1, TimeSpan t2) => t1.Ticks >= t2.Ticks;

    private static TimeSpan Scaled(double value, double scale) => OfTicks(Number(value, null) * scale);
    private static TimeSpan OfTicks(double ticks) =>
        ticks >= long.MinValue && ticks <= long.MaxValue ? new TimeSpan((long)ticks) : throw Errors.Overflow(TooLong);

    private static double Number(double value, [CallerArgumentExpression("value")] string name = null) =>
        double.IsNaN(value)
            ? throw Errors.Argument("TimeSpan does not accept floating point Not-a-Number values.", name)
            : value;

    private static TimeSpan Sum(long days, long hours, decimal minutes, decimal seconds, decimal milliseconds,
        decimal microseconds)
    {
        decimal total = ((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000 + milliseconds) * 1000
            + microseconds;
        if (Math.Abs(total) > long.MaxValue / TicksPerMicrosecond) throw Errors.OutOfRange(null, TooLong);
        return new TimeSpan((long)total * TicksPerMicrosecond);
    }
}
