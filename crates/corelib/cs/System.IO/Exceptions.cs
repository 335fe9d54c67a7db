namespace System.IO;

public class DirectoryNotFoundException : IOException
{
    public DirectoryNotFoundException() : this(null, null) { }
    public DirectoryNotFoundException(string message) : this(message, null) { }
    public DirectoryNotFoundException(string message, Exception innerException)
        : base(message ?? "Attempted to access a path that is not on the disk.", innerException) { }
}

public class EndOfStreamException : IOException
{
    public EndOfStreamException() : this(null, null) { }
    public EndOfStreamException(string message) : this(message, null) { }
    public EndOfStreamException(string message, Exception innerException)
        : base(message ?? "Attempted to read past the end of the stream.", innerException) { }
}

public class FileNotFoundException : IOException
{
    public FileNotFoundException() : base("Unable to find the specified file.") { }
    public FileNotFoundException(string message) : this(message, (Exception)null) { }
    public FileNotFoundException(string message, Exception innerException) : base(message ?? "", innerException) { }
    public FileNotFoundException(string message, string fileName) : this(message) => FileName = fileName;

    public string FileName { get; }
}

public class IOException : SystemException
{
    public IOException() : base("I/O error occurred.") { }
    public IOException(string message) : this(message, null) { }
    public IOException(string message, Exception innerException) : base(message, innerException) { }
}

public sealed class InvalidDataException : SystemException
{
    public InvalidDataException() : this(null, null) { }
    public InvalidDataException(string message) : this(message, null) { }
    public InvalidDataException(string message, Exception innerException)
        : base(message ?? "Found invalid data while decoding.", innerException) { }
}
