namespace System.IO;

public static class Path
{
    public static readonly char DirectorySeparatorChar = '/', AltDirectorySeparatorChar = '/', PathSeparator = ':';

    public static bool IsPathRooted(string path) => path is not null && path.StartsWith('/');
    public static bool Exists(string path) => File.Exists(path) || Directory.Exists(path);
    public static bool HasExtension(string path) => !string.IsNullOrEmpty(GetExtension(path));
    public static string GetFileName(string path) => path?.Substring(path.LastIndexOf('/') + 1);
    public static string GetFileNameWithoutExtension(string path) => ChangeExtension(GetFileName(path), null);
    public static string GetExtension(string path) =>
        path is null ? null : path.EndsWith('.') ? "" : path.Substring(ExtensionStart(path));
    public static string Combine(string path1, string path2) => Append(Given(path1), Given(path2));
    public static string Combine(string path1, string path2, string path3) =>
        Append(Combine(path1, path2), Given(path3));
    public static string Combine(string path1, string path2, string path3, string path4) =>
        Append(Combine(path1, path2, path3), Given(path4));
    public static string Combine(params string[] paths) =>
        Combine((ReadOnlySpan<string>)(paths ?? throw Errors.Null(nameof(paths))));
    public static bool IsPathFullyQualified(string path) => IsPathRooted(Given(path));
    public static bool EndsInDirectorySeparator(string path) => path is not null && path.EndsWith('/');
    public static char[] GetInvalidFileNameChars() => new[] { '\0', '/' };
    public static char[] GetInvalidPathChars() => new[] { '\0' };
    public static string GetRandomFileName() =>
        new string(Random.Shared.GetItems<char>("abcdefghijklmnopqrstuvwxyz012345", 11)).Insert(8, ".");

    public static string Combine(params ReadOnlySpan<string> paths)
    {
        string all = "";
        foreach (string path in paths) all = Append(all, Given(path, nameof(paths)));
        return all;
    }

    public static string ChangeExtension(string path, string extension)
    {
        if (string.IsNullOrEmpty(path)) return path;
        return path.Remove(ExtensionStart(path))
            + (extension is null || extension.StartsWith('.') ? extension : "." + extension);
    }

    public static string GetDirectoryName(string path)
    {
        if (string.IsNullOrEmpty(path) || path == "/") return null;
        string[] parts = path.Remove(path.LastIndexOf('/') + 1).Split('/', StringSplitOptions.RemoveEmptyEntries);
        return (IsPathRooted(path) ? "/" : "") + string.Join('/', parts);
    }

    public static string GetFullPath(string path)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        if (path.Contains('\0')) throw Errors.Argument("Null character in path.", nameof(path));
        var parts = new List<string>();
        foreach (string part in Append(Files.CurrentDirectory(), path)
            .Split('/', StringSplitOptions.RemoveEmptyEntries))
        {
            if (part != "." && part != "..") parts.Add(part);
            else if (part == ".." && parts.Count > 0) parts.RemoveAt(parts.Count - 1);
        }
        return "/" + string.Join('/', parts) + (parts.Count > 0 && path.EndsWith('/') ? "/" : "");
    }

    public static string GetTempPath()
    {
        string path = Environment.GetEnvironmentVariable("TMPDIR");
        return string.IsNullOrEmpty(path) ? "/tmp/" : path.EndsWith('/') ? path : path + "/";
    }

    public static string GetTempFileName()
    {
        string path = GetTempPath() + "tmp" + GetRandomFileName().Remove(6) + ".tmp";
        File.Open(path, FileMode.CreateNew).Dispose();
        return path;
    }

    private static string Given(string path, [CallerArgumentExpression("path")] string name = null) =>
        path ?? throw Errors.Null(name);
    private static int ExtensionStart(string path) =>
        path.LastIndexOf('.') > path.LastIndexOf('/') ? path.LastIndexOf('.') : path.Length;

    private static string Append(string first, string second)
    {
        if (first.Length == 0 || IsPathRooted(second)) return second;
        return second.Length == 0 || first.EndsWith('/') ? first + second : first + "/" + second;
    }
}
