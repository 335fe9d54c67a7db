// Mathematics.

.class public sealed System.MidpointRounding extends System.Enum
{
  .field public specialname rtspecialname int32 value__
  .field public static literal valuetype System.MidpointRounding ToEven = int32(0)
  .field public static literal valuetype System.MidpointRounding AwayFromZero = int32(1)
  .field public static literal valuetype System.MidpointRounding ToZero = int32(2)
  .field public static literal valuetype System.MidpointRounding ToNegativeInfinity = int32(3)
  .field public static literal valuetype System.MidpointRounding ToPositiveInfinity = int32(4)
}

.class public abstract sealed beforefieldinit System.Math
{
  .method STATIC float64 Abs(float64 x) NATIVE
  .method STATIC float64 Acos(float64 x) NATIVE
  .method STATIC float64 Acosh(float64 x) NATIVE
  .method STATIC float64 Asin(float64 x) NATIVE
  .method STATIC float64 Asinh(float64 x) NATIVE
  .method STATIC float64 Atan(float64 x) NATIVE
  .method STATIC float64 Atanh(float64 x) NATIVE
  .method STATIC float64 Cbrt(float64 x) NATIVE
  .method STATIC float64 Ceiling(float64 x) NATIVE
  .method STATIC float64 Cos(float64 x) NATIVE
  .method STATIC float64 Cosh(float64 x) NATIVE
  .method STATIC float64 Exp(float64 x) NATIVE
  .method STATIC float64 Floor(float64 x) NATIVE
  .method STATIC float64 Log(float64 x) NATIVE
  .method STATIC float64 Log10(float64 x) NATIVE
  .method STATIC float64 Log2(float64 x) NATIVE
  .method STATIC float64 Round(float64 x) NATIVE
  .method STATIC float64 Sin(float64 x) NATIVE
  .method STATIC float64 Sinh(float64 x) NATIVE
  .method STATIC float64 Sqrt(float64 x) NATIVE
  .method STATIC float64 Tan(float64 x) NATIVE
  .method STATIC float64 Tanh(float64 x) NATIVE
  .method STATIC float64 Truncate(float64 x) NATIVE
  .method STATIC float64 Atan2(float64 x, float64 y) NATIVE
  .method STATIC float64 CopySign(float64 x, float64 y) NATIVE
  .method STATIC float64 Log(float64 x, float64 y) NATIVE
  .method STATIC float64 Max(float64 x, float64 y) NATIVE
  .method STATIC float64 Min(float64 x, float64 y) NATIVE
  .method STATIC float64 Pow(float64 x, float64 y) NATIVE
  .method STATIC float64 IEEERemainder(float64 x, float64 y) NATIVE
  .method STATIC float64 Clamp(float64 'value', float64 min, float64 max) NATIVE
  .method STATIC float64 FusedMultiplyAdd(float64 x, float64 y, float64 z) NATIVE
  .method STATIC float64 Round(float64 x, int32 digits) NATIVE
  .method STATIC float64 Round(float64 x, valuetype System.MidpointRounding mode) NATIVE
  .method STATIC float64 Round(float64 x, int32 digits, valuetype System.MidpointRounding mode) NATIVE
  .method STATIC int32 Sign(float64 x) NATIVE
  .method STATIC float32 Abs(float32 x) NATIVE
  .method STATIC float32 Max(float32 x, float32 y) NATIVE
  .method STATIC float32 Min(float32 x, float32 y) NATIVE
  .method STATIC int32 Sign(float32 x) NATIVE
  .method STATIC float32 Clamp(float32 'value', float32 min, float32 max) NATIVE

  .method STATIC int64 BigMul(int32 a, int32 b) { ldarg.0  conv.i8  ldarg.1  conv.i8  mul  ret }
  .method STATIC int32 DivRem(int32 a, int32 b, [out] int32& result)
  {
    ldarg.2  ldarg.0  ldarg.1  rem  stind.i4
    ldarg.0  ldarg.1  div
    ret
  }
}

.class public abstract sealed beforefieldinit System.MathF
{
  .method STATIC float32 Abs(float32 x) NATIVE
  .method STATIC float32 Ceiling(float32 x) NATIVE
  .method STATIC float32 Cos(float32 x) NATIVE
  .method STATIC float32 Exp(float32 x) NATIVE
  .method STATIC float32 Floor(float32 x) NATIVE
  .method STATIC float32 Log(float32 x) NATIVE
  .method STATIC float32 Round(float32 x) NATIVE
  .method STATIC float32 Sin(float32 x) NATIVE
  .method STATIC float32 Sqrt(float32 x) NATIVE
  .method STATIC float32 Tan(float32 x) NATIVE
  .method STATIC float32 Truncate(float32 x) NATIVE
  .method STATIC float32 Atan2(float32 x, float32 y) NATIVE
  .method STATIC float32 Max(float32 x, float32 y) NATIVE
  .method STATIC float32 Min(float32 x, float32 y) NATIVE
  .method STATIC float32 Pow(float32 x, float32 y) NATIVE
}

#define T "uint8"
#include "templates/integer_math.il"
#define T "uint16"
#include "templates/integer_math.il"
#define T "uint32"
#include "templates/integer_math.il"
#define T "uint64"
#include "templates/integer_math.il"

#define IS_SIGNED
#define T "int8"
#include "templates/integer_math.il"
#define T "int16"
#include "templates/integer_math.il"
#define T "int32"
#include "templates/integer_math.il"
#define T "int64"
#include "templates/integer_math.il"
