// There is only one thread, so each of these is plain code.

namespace System.Threading;

public static unsafe class Interlocked
{
    public static int Add(ref int location1, int value) => location1 += value;
    public static uint Add(ref uint location1, uint value) => location1 += value;
    public static long Add(ref long location1, long value) => location1 += value;
    public static ulong Add(ref ulong location1, ulong value) => location1 += value;
    public static int Increment(ref int location) => ++location;
    public static uint Increment(ref uint location) => ++location;
    public static long Increment(ref long location) => ++location;
    public static ulong Increment(ref ulong location) => ++location;
    public static int Decrement(ref int location) => --location;
    public static uint Decrement(ref uint location) => --location;
    public static long Decrement(ref long location) => --location;
    public static ulong Decrement(ref ulong location) => --location;
    public static long Read(ref readonly long location) => location;
    public static ulong Read(ref readonly ulong location) => location;
    public static int Exchange(ref int location1, int value) => Exchange<int>(ref location1, value);
    public static long Exchange(ref long location1, long value) => Exchange<long>(ref location1, value);
    public static float Exchange(ref float location1, float value) => Exchange<float>(ref location1, value);
    public static double Exchange(ref double location1, double value) => Exchange<double>(ref location1, value);
    public static object Exchange(ref object location1, object value) => Exchange<object>(ref location1, value);
    public static int CompareExchange(ref int location1, int value, int comparand) =>
        CompareExchange<int>(ref location1, value, comparand);
    public static long CompareExchange(ref long location1, long value, long comparand) =>
        CompareExchange<long>(ref location1, value, comparand);
    public static float CompareExchange(ref float location1, float value, float comparand) =>
        CompareExchange<float>(ref location1, value, comparand);
    public static double CompareExchange(ref double location1, double value, double comparand) =>
        CompareExchange<double>(ref location1, value, comparand);
    public static object CompareExchange(ref object location1, object value, object comparand) =>
        CompareExchange<object>(ref location1, value, comparand);

    public static T Exchange<T>(ref T location1, T value)
    {
        T old = location1;
        location1 = value;
        return old;
    }

    public static T CompareExchange<T>(ref T location1, T value, T comparand)
    {
        T old = location1;
        if (Memory.AreEqual(Unsafe.AsPointer(ref old), Unsafe.AsPointer(ref comparand), sizeof(T))) location1 = value;
        return old;
    }
}

public static class Monitor
{
    private static Entry s_latest;

    public static void Enter(object obj)
    {
        Check.NotNull(obj, null);
        s_latest = new Entry { Target = obj, Earlier = s_latest };
    }

    public static void Enter(object obj, ref bool lockTaken)
    {
        if (lockTaken) throw Errors.Argument("Argument must be initialized to false", nameof(lockTaken));
        Enter(obj);
        lockTaken = true;
    }

    public static void Exit(object obj)
    {
        Check.NotNull(obj, null);
        ref Entry link = ref LinkTo(obj);
        if (link is null) throw new SynchronizationLockException();
        link = link.Earlier;
    }

    public static bool IsEntered(object obj)
    {
        Check.NotNull(obj);
        return LinkTo(obj) is not null;
    }

    private static ref Entry LinkTo(object target)
    {
        ref Entry link = ref s_latest;
        while (link is not null && link.Target != target) link = ref link.Earlier;
        return ref link;
    }

    /// <summary>One entry into a monitor that has not been left.</summary>
    private sealed class Entry
    {
        public object Target;
        public Entry Earlier;
    }
}

public sealed class Thread
{
    private Thread() { }

    public static Thread CurrentThread { get; } = new Thread();
    public int ManagedThreadId => 1;

    public CultureInfo CurrentCulture
    {
        get => CultureInfo.CurrentCulture;
        set => CultureInfo.CurrentCulture = value;
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Sleep(int millisecondsTimeout);

    public static void Sleep(TimeSpan timeout) => Sleep((int)timeout.TotalMilliseconds);
}

public enum LazyThreadSafetyMode { None, PublicationOnly, ExecutionAndPublication }
