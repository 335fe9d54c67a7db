namespace Internal;

/// <summary>Walks a custom format of a date or a duration: runs of one character, and quoted text.</summary>
internal struct DatePattern(string format)
{
    private int _position;

    public char Letter;
    public int Count;
    /// <summary>Null unless the part is quoted or escaped.</summary>
    public string Quoted;

    public static Exception Invalid() => Errors.Format("Input string was not in a correct format.");

    public bool MoveNext()
    {
        if (_position == format.Length) return false;
        bool isAlone = format[_position] == '%';
        if (isAlone && (++_position == format.Length || format[_position] == '%')) throw Invalid();
        (Letter, Count, Quoted) = (format[_position++], 1, null);
        if (Letter == '\\') Quoted = Escaped().ToString();
        else if (Letter is '\'' or '"') ReadQuoted();
        for (; !isAlone && Quoted is null && _position < format.Length && format[_position] == Letter; _position++)
            Count++;
        return true;
    }

    /// <summary>What <c>f</c> or <c>F</c> shows of a fraction's seven digits.</summary>
    public readonly string Fraction(string digits) =>
        Count > 7 ? throw Invalid() : Letter == 'f' ? digits.Remove(Count) : digits.Remove(Count).TrimEnd('0');

    private char Escaped() => _position < format.Length ? format[_position++] : throw Invalid();

    private void ReadQuoted()
    {
        for (Quoted = ""; _position < format.Length;)
        {
            char next = format[_position++];
            if (next == Letter) return;
            Quoted += next == '\\' ? Escaped() : next;
        }
        throw Errors.Format($"Cannot find a matching quote character for the character '{Letter}'.");
    }
}
