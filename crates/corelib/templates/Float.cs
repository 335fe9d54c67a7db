// SELF: Single Double

namespace System;

public readonly partial struct SELF : IFloatingPoint<SELF>
{
    public const SELF NaN = (SELF)0 / 0;
    public const SELF PositiveInfinity = (SELF)1 / 0;
    public const SELF NegativeInfinity = (SELF)(-1) / 0;
    public const SELF NegativeZero = (SELF)(-0.0);
    public const SELF E = (SELF)Math.E;
    public const SELF Pi = (SELF)Math.PI;
    public const SELF Tau = (SELF)Math.Tau;
    private const NumberStyles UsualStyle = NumberStyles.Float | NumberStyles.AllowThousands;

    public bool Equals(SELF obj) => this == obj || (IsNaN(this) && IsNaN(obj));

    public int CompareTo(SELF value)
    {
        if (this < value) return -1;
        if (this > value) return 1;
        return (IsNaN(value) ? 1 : 0) - (IsNaN(this) ? 1 : 0);
    }

    /// <summary>Both zeros have one hash, and all NaNs that of infinity.</summary>
    public override int GetHashCode() => Bits(IsNaN(this) ? PositiveInfinity : this == 0 ? 0 : this).GetHashCode();

    public static bool IsNaN(SELF d) => !(d <= PositiveInfinity);
    public static bool IsFinite(SELF d) => Math.Abs(d) < PositiveInfinity;
    public static bool IsInfinity(SELF d) => Math.Abs(d) == PositiveInfinity;
    public static bool IsPositiveInfinity(SELF d) => d == PositiveInfinity;
    public static bool IsNegativeInfinity(SELF d) => d == NegativeInfinity;
    public static bool IsNegative(SELF d) => Bits(d) < 0;
    public static bool IsPositive(SELF value) => Bits(value) >= 0;
    public static bool IsNormal(SELF d) => IsFinite(d) && Math.Abs(d) >= LeastNormal;
    public static bool IsSubnormal(SELF d) => d != 0 && Math.Abs(d) < LeastNormal;
    public static bool IsInteger(SELF value) => IsFinite(value) && value == Truncate(value);
    public static bool IsRealNumber(SELF value) => !IsNaN(value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Ieee754Remainder(SELF left, SELF right);

    public static SELF Abs(SELF value) => Math.Abs(value);
    public static int Sign(SELF value) => Math.Sign(value);
    public static SELF DegreesToRadians(SELF degrees) => degrees * Pi / 180;
    public static SELF RadiansToDegrees(SELF radians) => radians * 180 / Pi;
    public static SELF Lerp(SELF value1, SELF value2, SELF amount) =>
        FusedMultiplyAdd(value1, 1 - amount, value2 * amount);

    public static bool operator ==(SELF left, SELF right) => left == right;
    public static bool operator !=(SELF left, SELF right) => left != right;
    public static bool operator <(SELF left, SELF right) => left < right;
    public static bool operator <=(SELF left, SELF right) => left <= right;
    public static bool operator >(SELF left, SELF right) => left > right;
    public static bool operator >=(SELF left, SELF right) => left >= right;

    static SELF IUnaryNegationOperators<SELF, SELF>.operator -(SELF value) => -value;
    static SELF ISignedNumber<SELF>.NegativeOne => -1;
}

public static partial class Math
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Abs(SELF value);

    /// <summary>NaN wins, and +0 is greater than -0.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static SELF Max(SELF val1, SELF val2)
    {
        if (val1 == val2) return SELF.IsNegative(val2) ? val1 : val2;
        return val1 > val2 || SELF.IsNaN(val1) ? val1 : val2;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static SELF Min(SELF val1, SELF val2)
    {
        if (val1 == val2) return SELF.IsNegative(val1) ? val1 : val2;
        return val1 < val2 || SELF.IsNaN(val1) ? val1 : val2;
    }

    public static int Sign(SELF value) =>
        SELF.IsNaN(value) ? throw NotANumber() : (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}
