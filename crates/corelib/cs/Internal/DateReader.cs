namespace Internal;

[Flags]
internal enum DateParts { None, Date, Time }

/// <summary>Reads a date and a time, by a format or in any usual form.</summary>
internal sealed class DateReader(string text, DateTimeFormatInfo info)
{
    private readonly List<(int Value, int Length)> _numbers = new List<(int, int)>();
    // What has not been read is -1.
    private int _year = -1, _month = -1, _day = -1, _hour = -1, _weekday = -1, _half = -1;
    private int _position, _minute, _second;
    private long _fraction;
    private long? _offset;

    private char Next => _position < text.Length ? text[_position] : '\0';

    /// <summary>With no format, any usual form will do.</summary>
    public static bool TryRead(string text, string format, IFormatProvider provider, DateTimeStyles styles,
        out DateTime result) =>
        Read(text, format, provider, styles, out result) is not null;

    /// <summary>Gives the parts that the text has, or null if it cannot be read.</summary>
    public static DateParts? Read(string text, string format, IFormatProvider provider, DateTimeStyles styles,
        out DateTime result)
    {
        DateTimeFormatInfo info = DateTimeFormatInfo.GetInstance(provider);
        result = default;
        if (text is null || format == "") return null;
        if (format is not null) format = DateWriter.Expand(format, ref info);
        var reader = new DateReader((styles & DateTimeStyles.AllowWhiteSpaces) != 0 ? text.Trim() : text, info);
        if (!(format is null ? reader.ReadAny() : reader.ReadExact(format))) return null;
        bool hasDate = reader._year >= 0 || reader._month >= 0 || reader._day >= 0;
        DateParts parts = (hasDate ? DateParts.Date : 0) | (reader._hour >= 0 ? DateParts.Time : 0);
        return reader.TryFinish(styles, out result) ? parts : null;
    }

    /// <summary>Where a word that has no place in a date stops the reading, or -1.</summary>
    public static int UnknownWordIn(string text, IFormatProvider provider)
    {
        var reader = new DateReader(text, DateTimeFormatInfo.GetInstance(provider));
        return !reader.ReadAny() && char.IsLetter(reader.Next) ? reader._position : -1;
    }

    private bool ReadExact(string format)
    {
        for (var pattern = new DatePattern(format); pattern.MoveNext();)
        {
            if (!(pattern.Quoted is null ? ReadPart(pattern.Letter, pattern.Count) : Eat(pattern.Quoted))) return false;
        }
        return _position == text.Length;
    }

    private bool ReadPart(char letter, int count)
    {
        int least = Math.Min(count, 2);
        switch (letter)
        {
            case 'y': return ReadNumber(count, Math.Max(count, 2), out _year) && (_year = FullYear(_year, count)) >= 0;
            case 'M': return count <= 2 ? ReadNumber(count, 2, out _month) : ReadMonth();
            case 'd': return count <= 2 ? ReadNumber(count, 2, out _day) : ReadWeekday();
            case 'h': return ReadNumber(least, 2, out _hour) && _hour <= 12 && (_hour %= 12) >= 0;
            case 'H': return ReadNumber(least, 2, out _hour);
            case 'm': return ReadNumber(least, 2, out _minute);
            case 's': return ReadNumber(least, 2, out _second);
            case 'f': return ReadFraction(count) == count;
            case 'F': return ReadFraction(count) >= 0;
            case 't': return ReadHalf();
            case 'z' or 'Z': return ReadOffset();
            case 'K': return ReadOffset() || _offset is null;
            case ':': return Eat(info.TimeSeparator) || Eat(":");
            case '/': return Eat(info.DateSeparator) || Eat("/");
            default: return Eat(new string(letter, count));
        }
    }

    private bool ReadAny()
    {
        while (_position < text.Length)
        {
            int start = _position;
            if (ReadNumber(1, 9, out int number))
            {
                if (!ReadAfterNumber(number, _position - start)) return false;
            }
            else if (!(_hour >= 0 && ReadOffset()) && !ReadWord())
            {
                if (!char.IsWhiteSpace(Next) && Next is not (',' or '/' or '-' or '.' or 'T')) return false;
                _position++;
            }
        }
        return AssignNumbers();
    }

    private bool ReadWord() => (_month < 0 && ReadMonth()) || ReadWeekday() || ReadHalf();

    private bool ReadAfterNumber(int number, int length)
    {
        if (_hour < 0 && Eat(":"))
        {
            _hour = number;
            if (!ReadNumber(1, 2, out _minute) || (Eat(":") && !ReadNumber(1, 2, out _second))) return false;
            return !Eat(".") || ReadFraction(int.MaxValue) > 0;
        }
        while (char.IsWhiteSpace(Next)) _position++;
        if (_hour < 0 && ReadHalf()) _hour = number;
        else _numbers.Add((number, length));
        return true;
    }

