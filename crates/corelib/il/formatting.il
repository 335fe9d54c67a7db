// Cultures and composite formats. The only culture is the invariant one.

.class public beforefieldinit System.Globalization.CultureInfo implements System.IFormatProvider
{
  .field private static initonly class System.Globalization.CultureInfo s_invariant

  .method private specialname rtspecialname instance void .ctor() { ret }
  .method private specialname rtspecialname static void .cctor()
  {
    newobj instance void System.Globalization.CultureInfo::.ctor()
    stsfld class System.Globalization.CultureInfo System.Globalization.CultureInfo::s_invariant
    ret
  }

  .method specialname STATIC class System.Globalization.CultureInfo get_InvariantCulture()
  {
    ldsfld class System.Globalization.CultureInfo System.Globalization.CultureInfo::s_invariant
    ret
  }

  // The types that a culture has formats for are not in this library.
  .method VIRTUAL object GetFormat(class System.Type formatType) { ldnull  ret }
  .method OVERRIDE string ToString() { ldstr ""  ret }
}

.class System.String
{
  .method STATIC string Format(string format, object arg0)
  {
    ldarg.0  ldarg.1  ldnull  ldnull  ldc.i4.1
    call string System.String::FormatFirst(string, object, object, object, int32)
    ret
  }
  .method STATIC string Format(string format, object arg0, object arg1)
  {
    ldarg.0  ldarg.1  ldarg.2  ldnull  ldc.i4.2
    call string System.String::FormatFirst(string, object, object, object, int32)
    ret
  }
  .method STATIC string Format(string format, object arg0, object arg1, object arg2)
  {
    ldarg.0  ldarg.1  ldarg.2  ldarg.3  ldc.i4.3
    call string System.String::FormatFirst(string, object, object, object, int32)
    ret
  }
  .method STATIC string Format(string format, object[] args)
  {
    ldarg.0
    ldstr "format"
    call void Internal.Runtime::RequireArgument(object, string)
    ldarg.1
    ldstr "args"
    call void Internal.Runtime::RequireArgument(object, string)
    ldarg.0  ldnull  ldc.i4.0  ldarg.1  ldarg.1  ldlen  conv.i4
    call string System.String::FormatFrom(string, string, int32, object[], int32)
    ret
  }

  .method private static string FormatFirst(string format, object arg0, object arg1, object arg2, int32 count)
  {
    ldarg.0  ldnull  ldc.i4.0
    ldc.i4.3
    newarr System.Object
    dup  ldc.i4.0  ldarg.1  stelem.ref
    dup  ldc.i4.1  ldarg.2  stelem.ref
    dup  ldc.i4.2  ldarg.3  stelem.ref
    ldarg count
    call string System.String::FormatFrom(string, string, int32, object[], int32)
    ret
  }

  .method private instance string NextHole(int32& position, int32& index, int32& width, string& specifier) NATIVE

  // A tail call for each hole, as a method with a loop would be optimised before its first use.
  .method private static string FormatFrom(string format, string done, int32 position, object[] args, int32 count)
  {
    .locals init (int32 index, int32 width, string specifier)
    ldarg format
    ldstr "format"
    call void Internal.Runtime::RequireArgument(object, string)
    ldarg done
    ldarg format
    ldarga position  ldloca index  ldloca width  ldloca specifier
    call instance string System.String::NextHole(int32&, int32&, int32&, string&)
    call string System.String::Concat(string, string)
    starg done
    ldloc index
    ldc.i4.0
    blt finished
    ldloc index
    ldarg count
    bge beyond
    ldarg format
    ldarg done
    ldarg args  ldloc index  ldelem.ref
    ldloc specifier
    ldloc width
    call string System.String::FormatItem(object, string, int32)
    call string System.String::Concat(string, string)
    ldarg position  ldarg args  ldarg count
    tail.
    call string System.String::FormatFrom(string, string, int32, object[], int32)
    ret
  finished:
    ldarg done
    ret
  beyond:
    ldstr "Index (zero based) must be greater than or equal to zero and less than the size of the argument list."
    newobj instance void System.FormatException::.ctor(string)
    throw
  }

  .method private static string FormatItem(object item, string specifier, int32 width)
  {
    ldarg item
    isinst System.IFormattable
    brfalse plain
    ldarg item
    ldarg specifier
    ldnull
    callvirt instance string System.IFormattable::ToString(string, class System.IFormatProvider)
    starg item
  plain:
    ldarg item
    call string System.String::Concat(object)
    ldarg width
    dup
    ldc.i4.0
    blt left
    call instance string System.String::PadLeft(int32)
    ret
  left:
    neg
    call instance string System.String::PadRight(int32)
    ret
  }
}
