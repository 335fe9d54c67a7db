namespace System.IO;

public abstract class TextWriter : IDisposable
{
    public static readonly TextWriter Null = new StreamWriter(Stream.Null, Encoding.Default, true);

    private readonly IFormatProvider _provider;
    private string _newLine = "\n";

    protected TextWriter() { }
    protected TextWriter(IFormatProvider formatProvider) => _provider = formatProvider;

    public abstract Encoding Encoding { get; }
    public virtual IFormatProvider FormatProvider => _provider ?? CultureInfo.CurrentCulture;

    public virtual string NewLine
    {
        get => _newLine;
        set => _newLine = value ?? "\n";
    }

    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }
    public virtual void Flush() { }

    public virtual void Write(char value) { }
    public virtual void Write(char[] buffer) => Write(buffer ?? new char[0], 0, buffer?.Length ?? 0);
    public virtual void Write(ReadOnlySpan<char> buffer) => Write(buffer.ToArray());
    public virtual void Write(string value) => Write(value?.ToCharArray());
    public virtual void Write(bool value) => Write(value.ToString());
    public virtual void Write(int value) => Write(value.ToString(FormatProvider));
    public virtual void Write(uint value) => Write(value.ToString(FormatProvider));
    public virtual void Write(long value) => Write(value.ToString(FormatProvider));
    public virtual void Write(ulong value) => Write(value.ToString(FormatProvider));
    public virtual void Write(float value) => Write(value.ToString(FormatProvider));
    public virtual void Write(double value) => Write(value.ToString(FormatProvider));
    public virtual void Write(decimal value) => Write(value.ToString(FormatProvider));
    public virtual void Write(object value) =>
        Write(value is IFormattable formattable ? formattable.ToString(null, FormatProvider) : value?.ToString());
    public virtual void Write(StringBuilder value) => Write(value?.ToString());
    public virtual void Write(string format, object arg0) => Write(string.Format(FormatProvider, format, arg0));
    public virtual void Write(string format, object arg0, object arg1) =>
        Write(string.Format(FormatProvider, format, arg0, arg1));
    public virtual void Write(string format, object arg0, object arg1, object arg2) =>
        Write(string.Format(FormatProvider, format, arg0, arg1, arg2));
    public virtual void Write(string format, params object[] arg) => Write(string.Format(FormatProvider, format, arg));
    public virtual void Write(string format, params ReadOnlySpan<object> arg) =>
        Write(string.Format(FormatProvider, format, arg));

    public virtual void Write(char[] buffer, int index, int count)
    {
        foreach (char next in Check.Buffer(buffer, index, count)) Write(next);
    }

    public virtual void WriteLine() => Write(_newLine);
    public virtual void WriteLine(char value) => WriteLine(value.ToString());
    public virtual void WriteLine(char[] buffer) => WriteLine(new string(buffer));
    public virtual void WriteLine(ReadOnlySpan<char> buffer) => WriteLine(new string(buffer));
    public virtual void WriteLine(char[] buffer, int index, int count) =>
        WriteLine(Check.Buffer(buffer, index, count).ToString());
    public virtual void WriteLine(bool value) => WriteLine(value.ToString());
    public virtual void WriteLine(int value) => WriteLine(value.ToString(FormatProvider));
    public virtual void WriteLine(uint value) => WriteLine(value.ToString(FormatProvider));
    public virtual void WriteLine(long value) => WriteLine(value.ToString(FormatProvider));
    public virtual void WriteLine(ulong value) => WriteLine(value.ToString(FormatProvider));
    public virtual void WriteLine(float value) => WriteLine(value.ToString(FormatProvider));
    public virtual void WriteLine(double value) => WriteLine(value.ToString(FormatProvider));
    public virtual void WriteLine(decimal value) => WriteLine(value.ToString(FormatProvider));
    public virtual void WriteLine(object value) =>
        WriteLine(value is IFormattable formattable ? formattable.ToString(null, FormatProvider) : value?.ToString());
    public virtual void WriteLine(StringBuilder value) => WriteLine(value?.ToString());
    public virtual void WriteLine(string format, object arg0) => WriteLine(string.Format(FormatProvider, format, arg0));
    public virtual void WriteLine(string format, object arg0, object arg1) =>
        WriteLine(string.Format(FormatProvider, format, arg0, arg1));
    public virtual void WriteLine(string format, object arg0, object arg1, object arg2) =>
        WriteLine(string.Format(FormatProvider, format, arg0, arg1, arg2));
    public virtual void WriteLine(string format, params object[] arg) =>
        WriteLine(string.Format(FormatProvider, format, arg));
    public virtual void WriteLine(string format, params ReadOnlySpan<object> arg) =>
        WriteLine(string.Format(FormatProvider, format, arg));

    public virtual void WriteLine(string value)
    {
        Write(value);
        Write(_newLine);
    }
}