    /// <summary>A long number is the year, and the others come in the culture's order.</summary>
    private bool AssignNumbers()
    {
        if (_numbers.Count == 0 && _month < 0) return _hour >= 0;
        int year = _numbers.FindIndex(number => number.Length > 2);
        string order = year == 0 && _month < 0 ? "yMd" : info.ShortDatePattern;
        var wanted = new List<char>("yMd");
        wanted.Sort((a, b) => order.IndexOf(a) - order.IndexOf(b));
        if (_month >= 0) wanted.Remove('M');
        if (year >= 0)
        {
            _year = _numbers[year].Value;
            _numbers.RemoveAt(year);
        }
        if (year >= 0 || _numbers.Count < wanted.Count) wanted.Remove('y');
        if (year >= 0 && _numbers.Count < wanted.Count) wanted.Remove('d');
        if (_numbers.Count != wanted.Count) return false;
        for (int i = 0; i < wanted.Count; i++)
        {
            if (wanted[i] == 'y') _year = FullYear(_numbers[i].Value, 2);
            else if (wanted[i] == 'M') _month = _numbers[i].Value;
            else _day = _numbers[i].Value;
        }
        return true;
    }

    private bool TryFinish(DateTimeStyles styles, out DateTime result)
    {
        result = default;
        if (_year < 0 && _month < 0 && _day < 0) (_year, _month, _day) = DateTime.Now;
        int year = _year < 0 ? DateTime.Now.Year : _year, month = _month < 0 ? 1 : _month, day = _day < 0 ? 1 : _day;
        if (_half == 0 && _hour > 12) return false;
        int hour = _half < 0 ? Math.Max(_hour, 0) : _hour > 23 ? _hour : _hour % 12 + 12 * _half;
        bool isDate = year is >= 1 and <= 9999 && month is >= 1 and <= 12 && day >= 1
            && day <= DateTime.DaysInMonth(year, month);
        if (!isDate || hour > 23 || _minute > 59 || _second > 59) return false;
        var read = new DateTime(year, month, day, hour, _minute, _second).AddTicks(_fraction);
        if (_weekday >= 0 && _weekday != (int)read.DayOfWeek) return false;
        result = InZone(read, styles);
        return true;
    }

    private DateTime InZone(DateTime read, DateTimeStyles styles)
    {
        if (styles.HasFlag(DateTimeStyles.AssumeUniversal)) _offset ??= 0;
        if (styles.HasFlag(DateTimeStyles.AssumeLocal)) _offset ??= DateTime.OffsetOfLocal(read.Ticks);
        if (_offset is null) return read;
        var universal = new DateTime(read.Ticks - _offset.Value, DateTimeKind.Utc);
        bool staysUniversal = styles.HasFlag(DateTimeStyles.RoundtripKind) && text.EndsWith('Z');
        return staysUniversal || styles.HasFlag(DateTimeStyles.AdjustToUniversal) ? universal : universal.ToLocalTime();
    }

    private static int FullYear(int year, int digits) => digits > 2 ? year : year + (year < 50 ? 2000 : 1900);

    private bool Eat(string expected)
    {
        ReadOnlySpan<char> rest = text.Replace('\u202F', ' ').AsSpan(_position);
        bool isThere = rest.StartsWith(expected.Replace('\u202F', ' '), StringComparison.OrdinalIgnoreCase);
        if (isThere) _position += expected.Length;
        return isThere;
    }

    private bool ReadNumber(int least, int most, out int number)
    {
        int start = _position;
        for (number = 0; _position - start < most && char.IsAsciiDigit(Next); _position++)
            number = 10 * number + Next - '0';
        return _position - start >= least;
    }

    /// <summary>Gives how many digits there were.</summary>
    private int ReadFraction(int most)
    {
        int start = _position;
        double fraction = 0;
        for (double unit = 1e6; _position - start < most && char.IsAsciiDigit(Next); _position++, unit /= 10)
            fraction += unit * (Next - '0');
        _fraction = (long)Math.Round(fraction);
        return _position - start;
    }

    private bool ReadMonth() =>
        ReadName(ref _month, 1, info.NamesOfMonths(false, true), info.MonthNames, info.NamesOfMonths(true, true),
            info.AbbreviatedMonthNames, DateTimeFormatInfo.InvariantInfo.MonthNames,
            DateTimeFormatInfo.InvariantInfo.AbbreviatedMonthNames);

    private bool ReadWeekday() =>
        ReadName(ref _weekday, 0, info.DayNames, info.AbbreviatedDayNames, DateTimeFormatInfo.InvariantInfo.DayNames,
            DateTimeFormatInfo.InvariantInfo.AbbreviatedDayNames);

    private bool ReadHalf() =>
        ReadName(ref _half, 0, new[] { info.AMDesignator, info.PMDesignator }, new[] { "AM", "PM" });

    private bool ReadName(ref int field, int first, params string[][] lists)
    {
        foreach (string[] names in lists)
        {
            for (int i = 0, start = _position; i < names.Length; i++, _position = start)
            {
                if (names[i].Length == 0 || !Eat(names[i]) || char.IsLetter(Next)) continue;
                field = first + i;
                return true;
            }
        }
        return false;
    }

    private bool ReadOffset()
    {
        if (Eat("Z") || Eat("GMT"))
        {
            _offset = 0;
            return true;
        }
        int sign = Eat("+") ? 1 : Eat("-") ? -1 : 0;
        if (sign == 0 || !ReadNumber(1, 2, out int hours)) return false;
        Eat(":");
        ReadNumber(0, 2, out int minutes);
        _offset = sign * (hours * 60 + minutes) * TimeSpan.TicksPerMinute;
        return true;
    }
}
