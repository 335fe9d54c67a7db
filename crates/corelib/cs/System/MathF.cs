namespace System;

public static class MathF
{
    public const float E = float.E, PI = float.Pi, Tau = float.Tau;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Sqrt(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Cbrt(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Floor(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Ceiling(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Truncate(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Round(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Sin(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Cos(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Tan(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Asin(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Acos(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Atan(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Sinh(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Cosh(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Tanh(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Asinh(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Acosh(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Atanh(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Exp(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Log(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Log2(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Log10(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float BitIncrement(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float BitDecrement(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Atan2(float y, float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Pow(float x, float y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Log(float x, float newBase);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float CopySign(float x, float y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float FusedMultiplyAdd(float x, float y, float z);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float ScaleB(float x, int n);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int ILogB(float x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Round(float value, int digits);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Round(float value, MidpointRounding mode);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Round(float value, int digits, MidpointRounding mode);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float IEEERemainder(float x, float y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Abs(float x);

    public static (float Sin, float Cos) SinCos(float x) => (Sin(x), Cos(x));
    public static float Max(float x, float y) => Math.Max(x, y);
    public static float Min(float x, float y) => Math.Min(x, y);
    public static int Sign(float x) => Math.Sign(x);
}
