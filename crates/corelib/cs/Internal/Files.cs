using System.IO;

namespace Internal;

/// <summary>The file system. An open file is its descriptor.</summary>
internal static class Files
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string CurrentDirectory();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsFile(string path);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsDirectory(string path);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Open(string path, FileMode mode, FileAccess access);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Read(int file, Span<byte> bytes);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Write(int file, ReadOnlySpan<byte> bytes);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long Seek(int file, long offset, SeekOrigin origin);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long LengthOf(int file);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void SetLength(int file, long length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Close(int file);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Delete(string path);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Move(string from, string to);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void CreateDirectory(string path);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void DeleteDirectory(string path, bool recursive);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string[] NamesIn(string path);

    public static string Full(string path, [CallerArgumentExpression("path")] string name = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(path, name);
        return Path.GetFullPath(path);
    }
}
