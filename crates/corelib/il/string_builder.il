// Text that grows at its end.

.class public sealed serializable beforefieldinit System.Text.StringBuilder
{
  .field private char[] _units
  .field private int32 _length

  .method CONSTRUCTOR() { ldarg.0  ldc.i4 16  call instance void System.Text.StringBuilder::.ctor(int32)  ret }
  .method CONSTRUCTOR(int32 capacity)
  {
    ldarg.1  ldstr "capacity"  call void Internal.Runtime::RequireCount(int32, string)
    ldarg.0
    ldarg.1
    newarr System.Char
    stfld char[] System.Text.StringBuilder::_units
    ret
  }
  .method CONSTRUCTOR(string 'value')
  {
    ldarg.0
    call instance void System.Text.StringBuilder::.ctor()
    ldarg.0
    ldarg.1
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    pop
    ret
  }

  .method GETTER int32 get_Length() { ldarg.0  ldfld int32 System.Text.StringBuilder::_length  ret }
  .method INSTANCE class System.Text.StringBuilder Clear()
  {
    ldarg.0
    ldc.i4.0
    stfld int32 System.Text.StringBuilder::_length
    ldarg.0
    ret
  }
  .method OVERRIDE string ToString()
  {
    ldarg.0
    ldfld char[] System.Text.StringBuilder::_units
    ldc.i4.0
    ldarg.0
    ldfld int32 System.Text.StringBuilder::_length
    newobj instance void System.String::.ctor(char[], int32, int32)
    ret
  }

  // Makes room for `count` more units, and gives the index of the first.
  .method private instance int32 Extend(int32 count)
  {
    .locals init (int32 start, int32 end, char[] larger)
    ldarg.0
    ldfld int32 System.Text.StringBuilder::_length
    dup
    stloc start
    ldarg.1
    add.ovf
    dup
    stloc end
    ldarg.0
    ldfld char[] System.Text.StringBuilder::_units
    ldlen
    ble fits
    ldloc end
    ldloc start
    add.ovf
    newarr System.Char
    stloc larger
    ldarg.0
    ldfld char[] System.Text.StringBuilder::_units
    ldloc larger
    ldloc start
    call void System.Array::Copy(class System.Array, class System.Array, int32)
    ldarg.0
    ldloc larger
    stfld char[] System.Text.StringBuilder::_units
  fits:
    ldarg.0
    ldloc end
    stfld int32 System.Text.StringBuilder::_length
    ldloc start
    ret
  }

  .method INSTANCE class System.Text.StringBuilder Append(string 'value')
  {
    .locals init (int32 start)
    ldarg.1
    call bool System.String::IsNullOrEmpty(string)
    brtrue done
    ldarg.0
    ldarg.1
    ldfld int32 System.String::_length
    call instance int32 System.Text.StringBuilder::Extend(int32)
    stloc start
    ldarg.0
    ldfld char[] System.Text.StringBuilder::_units
    ldloc start
    ldelema System.Char
    ldarg.1
    ldflda char System.String::_firstChar
    ldarg.1
    ldfld int32 System.String::_length
    ldc.i4.2
    mul
    cpblk
  done:
    ldarg.0
    ret
  }
  .method INSTANCE class System.Text.StringBuilder Append(char 'value', int32 repeatCount)
  {
    ldarg.2  ldstr "repeatCount"  call void Internal.Runtime::RequireCount(int32, string)
    ldarg.0
    ldarg.1
    ldarg.2
    newobj instance void System.String::.ctor(char, int32)
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    ret
  }
  .method GETTER char get_Chars(int32 index)
  {
    ldarg.1
    ldarg.0  ldfld int32 System.Text.StringBuilder::_length
    bge.un outside
    ldarg.0  ldfld char[] System.Text.StringBuilder::_units  ldarg.1  ldelem.u2
    ret
  outside:
    newobj instance void System.IndexOutOfRangeException::.ctor()
    throw
  }

  .method GETTER void set_Chars(int32 index, char 'value')
  {
    ldarg.1
    ldarg.0  ldfld int32 System.Text.StringBuilder::_length
    bge.un outside
    ldarg.0  ldfld char[] System.Text.StringBuilder::_units  ldarg.1  ldarg.2  stelem.i2
    ret
  outside:
    ldstr "index"
    ldstr "Index was out of range. Must be non-negative and less than the size of the collection."
    newobj instance void System.ArgumentOutOfRangeException::.ctor(string, string)
    throw
  }

  .method GETTER void set_Length(int32 'value')
  {
    ldarg.1  ldstr "value"  call void Internal.Runtime::RequireCount(int32, string)
    ldarg.0
    ldc.i4.0
    ldarg.1  ldarg.0  ldfld int32 System.Text.StringBuilder::_length  sub  ldc.i4.0  call int32 System.Math::Max(int32, int32)
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(char, int32)
    ldarg.1
    stfld int32 System.Text.StringBuilder::_length
    ret
  }

  .method INSTANCE class System.Text.StringBuilder Insert(int32 index, string 'value')
  {
    ldarg.1
    ldarg.0  ldfld int32 System.Text.StringBuilder::_length
    ble.un inside
    ldstr "index"
    ldstr "Index was out of range. Must be non-negative and less than or equal to the size of the collection."
    newobj instance void System.ArgumentOutOfRangeException::.ctor(string, string)
    throw
  inside:
    ldarg.0  ldarg.1  ldc.i4.0  ldarg.2
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Splice(int32, int32, string)
    ret
  }

  .method INSTANCE class System.Text.StringBuilder Insert(int32 index, char 'value')
  {
    ldarg.0  ldarg.1  ldarg.2  call string System.Char::ToString(char)
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Insert(int32, string)
    ret
  }

  .method INSTANCE class System.Text.StringBuilder Remove(int32 startIndex, int32 length)
  {
    ldarg.2  ldstr "length"  call void Internal.Runtime::RequireCount(int32, string)
    ldarg.1  ldstr "startIndex"  call void Internal.Runtime::RequireCount(int32, string)
    ldarg.2
    ldarg.0  ldfld int32 System.Text.StringBuilder::_length  ldarg.1  sub
    ble inside
    ldstr "length"
    ldstr "Index was out of range. Must be non-negative and less than or equal to the size of the collection."
    newobj instance void System.ArgumentOutOfRangeException::.ctor(string, string)
    throw
  inside:
    ldarg.0  ldarg.1  ldarg.2  ldnull
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Splice(int32, int32, string)
    ret
  }

  // Puts `text` in place of `count` units. Only what follows them is copied.
  .method private instance class System.Text.StringBuilder Splice(int32 start, int32 count, string text)
  {
    .locals init (string after)
    ldarg.0  ldfld char[] System.Text.StringBuilder::_units
    ldarg start  ldarg count  add
    ldarg.0  ldfld int32 System.Text.StringBuilder::_length  ldarg start  sub  ldarg count  sub
    newobj instance void System.String::.ctor(char[], int32, int32)
    stloc after
    ldarg.0  ldarg start  stfld int32 System.Text.StringBuilder::_length
    ldarg.0
    ldarg text  call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    ldloc after  call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    ret
  }

  .method INSTANCE class System.Text.StringBuilder AppendLine()
  {
    ldarg.0
    ldstr "\n"
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    ret
  }
  .method INSTANCE class System.Text.StringBuilder AppendLine(string 'value')
  {
    ldarg.0
    ldarg.1
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    call instance class System.Text.StringBuilder System.Text.StringBuilder::AppendLine()
    ret
  }
}

#define T "bool"
#include "templates/append.il"
#define T "char"
#include "templates/append.il"
#define T "int8"
#include "templates/append.il"
#define T "uint8"
#include "templates/append.il"
#define T "int16"
#include "templates/append.il"
#define T "uint16"
#include "templates/append.il"
#define T "int32"
#include "templates/append.il"
#define T "uint32"
#include "templates/append.il"
#define T "int64"
#include "templates/append.il"
#define T "uint64"
#include "templates/append.il"
#define T "float32"
#include "templates/append.il"
#define T "float64"
#include "templates/append.il"
#define T "object"
#include "templates/append.il"
