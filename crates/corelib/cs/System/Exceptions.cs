namespace System;

public class ApplicationException : Exception
{
    public ApplicationException() : base("Error in the application.") { }
    public ApplicationException(string message) : this(message, null) { }
    public ApplicationException(string message, Exception innerException) : base(message, innerException) { }
}

public class ArithmeticException : SystemException
{
    public ArithmeticException() : this(null, null) { }
    public ArithmeticException(string message) : this(message, null) { }
    public ArithmeticException(string message, Exception innerException)
        : base(message ?? "Overflow or underflow in the arithmetic operation.", innerException) { }
}

public class ArrayTypeMismatchException : SystemException
{
    public ArrayTypeMismatchException() : this(null, null) { }
    public ArrayTypeMismatchException(string message) : this(message, null) { }
    public ArrayTypeMismatchException(string message, Exception innerException)
        : base(message ?? "Attempted to access an element as a type incompatible with the array.", innerException) { }
}

public class BadImageFormatException : SystemException
{
    public BadImageFormatException() : base("Format of the executable (.exe) or library (.dll) is invalid.") { }
    public BadImageFormatException(string message) : this(message, null) { }
    public BadImageFormatException(string message, Exception innerException)
        : base(message
            ?? "Could not load file or assembly ''. An attempt was made to load a program with an incorrect format.\n",
            innerException) { }
}

public class DivideByZeroException : ArithmeticException
{
    public DivideByZeroException() : this(null, null) { }
    public DivideByZeroException(string message) : this(message, null) { }
    public DivideByZeroException(string message, Exception innerException)
        : base(message ?? "Attempted to divide by zero.", innerException) { }
}

public class EntryPointNotFoundException : TypeLoadException
{
    public EntryPointNotFoundException() : this(null, null) { }
    public EntryPointNotFoundException(string message) : this(message, null) { }
    public EntryPointNotFoundException(string message, Exception innerException)
        : base(message ?? "Entry point was not found.", innerException) { }
}

public class FieldAccessException : MemberAccessException
{
    public FieldAccessException() : this(null, null) { }
    public FieldAccessException(string message) : this(message, null) { }
    public FieldAccessException(string message, Exception innerException)
        : base(message ?? "Attempted to access a field that is not accessible by the caller.", innerException) { }
}

public class FormatException : SystemException
{
    public FormatException() : this(null, null) { }
    public FormatException(string message) : this(message, null) { }
    public FormatException(string message, Exception innerException)
        : base(message ?? "One of the identified items was in an invalid format.", innerException) { }
}

public sealed class IndexOutOfRangeException : SystemException
{
    public IndexOutOfRangeException() : this(null, null) { }
    public IndexOutOfRangeException(string message) : this(message, null) { }
    public IndexOutOfRangeException(string message, Exception innerException)
        : base(message ?? "Index was outside the bounds of the array.", innerException) { }
}

public sealed class InsufficientExecutionStackException : SystemException
{
    public InsufficientExecutionStackException() : this(null, null) { }
    public InsufficientExecutionStackException(string message) : this(message, null) { }
    public InsufficientExecutionStackException(string message, Exception innerException)
        : base(message
            ?? "Insufficient stack to continue executing the program safely. This can happen from having too many "
            + "functions on the call stack or function on the stack using too much stack space.", innerException) { }
}

public class InvalidCastException : SystemException
{
    public InvalidCastException() : this(null, null) { }
    public InvalidCastException(string message) : this(message, null) { }
    public InvalidCastException(string message, Exception innerException)
        : base(message ?? "Specified cast is not valid.", innerException) { }
}

public class InvalidOperationException : SystemException
{
    public InvalidOperationException() : this(null, null) { }
    public InvalidOperationException(string message) : this(message, null) { }
    public InvalidOperationException(string message, Exception innerException)
        : base(message ?? "Operation is not valid due to the current state of the object.", innerException) { }
}

public sealed class InvalidProgramException : SystemException
{
    public InvalidProgramException() : this(null, null) { }
    public InvalidProgramException(string message) : this(message, null) { }
    public InvalidProgramException(string message, Exception innerException)
        : base(message ?? "Common Language Runtime detected an invalid program.", innerException) { }
}

public class MemberAccessException : SystemException
{
    public MemberAccessException() : this(null, null) { }
    public MemberAccessException(string message) : this(message, null) { }
    public MemberAccessException(string message, Exception innerException)
        : base(message ?? "Cannot access member.", innerException) { }
}

public class MethodAccessException : MemberAccessException
{
    public MethodAccessException() : this(null, null) { }
    public MethodAccessException(string message) : this(message, null) { }
    public MethodAccessException(string message, Exception innerException)
        : base(message ?? "Attempt to access the method failed.", innerException) { }
}

public class MissingFieldException : MissingMemberException
{
    public MissingFieldException() : this(null, null) { }
    public MissingFieldException(string message) : this(message, null) { }
    public MissingFieldException(string message, Exception innerException)
        : base(message ?? "Attempted to access a non-existing field.", innerException) { }
}

