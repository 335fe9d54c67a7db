namespace System;

/// <summary>The engine sets the trace, and the message and parameter of those that it throws.</summary>
public class Exception
{
    private protected string _message;
    private readonly Exception _innerException;
    private readonly nint[] _trace;
    private IDictionary _data;

    public Exception() { }
    public Exception(string message) => _message = message;

    public Exception(string message, Exception innerException)
    {
        _message = message;
        _innerException = innerException;
    }

    public Exception InnerException => _innerException;
    public virtual string Message => _message ?? "Exception of type '" + base.ToString() + "' was thrown.";
    public virtual string StackTrace => _trace is null ? null : Engine.FormatTrace(_trace);
    public virtual string HelpLink { get; set; }
    public virtual IDictionary Data => _data ??= new Dictionary<object, object>();

    public new Type GetType() => base.GetType();

    public virtual Exception GetBaseException()
    {
        Exception innermost = this;
        while (innermost._innerException is not null) innermost = innermost._innerException;
        return innermost;
    }

    public override string ToString()
    {
        string text = WithPart(base.ToString(), ": ", Message, null);
        text = WithPart(text, "\n ---> ", _innerException?.ToString(),
            "\n   --- End of inner exception stack trace ---");
        return WithPart(text, "\n", StackTrace, null);
    }

    /// <summary>The text and then the other three, unless the part is empty.</summary>
    private protected static string WithPart(string text, string before, string part, string after) =>
        string.IsNullOrEmpty(part) ? text : text + before + part + after;
}

public class ObjectDisposedException : InvalidOperationException
{
    private readonly string _objectName;

    public ObjectDisposedException(string objectName) : this(objectName, (string)null) { }
    public ObjectDisposedException(string objectName, string message) : this(message, (Exception)null) =>
        _objectName = objectName;
    public ObjectDisposedException(string message, Exception innerException)
        : base(message ?? "Cannot access a disposed object.", innerException) { }

    public string ObjectName => _objectName ?? "";
    public override string Message => WithPart(base.Message, "\nObject name: '", _objectName, "'.");

    public static void ThrowIf(bool condition, object instance) => ThrowIf(condition, instance?.GetType());

    public static void ThrowIf(bool condition, Type type)
    {
        if (condition) throw new ObjectDisposedException(type?.FullName);
    }
}

public sealed class TypeInitializationException : SystemException
{
    private readonly string _typeName;

    public TypeInitializationException(string fullTypeName, Exception innerException)
        : base("The type initializer for '" + fullTypeName + "' threw an exception.", innerException) =>
        _typeName = fullTypeName;

    public string TypeName => _typeName ?? "";
}

public class AggregateException : Exception
{
    public AggregateException() : this((string)null) { }
    public AggregateException(string message) : this(message, Array.Empty<Exception>()) { }
    public AggregateException(params Exception[] innerExceptions) : this(null, innerExceptions) { }
    public AggregateException(IEnumerable<Exception> innerExceptions) : this(null, innerExceptions) { }
    public AggregateException(string message, Exception innerException)
        : this(message, new[] { innerException ?? throw Errors.Null(nameof(innerException)) }) { }
    public AggregateException(string message, params Exception[] innerExceptions)
        : this(message, (IEnumerable<Exception>)innerExceptions) { }
    public AggregateException(string message, IEnumerable<Exception> innerExceptions)
        : this(new List<Exception>(innerExceptions ?? throw Errors.Null(nameof(innerExceptions))), message) { }

    private AggregateException(List<Exception> inner, string message)
        : base(message ?? "One or more errors occurred.", inner.Count > 0 ? inner[0] : null)
    {
        if (inner.Contains(null)) throw Errors.Argument("An element of innerExceptions was null.");
        InnerExceptions = inner.AsReadOnly();
    }

    public Collections.ObjectModel.ReadOnlyCollection<Exception> InnerExceptions { get; }

    public override string Message
    {
        get
        {
            string message = base.Message;
            foreach (Exception inner in InnerExceptions) message += " (" + inner.Message + ")";
            return message;
        }
    }

    public override Exception GetBaseException()
    {
        if (InnerExceptions.Count != 1) return this;
        return InnerException is AggregateException inner ? inner.GetBaseException() : InnerException;
    }
}
