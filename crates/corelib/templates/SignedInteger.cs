// SELF: SByte Int16 Int32 Int64 IntPtr

namespace System;

public readonly partial struct SELF : ISignedNumber<SELF>
{
    public static SELF Abs(SELF value) => Math.Abs(value);
    public static int Sign(SELF value) => Math.Sign(value);
    public static bool IsNegative(SELF value) => value < 0;
    public static bool IsPositive(SELF value) => value >= 0;
    public static SELF CopySign(SELF value, SELF sign) => sign >= 0 ? Abs(value) : value < 0 ? value : (SELF)(-value);

    static SELF ISignedNumber<SELF>.NegativeOne => -1;
}

public static partial class Math
{
    public static int Sign(SELF value) => (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static SELF Abs(SELF value)
    {
        SELF magnitude = Max(value, (SELF)(-value));
        return magnitude >= 0 ? magnitude : throw Errors.NegatedMinimum();
    }
}
