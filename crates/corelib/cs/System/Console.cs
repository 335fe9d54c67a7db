using System.IO;

namespace System;

public static class Console
{
    // These are null until they are replaced, and calls go straight to the engine.
    private static TextWriter s_out, s_error;
    private static TextReader s_in;
    private static Encoding s_outputEncoding, s_inputEncoding;
    private static ConsoleColor? s_foreground, s_background;

    public static TextWriter Out => s_out ?? TerminalWriter.Output;
    public static TextWriter Error => s_error ?? TerminalWriter.Error;
    public static TextReader In => s_in ?? TerminalReader.Input;
    public static bool IsInputRedirected => !Terminal.IsWatched(Channel.Input);
    public static bool IsOutputRedirected => !Terminal.IsWatched(Channel.Output);
    public static bool IsErrorRedirected => !Terminal.IsWatched(Channel.Error);

    public static Encoding OutputEncoding
    {
        get => s_outputEncoding ?? Encoding.Default;
        set
        {
            s_outputEncoding = value ?? throw Errors.Null(nameof(value));
            if (value is not UTF8Encoding)
                s_out = new StreamWriter(OpenStandardOutput(), value, false) { AutoFlush = true };
        }
    }

    public static Encoding InputEncoding
    {
        get => s_inputEncoding ?? Encoding.Default;
        set
        {
            s_inputEncoding = value ?? throw Errors.Null(nameof(value));
            if (value is not UTF8Encoding) s_in = new StreamReader(OpenStandardInput(), value, false);
        }
    }

    public static string Title
    {
        get => throw new PlatformNotSupportedException();
        set
        {
            Check.NotNull(value);
            if (!IsOutputRedirected) Terminal.Write(Channel.Output, "\u001B]0;" + value + "\a");
        }
    }

    public static ConsoleColor ForegroundColor
    {
        get => s_foreground ?? (ConsoleColor)(-1);
        set => s_foreground = Paint(value, 30);
    }

    public static ConsoleColor BackgroundColor
    {
        get => s_background ?? (ConsoleColor)(-1);
        set => s_background = Paint(value, 40);
    }

    public static void ResetColor()
    {
        s_foreground = s_background = null;
        Control("39;49m");
    }

    public static void Clear() => Control("H\u001B[2J\u001B[3J");
    public static ConsoleKeyInfo ReadKey() => ReadKey(false);

    public static ConsoleKeyInfo ReadKey(bool intercept)
    {
        if (IsInputRedirected)
            throw Errors.Invalid("Cannot read keys when either application does not have a console or when console "
                + "input has been redirected. Try Console.Read.");
        ConsoleKeyInfo key = Keys.Read();
        if (!intercept && key.KeyChar != 0) Write(key.KeyChar);
        return key;
    }

    public static void SetOut(TextWriter newOut) => s_out = newOut ?? throw Errors.Null(nameof(newOut));
    public static void SetError(TextWriter newError) => s_error = newError ?? throw Errors.Null(nameof(newError));
    public static void SetIn(TextReader newIn) => s_in = newIn ?? throw Errors.Null(nameof(newIn));
    public static Stream OpenStandardInput() => new TerminalStream(Channel.Input);
    public static Stream OpenStandardInput(int bufferSize) => OpenStandardInput();
    public static Stream OpenStandardOutput() => new TerminalStream(Channel.Output);
    public static Stream OpenStandardOutput(int bufferSize) => OpenStandardOutput();
    public static Stream OpenStandardError() => new TerminalStream(Channel.Error);
    public static Stream OpenStandardError(int bufferSize) => OpenStandardError();

    public static int Read() => s_in is null ? Terminal.Read(true) : s_in.Read();
    public static string ReadLine() => s_in is null ? Terminal.ReadLine() : ReadLineRedirected();

    public static void Write(string value)
    {
        if (s_out is null) Terminal.Write(Channel.Output, value);
        else WriteRedirected(value);
    }

