namespace Internal;

/// <summary>Work on stretches of memory, which the engine does with vector instructions.</summary>
internal static unsafe class Memory
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Move(void* to, void* from, nint size);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void MoveReferences(void* to, void* from, nint size);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Fill(void* to, byte value, nint size);

    /// <summary>Copies the first of <paramref name="count"/> items over the rest.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Repeat(void* first, int size, int count, bool hasReferences);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool AreEqual(void* left, void* right, nint size);

    // These take only what Traits.IsIntegral.
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int IndexOf<T>(ReadOnlySpan<T> span, T value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Sort<T>(Span<T> span);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Copy<T>(ref T to, ref T from, int count)
    {
        nint size = (nint)count * sizeof(T);
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            MoveReferences(Unsafe.AsPointer(ref to), Unsafe.AsPointer(ref from), size);
        else Move(Unsafe.AsPointer(ref to), Unsafe.AsPointer(ref from), size);
    }

    /// <summary>Copies between arrays of exactly this type, with no checks.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Copy<T>(T[] from, int fromIndex, T[] to, int toIndex, int count) =>
        Copy(ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(to), toIndex),
            ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(from), fromIndex), count);

    /// <summary>A new array that starts with the first <paramref name="count"/> of <paramref name="items"/>.</summary>
    public static T[] Resized<T>(T[] items, int count, int length)
    {
        var resized = new T[length];
        if (count != 0) Copy(items, 0, resized, 0, count);
        return resized;
    }

    /// <summary>How large a collection becomes when it needs more room.</summary>
    public static int Grown(int capacity, int needed) =>
        Math.Max((int)Math.Min(capacity == 0 ? 4 : 2L * capacity, Array.MaxLength), needed);
}
