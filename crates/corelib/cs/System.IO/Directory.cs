namespace System.IO;

public enum SearchOption { TopDirectoryOnly, AllDirectories }

public static class Directory
{
    public static string GetCurrentDirectory() => Files.CurrentDirectory();
    public static bool Exists(string path) => Files.IsDirectory(path ?? "");
    public static void Delete(string path) => Delete(path, false);
    public static void Delete(string path, bool recursive) => Files.DeleteDirectory(Files.Full(path), recursive);
    public static string[] GetFileSystemEntries(string path) =>
        Array.ConvertAll(Files.NamesIn(Files.Full(path)), name => Path.Combine(path, name));
    public static string[] GetFiles(string path) => GetFiles(path, "*");
    public static string[] GetFiles(string path, string searchPattern) => GetFiles(path, searchPattern, default);
    public static string[] GetFiles(string path, string searchPattern, SearchOption searchOption) =>
        Find(path, searchPattern, searchOption, wantsFolders: false);
    public static string[] GetDirectories(string path) => GetDirectories(path, "*");
    public static string[] GetDirectories(string path, string searchPattern) =>
        GetDirectories(path, searchPattern, default);
    public static string[] GetDirectories(string path, string searchPattern, SearchOption searchOption) =>
        Find(path, searchPattern, searchOption, wantsFolders: true);
    public static IEnumerable<string> EnumerateFiles(string path) => GetFiles(path);
    public static IEnumerable<string> EnumerateFiles(string path, string searchPattern) =>
        GetFiles(path, searchPattern);
    public static IEnumerable<string> EnumerateFiles(string path, string searchPattern, SearchOption searchOption) =>
        GetFiles(path, searchPattern, searchOption);
    public static IEnumerable<string> EnumerateDirectories(string path) => GetDirectories(path);

    public static DirectoryInfo CreateDirectory(string path)
    {
        var directory = new DirectoryInfo(Files.Full(path));
        directory.Create();
        return directory;
    }

    /// <summary>Folders are searched level by level.</summary>
    private static string[] Find(string path, string searchPattern, SearchOption searchOption, bool wantsFolders)
    {
        Check.NotNull(path);
        Check.NotNull(searchPattern);
        int slash = searchPattern.LastIndexOf('/');
        string pattern = searchPattern[(slash + 1)..];
        if (pattern is "" or "." or "*.*") pattern = "*";
        List<string> found = [], folders = [slash < 0 ? path : Path.Combine(path, searchPattern[..slash])];
        for (int next = 0; next < folders.Count; next++)
        {
            foreach (string entry in GetFileSystemEntries(folders[next]))
            {
                bool isFolder = Exists(entry);
                if (isFolder && searchOption == SearchOption.AllDirectories) folders.Add(entry);
                if (isFolder == wantsFolders && Matches(Path.GetFileName(entry), pattern)) found.Add(entry);
            }
        }
        return found.ToArray();
    }

    /// <summary>As in DOS, a <c>?</c> or a point before a wildcard may match nothing at a name's end.</summary>
    private static bool Matches(ReadOnlySpan<char> name, ReadOnlySpan<char> pattern) =>
        pattern switch
        {
            [] => name.IsEmpty,
            ['*', '.'] => !name.Contains('.') || name[^1] == '.',
            ['*', .. var rest] => Matches(name, rest) || (!name.IsEmpty && Matches(name[1..], pattern)),
            ['?', .. var rest] => Matches(name is [] or ['.', ..] ? name : name[1..], rest),
            ['.', '*' or '?', ..] when name.IsEmpty => Matches(name, pattern[1..]),
            _ => !name.IsEmpty && name[0] == pattern[0] && Matches(name[1..], pattern[1..]),
        };
}
