// Conversions between primitives: by value, and by bits.

.class public abstract sealed beforefieldinit System.Convert
{
  .method STATIC string ToString(int32 'value', int32 toBase) NATIVE
  .method STATIC string ToString(int64 'value', int32 toBase) NATIVE
  .method STATIC int32 ToInt32(string 'value', int32 fromBase) NATIVE
  .method STATIC string ToString(string 'value') { ldarg.0  ret }
  .method STATIC string ToString(object 'value') { ldarg.0  call string System.String::Concat(object)  ret }
}

#define T "int8"
#include "templates/conversions.il"
#define T "uint8"
#include "templates/conversions.il"
#define T "int16"
#include "templates/conversions.il"
#define T "uint16"
#include "templates/conversions.il"
#define T "int32"
#include "templates/conversions.il"
#define T "uint32"
#include "templates/conversions.il"
#define T "int64"
#include "templates/conversions.il"
#define T "uint64"
#include "templates/conversions.il"

#define IS_CHAR
#define T "char"
#include "templates/conversions.il"
#undef IS_CHAR

#define IS_NO_INTEGER
#define T "bool"
#include "templates/conversions.il"
#define T "float32"
#include "templates/conversions.il"
#define T "float64"
#include "templates/conversions.il"
#undef IS_NO_INTEGER

#define IS_REFERENCE
#define T "string"
#include "templates/conversions.il"
#define T "object"
#include "templates/conversions.il"

.class public abstract sealed beforefieldinit System.BitConverter
{
  .field public static initonly bool IsLittleEndian
  .method private specialname rtspecialname static void .cctor()
  {
    ldc.i4.1
    stsfld bool System.BitConverter::IsLittleEndian
    ret
  }

  .method STATIC int64 DoubleToInt64Bits(float64 'value') NATIVE
  .method STATIC uint64 DoubleToUInt64Bits(float64 'value') NATIVE
  .method STATIC float64 Int64BitsToDouble(int64 'value') NATIVE
  .method STATIC float64 UInt64BitsToDouble(uint64 'value') NATIVE
  .method STATIC int32 SingleToInt32Bits(float32 'value') NATIVE
  .method STATIC uint32 SingleToUInt32Bits(float32 'value') NATIVE
  .method STATIC float32 Int32BitsToSingle(int32 'value') NATIVE
  .method STATIC float32 UInt32BitsToSingle(uint32 'value') NATIVE
  .method STATIC string ToString(uint8[] 'value') NATIVE
  .method STATIC uint8[] GetBytes(bool 'value') { ldc.i4.1  newarr System.Byte  dup  ldc.i4.0  ldarg.0  stelem.i1  ret }
  .method private static uint8& BytesAt(uint8[] 'value', int32 startIndex, int32 size) NATIVE
}

#define T "char"
#define READ "ToChar"
#include "templates/bytes.il"
#define T "int16"
#define READ "ToInt16"
#include "templates/bytes.il"
#define T "uint16"
#define READ "ToUInt16"
#include "templates/bytes.il"
#define T "int32"
#define READ "ToInt32"
#include "templates/bytes.il"
#define T "uint32"
#define READ "ToUInt32"
#include "templates/bytes.il"
#define T "int64"
#define READ "ToInt64"
#include "templates/bytes.il"
#define T "uint64"
#define READ "ToUInt64"
#include "templates/bytes.il"
#define T "float32"
#define READ "ToSingle"
#include "templates/bytes.il"
#define T "float64"
#define READ "ToDouble"
#include "templates/bytes.il"
