namespace System.Numerics;

public static class BitOperations
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int PopCount(uint value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int PopCount(ulong value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int PopCount(nuint value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int LeadingZeroCount(uint value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int LeadingZeroCount(ulong value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int LeadingZeroCount(nuint value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int TrailingZeroCount(int value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int TrailingZeroCount(uint value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int TrailingZeroCount(long value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int TrailingZeroCount(ulong value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int TrailingZeroCount(nint value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int TrailingZeroCount(nuint value);

    public static int Log2(uint value) => 31 ^ LeadingZeroCount(value | 1);
    public static int Log2(ulong value) => 63 ^ LeadingZeroCount(value | 1);
    public static int Log2(nuint value) => Log2((ulong)value);
    public static bool IsPow2(int value) => int.IsPow2(value);
    public static bool IsPow2(uint value) => uint.IsPow2(value);
    public static bool IsPow2(long value) => long.IsPow2(value);
    public static bool IsPow2(ulong value) => ulong.IsPow2(value);
    public static bool IsPow2(nint value) => long.IsPow2(value);
    public static bool IsPow2(nuint value) => ulong.IsPow2(value);
    public static uint RoundUpToPowerOf2(uint value) => (uint)(0x1_0000_0000ul >> LeadingZeroCount(value - 1));
    public static ulong RoundUpToPowerOf2(ulong value) => value <= 1 ? value : 2ul << Log2(value - 1);
    public static nuint RoundUpToPowerOf2(nuint value) => (nuint)RoundUpToPowerOf2((ulong)value);
    public static uint RotateLeft(uint value, int offset) => value << offset | value >> (32 - offset);
    public static ulong RotateLeft(ulong value, int offset) => value << offset | value >> (64 - offset);
    public static nuint RotateLeft(nuint value, int offset) => (nuint)RotateLeft((ulong)value, offset);
    public static uint RotateRight(uint value, int offset) => value >> offset | value << (32 - offset);
    public static ulong RotateRight(ulong value, int offset) => value >> offset | value << (64 - offset);
    public static nuint RotateRight(nuint value, int offset) => (nuint)RotateRight((ulong)value, offset);
}
