using System.Linq;

namespace System.IO;

public static class File
{
    public static bool Exists(string path) => Files.IsFile(path ?? "");
    public static void Delete(string path) => Files.Delete(Files.Full(path));
    public static FileStream Create(string path) => new FileStream(path, FileMode.Create);
    public static FileStream Open(string path, FileMode mode) => new FileStream(path, mode);
    public static FileStream Open(string path, FileMode mode, FileAccess access) => new FileStream(path, mode, access);
    public static FileStream OpenRead(string path) => new FileStream(path, FileMode.Open, FileAccess.Read);
    public static FileStream OpenWrite(string path) => new FileStream(path, FileMode.OpenOrCreate, FileAccess.Write);
    public static StreamReader OpenText(string path) => new StreamReader(path);
    public static StreamWriter CreateText(string path) => new StreamWriter(path);
    public static StreamWriter AppendText(string path) => new StreamWriter(path, true);

    public static string ReadAllText(string path) => ReadAllText(path, Encoding.UTF8);
    public static string[] ReadAllLines(string path) => ReadLines(path).ToArray();
    public static string[] ReadAllLines(string path, Encoding encoding) => ReadLines(path, encoding).ToArray();
    public static IEnumerable<string> ReadLines(string path) => ReadLines(path, Encoding.UTF8);
    public static IEnumerable<string> ReadLines(string path, Encoding encoding) =>
        Lines(new StreamReader(path, encoding), path, encoding);

    public static void WriteAllText(string path, string contents) => Write(path, false, contents, null);
    public static void WriteAllText(string path, string contents, Encoding encoding) =>
        Write(path, false, contents, encoding);
    public static void WriteAllText(string path, ReadOnlySpan<char> contents) => Write(path, false, contents, null);
    public static void WriteAllText(string path, ReadOnlySpan<char> contents, Encoding encoding) =>
        Write(path, false, contents, encoding);
    public static void AppendAllText(string path, string contents) => Write(path, true, contents, null);
    public static void AppendAllText(string path, string contents, Encoding encoding) =>
        Write(path, true, contents, encoding);
    public static void AppendAllText(string path, ReadOnlySpan<char> contents) => Write(path, true, contents, null);
    public static void AppendAllText(string path, ReadOnlySpan<char> contents, Encoding encoding) =>
        Write(path, true, contents, encoding);
    public static void WriteAllLines(string path, string[] contents) => WriteLines(path, false, contents, null);
    public static void WriteAllLines(string path, string[] contents, Encoding encoding) =>
        WriteLines(path, false, contents, encoding);
    public static void WriteAllLines(string path, IEnumerable<string> contents) =>
        WriteLines(path, false, contents, null);
    public static void WriteAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
        WriteLines(path, false, contents, encoding);
    public static void AppendAllLines(string path, IEnumerable<string> contents) =>
        WriteLines(path, true, contents, null);
    public static void AppendAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
        WriteLines(path, true, contents, encoding);
    public static void WriteAllBytes(string path, byte[] bytes) =>
        WriteAllBytes(path, (ReadOnlySpan<byte>)(bytes ?? throw Errors.Null(nameof(bytes))));
    public static void Copy(string sourceFileName, string destFileName) => Copy(sourceFileName, destFileName, false);
    public static void Move(string sourceFileName, string destFileName) => Move(sourceFileName, destFileName, false);

    public static string ReadAllText(string path, Encoding encoding)
    {
        using var reader = new StreamReader(path, encoding);
        return reader.ReadToEnd();
    }

    public static byte[] ReadAllBytes(string path)
    {
        using FileStream file = OpenRead(path);
        var bytes = new MemoryStream();
        file.CopyTo(bytes);
        return bytes.ToArray();
    }

    public static void WriteAllBytes(string path, ReadOnlySpan<byte> bytes)
    {
        using FileStream file = Create(path);
        file.Write(bytes);
    }

    public static void Copy(string sourceFileName, string destFileName, bool overwrite)
    {
        using FileStream from = OpenRead(sourceFileName),
            to = Open(destFileName, overwrite ? FileMode.Create : FileMode.CreateNew);
        from.CopyTo(to);
    }

    public static void Move(string sourceFileName, string destFileName, bool overwrite)
    {
        string from = Files.Full(sourceFileName), to = Files.Full(destFileName);
        if (!Exists(from)) throw new FileNotFoundException($"Could not find file '{from}'.", from);
        if (!overwrite && from != to && Exists(to)) throw new IOException($"The file '{to}' already exists.");
        Files.Move(from, to);
    }

    /// <summary>The first enumeration uses the reader that showed the file to be there.</summary>
    private static IEnumerable<string> Lines(StreamReader opened, string path, Encoding encoding)
    {
        using StreamReader reader = opened.BaseStream.CanRead ? opened : new StreamReader(path, encoding);
        for (string line; (line = reader.ReadLine()) is not null;) yield return line;
    }

    private static void Write(string path, bool append, ReadOnlySpan<char> contents, Encoding encoding)
    {
        using var writer = new StreamWriter(path, append, encoding);
        writer.Write(contents);
    }

    private static void WriteLines(string path, bool append, IEnumerable<string> contents, Encoding encoding)
    {
        Check.NotNull(contents);
        using var writer = new StreamWriter(path, append, encoding);
        foreach (string line in contents) writer.WriteLine(line);
    }
}
