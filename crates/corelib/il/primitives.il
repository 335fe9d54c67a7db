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
  .method STATIC bool IsDigit(char c) NATIVE
  .method STATIC bool IsLetter(char c) NATIVE
  .method STATIC bool IsLetterOrDigit(char c) NATIVE
  .method STATIC bool IsLower(char c) NATIVE
  .method STATIC bool IsUpper(char c) NATIVE
  .method STATIC bool IsWhiteSpace(char c) NATIVE
  .method STATIC char ToLower(char c) NATIVE
  .method STATIC char ToLowerInvariant(char c) NATIVE
  .method STATIC char ToUpper(char c) NATIVE
  .method STATIC char ToUpperInvariant(char c) NATIVE
}

.class System.IntPtr
{
  .field public static initonly native int Zero
  .method specialname STATIC int32 get_Size() { sizeof native int  ret }
}
