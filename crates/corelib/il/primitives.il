// The numbers, `bool` and `char`.

#define NAME "System.Boolean"
#define T "bool"
#include "templates/primitive.il"

#define NAME "System.Char"
#define T "char"
#include "templates/primitive.il"

#define HAS_FORMATS

#define NAME "System.SByte"
#define T "int8"
#include "templates/primitive.il"

#define NAME "System.Byte"
#define T "uint8"
#include "templates/primitive.il"

#define NAME "System.Int16"
#define T "int16"
#include "templates/primitive.il"

#define NAME "System.UInt16"
#define T "uint16"
#include "templates/primitive.il"

#define NAME "System.Int32"
#define T "int32"
#include "templates/primitive.il"

#define NAME "System.UInt32"
#define T "uint32"
#include "templates/primitive.il"

#define NAME "System.Int64"
#define T "int64"
#include "templates/primitive.il"

#define NAME "System.UInt64"
#define T "uint64"
#include "templates/primitive.il"

#define NAME "System.IntPtr"
#define T "native int"
#include "templates/primitive.il"

#define NAME "System.UIntPtr"
#define T "native uint"
#include "templates/primitive.il"

#define NAME "System.Single"
#define T "float32"
#include "templates/primitive.il"

#define NAME "System.Double"
#define T "float64"
#include "templates/primitive.il"

#define NAME "System.Single"
#define T "float32"
#include "templates/float.il"

#define NAME "System.Double"
#define T "float64"
#include "templates/float.il"

.class System.Char
{
  .method STATIC string ToString(char c) NATIVE
  .method STATIC string ConvertFromUtf32(int32 utf32) NATIVE
  .method STATIC bool IsDigit(char c) NATIVE
  .method STATIC bool IsLetter(char c) NATIVE
  .method STATIC bool IsLetterOrDigit(char c) NATIVE
  .method STATIC bool IsLower(char c) NATIVE
  .method STATIC bool IsControl(char c) NATIVE
  .method STATIC bool IsNumber(char c) NATIVE
  .method STATIC bool IsPunctuation(char c) NATIVE
  .method STATIC bool IsUpper(char c) NATIVE
  .method STATIC bool IsWhiteSpace(char c) NATIVE
  .method STATIC char ToLower(char c) NATIVE
  .method STATIC char ToLowerInvariant(char c) NATIVE
  .method STATIC char ToUpper(char c) NATIVE
  .method STATIC char ToUpperInvariant(char c) NATIVE
}

#define NAME "System.IntPtr"
#define T "native int"
#include "templates/pointer.il"
#define NAME "System.UIntPtr"
#define T "native uint"
#include "templates/pointer.il"

.class System.IntPtr
{
  .method CONSTRUCTOR(int32 'value') { ldarg.0  ldarg.1  conv.i  stind.i  ret }
  .method CONSTRUCTOR(int64 'value') { ldarg.0  ldarg.1  conv.i  stind.i  ret }
  .method INSTANCE int32 ToInt32() { ldarg.0  ldind.i  conv.ovf.i4  ret }
  .method INSTANCE int64 ToInt64() { ldarg.0  ldind.i  conv.i8  ret }
  .method specialname STATIC native int op_Explicit(int32 'value') { ldarg.0  conv.i  ret }
  .method specialname STATIC native int op_Explicit(int64 'value') { ldarg.0  conv.i  ret }
  .method specialname STATIC int32 op_Explicit(native int 'value') { ldarg.0  conv.ovf.i4  ret }
  .method specialname STATIC int64 op_Explicit(native int 'value') { ldarg.0  conv.i8  ret }
}
