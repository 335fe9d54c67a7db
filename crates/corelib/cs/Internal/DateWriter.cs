namespace Internal;

internal static class DateWriter
{
    public static string Format(DateTime value, string format, IFormatProvider provider)
    {
        DateTimeFormatInfo info = DateTimeFormatInfo.GetInstance(provider);
        if (format == "U") value = value.ToUniversalTime();
        format = Expand(format, ref info);
        TextBuffer text = default;
        for (var pattern = new DatePattern(format); pattern.MoveNext();)
        {
            string part = pattern.Quoted ?? Part(value, pattern, info, format);
            if (part.Length == 0 && pattern.Letter == 'F' && text.Span.EndsWith('.')) text.Length--;
            text.Append(part);
        }
        return text.Finish();
    }

    /// <summary>The custom format that a standard one stands for. Some of those belong to no culture.</summary>
    public static string Expand(string format, ref DateTimeFormatInfo info)
    {
        if (format?.Length > 1) return format;
        char letter = string.IsNullOrEmpty(format) ? 'G' : format[0];
        if (letter is 'o' or 'O' or 'r' or 'R' or 's' or 'u') info = DateTimeFormatInfo.InvariantInfo;
        return letter switch
        {
            'd' => info.ShortDatePattern,
            'D' => info.LongDatePattern,
            'f' => info.LongDatePattern + " " + info.ShortTimePattern,
            'F' or 'U' => info.FullDateTimePattern,
            'g' => info.ShortDatePattern + " " + info.ShortTimePattern,
            'G' => info.ShortDatePattern + " " + info.LongTimePattern,
            'm' or 'M' => info.MonthDayPattern,
            'o' or 'O' => "yyyy-MM-ddTHH:mm:ss.fffffffK",
            'r' or 'R' => "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
            's' => "yyyy-MM-ddTHH:mm:ss",
            't' => info.ShortTimePattern,
            'T' => info.LongTimePattern,
            'u' => "yyyy-MM-dd HH:mm:ss'Z'",
            'y' or 'Y' => info.YearMonthPattern,
            _ => throw DatePattern.Invalid(),
        };
    }

    private static string Part(DateTime value, DatePattern pattern, DateTimeFormatInfo info, string format)
    {
        int count = pattern.Count, width = Math.Min(count, 2);
        switch (pattern.Letter)
        {
            case 'y': return Digits(count <= 2 ? value.Year % 100 : value.Year, count);
            case 'M' when count <= 2: return Digits(value.Month, count);
            case 'M': return info.NamesOfMonths(count == 3, HasDayNumber(format))[value.Month - 1];
            case 'd' when count <= 2: return Digits(value.Day, count);
            case 'd': return count == 3
                ? info.GetAbbreviatedDayName(value.DayOfWeek)
                : info.GetDayName(value.DayOfWeek);
            case 'h': return Digits((value.Hour + 11) % 12 + 1, width);
            case 'H': return Digits(value.Hour, width);
            case 'm': return Digits(value.Minute, width);
            case 's': return Digits(value.Second, width);
            case 'f' or 'F': return pattern.Fraction(Digits((int)(value.Ticks % TimeSpan.TicksPerSecond), 7));
            case 't':
                string half = value.Hour < 12 ? info.AMDesignator : info.PMDesignator;
                return count == 1 && half.Length > 1 ? half.Remove(1) : half;
            case 'g': return info.Era;
            case 'z': return Offset(value, count);
            case 'K': return value.Kind == DateTimeKind.Local
                ? Offset(value, 3)
                : value.Kind == DateTimeKind.Utc ? "Z" : "";
            case ':': return new string(':', count).Replace(":", info.TimeSeparator);
            case '/': return new string('/', count).Replace("/", info.DateSeparator);
            default: return new string(pattern.Letter, count);
        }
    }

    private static string Digits(int number, int width) => number.ToString().PadLeft(width, '0');

    /// <summary>Beside the day's number, many languages put the month in the genitive.</summary>
    private static bool HasDayNumber(string format)
    {
        for (var pattern = new DatePattern(format); pattern.MoveNext();)
        {
            if (pattern.Letter == 'd' && pattern.Count <= 2) return true;
        }
        return false;
    }

    private static string Offset(DateTime value, int count)
    {
        long ticks = value.Kind == DateTimeKind.Utc ? 0 : DateTime.OffsetOfLocal(value.Ticks);
        int minutes = (int)Math.Abs(ticks / TimeSpan.TicksPerMinute);
        return (ticks < 0 ? "-" : "+") + Digits(minutes / 60, Math.Min(count, 2))
            + (count > 2 ? ":" + Digits(minutes % 60, 2) : "");
    }
}
