namespace System.IO;

public abstract class TextReader : IDisposable
{
    protected TextReader() { }

    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }
    public virtual int Peek() => -1;
    public virtual int Read() => -1;
    public virtual int Read(char[] buffer, int index, int count) => ReadBlock(Check.Buffer(buffer, index, count));
    public virtual int Read(Span<char> buffer) => ReadBlock(buffer);
    public virtual int ReadBlock(char[] buffer, int index, int count) => ReadBlock(Check.Buffer(buffer, index, count));

    public virtual int ReadBlock(Span<char> buffer)
    {
        int count = 0;
        for (int next; count < buffer.Length && (next = Read()) >= 0;) buffer[count++] = (char)next;
        return count;
    }

    public virtual string ReadToEnd()
    {
        TextBuffer text = default;
        for (int next; (next = Read()) >= 0;) text.Append((char)next);
        return text.Finish();
    }

    public virtual string ReadLine()
    {
        TextBuffer line = default;
        int next;
        while ((next = Read()) >= 0 && next != '\n' && next != '\r') line.Append((char)next);
        if (next == '\r' && Peek() == '\n') Read();
        return next < 0 && line.Length == 0 ? null : line.Finish();
    }

    private protected static Exception Closed() => Errors.Disposed(null, "Cannot read from a closed TextReader.");
}

public class StringReader : TextReader
{
    private string _text;
    private int _position;

    public StringReader(string s) => _text = s ?? throw Errors.Null(nameof(s));

    public override int Peek() => _position < (_text ?? throw Closed()).Length ? _text[_position] : -1;
    public override int Read() => Peek() < 0 ? -1 : _text[_position++];
    protected override void Dispose(bool disposing) => _text = null;
}

public class StreamReader : TextReader
{
    private readonly Stream _stream;
    private readonly bool _leavesOpen;
    private readonly byte[] _bytes = new byte[16384];
    private Encoding _encoding;
    private string _text = "";
    /// <summary>Where the text has been read to, and how many bytes wait for the rest of their character.</summary>
    private int _position, _waiting;
    private bool _isClosed, _looksForMark, _hasStarted;

    public StreamReader(Stream stream) : this(stream, null, true) { }
    public StreamReader(Stream stream, bool detectEncodingFromByteOrderMarks)
        : this(stream, null, detectEncodingFromByteOrderMarks) { }
    public StreamReader(Stream stream, Encoding encoding) : this(stream, encoding, true) { }
    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, -1) { }
    public StreamReader(Stream stream, Encoding encoding, bool detectEncodingFromByteOrderMarks, int bufferSize)
        : this(stream, encoding, detectEncodingFromByteOrderMarks, bufferSize, false) { }
    public StreamReader(string path) : this(path, null, true) { }
    public StreamReader(string path, bool detectEncodingFromByteOrderMarks)
        : this(path, null, detectEncodingFromByteOrderMarks) { }
    public StreamReader(string path, Encoding encoding) : this(path, encoding, true) { }
    public StreamReader(string path, Encoding encoding, bool detectEncodingFromByteOrderMarks)
        : this(File.OpenRead(path), encoding, detectEncodingFromByteOrderMarks) { }

    public StreamReader(Stream stream, Encoding encoding = null, bool detectEncodingFromByteOrderMarks = true,
        int bufferSize = -1, bool leaveOpen = false)
    {
        Check.NotNull(stream);
        if (!stream.CanRead) throw Errors.Argument("Stream was not readable.");
        (_stream, _encoding, _leavesOpen) = (stream, encoding ?? Encoding.UTF8, leaveOpen);
        _looksForMark = detectEncodingFromByteOrderMarks;
    }

    public virtual Stream BaseStream => _stream;
    public virtual Encoding CurrentEncoding => _encoding;
    public bool EndOfStream => !HasMore;
    private bool HasMore => _position < _text.Length || Fill();

    public override int Peek() => HasMore ? _text[_position] : -1;
    public override int Read() => HasMore ? _text[_position++] : -1;

    public override string ReadLine()
    {
        if (!HasMore) return null;
        TextBuffer start = default;
        do
        {
            ReadOnlySpan<char> rest = _text.AsSpan(_position);
            int length = rest.IndexOf('\n');
            if (length < 0) length = rest.Length;
            int carriageReturn = rest.Slice(0, length).IndexOf('\r');
            if (carriageReturn >= 0) length = carriageReturn;
            _position += length;
            if (length < rest.Length)
            {
                if (Read() == '\r' && Peek() == '\n') _position++;
                return string.Concat(start.Span, rest.Slice(0, length));
            }
            start.Append(rest);
        }
        while (Fill());
        return start.Finish();
    }

    public override string ReadToEnd()
    {
        TextBuffer text = default;
        for (; HasMore; _position = _text.Length) text.Append(_text.AsSpan(_position));
        return text.Finish();
    }

    protected override void Dispose(bool disposing)
    {
        (_isClosed, _text, _position) = (true, "", 0);
        if (!_leavesOpen) _stream.Dispose();
    }

    private bool Fill()
    {
        if (_isClosed) throw Errors.Disposed(GetType().Name, "Cannot read from a closed TextReader.");
        int read;
        do
        {
            read = _stream.Read(_bytes, _waiting, _bytes.Length - _waiting);
            ReadOnlySpan<byte> bytes = _bytes.AsSpan(0, _waiting + read);
            if (!_hasStarted) bytes = bytes.Slice(MarkLength(bytes));
            _hasStarted = true;
            _waiting = read == 0 ? 0 : _encoding.IncompleteLength(bytes);
            (_text, _position) = (_encoding.GetString(bytes.Slice(0, bytes.Length - _waiting)), 0);
            bytes.Slice(bytes.Length - _waiting).CopyTo(_bytes);
        }
        while (read > 0 && _text.Length == 0);
        return _text.Length > 0;
    }

    private int MarkLength(ReadOnlySpan<byte> bytes)
    {
        Encoding[] candidates = _looksForMark ? new[] { Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode }
            : new[] { _encoding };
        foreach (Encoding candidate in candidates)
        {
            if (!bytes.StartsWith(candidate.Preamble)) continue;
            _encoding = candidate;
            return candidate.Preamble.Length;
        }
        return 0;
    }
}
