namespace System.IO;

public abstract class FileSystemInfo
{
    private readonly string _given;

    private protected FileSystemInfo(string path, string name) => (_given, FullName) = (path, Files.Full(path, name));

    public virtual string FullName { get; }
    public abstract string Name { get; }
    public abstract bool Exists { get; }
    public string Extension => Path.GetExtension(FullName);

    public abstract void Delete();
    public override string ToString() => _given;
}

public sealed class FileInfo(string fileName) : FileSystemInfo(fileName, nameof(fileName))
{
    public override string Name => Path.GetFileName(FullName);
    public override bool Exists => File.Exists(FullName);
    public string DirectoryName => Path.GetDirectoryName(FullName);

    public long Length
    {
        get
        {
            using FileStream file = File.OpenRead(FullName);
            return file.Length;
        }
    }

    public override void Delete() => File.Delete(FullName);
}

public sealed class DirectoryInfo(string path) : FileSystemInfo(path, nameof(path))
{
    public override string Name => FullName == "/" ? FullName : Path.GetFileName(FullName.TrimEnd('/'));
    public override bool Exists => Directory.Exists(FullName);

    public void Create() => Files.CreateDirectory(FullName);
    public override void Delete() => Directory.Delete(FullName);
    public void Delete(bool recursive) => Directory.Delete(FullName, recursive);
}
