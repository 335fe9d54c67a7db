// KIND/HOLDER/SELF: struct/Single/Single struct/Double/Double class/MathF/Single class/Math/Double

namespace System;

// The engine has these by name, whichever type holds them.
public partial KIND HOLDER
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Sqrt(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Cbrt(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Floor(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Ceiling(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Truncate(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Round(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Sin(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Cos(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Tan(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Asin(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Acos(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Atan(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Sinh(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Cosh(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Tanh(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Asinh(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Acosh(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Atanh(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Exp(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Log(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Log2(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Log10(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF BitIncrement(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF BitDecrement(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Atan2(SELF y, SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Pow(SELF x, SELF y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Log(SELF x, SELF newBase);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF CopySign(SELF x, SELF y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF FusedMultiplyAdd(SELF x, SELF y, SELF z);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF ScaleB(SELF x, int n);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int ILogB(SELF x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Round(SELF value, int digits);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Round(SELF value, MidpointRounding mode);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern SELF Round(SELF value, int digits, MidpointRounding mode);
}
