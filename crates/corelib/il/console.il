// The console, and the writers for its two streams.

.class public abstract sealed beforefieldinit System.Console
{
  .field private static initonly class System.IO.TextWriter s_out
  .field private static initonly class System.IO.TextWriter s_error

  .method private specialname rtspecialname static void .cctor()
  {
    ldc.i4.0
    newobj instance void Internal.ConsoleWriter::.ctor(bool)
    stsfld class System.IO.TextWriter System.Console::s_out
    ldc.i4.1
    newobj instance void Internal.ConsoleWriter::.ctor(bool)
    stsfld class System.IO.TextWriter System.Console::s_error
    ret
  }
  .method specialname STATIC class System.IO.TextWriter get_Out()
  {
    ldsfld class System.IO.TextWriter System.Console::s_out
    ret
  }
  .method specialname STATIC class System.IO.TextWriter get_Error()
  {
    ldsfld class System.IO.TextWriter System.Console::s_error
    ret
  }

  .method STATIC int32 Read() NATIVE
  .method STATIC string ReadLine() NATIVE
  .method STATIC void Write(string 'value') NATIVE
  .method STATIC void WriteLine() NATIVE
  .method STATIC void WriteLine(string 'value') NATIVE
  .method assembly static void WriteError(string 'value') NATIVE
  // The console alone takes a missing list of arguments.
  .method private static object[] OrTwoNulls(object[] list)
  {
    ldarg.0  dup
    brtrue done
    pop  ldc.i4.2  newarr System.Object
  done:
    ret
  }

  .method STATIC void Write(object 'value')
  {
    ldarg.0
    call string Internal.Runtime::TextOf(object)
    call void System.Console::Write(string)
    ret
  }
  .method STATIC void Write(char[] buffer)
  {
    ldarg.0
    newobj instance void System.String::.ctor(char[])
    call void System.Console::Write(string)
    ret
  }
  .method STATIC void WriteLine(object 'value')
  {
    ldarg.0
    call string Internal.Runtime::TextOf(object)
    call void System.Console::WriteLine(string)
    ret
  }
  .method STATIC void WriteLine(char[] buffer)
  {
    ldarg.0
    newobj instance void System.String::.ctor(char[])
    call void System.Console::WriteLine(string)
    ret
  }
}

.class public abstract beforefieldinit System.IO.TextWriter
{
  .method VIRTUAL void Flush() { ret }
  .method ABSTRACT void Write(string 'value') {}
  .method VIRTUAL void Write(object 'value')
  {
    ldarg.0
    ldarg.1
    call string Internal.Runtime::TextOf(object)
    callvirt instance void System.IO.TextWriter::Write(string)
    ret
  }
  .method VIRTUAL void WriteLine()
  {
    ldarg.0
    ldstr "\n"
    callvirt instance void System.IO.TextWriter::Write(string)
    ret
  }
  .method VIRTUAL void WriteLine(string 'value')
  {
    ldarg.0
    ldarg.1
    ldstr "\n"
    call string System.String::Concat(string, string)
    callvirt instance void System.IO.TextWriter::Write(string)
    ret
  }
  .method VIRTUAL void WriteLine(object 'value')
  {
    ldarg.0
    ldarg.1
    call string Internal.Runtime::TextOf(object)
    callvirt instance void System.IO.TextWriter::WriteLine(string)
    ret
  }
}

.class private sealed beforefieldinit Internal.ConsoleWriter extends System.IO.TextWriter
{
  .field private bool _isError

  .method CONSTRUCTOR(bool isError) { ldarg.0  ldarg.1  stfld bool Internal.ConsoleWriter::_isError  ret }
  .method OVERRIDE void Write(string 'value')
  {
    ldarg.1
    ldarg.0
    ldfld bool Internal.ConsoleWriter::_isError
    brtrue toError
    call void System.Console::Write(string)
    ret
  toError:
    call void System.Console::WriteError(string)
    ret
  }
}

#define T "bool"
#include "templates/text_overloads.il"
#define T "char"
#include "templates/text_overloads.il"
#define T "int32"
#include "templates/text_overloads.il"
#define T "uint32"
#include "templates/text_overloads.il"
#define T "int64"
#include "templates/text_overloads.il"
#define T "uint64"
#include "templates/text_overloads.il"
#define T "float32"
#include "templates/text_overloads.il"
#define T "float64"
#include "templates/text_overloads.il"

#define PARAMETERS "object arg0"
#define LOADS "ldarg arg0"
#include "templates/format_overloads.il"
#define PARAMETERS "object arg0, object arg1"
#define LOADS "ldarg arg0  ldarg arg1"
#include "templates/format_overloads.il"
#define PARAMETERS "object arg0, object arg1, object arg2"
#define LOADS "ldarg arg0  ldarg arg1  ldarg arg2"
#include "templates/format_overloads.il"
#define IS_LIST
#define PARAMETERS "object[] arg"
#define LOADS "ldarg arg"
#include "templates/format_overloads.il"
