// SELF: Byte UInt16 UInt32 UInt64 UIntPtr

namespace System;

public readonly partial struct SELF : IUnsignedNumber<SELF>
{
    public static int Sign(SELF value) => value == 0 ? 0 : 1;

    static SELF INumberBase<SELF>.Abs(SELF value) => value;
    static bool INumberBase<SELF>.IsNegative(SELF value) => false;
    static bool INumberBase<SELF>.IsPositive(SELF value) => true;
}