public class StringWriter : TextWriter
{
    private readonly StringBuilder _text;
    private bool _isClosed;

    public StringWriter() : this(new StringBuilder(), null) { }
    public StringWriter(IFormatProvider formatProvider) : this(new StringBuilder(), formatProvider) { }
    public StringWriter(StringBuilder sb) : this(sb, null) { }
    public StringWriter(StringBuilder sb, IFormatProvider formatProvider) : base(formatProvider) =>
        _text = sb ?? throw Errors.Null(nameof(sb));

    public override Encoding Encoding => Encoding.Unicode;
    private StringBuilder Open =>
        _isClosed ? throw Errors.Disposed(null, "Cannot write to a closed TextWriter.") : _text;

    public virtual StringBuilder GetStringBuilder() => _text;
    public override void Write(char value) => Open.Append(value);
    public override void Write(string value) => Open.Append(value);
    public override void Write(char[] buffer, int index, int count) => Open.Append(Check.Buffer(buffer, index, count));
    public override string ToString() => _text.ToString();
    protected override void Dispose(bool disposing) => _isClosed = true;
}

public class StreamWriter : TextWriter
{
    private const int UsualBufferSize = 1024;

    private readonly Stream _stream;
    private readonly Encoding _encoding;
    private readonly bool _leavesOpen;
    private TextBuffer _held;
    private bool _isClosed, _autoFlush, _needsPreamble;

    public StreamWriter(Stream stream) : this(stream, null) { }
    public StreamWriter(Stream stream, Encoding encoding) : this(stream, encoding, -1) { }
    public StreamWriter(Stream stream, Encoding encoding, int bufferSize)
        : this(stream, encoding, bufferSize, false) { }
    public StreamWriter(string path) : this(path, false) { }
    public StreamWriter(string path, bool append) : this(path, append, null) { }
    public StreamWriter(string path, bool append, Encoding encoding) : this(path, append, encoding, -1) { }
    public StreamWriter(string path, bool append, Encoding encoding, int bufferSize)
        : this(new FileStream(path, append ? FileMode.Append : FileMode.Create, FileAccess.Write), encoding,
        bufferSize) { }
    internal StreamWriter(Stream stream, Encoding encoding, bool mayMark) : this(stream, encoding, -1, true) =>
        _needsPreamble &= mayMark;

    public StreamWriter(Stream stream, Encoding encoding = null, int bufferSize = -1, bool leaveOpen = false)
    {
        Check.NotNull(stream);
        if (!stream.CanWrite) throw Errors.Argument("Stream was not writable.");
        (_stream, _encoding, _leavesOpen) = (stream, encoding ?? Encoding.Default, leaveOpen);
        _needsPreamble = !stream.CanSeek || stream.Position == 0;
    }

    public override Encoding Encoding => _encoding;
    public virtual Stream BaseStream => _stream;

    public virtual bool AutoFlush
    {
        get => _autoFlush;
        set
        {
            _autoFlush = value;
            Written();
        }
    }

    public override void Write(char[] buffer, int index, int count) => Write(Check.Buffer(buffer, index, count));
    public override void Write(string value) => Write(value.AsSpan());
    public override void Write(char value) => Write(new ReadOnlySpan<char>(in value));

    public override void Write(ReadOnlySpan<char> buffer)
    {
        _held.Append(buffer);
        Written();
    }

    public override void Flush()
    {
        RequireOpen();
        Drain(_held.Length);
        _stream.Flush();
    }

    protected override void Dispose(bool disposing)
    {
        if (_isClosed || _stream == Stream.Null) return;
        Flush();
        _isClosed = true;
        if (!_leavesOpen) _stream.Dispose();
    }

    private void RequireOpen()
    {
        if (_isClosed) throw Errors.Disposed(GetType().Name, "Cannot write to a closed TextWriter.");
    }

    private void Written()
    {
        RequireOpen();
        if (!_autoFlush && _held.Length < UsualBufferSize) return;
        // The first half of a character waits for its second.
        Drain(_held.Length > 0 && char.IsHighSurrogate(_held.Chars[_held.Length - 1])
            ? _held.Length - 1
            : _held.Length);
        if (_autoFlush) _stream.Flush();
    }

    private void Drain(int count)
    {
        if (_needsPreamble) _stream.Write(_encoding.Preamble);
        _needsPreamble = false;
        if (count == 0) return;
        byte[] bytes = _encoding.GetBytes(_held.Chars, 0, count);
        _stream.Write(bytes, 0, bytes.Length);
        _held.Span.Slice(count).CopyTo(_held.Chars);
        _held.Length -= count;
    }
}
