namespace System;

/// <summary>The functions that every number type has are in the templates.</summary>
public static partial class Math
{
    public const double E = 2.7182818284590452354, PI = 3.14159265358979323846, Tau = 6.283185307179586476925;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Sqrt(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Cbrt(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Floor(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Ceiling(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Truncate(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Round(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Sin(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Cos(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Tan(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Asin(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Acos(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Atan(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Sinh(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Cosh(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Tanh(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Asinh(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Acosh(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Atanh(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Exp(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Log(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Log2(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Log10(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double BitIncrement(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double BitDecrement(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Atan2(double y, double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Pow(double x, double y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Log(double x, double newBase);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double CopySign(double x, double y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double FusedMultiplyAdd(double x, double y, double z);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double ScaleB(double x, int n);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int ILogB(double x);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Round(double value, int digits);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Round(double value, MidpointRounding mode);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Round(double value, int digits, MidpointRounding mode);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double IEEERemainder(double x, double y);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ulong BigMul(ulong a, ulong b, out ulong low);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long BigMul(long a, long b, out long low);

    public static (double Sin, double Cos) SinCos(double x) => (Sin(x), Cos(x));
    public static long BigMul(int a, int b) => (long)a * b;
    public static ulong BigMul(uint a, uint b) => (ulong)a * b;

    public static int DivRem(int a, int b, out int result)
    {
        result = a % b;
        return a / b;
    }

    public static long DivRem(long a, long b, out long result)
    {
        result = a % b;
        return a / b;
    }

    public static decimal Abs(decimal value) => decimal.Abs(value);
    public static int Sign(decimal value) => decimal.Sign(value);
    public static decimal Max(decimal val1, decimal val2) => val1 >= val2 ? val1 : val2;
    public static decimal Min(decimal val1, decimal val2) => val1 < val2 ? val1 : val2;
    public static decimal Floor(decimal d) => decimal.Floor(d);
    public static decimal Ceiling(decimal d) => decimal.Ceiling(d);
    public static decimal Truncate(decimal d) => decimal.Truncate(d);
    public static decimal Round(decimal d) => decimal.Round(d, 0, MidpointRounding.ToEven);
    public static decimal Round(decimal d, int decimals) => decimal.Round(d, decimals, MidpointRounding.ToEven);
    public static decimal Round(decimal d, MidpointRounding mode) => decimal.Round(d, 0, mode);
    public static decimal Round(decimal d, int decimals, MidpointRounding mode) => decimal.Round(d, decimals, mode);

    private static Exception NotANumber() =>
        new ArithmeticException("Function does not accept floating point Not-a-Number values.");
}

public enum MidpointRounding { ToEven, AwayFromZero, ToZero, ToNegativeInfinity, ToPositiveInfinity }
