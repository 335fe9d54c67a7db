namespace System.Runtime.CompilerServices;

public static unsafe class RuntimeHelpers
{
    public static int OffsetToStringData => 12;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsReferenceOrContainsReferences<T>();

    public static int GetHashCode(object o) => Engine.HashOf(o);
    public static object GetObjectValue(object obj) => obj is ValueType ? Engine.Clone(obj) : obj;
    public static void InitializeArray(Array array, RuntimeFieldHandle fldHandle) =>
        Engine.InitializeArray(array, fldHandle.Value);

    public static void EnsureSufficientExecutionStack()
    {
        if (!TryEnsureSufficientExecutionStack()) throw NoStack();
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool TryEnsureSufficientExecutionStack();

    public static ReadOnlySpan<T> CreateSpan<T>(RuntimeFieldHandle fldHandle)
    {
        void* data = Engine.DataOf(fldHandle.Value, out int size);
        return new ReadOnlySpan<T>(data, size / sizeof(T));
    }

    public static T[] GetSubArray<T>(T[] array, Range range)
    {
        Check.NotNull(array);
        var (offset, length) = range.GetOffsetAndLength(array.Length);
        if (Traits.IsValueType<T>()) return new ReadOnlySpan<T>(array, offset, length).ToArray();
        var part = (T[])Array.CreateInstance(array.GetType().GetElementType(), length);
        Memory.Copy(array, offset, part, 0, length);
        return part;
    }

    public static void RunClassConstructor(RuntimeTypeHandle type)
    {
        TypeInitializer* initializer = Classes.WaitingInitializerOf(type.Value);
        if (initializer != null) Engine.RunTypeInitializer(initializer);
    }

    private static Exception NoStack() => new InsufficientExecutionStackException();
}

public sealed class RuntimeWrappedException : Exception
{
    private readonly object _wrapped;

    public RuntimeWrappedException(object thrownObject)
        : base("An object that does not derive from System.Exception has been wrapped in a RuntimeWrappedException.") =>
        _wrapped = thrownObject;

    public object WrappedException => _wrapped;
}

public sealed class SwitchExpressionException : InvalidOperationException
{
    public SwitchExpressionException() : this(null, null) { }
    public SwitchExpressionException(Exception innerException) : this(null, innerException) { }
    public SwitchExpressionException(object unmatchedValue) : this() => UnmatchedValue = unmatchedValue;
    public SwitchExpressionException(string message) : this(message, null) { }
    public SwitchExpressionException(string message, Exception innerException)
        : base(message ?? "Non-exhaustive switch expression failed to match its input.", innerException) { }

    public object UnmatchedValue { get; }
    public override string Message =>
        UnmatchedValue is null ? base.Message : base.Message + "\nUnmatched value was " + UnmatchedValue + ".";
}

public interface ITuple
{
    int Length { get; }
    object this[int index] { get; }
}
