// SELF: SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 IntPtr UIntPtr

namespace System;

public readonly unsafe partial struct SELF : IBinaryInteger<SELF>
{
    private const NumberStyles UsualStyle = NumberStyles.Integer;

    private static int Width => 8 * sizeof(SELF);

    public bool Equals(SELF obj) => this == obj;
    public override int GetHashCode() => sizeof(SELF) == 8 ? (int)this ^ (int)((long)this >> 32) : (int)this;

    public int CompareTo(SELF value)
    {
        if (sizeof(SELF) < 4) return (int)this - (int)value;
        return (this > value ? 1 : 0) - (this < value ? 1 : 0);
    }

    public static (SELF Quotient, SELF Remainder) DivRem(SELF left, SELF right) => Math.DivRem(left, right);
    public static SELF PopCount(SELF value) => (SELF)BitOperations.PopCount(Bits(value));
    public static SELF LeadingZeroCount(SELF value) =>
        (SELF)(BitOperations.LeadingZeroCount(Bits(value)) - (64 - Width));
    public static SELF TrailingZeroCount(SELF value) =>
        (SELF)Math.Min(BitOperations.TrailingZeroCount(Bits(value)), Width);
    public static SELF RotateRight(SELF value, int rotateAmount) => RotateLeft(value, -rotateAmount);
    public static SELF RotateLeft(SELF value, int rotateAmount) =>
        (SELF)(Bits(value) << (rotateAmount & (Width - 1)) | Bits(value) >> (-rotateAmount & (Width - 1)));
    public static SELF Log2(SELF value) =>
        value < 0 ? throw Errors.NeedsNonNegative(nameof(value)) : (SELF)BitOperations.Log2(Bits(value));
    public static bool IsPow2(SELF value) => value > 0 && (value & (value - 1)) == 0;

    private static ulong Bits(SELF value) => (ulong)value & (ulong.MaxValue >> (64 - Width));

    static SELF IBitwiseOperators<SELF, SELF, SELF>.operator &(SELF left, SELF right) => (SELF)(left & right);
    static SELF IBitwiseOperators<SELF, SELF, SELF>.operator |(SELF left, SELF right) => (SELF)(left | right);
    static SELF IBitwiseOperators<SELF, SELF, SELF>.operator ^(SELF left, SELF right) => (SELF)(left ^ right);
    static SELF IBitwiseOperators<SELF, SELF, SELF>.operator ~(SELF value) => (SELF)(~value);
    static SELF IShiftOperators<SELF, int, SELF>.operator <<(SELF value, int count) =>
        (SELF)(value << (count & (Width - 1)));
    static SELF IShiftOperators<SELF, int, SELF>.operator >>(SELF value, int count) =>
        (SELF)(value >> (count & (Width - 1)));
    static SELF IShiftOperators<SELF, int, SELF>.operator >>>(SELF value, int count) =>
        (SELF)(Bits(value) >> (count & (Width - 1)));
    static SELF IUnaryNegationOperators<SELF, SELF>.operator -(SELF value) => (SELF)(0 - value);
    static SELF IUnaryNegationOperators<SELF, SELF>.operator checked -(SELF value) => checked((SELF)(0 - value));
    static bool IEqualityOperators<SELF, SELF, bool>.operator ==(SELF left, SELF right) => left == right;
    static bool IEqualityOperators<SELF, SELF, bool>.operator !=(SELF left, SELF right) => left != right;
    static bool IComparisonOperators<SELF, SELF, bool>.operator <(SELF left, SELF right) => left < right;
    static bool IComparisonOperators<SELF, SELF, bool>.operator <=(SELF left, SELF right) => left <= right;
    static bool IComparisonOperators<SELF, SELF, bool>.operator >(SELF left, SELF right) => left > right;
    static bool IComparisonOperators<SELF, SELF, bool>.operator >=(SELF left, SELF right) => left >= right;
    static bool INumberBase<SELF>.IsInteger(SELF value) => true;
    static bool INumberBase<SELF>.IsFinite(SELF value) => true;
    static bool INumberBase<SELF>.IsNaN(SELF value) => false;
}

public static partial class Math
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Max(SELF val1, SELF val2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Min(SELF val1, SELF val2);

    public static (SELF Quotient, SELF Remainder) DivRem(SELF left, SELF right)
    {
        var quotient = (SELF)(left / right);
        return (quotient, (SELF)(left - quotient * right));
    }
}
