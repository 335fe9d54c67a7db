namespace Internal;

/// <summary>What a terminal sends for each key.</summary>
internal static class Keys
{
    private const char Escape = '\u001B';

    public static ConsoleKeyInfo Read()
    {
        Terminal.AwaitKey();
        char first = Next();
        if (first != Escape || !Terminal.HasUnread()) return OfCharacter(first, alt: false);
        char second = Next();
        return second is '[' or 'O' && Terminal.HasUnread() ? ReadSequence() : OfCharacter(second, alt: true);
    }

    private static char Next() => (char)Math.Max(Terminal.Read(true), 0);

    private static ConsoleKeyInfo OfCharacter(char typed, bool alt)
    {
        ConsoleKey key = typed switch
        {
            '\b' or '\u007F' => ConsoleKey.Backspace,
            '\n' or '\r' => ConsoleKey.Enter,
            '\t' or Escape or ' ' or (>= '0' and <= '9') or (>= 'A' and <= 'Z') => (ConsoleKey)typed,
            >= 'a' and <= 'z' => ConsoleKey.A + (typed - 'a'),
            >= '\u0001' and <= '\u001A' => ConsoleKey.A + (typed - 1),
            '*' => ConsoleKey.Multiply,
            '+' => ConsoleKey.Add,
            '-' => ConsoleKey.Subtract,
            '/' => ConsoleKey.Divide,
            ',' => ConsoleKey.OemComma,
            '.' => ConsoleKey.OemPeriod,
            _ => ConsoleKey.None,
        };
        bool control = typed == '\b' || (typed < ' ' && key >= ConsoleKey.A);
        if (key == ConsoleKey.Enter) typed = '\r';
        return new ConsoleKeyInfo(typed, key, char.IsAsciiLetterUpper(typed), alt, control);
    }

    /// <summary>Up to two numbers, for the key and its modifiers, and then a letter or a tilde.</summary>
    private static ConsoleKeyInfo ReadSequence()
    {
        int number = ReadNumber(out char last);
        int modifiers = last == ';' ? ReadNumber(out last) - 1 : 0;
        ConsoleKey key = (last, number) switch
        {
            ('A', _) => ConsoleKey.UpArrow,
            ('B', _) => ConsoleKey.DownArrow,
            ('C', _) => ConsoleKey.RightArrow,
            ('D', _) => ConsoleKey.LeftArrow,
            ('H', _) or ('~', 1 or 7) => ConsoleKey.Home,
            ('F', _) or ('~', 4 or 8) => ConsoleKey.End,
            ('~', 2) => ConsoleKey.Insert,
            ('~', 3) => ConsoleKey.Delete,
            ('~', 5) => ConsoleKey.PageUp,
            ('~', 6) => ConsoleKey.PageDown,
            ( >= 'P' and <= 'S', _) => ConsoleKey.F1 + (last - 'P'),
            ('~', >= 11 and <= 15) => ConsoleKey.F1 + (number - 11),
            ('~', >= 17 and <= 21) => ConsoleKey.F6 + (number - 17),
            ('~', 23 or 24) => ConsoleKey.F11 + (number - 23),
            _ => ConsoleKey.None,
        };
        return new ConsoleKeyInfo('\0', key, (modifiers & 1) != 0, (modifiers & 2) != 0, (modifiers & 4) != 0);
    }

    private static int ReadNumber(out char after)
    {
        int number = 0;
        while (char.IsAsciiDigit(after = Terminal.HasUnread() ? Next() : '\0')) number = number * 10 + (after - '0');
        return number;
    }
}
