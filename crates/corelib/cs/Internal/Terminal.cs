using System.IO;

namespace Internal;

internal enum Channel { Input, Output, Error }

/// <summary>The program's standard streams, in UTF-8.</summary>
internal static class Terminal
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Write(Channel channel, string text);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void WriteLine(string text);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void WriteBytes(Channel channel, ReadOnlySpan<byte> bytes);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Read(bool consumes);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string ReadLine();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int ReadBytes(Span<byte> bytes);

    /// <summary>Waits until there is something to read, without waiting for the end of a line.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void AwaitKey();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool HasUnread();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsWatched(Channel channel);
}

internal sealed class TerminalWriter(Channel channel) : TextWriter
{
    public static readonly TextWriter Output = new TerminalWriter(Channel.Output),
        Error = new TerminalWriter(Channel.Error);

    public override Encoding Encoding => Encoding.Default;

    public override void Write(char value) => Write(value.ToString());
    public override void Write(char[] buffer, int index, int count) =>
        Write(Check.Buffer(buffer, index, count).ToString());
    public override void Write(string value) => Terminal.Write(channel, value);
}

internal sealed class TerminalReader : TextReader
{
    public static readonly TextReader Input = new TerminalReader();

    public override int Peek() => Terminal.Read(false);
    public override int Read() => Terminal.Read(true);
    public override string ReadLine() => Terminal.ReadLine();
    public override string ReadToEnd() =>
        new StreamReader(Console.OpenStandardInput(), Encoding.Default, false).ReadToEnd();
}

internal sealed class TerminalStream(Channel channel) : Stream
{
    public override bool CanRead => channel == Channel.Input;
    public override bool CanWrite => !CanRead;
    public override bool CanSeek => false;
    public override long Length => throw NoSeeking();

    public override long Position
    {
        get => throw NoSeeking();
        set => throw NoSeeking();
    }

    public override void Flush() { }
    public override long Seek(long offset, SeekOrigin origin) => throw NoSeeking();
    public override void SetLength(long value) => throw NoSeeking();
    public override int Read(byte[] buffer, int offset, int count) => Terminal.ReadBytes(ToRead(buffer, offset, count));
    public override void Write(byte[] buffer, int offset, int count) =>
        Terminal.WriteBytes(channel, ToWrite(buffer, offset, count));

    private static Exception NoSeeking() => Errors.Unsupported("Stream does not support seeking.");
}
