namespace Internal;

/// <summary>Text that is being put together. The engine has the same struct.</summary>
internal struct TextBuffer
{
    /// <summary>Null until something is appended.</summary>
    public char[] Chars;
    public int Length;

    public readonly Span<char> Span => new Span<char>(Chars, 0, Length);

    /// <summary>Makes room for <paramref name="count"/> more characters.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void Reserve(int count);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void Append(string text);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void Append(ReadOnlySpan<char> text);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void Append(char value, int count);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string Finish();

    /// <summary>Pads what has come since <paramref name="start"/>: before it, or after for a negative width.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void Align(int start, int width);

    /// <summary>Appends the text up to a composite format's next hole, and gives that hole's index, or -1.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    private extern int NextHole(string format, ref int position, out int width, out string specifier);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Append(char value)
    {
        if (Chars is null || Length == Chars.Length) Reserve(1);
        Chars[Length++] = value;
    }

    public void AppendValue<T>(T value, string format, IFormatProvider provider)
    {
        if (provider is not null) AppendInCulture(value, format, provider);
        else if (Traits.IsNumber<T>()) Numbers.Append(ref this, value, format, 0);
        else if (Traits.AreSame<T, char>()) Append(Unsafe.As<T, char>(ref value), 1);
        else if (Traits.AreSame<T, string>()) Append(Unsafe.As<T, string>(ref value));
        else AppendObject(value, format, null);
    }

    private void AppendInCulture(object value, string format, IFormatProvider provider)
    {
        var formatter = provider is CultureInfo ? null : (ICustomFormatter)provider.GetFormat(typeof(ICustomFormatter));
        string custom = formatter?.Format(format, value, provider);
        if (custom is null) AppendObject(value, format, provider);
        else Append(custom);
    }

    private void AppendObject(object value, string format, IFormatProvider provider) =>
        Append(value is IFormattable formattable ? formattable.ToString(format, provider) : value?.ToString());

    public void AppendFormat(IFormatProvider provider, string format, scoped ReadOnlySpan<object> args)
    {
        Check.NotNull(format);
        int position = 0, index;
        while ((index = NextHole(format, ref position, out int width, out string specifier)) >= 0)
        {
            if (index >= args.Length)
            {
                throw Errors.Format(
                    "Index (zero based) must be greater than or equal to zero "
                    + "and less than the size of the argument list.");
            }
            int start = Length;
            AppendValue(args[index], specifier, provider);
            Align(start, width);
        }
    }

    public void AppendJoin<T>(ReadOnlySpan<char> separator, IEnumerable<T> values)
    {
        Check.NotNull(values);
        bool isFirst = true;
        foreach (T value in values)
        {
            if (!isFirst) Append(separator);
            isFirst = false;
            if (Traits.IsNumber<T>()) Numbers.Append(ref this, value, null, 0);
            else if (value != null) Append(value.ToString());
        }
    }

    public void AppendJoin(ReadOnlySpan<char> separator, scoped ReadOnlySpan<object> values)
    {
        for (int i = 0; i < values.Length; i++)
        {
            if (i > 0) Append(separator);
            Append(values[i]?.ToString());
        }
    }

    /// <summary>What a <c>TryFormat</c> does with its text.</summary>
    public static bool TryWrite(string text, Span<char> destination, out int charsWritten)
    {
        bool fits = text.TryCopyTo(destination);
        charsWritten = fits ? text.Length : 0;
        return fits;
    }
}
