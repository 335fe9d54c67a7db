namespace System.Text;

public sealed class StringBuilder
{
    private const int UsualCapacity = 16;

    private TextBuffer _text;

    public StringBuilder() => _text.Chars = new char[UsualCapacity];
    public StringBuilder(int capacity) : this(null, capacity) { }
    public StringBuilder(string value) : this(value, UsualCapacity) { }
    public StringBuilder(string value, int startIndex, int length, int capacity)
        : this(Initial(value ?? "", startIndex, length, capacity), capacity) { }

    public StringBuilder(string value, int capacity)
    {
        Check.NotNegative(capacity);
        _text.Chars = new char[Math.Max(capacity == 0 ? UsualCapacity : capacity, value?.Length ?? 0)];
        _text.Append(value);
    }

    public int MaxCapacity => int.MaxValue;

    public int Capacity
    {
        get => _text.Chars.Length;
        set
        {
            Check.NotNegative(value);
            if (value < Length) throw Errors.OutOfRange(nameof(value), "capacity was less than the current size.");
            Array.Resize(ref _text.Chars, value);
        }
    }

    public int Length
    {
        get => _text.Length;
        set
        {
            if (value < 0) throw Errors.Negative(nameof(value), value);
            if (value > Length) _text.Append('\0', value - Length);
            else _text.Length = value;
        }
    }

    [IndexerName("Chars")]
    public char this[int index]
    {
        get => _text.Span[index];
        set
        {
            Check.Index(index, Length);
            _text.Chars[index] = value;
        }
    }

    public int EnsureCapacity(int capacity)
    {
        Check.NotNegative(capacity);
        return Capacity = Math.Max(Capacity, capacity);
    }

    public StringBuilder Clear()
    {
        _text.Length = 0;
        return this;
    }

    public StringBuilder Append(string value)
    {
        _text.Append(value);
        return this;
    }

