// What is particular to each number type. The rest comes from the templates. The engine knows how they lie in memory.

namespace System;

public readonly partial struct SByte
{
    public const sbyte MinValue = -128, MaxValue = 127;
}

public readonly partial struct Byte
{
    public const byte MinValue = 0, MaxValue = 255;
}

public readonly partial struct Int16
{
    public const short MinValue = -32768, MaxValue = 32767;
}

public readonly partial struct UInt16
{
    public const ushort MinValue = 0, MaxValue = 65535;
}

public readonly partial struct Int32
{
    public const int MinValue = -2147483648, MaxValue = 2147483647;

    public static long BigMul(int left, int right) => (long)left * right;
}

public readonly partial struct UInt32
{
    public const uint MinValue = 0, MaxValue = 4294967295;

    public static ulong BigMul(uint left, uint right) => (ulong)left * right;
}

public readonly partial struct Int64
{
    public const long MinValue = -9223372036854775808, MaxValue = 9223372036854775807;
}

public readonly partial struct UInt64
{
    public const ulong MinValue = 0, MaxValue = 18446744073709551615;
}

public readonly unsafe partial struct IntPtr
{
    public static readonly nint Zero;

    public IntPtr(int value) => this = value;
    public IntPtr(long value) => this = (nint)value;
    public IntPtr(void* value) => this = (nint)value;

    public static int Size => 8;
    public static nint MinValue => unchecked((nint)long.MinValue);
    public static nint MaxValue => unchecked((nint)long.MaxValue);

    public int ToInt32() => checked((int)this);
    public long ToInt64() => this;
    public void* ToPointer() => (void*)this;
    public static nint Add(nint pointer, int offset) => pointer + offset;
    public static nint Subtract(nint pointer, int offset) => pointer - offset;

    public static explicit operator nint(int value) => value;
    public static explicit operator nint(long value) => (nint)value;
    public static explicit operator nint(void* value) => (nint)value;
    public static explicit operator int(nint value) => checked((int)value);
    public static explicit operator long(nint value) => value;
    public static explicit operator void*(nint value) => (void*)value;
    public static bool operator ==(nint value1, nint value2) => value1 == value2;
    public static bool operator !=(nint value1, nint value2) => value1 != value2;
    public static nint operator +(nint pointer, int offset) => pointer + (nint)offset;
    public static nint operator -(nint pointer, int offset) => pointer - (nint)offset;
}

public readonly unsafe partial struct UIntPtr
{
    public static readonly nuint Zero;

    public UIntPtr(uint value) => this = value;
    public UIntPtr(ulong value) => this = (nuint)value;
    public UIntPtr(void* value) => this = (nuint)value;

    public static int Size => 8;
    public static nuint MinValue => 0;
    public static nuint MaxValue => unchecked((nuint)ulong.MaxValue);

    public uint ToUInt32() => checked((uint)this);
    public ulong ToUInt64() => this;
    public void* ToPointer() => (void*)this;
    public static nuint Add(nuint pointer, int offset) => pointer + (nuint)offset;
    public static nuint Subtract(nuint pointer, int offset) => pointer - (nuint)offset;

    public static explicit operator nuint(uint value) => value;
    public static explicit operator nuint(ulong value) => (nuint)value;
    public static explicit operator nuint(void* value) => (nuint)value;
    public static explicit operator uint(nuint value) => checked((uint)value);
    public static explicit operator ulong(nuint value) => value;
    public static explicit operator void*(nuint value) => (void*)value;
    public static bool operator ==(nuint value1, nuint value2) => value1 == value2;
    public static bool operator !=(nuint value1, nuint value2) => value1 != value2;
    public static nuint operator +(nuint pointer, int offset) => pointer + (nuint)offset;
    public static nuint operator -(nuint pointer, int offset) => pointer - (nuint)offset;
}

public readonly partial struct Single
{
    public const float MinValue = -3.40282347E+38f, MaxValue = 3.40282347E+38f, Epsilon = 1.4E-45f;
    private const float LeastNormal = 1.17549435E-38f;

    private static int Bits(float value) => BitConverter.SingleToInt32Bits(value);
}

public readonly partial struct Double
{
    public const double MinValue = -1.7976931348623157E+308, MaxValue = 1.7976931348623157E+308,
        Epsilon = 4.9406564584124654E-324;
    private const double LeastNormal = 2.2250738585072014E-308;

    private static long Bits(double value) => BitConverter.DoubleToInt64Bits(value);
}
