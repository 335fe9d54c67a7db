namespace System.Runtime.InteropServices;

public static unsafe class MemoryMarshal
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref T GetArrayDataReference<T>(T[] array);

    public static ref T GetReference<T>(Span<T> span) => ref span._reference;
    public static ref T GetReference<T>(ReadOnlySpan<T> span) => ref span._reference;
    public static Span<T> CreateSpan<T>(scoped ref T reference, int length) =>
        new Span<T>(ref Unsafe.AsRef(in reference), length);
    public static ReadOnlySpan<T> CreateReadOnlySpan<T>(scoped ref readonly T reference, int length) =>
        new ReadOnlySpan<T>(ref Unsafe.AsRef(in reference), length);
    public static Span<byte> AsBytes<T>(Span<T> span) where T : struct => Cast<T, byte>(span);
    public static ReadOnlySpan<byte> AsBytes<T>(ReadOnlySpan<T> span) where T : struct => Cast<T, byte>(span);

    public static ReadOnlySpan<TTo> Cast<TFrom, TTo>(ReadOnlySpan<TFrom> span)
        where TFrom : struct where TTo : struct =>
        Cast<TFrom, TTo>(new Span<TFrom>(ref span._reference, span.Length));

    public static Span<TTo> Cast<TFrom, TTo>(Span<TFrom> span) where TFrom : struct where TTo : struct
    {
        RequirePlain<TFrom>();
        RequirePlain<TTo>();
        int length = checked((int)((long)span.Length * sizeof(TFrom) / sizeof(TTo)));
        return new Span<TTo>(ref Unsafe.As<TFrom, TTo>(ref span._reference), length);
    }

    public static T Read<T>(ReadOnlySpan<byte> source) where T : struct =>
        sizeof(T) <= source.Length ? Cast<byte, T>(source)[0] : throw Errors.OutOfRange("length");

    public static void Write<T>(Span<byte> destination, in T value) where T : struct
    {
        if (!TryWrite(destination, in value)) throw Errors.OutOfRange("length");
    }

    public static bool TryWrite<T>(Span<byte> destination, in T value) where T : struct
    {
        if (destination.Length < sizeof(T)) return false;
        Cast<byte, T>(destination)[0] = value;
        return true;
    }

    internal static void RequirePlain<T>()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
        {
            throw Errors.Argument(
                $"Cannot use type '{typeof(T)}'. Only value types without pointers or references are supported.");
        }
    }
}

public static class CollectionsMarshal
{
    public static Span<T> AsSpan<T>(List<T> list) => list is null ? default : list.Span;

    public static void SetCount<T>(List<T> list, int count)
    {
        Check.Count(count);
        list.SetCount(count);
    }

    public static ref TValue GetValueRefOrNullRef<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key) =>
        ref dictionary.ValueOrNull(key);

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key,
        out bool exists) =>
        ref dictionary.ValueOrAdded(key, out exists);
}
