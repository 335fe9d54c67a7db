namespace Internal;

/// <summary>The engine makes these, and has the same struct.</summary>
internal struct TypeInitializer
{
    public Exception Failure;
    /// <summary>0: to be run, 1: running, 2: finished.</summary>
    public nint State;
    public nint Code;
    public nint Owner;
}

/// <summary>What compiled code calls, and what the engine offers. A class is a <c>nint</c>.</summary>
internal static unsafe class Engine
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint FramePointer();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Invoke(nint code);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Invoke(object target, nint code);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Raise(Exception exception, nint frame, bool isRethrow);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Unwind(Exception exception, nint frame, nint catcher);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string FormatTrace(nint[] returnAddresses);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint ClassOf(object obj);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int HashOf(object obj);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object Clone(object obj);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int FieldCount(object boxed);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object BoxField(object boxed, int index);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void InitializeArray(Array target, nint field);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void* DataOf(nint field, out int size);

    // The three that throw hand over their own frames.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Throw(object thrown) => Raise(thrown as Exception ?? Wrap(thrown), FramePointer(), false);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Rethrow(Exception exception) => Raise(exception, FramePointer(), true);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Resume(Exception exception, nint catcher) => Unwind(exception, FramePointer(), catcher);

    private static Exception Wrap(object thrown)
    {
        if (thrown is null) return new NullReferenceException();
        return new RuntimeWrappedException(thrown);
    }

    public static object Unwrap(Exception exception) =>
        exception is RuntimeWrappedException wrapper ? wrapper.WrappedException : exception;

    /// <summary>Each new object with a finalizer gives the dead ones their turn, so they never pile up.</summary>
    public static void Track(object created)
    {
        GC.ReRegisterForFinalize(created);
        GC.WaitForPendingFinalizers();
    }

    public static void ThrowInvalidCast(object obj, nint target)
    {
        string from = Classes.DisplayNameOf(ClassOf(obj)), to = Classes.DisplayNameOf(target);
        throw new InvalidCastException("Unable to cast object of type '" + from + "' to type '" + to + "'.");
    }

    public static void RunTypeInitializer(TypeInitializer* initializer)
    {
        if (initializer->Failure is null)
        {
            initializer->State = 1;
            try
            {
                Invoke(initializer->Code);
                initializer->State = 2;
                return;
            }
            catch (Exception thrown)
            {
                initializer->State = 0;
                initializer->Failure = InitializationFailure(initializer->Owner, thrown);
            }
        }
        throw initializer->Failure;
    }

    private static Exception InitializationFailure(nint owner, Exception thrown) =>
        new TypeInitializationException(Classes.DefinitionNameOf(owner), thrown);

    /// <summary>Gives null if the exception cannot describe itself.</summary>
    public static string Describe(Exception exception)
    {
        try
        {
            return exception.ToString();
        }
        catch (Exception)
        {
            return null;
        }
    }
}