    public static void Write(bool value) => Write(value.ToString());
    public static void Write(char value) => Write(value.ToString());
    public static void Write(int value) => Write(value.ToString());
    public static void Write(uint value) => Write(value.ToString());
    public static void Write(long value) => Write(value.ToString());
    public static void Write(ulong value) => Write(value.ToString());
    public static void Write(float value) => Write(value.ToString());
    public static void Write(double value) => Write(value.ToString());
    public static void Write(decimal value) => Write(value.ToString());
    public static void Write(object value) => Write(value?.ToString());
    public static void Write(ReadOnlySpan<char> value) => Write(new string(value));
    public static void Write(char[] buffer) => Write(new string(buffer));
    public static void Write(char[] buffer, int index, int count) => Out.Write(buffer, index, count);
    public static void Write(string format, object arg0) => Write(string.Format(format, arg0));
    public static void Write(string format, object arg0, object arg1) => Write(string.Format(format, arg0, arg1));
    public static void Write(string format, object arg0, object arg1, object arg2) =>
        Write(string.Format(format, arg0, arg1, arg2));
    public static void Write(string format, params object[] arg) => Write(string.Format(format, arg ?? new object[2]));
    public static void Write(string format, params ReadOnlySpan<object> arg) => Write(string.Format(format, arg));

    public static void WriteLine(string value)
    {
        if (s_out is null) Terminal.WriteLine(value);
        else WriteLineRedirected(value);
    }

    public static void WriteLine() => WriteLine("");
    public static void WriteLine(bool value) => WriteLine(value.ToString());
    public static void WriteLine(char value) => WriteLine(value.ToString());
    public static void WriteLine(int value) => WriteLine(value.ToString());
    public static void WriteLine(uint value) => WriteLine(value.ToString());
    public static void WriteLine(long value) => WriteLine(value.ToString());
    public static void WriteLine(ulong value) => WriteLine(value.ToString());
    public static void WriteLine(float value) => WriteLine(value.ToString());
    public static void WriteLine(double value) => WriteLine(value.ToString());
    public static void WriteLine(decimal value) => WriteLine(value.ToString());
    public static void WriteLine(object value) => WriteLine(value?.ToString());
    public static void WriteLine(ReadOnlySpan<char> value) => WriteLine(new string(value));
    public static void WriteLine(char[] buffer) => WriteLine(new string(buffer));
    public static void WriteLine(char[] buffer, int index, int count) => Out.WriteLine(buffer, index, count);
    public static void WriteLine(string format, object arg0) => WriteLine(string.Format(format, arg0));
    public static void WriteLine(string format, object arg0, object arg1) =>
        WriteLine(string.Format(format, arg0, arg1));
    public static void WriteLine(string format, object arg0, object arg1, object arg2) =>
        WriteLine(string.Format(format, arg0, arg1, arg2));
    public static void WriteLine(string format, params object[] arg) =>
        WriteLine(string.Format(format, arg ?? new object[2]));
    public static void WriteLine(string format, params ReadOnlySpan<object> arg) =>
        WriteLine(string.Format(format, arg));

    // Apart, so that a plain program never loads the readers' and writers' classes.
    private static string ReadLineRedirected() => s_in.ReadLine();
    private static void WriteRedirected(string value) => s_out.Write(value);
    private static void WriteLineRedirected(string value) => s_out.WriteLine(value);

    private static ConsoleColor Paint(ConsoleColor color, int black)
    {
        int bits = (int)color;
        if (bits < -1 || bits > 15)
            throw Errors.Argument(
                "The ConsoleColor enum value was not defined on that enum. Please use a defined color from the enum.");
        // A terminal has red and blue the other way round, and its bright colours 60 further on.
        Control((bits < 0 ? black + 9 : black + (bits & 2 | (bits & 1) << 2 | (bits & 4) >> 2) + (bits >> 3) * 60)
            + "m");
        return color;
    }

    private static void Control(string sequence)
    {
        if (!IsOutputRedirected) Terminal.Write(Channel.Output, "\u001B[" + sequence);
    }
}

public enum ConsoleColor
{
    Black, DarkBlue, DarkGreen, DarkCyan, DarkRed, DarkMagenta, DarkYellow, Gray,
    DarkGray, Blue, Green, Cyan, Red, Magenta, Yellow, White,
}