public class MissingMemberException : MemberAccessException
{
    public MissingMemberException() : this(null, null) { }
    public MissingMemberException(string message) : this(message, null) { }
    public MissingMemberException(string message, Exception innerException)
        : base(message ?? "Attempted to access a missing member.", innerException) { }
}

public class MissingMethodException : MissingMemberException
{
    public MissingMethodException() : this(null, null) { }
    public MissingMethodException(string message) : this(message, null) { }
    public MissingMethodException(string message, Exception innerException)
        : base(message ?? "Attempted to access a missing method.", innerException) { }
}

public class NotFiniteNumberException : ArithmeticException
{
    public NotFiniteNumberException() : this(null, null) { }
    public NotFiniteNumberException(string message) : this(message, null) { }
    public NotFiniteNumberException(string message, Exception innerException)
        : base(message ?? "Number encountered was not a finite quantity.", innerException) { }
}

public class NotImplementedException : SystemException
{
    public NotImplementedException() : this(null, null) { }
    public NotImplementedException(string message) : this(message, null) { }
    public NotImplementedException(string message, Exception innerException)
        : base(message ?? "The method or operation is not implemented.", innerException) { }
}

public class NotSupportedException : SystemException
{
    public NotSupportedException() : this(null, null) { }
    public NotSupportedException(string message) : this(message, null) { }
    public NotSupportedException(string message, Exception innerException)
        : base(message ?? "Specified method is not supported.", innerException) { }
}

public class NullReferenceException : SystemException
{
    public NullReferenceException() : this(null, null) { }
    public NullReferenceException(string message) : this(message, null) { }
    public NullReferenceException(string message, Exception innerException)
        : base(message ?? "Object reference not set to an instance of an object.", innerException) { }
}

public class OperationCanceledException : SystemException
{
    public OperationCanceledException() : this(null, null) { }
    public OperationCanceledException(string message) : this(message, null) { }
    public OperationCanceledException(string message, Exception innerException)
        : base(message ?? "The operation was canceled.", innerException) { }
}

public class OutOfMemoryException : SystemException
{
    public OutOfMemoryException() : this(null, null) { }
    public OutOfMemoryException(string message) : this(message, null) { }
    public OutOfMemoryException(string message, Exception innerException)
        : base(message ?? "Insufficient memory to continue the execution of the program.", innerException) { }
}

public class OverflowException : ArithmeticException
{
    public OverflowException() : this(null, null) { }
    public OverflowException(string message) : this(message, null) { }
    public OverflowException(string message, Exception innerException)
        : base(message ?? "Arithmetic operation resulted in an overflow.", innerException) { }
}

public class PlatformNotSupportedException : NotSupportedException
{
    public PlatformNotSupportedException() : this(null, null) { }
    public PlatformNotSupportedException(string message) : this(message, null) { }
    public PlatformNotSupportedException(string message, Exception innerException)
        : base(message ?? "Operation is not supported on this platform.", innerException) { }
}

public class RankException : SystemException
{
    public RankException() : this(null, null) { }
    public RankException(string message) : this(message, null) { }
    public RankException(string message, Exception innerException)
        : base(message
            ?? "Attempted to operate on an array with the incorrect number of dimensions.", innerException) { }
}

public sealed class StackOverflowException : SystemException
{
    public StackOverflowException() : this(null, null) { }
    public StackOverflowException(string message) : this(message, null) { }
    public StackOverflowException(string message, Exception innerException)
        : base(message ?? "Operation caused a stack overflow.", innerException) { }
}

public class SystemException : Exception
{
    public SystemException() : base("System error.") { }
    public SystemException(string message) : this(message, null) { }
    public SystemException(string message, Exception innerException) : base(message, innerException) { }
}

public class TimeoutException : SystemException
{
    public TimeoutException() : this(null, null) { }
    public TimeoutException(string message) : this(message, null) { }
    public TimeoutException(string message, Exception innerException)
        : base(message ?? "The operation has timed out.", innerException) { }
}

public class TypeAccessException : TypeLoadException
{
    public TypeAccessException() : this(null, null) { }
    public TypeAccessException(string message) : this(message, null) { }
    public TypeAccessException(string message, Exception innerException)
        : base(message ?? "Attempt to access the type failed.", innerException) { }
}

public class TypeLoadException : SystemException
{
    public TypeLoadException() : this(null, null) { }
    public TypeLoadException(string message) : this(message, null) { }
    public TypeLoadException(string message, Exception innerException)
        : base(message ?? "Failure has occurred while loading a type.", innerException) { }
}

public class UnauthorizedAccessException : SystemException
{
    public UnauthorizedAccessException() : this(null, null) { }
    public UnauthorizedAccessException(string message) : this(message, null) { }
    public UnauthorizedAccessException(string message, Exception innerException)
        : base(message ?? "Attempted to perform an unauthorized operation.", innerException) { }
}
