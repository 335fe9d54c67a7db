namespace System.Security;

public class SecurityException : SystemException
{
    public SecurityException() : this(null, null) { }
    public SecurityException(string message) : this(message, null) { }
    public SecurityException(string message, Exception innerException)
        : base(message ?? "Security error.", innerException) { }
}

public class VerificationException : SystemException
{
    public VerificationException() : this(null, null) { }
    public VerificationException(string message) : this(message, null) { }
    public VerificationException(string message, Exception innerException)
        : base(message ?? "Operation could destabilize the runtime.", innerException) { }
}
