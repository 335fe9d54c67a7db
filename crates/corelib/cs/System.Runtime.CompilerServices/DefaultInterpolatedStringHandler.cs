namespace System.Runtime.CompilerServices;

[InterpolatedStringHandler]
public ref struct DefaultInterpolatedStringHandler
{
    private const int LargestSpare = 1024;

    /// <summary>The characters of the last finished handler, for the next to use.</summary>
    private static char[] s_spare;

    private readonly IFormatProvider _provider;
    private TextBuffer _text;

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount)
    {
        _text.Chars = s_spare;
        s_spare = null;
    }

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider)
        : this(literalLength, formattedCount) =>
        _provider = provider;

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider,
        Span<char> initialBuffer) : this(literalLength, formattedCount, provider) { }

    public ReadOnlySpan<char> Text => _text.Span;

    public override string ToString() => _text.Finish();

    public string ToStringAndClear()
    {
        string text = _text.Finish();
        if (_text.Length <= LargestSpare) s_spare = _text.Chars;
        _text = default;
        return text;
    }

    public void Clear() => _text = default;
    public void AppendLiteral(string value) => _text.Append(value);
    public void AppendFormatted(string value) => _text.AppendValue(value, null, _provider);
    public void AppendFormatted(scoped ReadOnlySpan<char> value) => _text.Append(value);
    public void AppendFormatted<T>(T value) => _text.AppendValue(value, null, _provider);
    public void AppendFormatted<T>(T value, string format) => _text.AppendValue(value, format, _provider);
    public void AppendFormatted<T>(T value, int alignment) => AppendFormatted(value, alignment, null);
    public void AppendFormatted(string value, int alignment = 0, string format = null) =>
        AppendFormatted<string>(value, alignment, format);
    public void AppendFormatted(object value, int alignment = 0, string format = null) =>
        AppendFormatted<object>(value, alignment, format);
    public void AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
        AppendFormatted<string>(value.ToString(), alignment, null);

    public void AppendFormatted<T>(T value, int alignment, string format)
    {
        int start = _text.Length;
        _text.AppendValue(value, format, _provider);
        _text.Align(start, alignment);
    }
}

public static class FormattableStringFactory
{
    public static FormattableString Create(string format, params object[] arguments)
    {
        Check.NotNull(format);
        Check.NotNull(arguments);
        return new ConcreteFormattableString(format, arguments);
    }

    private sealed class ConcreteFormattableString(string format, object[] arguments) : FormattableString
    {
        public override string Format => format;
        public override int ArgumentCount => arguments.Length;

        public override object[] GetArguments() => arguments;
        public override object GetArgument(int index) => arguments[index];
        public override string ToString(IFormatProvider formatProvider) =>
            string.Format(formatProvider, format, arguments);
    }
}
