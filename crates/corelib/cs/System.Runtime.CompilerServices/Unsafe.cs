namespace System.Runtime.CompilerServices;

/// <summary>Objects never move, so a reference and a pointer are the same thing.</summary>
public static unsafe class Unsafe
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern T As<T>(object o) where T : class;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref TTo As<TFrom, TTo>(ref TFrom source);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void* AsPointer<T>(ref readonly T value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref T AsRef<T>(void* source);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref T AsRef<T>(scoped ref readonly T source);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref T Add<T>(ref T source, int elementOffset);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref T Add<T>(ref T source, nint elementOffset);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ref T Add<T>(ref T source, nuint elementOffset);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void* Add<T>(void* source, int elementOffset);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void SkipInit<T>(out T value);

    public static int SizeOf<T>() => sizeof(T);
    public static ref T NullRef<T>() => ref AsRef<T>(null);
    public static bool IsNullRef<T>(ref readonly T source) => AsPointer(in source) == null;
    public static ref T Subtract<T>(ref T source, int elementOffset) => ref Add(ref source, -(nint)elementOffset);
    public static ref T Subtract<T>(ref T source, nint elementOffset) => ref Add(ref source, -elementOffset);
    public static ref T Subtract<T>(ref T source, nuint elementOffset) => ref Add(ref source, -(nint)elementOffset);
    public static void* Subtract<T>(void* source, int elementOffset) => Add<T>(source, -elementOffset);
    public static ref T AddByteOffset<T>(ref T source, nint byteOffset) =>
        ref AsRef<T>((byte*)AsPointer(ref source) + byteOffset);
    public static ref T AddByteOffset<T>(ref T source, nuint byteOffset) =>
        ref AddByteOffset(ref source, (nint)byteOffset);
    public static nint ByteOffset<T>(ref readonly T origin, ref readonly T target) =>
        (nint)AsPointer(in target) - (nint)AsPointer(in origin);
    public static bool AreSame<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) == AsPointer(in right);
    public static bool IsAddressLessThan<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) < AsPointer(in right);
    public static bool IsAddressGreaterThan<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) > AsPointer(in right);
    public static T Read<T>(void* source) => AsRef<T>(source);
    public static T ReadUnaligned<T>(void* source) => AsRef<T>(source);
    public static T ReadUnaligned<T>(scoped ref readonly byte source) => AsRef<T>(AsPointer(in source));
    public static void Write<T>(void* destination, T value) => AsRef<T>(destination) = value;
    public static void WriteUnaligned<T>(void* destination, T value) => AsRef<T>(destination) = value;
    public static void WriteUnaligned<T>(ref byte destination, T value) => As<byte, T>(ref destination) = value;
    public static void CopyBlock(void* destination, void* source, uint byteCount) =>
        Memory.Move(destination, source, (nint)byteCount);
    public static void CopyBlock(ref byte destination, ref readonly byte source, uint byteCount) =>
        CopyBlock(AsPointer(ref destination), AsPointer(in source), byteCount);
    public static void InitBlock(void* startAddress, byte value, uint byteCount) =>
        Memory.Fill(startAddress, value, (nint)byteCount);
    public static void InitBlock(ref byte startAddress, byte value, uint byteCount) =>
        InitBlock(AsPointer(ref startAddress), value, byteCount);
    public static TTo BitCast<TFrom, TTo>(TFrom source) =>
        sizeof(TFrom) == sizeof(TTo) ? As<TFrom, TTo>(ref source) : throw Errors.Unsupported();
}
