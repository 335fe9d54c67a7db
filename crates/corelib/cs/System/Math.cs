namespace System;

/// <summary>The functions that every number type has are in the templates.</summary>
public static partial class Math
{
    public const double E = 2.7182818284590452354, PI = 3.14159265358979323846, Tau = 6.283185307179586476925;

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