    public StringBuilder Append(ReadOnlySpan<char> value)
    {
        _text.Append(value);
        return this;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public StringBuilder Append(char value)
    {
        _text.Append(value);
        return this;
    }

    public StringBuilder Append(char value, int repeatCount)
    {
        Check.NotNegative(repeatCount);
        _text.Append(value, repeatCount);
        return this;
    }

    public StringBuilder Append(sbyte value) => AppendNumber(value);
    public StringBuilder Append(byte value) => AppendNumber(value);
    public StringBuilder Append(short value) => AppendNumber(value);
    public StringBuilder Append(ushort value) => AppendNumber(value);
    public StringBuilder Append(int value) => AppendNumber(value);
    public StringBuilder Append(uint value) => AppendNumber(value);
    public StringBuilder Append(long value) => AppendNumber(value);
    public StringBuilder Append(ulong value) => AppendNumber(value);
    public StringBuilder Append(float value) => AppendNumber(value);
    public StringBuilder Append(double value) => AppendNumber(value);
    public StringBuilder Append(decimal value) => AppendNumber(value);
    public StringBuilder Append(bool value) => Append(value.ToString());
    public StringBuilder Append(object value) => Append(value?.ToString());
    public StringBuilder Append(char[] value) => Append(new ReadOnlySpan<char>(value));
    public StringBuilder Append(StringBuilder value) => value is null ? this : Append(value._text.Span);
    public StringBuilder Append(char[] value, int startIndex, int charCount) =>
        Append(Part(value, value is null, startIndex, charCount, blamed: nameof(charCount)));
    public StringBuilder Append(string value, int startIndex, int count) =>
        Append(Part(value, value is null, startIndex, count));
    public StringBuilder Append(StringBuilder value, int startIndex, int count) =>
        Append(value?.ToString(), startIndex, count);
    public unsafe StringBuilder Append(char* value, int valueCount) =>
        Append(new ReadOnlySpan<char>(value, valueCount));
    public StringBuilder Append([InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler) =>
        this;

    public StringBuilder Append(IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", "provider")] ref AppendInterpolatedStringHandler handler) =>
        this;

    public StringBuilder AppendLine() => Append("\n");
    public StringBuilder AppendLine(string value) => Append(value).Append("\n");

    public StringBuilder AppendLine(
        [InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler) =>
        AppendLine();

    public StringBuilder AppendLine(IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", "provider")] ref AppendInterpolatedStringHandler handler) =>
        AppendLine();

    public StringBuilder AppendFormat(string format, object arg0) => Append(string.Format(format, arg0));
    public StringBuilder AppendFormat(string format, object arg0, object arg1) =>
        Append(string.Format(format, arg0, arg1));
    public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) =>
        Append(string.Format(format, arg0, arg1, arg2));
    public StringBuilder AppendFormat(string format, params object[] args) => Append(string.Format(format, args));
    public StringBuilder AppendFormat(string format, params ReadOnlySpan<object> args) =>
        Append(string.Format(format, args));
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0) =>
        Append(string.Format(provider, format, arg0));
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1) =>
        Append(string.Format(provider, format, arg0, arg1));
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
        Append(string.Format(provider, format, arg0, arg1, arg2));
    public StringBuilder AppendFormat(IFormatProvider provider, string format, params object[] args) =>
        Append(string.Format(provider, format, args));
    public StringBuilder AppendFormat(IFormatProvider provider, string format, params ReadOnlySpan<object> args) =>
        Append(string.Format(provider, format, args));

    public StringBuilder AppendJoin(string separator, params string[] values) =>
        Append(string.Join(separator, values ?? throw Errors.Null(nameof(values))));
    public StringBuilder AppendJoin(string separator, params object[] values) => Append(string.Join(separator, values));
    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<string> values) =>
        Append(string.Join(separator, values));
    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<object> values) =>
        Append(string.Join(separator, values));
    public StringBuilder AppendJoin<T>(string separator, IEnumerable<T> values) =>
        Append(string.Join(separator, values));
    public StringBuilder AppendJoin(char separator, params string[] values) =>
        Append(string.Join(separator, values ?? throw Errors.Null(nameof(values))));
    public StringBuilder AppendJoin(char separator, params object[] values) => Append(string.Join(separator, values));
    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<string> values) =>
        Append(string.Join(separator, values));
    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<object> values) =>
        Append(string.Join(separator, values));
    public StringBuilder AppendJoin<T>(char separator, IEnumerable<T> values) => Append(string.Join(separator, values));

    public StringBuilder Insert(int index, bool value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, char value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, sbyte value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, byte value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, short value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, ushort value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, int value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, uint value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, long value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, ulong value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, float value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, double value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, decimal value) => Insert(index, value.ToString());
    public StringBuilder Insert(int index, object value) => value is null ? this : Insert(index, value.ToString());
    public StringBuilder Insert(int index, string value) => Insert(index, value.AsSpan());
    public StringBuilder Insert(int index, char[] value) => Insert(index, new ReadOnlySpan<char>(value));
    public StringBuilder Insert(int index, char[] value, int startIndex, int charCount)
    {
        Check.Position(index, Length);
        if ((startIndex | charCount) != 0) Check.NotNull(value);
        return Insert(index, Part(value, value is null, startIndex, charCount));
    }


    public StringBuilder Insert(int index, string value, int count)
    {
        Check.NotNegative(count);
        return Insert(index, string.Concat(Linq.Enumerable.Repeat(value, count)));
    }

    public StringBuilder Insert(int index, ReadOnlySpan<char> value)
    {
        Check.Position(index, Length);
        return Splice(index, 0, value);
    }

    public StringBuilder Remove(int startIndex, int length)
    {
        Check.NotNegative(length);
        Check.NotNegative(startIndex);
        if (length > Length - startIndex) throw Errors.Position(nameof(length));
        return Splice(startIndex, length, default);
    }

    public StringBuilder Replace(char oldChar, char newChar) => Replace(oldChar, newChar, 0, Length);
    public StringBuilder Replace(string oldValue, string newValue) => Replace(oldValue, newValue, 0, Length);
    public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue) =>
        Replace(oldValue, newValue, 0, Length);
    public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue, int startIndex, int count)
    {
        Span<char> replaced = Replaced(startIndex, count);
        if (oldValue.IsEmpty) throw Errors.EmptySpan(nameof(oldValue));
        return Splice(startIndex, count, replaced.ToString().Replace(oldValue.ToString(), newValue.ToString()));
    }

    public StringBuilder Replace(char oldChar, char newChar, int startIndex, int count)
    {
        Replaced(startIndex, count).Replace(oldChar, newChar);
        return this;
    }

    public StringBuilder Replace(string oldValue, string newValue, int startIndex, int count)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue);
        return Replace(oldValue.AsSpan(), newValue.AsSpan(), startIndex, count);
    }

    public bool Equals(StringBuilder sb) => sb is not null && Equals(sb._text.Span);
    public bool Equals(ReadOnlySpan<char> span) => Spans.AreEqual(_text.Span, span);
    public override string ToString() => _text.Finish();
    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
    {
        Check.NotNull(destination);
        Check.NotNegative(destinationIndex);
        if (destinationIndex > destination.Length - count)
            throw Errors.Argument("Either offset did not refer to a position in the string, "
                + "or there is an insufficient length of destination character array.");
        CopyTo(sourceIndex, destination.AsSpan(destinationIndex), count);
    }

    public void CopyTo(int sourceIndex, Span<char> destination, int count)
    {
        Check.NotNegative(count);
        Check.Position(sourceIndex, Length);
        if (sourceIndex > Length - count)
            throw Errors.Argument("Source string was not long enough. Check sourceIndex and count.");
        _text.Span.Slice(sourceIndex, count).CopyTo(destination);
    }

    public string ToString(int startIndex, int length)
    {
        Check.NotNegative(startIndex);
        if (startIndex > Length)
            throw Errors.OutOfRange(nameof(startIndex), "startIndex cannot be larger than length of string.");
        Check.NotNegative(length);
        if (length > Length - startIndex)
            throw Errors.OutOfRange(nameof(length), "Index and length must refer to a location within the string.");
        return new string(_text.Chars, startIndex, length);
    }

    private StringBuilder AppendNumber<T>(T value)
    {
        Numbers.Append(ref _text, value, null, 0);
        return this;
    }

    private Span<char> Replaced(int startIndex, int count)
    {
        Check.Position(startIndex, Length);
        Check.Position(count, Length - startIndex);
        return _text.Span.Slice(startIndex, count);
    }

    private StringBuilder Splice(int start, int removed, ReadOnlySpan<char> inserted)
    {
        _text.Reserve(Math.Max(inserted.Length - removed, 0));
        _text.Span.Slice(start + removed).CopyTo(_text.Chars.AsSpan(start + inserted.Length));
        inserted.CopyTo(_text.Chars.AsSpan(start));
        _text.Length += inserted.Length - removed;
        return this;
    }

    private static ReadOnlySpan<char> Part(ReadOnlySpan<char> value, bool isNull, int startIndex, int count,
        [CallerArgumentExpression("count")] string name = null, string blamed = "startIndex")
    {
        Check.NotNegative(startIndex);
        Check.NotNegative(count, name);
        if (isNull && (startIndex | count) != 0) throw Errors.Null(nameof(value));
        if (count == 0 && name == nameof(count)) return default;
        return startIndex <= value.Length - count
            ? value.Slice(startIndex, count)
            : throw Errors.Position(blamed);
    }

    private static string Initial(string value, int startIndex, int length, int capacity)
    {
        Check.NotNegative(capacity);
        Check.NotNegative(length);
        Check.NotNegative(startIndex);
        return startIndex <= value.Length - length
            ? value.Substring(startIndex, length)
            : throw Errors.OutOfRange(nameof(length), "Index and length must refer to a location within the string.");
    }

    [InterpolatedStringHandler]
    public struct AppendInterpolatedStringHandler
    {
        private readonly StringBuilder _builder;
        private readonly IFormatProvider _provider;

        public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder) =>
            _builder = stringBuilder;

        public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder,
            IFormatProvider provider) =>
            (_builder, _provider) = (stringBuilder, provider);

        public void AppendLiteral(string value) => _builder._text.Append(value);
        public void AppendFormatted<T>(T value) => Add(value, 0, null);
        public void AppendFormatted<T>(T value, string format) => Add(value, 0, format);
        public void AppendFormatted<T>(T value, int alignment) => Add(value, alignment, null);
        public void AppendFormatted<T>(T value, int alignment, string format) => Add(value, alignment, format);
        public void AppendFormatted(string value) => Add(value, 0, null);
        public void AppendFormatted(string value, int alignment = 0, string format = null) =>
            Add(value, alignment, format);
        public void AppendFormatted(object value, int alignment = 0, string format = null) =>
            Add(value, alignment, format);
        public void AppendFormatted(ReadOnlySpan<char> value) => Add(value.ToString(), 0, null);
        public void AppendFormatted(ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            Add(value.ToString(), alignment, null);

        private void Add<T>(T value, int alignment, string format)
        {
            int start = _builder._text.Length;
            _builder._text.AppendValue(value, format, _provider);
            if (alignment != 0) _builder._text.Align(start, alignment);
        }
    }
}
