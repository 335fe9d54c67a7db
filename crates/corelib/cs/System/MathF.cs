namespace System;

public static partial class MathF
{
    public const float E = float.E, PI = float.Pi, Tau = float.Tau;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float IEEERemainder(float x, float y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Abs(float x);

    public static (float Sin, float Cos) SinCos(float x) => (Sin(x), Cos(x));
    public static float Max(float x, float y) => Math.Max(x, y);
    public static float Min(float x, float y) => Math.Min(x, y);
    public static int Sign(float x) => Math.Sign(x);
}
