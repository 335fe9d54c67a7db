namespace System.IO;

public enum SeekOrigin { Begin, Current, End }

public abstract class Stream : IDisposable
{
    public static readonly Stream Null = new NullStream();

    public abstract bool CanRead { get; }
    public abstract bool CanWrite { get; }
    public abstract bool CanSeek { get; }
    public abstract long Length { get; }
    public abstract long Position { get; set; }

    public abstract void Flush();
    public abstract long Seek(long offset, SeekOrigin origin);
    public abstract void SetLength(long value);
    public abstract int Read(byte[] buffer, int offset, int count);
    public abstract void Write(byte[] buffer, int offset, int count);

    public virtual void Close() => Dispose(true);
    public void Dispose() => Close();
    protected virtual void Dispose(bool disposing) { }
    public virtual void Write(ReadOnlySpan<byte> buffer) => Write(buffer.ToArray(), 0, buffer.Length);
    public virtual void WriteByte(byte value) => Write(new[] { value }, 0, 1);
    public void CopyTo(Stream destination) => CopyTo(destination, 81920);

    public virtual int Read(Span<byte> buffer)
    {
        var bytes = new byte[buffer.Length];
        int count = Read(bytes, 0, bytes.Length);
        bytes.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual int ReadByte()
    {
        var bytes = new byte[1];
        return Read(bytes, 0, 1) == 0 ? -1 : bytes[0];
    }

    public virtual void CopyTo(Stream destination, int bufferSize)
    {
        Check.NotNull(destination);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        var bytes = new byte[bufferSize];
        for (int count; (count = Read(bytes, 0, bufferSize)) > 0;) destination.Write(bytes, 0, count);
    }

    private protected Span<byte> ToRead(byte[] buffer, int offset, int count) =>
        CanRead ? Check.Buffer(buffer, offset, count) : throw Cannot("reading");
    private protected Span<byte> ToWrite(byte[] buffer, int offset, int count) =>
        CanWrite ? Check.Buffer(buffer, offset, count) : throw Cannot("writing");

    private Exception Cannot(string what)
    {
        if (CanRead || CanWrite) return Errors.Unsupported("Stream does not support " + what + ".");
        return Errors.Disposed(null, this is FileStream
            ? "Cannot access a closed file."
            : "Cannot access a closed Stream.");
    }

    private sealed class NullStream : MemoryStream
    {
        public override void Write(byte[] buffer, int offset, int count) { }
        protected override void Dispose(bool disposing) { }
    }
}

public class MemoryStream : Stream
{
    private readonly bool _isFixed;
    private byte[] _bytes;
    private int _length, _position;
    private bool _isClosed;

    public MemoryStream() : this(0) { }
    public MemoryStream(int capacity) =>
        _bytes = capacity >= 0 ? new byte[capacity] : throw Errors.Negative(nameof(capacity), capacity);
    public MemoryStream(byte[] buffer) =>
        (_bytes, _length, _isFixed) = (buffer ?? throw Errors.Null(nameof(buffer)), buffer.Length, true);

    public override bool CanRead => !_isClosed;
    public override bool CanWrite => !_isClosed;
    public override bool CanSeek => !_isClosed;
    public override long Length => _length;

    public override long Position
    {
        get => _position;
        set => _position = value is >= 0 and <= int.MaxValue ? (int)value : throw Errors.OutOfRange(nameof(value));
    }

    public override void Flush() { }
    public virtual byte[] ToArray() => Memory.Resized(_bytes, _length, _length);
    protected override void Dispose(bool disposing) => _isClosed = true;

    public override long Seek(long offset, SeekOrigin loc)
    {
        offset += loc == SeekOrigin.Begin ? 0 : loc == SeekOrigin.Current ? _position : _length;
        return Position = offset >= 0
            ? offset
            : throw new IOException("An attempt was made to move the position before the beginning of the stream.");
    }

    public override void SetLength(long value)
    {
        int length = value is >= 0 and <= int.MaxValue ? (int)value : throw Errors.OutOfRange(nameof(value));
        if (length > _bytes.Length)
        {
            if (_isFixed) throw Errors.Unsupported("Memory stream is not expandable.");
            _bytes = Memory.Resized(_bytes, _length, Memory.Grown(_bytes.Length, length));
        }
        if (length > _length) Array.Clear(_bytes, _length, length - _length);
        (_length, _position) = (length, Math.Min(_position, length));
    }

    public override int Read(byte[] buffer, int offset, int count)
    {
        Span<byte> to = ToRead(buffer, offset, count);
        count = Math.Clamp(_length - _position, 0, count);
        if (count > 0) _bytes.AsSpan(_position, count).CopyTo(to);
        _position += count;
        return count;
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        Span<byte> from = ToWrite(buffer, offset, count);
        if ((long)_position + count > _length) SetLength((long)_position + count);
        from.CopyTo(_bytes.AsSpan(_position));
        _position += count;
    }
}

public enum FileMode { CreateNew = 1, Create, Open, OpenOrCreate, Truncate, Append }

[Flags]
public enum FileAccess { Read = 1, Write, ReadWrite }

public class FileStream : Stream
{
    private FileAccess _access;
    private int _file;

    public FileStream(string path, FileMode mode)
        : this(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite) { }

    public FileStream(string path, FileMode mode, FileAccess access)
    {
        Name = Files.Full(path);
        (_file, _access) = (Files.Open(Name, mode, access), access);
    }

    public virtual string Name { get; }
    public override bool CanRead => (_access & FileAccess.Read) != 0;
    public override bool CanWrite => (_access & FileAccess.Write) != 0;
    public override bool CanSeek => _access != 0 && Files.Seek(_file, 0, SeekOrigin.Current) >= 0;
    public override long Length => Files.LengthOf(Open);
    private int Open => _access != 0 ? _file : throw Errors.Disposed(null, "Cannot access a closed file.");

    public override long Position
    {
        get => Seek(0, SeekOrigin.Current);
        set => Seek(value, SeekOrigin.Begin);
    }

    public override void Flush() { }
    public override void SetLength(long value) => Files.SetLength(Open, value);
    public override int Read(byte[] buffer, int offset, int count) => Files.Read(_file, ToRead(buffer, offset, count));
    public override void Write(byte[] buffer, int offset, int count) =>
        Files.Write(_file, ToWrite(buffer, offset, count));

    public override long Seek(long offset, SeekOrigin origin)
    {
        long position = Files.Seek(Open, offset, origin);
        return position >= 0 ? position : throw new IOException($"Invalid argument : '{Name}'");
    }

    protected override void Dispose(bool disposing)
    {
        if (_access != 0) Files.Close(_file);
        _access = 0;
    }
}
