namespace Internal;

/// <summary>The text of a <see cref="TimeSpan"/>.</summary>
internal static class Durations
{
    public static string Format(TimeSpan value, string format, IFormatProvider provider)
    {
        string sign = value.Ticks < 0
            ? "-"
            : "", fraction = Math.Abs(value.Ticks % TimeSpan.TicksPerSecond).ToString("D7");
        int days = Math.Abs(value.Days), hours = Math.Abs(value.Hours);
        string rest = ":" + Math.Abs(value.Minutes).ToString("D2") + ":" + Math.Abs(value.Seconds).ToString("D2");
        bool isWhole = value.Ticks % TimeSpan.TicksPerSecond == 0;
        if (string.IsNullOrEmpty(format) || format == "c" || format == "t" || format == "T")
        {
            return sign + (days == 0 ? "" : days + ".") + hours.ToString("D2") + rest + (isWhole ? "" : "." + fraction);
        }
        string point = NumberFormatInfo.GetInstance(provider).NumberDecimalSeparator;
        if (format == "g")
            return sign + (days == 0 ? "" : days + ":") + hours + rest + (isWhole ? "" : point + fraction.TrimEnd('0'));
        if (format == "G") return sign + days + ":" + hours.ToString("D2") + rest + point + fraction;
        return format.Length == 1 ? throw DatePattern.Invalid() : FormatCustom(value, fraction, format);
    }

    /// <summary>Gives the exception that parsing would throw, if any.</summary>
    public static Exception Parse(string input, IFormatProvider provider, out TimeSpan result)
    {
        result = default;
        if (input is null) return Errors.Null(nameof(input));
        string text = input.Trim().Replace(NumberFormatInfo.GetInstance(provider).NumberDecimalSeparator, ".");
        bool isNegative = text.StartsWith('-');
        if (isNegative) text = text.Substring(1);
        string[] parts = text.Split(':', '.');
        string shape = string.Concat(Array.FindAll(text.ToCharArray(), next => !char.IsAsciiDigit(next)));
        // Which of days, hours, minutes, seconds and fraction the first number is.
        int first = shape is ":" or "::" or "::."
            ? 1
            : shape is "" or ".:" or ".::" or ".::." or ":::" or ":::." ? 0 : -1;
        if (first < 0 || Array.IndexOf(parts, "") >= 0)
            return Errors.Format($"String '{input}' was not recognized as a valid TimeSpan.");
        var numbers = new decimal[5];
        for (int i = 0; i < parts.Length; i++)
            numbers[first + i] = parts[i].Length > 20
                ? 1e20m
                : decimal.Parse(first + i == 4 ? parts[i].PadRight(7, '0') : parts[i]);
        if (shape == "::" && numbers[1] > 23) numbers = new[] { numbers[1], numbers[2], numbers[3], 0, 0 };
        bool fits = numbers[0] < 1e8m && numbers[1] < 24 && numbers[2] < 60 && numbers[3] < 60 && numbers[4] < 1e7m;
        decimal ticks = fits
            ? (((numbers[0] * 24 + numbers[1]) * 60 + numbers[2]) * 60 + numbers[3]) * 1e7m + numbers[4]
            : 0;
        if (!fits || ticks - (isNegative ? 1 : 0) > long.MaxValue)
        {
            return Errors.Overflow(
                $"The TimeSpan string '{input}' could not be parsed because at least one of the numeric components "
                + "is out of range or contains too many digits.");
        }
        result = new TimeSpan((long)(isNegative ? -ticks : ticks));
        return null;
    }

    private static string FormatCustom(TimeSpan value, string fraction, string format)
    {
        TextBuffer text = default;
        for (var pattern = new DatePattern(format); pattern.MoveNext();)
        {
            int count = pattern.Count,
                number = pattern.Letter switch { 'd' => value.Days, 'h' => value.Hours, 'm' => value.Minutes,
                _ => value.Seconds };
            if (pattern.Quoted is not null) text.Append(pattern.Quoted);
            else if (pattern.Letter is 'f' or 'F') text.Append(pattern.Fraction(fraction));
            else if (count <= (pattern.Letter == 'd' ? 8 : pattern.Letter is 'h' or 'm' or 's' ? 2 : 0))
                text.AppendValue(Math.Abs(number), "D" + count, null);
            else throw DatePattern.Invalid();
        }
        return text.Finish();
    }
}
