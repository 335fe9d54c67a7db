namespace System;

public static class GC
{
    private static bool s_isFinalizing;

    public static int MaxGeneration => 2;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void KeepAlive(object obj);

    public static void Collect()
    {
        CollectAll();
        WaitForPendingFinalizers();
    }

    public static void Collect(int generation)
    {
        Check.NotNegative(generation);
        Collect();
    }

    public static long GetTotalMemory(bool forceFullCollection)
    {
        if (forceFullCollection) Collect();
        return BytesInUse();
    }

    /// <summary>There is no other thread, so they run here.</summary>
    public static void WaitForPendingFinalizers()
    {
        if (s_isFinalizing) return;
        s_isFinalizing = true;
        for (object next; (next = NextToFinalize()) is not null;) RunFinalizer(next);
        s_isFinalizing = false;
    }

    public static void SuppressFinalize(object obj) => SetFinalizable(obj ?? throw Errors.Null(nameof(obj)), false);
    public static void ReRegisterForFinalize(object obj) => SetFinalizable(obj ?? throw Errors.Null(nameof(obj)), true);
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => new T[length];
    public static T[] AllocateArray<T>(int length, bool pinned = false) => new T[length];

    /// <summary>Sets the target of a weak reference, whose first field holds it.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void SetWeakTarget(object holder, object target, bool tracksResurrection);

    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern object WeakTargetOf(object holder);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern void CollectAll();

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern long BytesInUse();

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern void SetFinalizable(object obj, bool isFinalizable);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern object NextToFinalize();

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern nint FinalizerOf(object obj);

    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void Abort(string report);

    /// <summary>What a finalizer throws is not for the code that it has interrupted.</summary>
    private static void RunFinalizer(object obj)
    {
        try
        {
            Engine.Invoke(obj, FinalizerOf(obj));
        }
        catch (Exception thrown)
        {
            Abort("Unhandled exception. " + Engine.Describe(thrown));
        }
    }
}

public class WeakReference
{
    private readonly nint _target;
    private readonly bool _tracks;

    public WeakReference(object target) : this(target, false) { }
    public WeakReference(object target, bool trackResurrection) =>
        GC.SetWeakTarget(this, target, _tracks = trackResurrection);

    public virtual bool IsAlive => GC.WeakTargetOf(this) is not null;
    public virtual bool TrackResurrection => _tracks;

    public virtual object Target
    {
        get => GC.WeakTargetOf(this);
        set => GC.SetWeakTarget(this, value, _tracks);
    }
}

public sealed class WeakReference<T> where T : class
{
    private readonly WeakReference _untyped;

    public WeakReference(T target) : this(target, false) { }
    public WeakReference(T target, bool trackResurrection) => _untyped = new WeakReference(target, trackResurrection);

    public void SetTarget(T target) => _untyped.Target = target;
    public bool TryGetTarget(out T target) => (target = (T)_untyped.Target) is not null;
}
