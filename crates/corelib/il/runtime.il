// What the engine calls, and what it offers the rest of the library. A class is a `native int`.

// The engine makes these, and has the same struct.
.class private sequential sealed Internal.TypeInitializer extends System.ValueType
{
  .field assembly class System.Exception failure
  .field assembly native int state // 0: to be run, 1: running, 2: finished.
  .field assembly native int code
  .field assembly native int owner
}

.class private abstract sealed Internal.Runtime
{
  .method STATIC native int FramePointer() NATIVE
  .method STATIC void Raise(class System.Exception exception, native int frame, bool isRethrow) NATIVE
  .method STATIC void Unwind(class System.Exception exception, native int frame, native int catcher) NATIVE
  .method STATIC string FormatTrace(native int[] returnAddresses) NATIVE
  .method STATIC void Exit(int32 code) NATIVE
  .method STATIC int32 GetExitCode() NATIVE
  .method STATIC void SetExitCode(int32 code) NATIVE
  .method STATIC native int ClassOf(object obj) NATIVE
  .method STATIC class System.Type TypeOf(native int handle) NATIVE
  .method STATIC native int BaseOf(native int handle) NATIVE
  .method STATIC string NameOf(native int handle) NATIVE
  .method STATIC string DisplayNameOf(native int handle) NATIVE
  .method STATIC string FullNameOf(native int handle) NATIVE
  .method STATIC string DefinitionNameOf(native int handle) NATIVE
  .method STATIC bool IsValueType(native int handle) NATIVE
  .method STATIC bool IsInterface(native int handle) NATIVE
  .method STATIC bool IsEnum(native int handle) NATIVE
  .method STATIC bool IsArray(native int handle) NATIVE
  .method STATIC bool IsClass(native int handle) NATIVE
  .method STATIC bool IsSealed(native int handle) NATIVE
  .method STATIC bool IsAbstract(native int handle) NATIVE
  .method STATIC bool IsGeneric(native int handle) NATIVE
  .method STATIC string NamespaceOf(native int handle) NATIVE
  .method STATIC class System.Type[] ArgumentsOf(native int handle) NATIVE
  .method STATIC bool IsCastable(native int from, native int target) NATIVE
  .method STATIC native int ElementOf(native int handle) NATIVE
  .method STATIC valuetype Internal.TypeInitializer& WaitingInitializerOf(native int handle) NATIVE
  .method STATIC native int DefaultConstructorOf(native int handle) NATIVE
  .method STATIC object Allocate(native int handle) NATIVE
  .method STATIC int32 HashOf(object obj) NATIVE
  .method STATIC object Clone(object obj) NATIVE
  .method STATIC int32 FieldCount(object boxed) NATIVE
  .method STATIC object BoxField(object boxed, int32 index) NATIVE
  .method STATIC void InitializeArray(class System.Array target, native int handle) NATIVE
  .method STATIC void Collect() NATIVE
  .method STATIC void KeepAlive(object obj) NATIVE

  // The three that throw hand over their own frames, and so are never inlined.
  .method STATIC void Throw(object thrown) cil managed noinlining
  {
    ldarg.0
    isinst System.Exception
    dup
    brtrue raise
    pop
    ldarg.0
    call class System.Exception Internal.Runtime::Wrap(object)
  raise:
    call native int Internal.Runtime::FramePointer()
    ldc.i4.0
    call void Internal.Runtime::Raise(class System.Exception, native int, bool)
    ret
  }

  .method STATIC void Rethrow(class System.Exception exception) cil managed noinlining
  {
    ldarg.0
    call native int Internal.Runtime::FramePointer()
    ldc.i4.1
    call void Internal.Runtime::Raise(class System.Exception, native int, bool)
    ret
  }

  .method STATIC void Resume(class System.Exception exception, native int catcher) cil managed noinlining
  {
    ldarg.0
    call native int Internal.Runtime::FramePointer()
    ldarg.1
    call void Internal.Runtime::Unwind(class System.Exception, native int, native int)
    ret
  }

  .method STATIC class System.Exception Wrap(object thrown)
  {
    ldarg.0
    brtrue wrap
    newobj instance void System.NullReferenceException::.ctor()
    ret
  wrap:
    ldarg.0
    newobj instance void System.Runtime.CompilerServices.RuntimeWrappedException::.ctor(object)
    ret
  }

  .method STATIC object Unwrap(class System.Exception exception)
  {
    ldarg.0
    isinst System.Runtime.CompilerServices.RuntimeWrappedException
    brtrue unwrap
    ldarg.0
    ret
  unwrap:
    ldarg.0
    ldfld object System.Runtime.CompilerServices.RuntimeWrappedException::_wrapped
    ret
  }

  .method STATIC void ThrowInvalidCast(object obj, native int target)
  {
    ldstr "Unable to cast object of type '{0}' to type '{1}'."
    ldarg.0
    callvirt instance class System.Type System.Object::GetType()
    ldarg.1
    call string Internal.Runtime::DisplayNameOf(native int)
    call string System.String::Format(string, object, object)
    newobj instance void System.InvalidCastException::.ctor(string)
    throw
  }

  .method STATIC void RunTypeInitializer(valuetype Internal.TypeInitializer& initializer)
  {
    .locals init (class System.Exception thrown)
    ldarg.0
    ldfld class System.Exception Internal.TypeInitializer::failure
    brtrue failed
    ldarg.0
    ldc.i4.1
    stfld native int Internal.TypeInitializer::state
    .try
    {
      ldarg.0
      ldfld native int Internal.TypeInitializer::code
      calli void()
      leave finished
    }
    catch System.Exception
    {
      stloc thrown
      leave caught
    }
  finished:
    ldarg.0
    ldc.i4.2
    stfld native int Internal.TypeInitializer::state
    ret
  caught:
    ldarg.0
    ldc.i4.0
    stfld native int Internal.TypeInitializer::state
    ldarg.0
    ldarg.0
    ldfld native int Internal.TypeInitializer::owner
    call string Internal.Runtime::DefinitionNameOf(native int)
    ldloc thrown
    newobj instance void System.TypeInitializationException::.ctor(string, class System.Exception)
    stfld class System.Exception Internal.TypeInitializer::failure
  failed:
    ldarg.0
    ldfld class System.Exception Internal.TypeInitializer::failure
    throw
  }

  // Gives null if the exception cannot describe itself.
  .method STATIC string Describe(class System.Exception exception)
  {
    .locals init (string text)
    .try
    {
      ldarg.0
      callvirt instance string System.Object::ToString()
      stloc text
      leave done
    }
    catch System.Exception
    {
      pop
      leave done
    }
  done:
    ldloc text
    ret
  }

  .method STATIC void RequireArgument(object argument, string name)
  {
    ldarg.0
    brfalse missing
    ret
  missing:
    ldarg.1
    newobj instance void System.ArgumentNullException::.ctor(string)
    throw
  }

  .method STATIC void RequireCount(int32 count, string name)
  {
    ldarg.0
    ldc.i4.0
    blt negative
    ret
  negative:
    ldarg.1
    ldarg.0  box System.Int32
    ldstr "{0} ('{1}') must be a non-negative value."  ldarg.1  ldarg.0  box System.Int32
    call string System.String::Format(string, object, object)
    newobj instance void System.ArgumentOutOfRangeException::.ctor(string, object, string)
    throw
  }

  // Null gives null.
  .method STATIC string TextOf(object obj)
  {
    ldarg.0
    dup
    brfalse done
    callvirt instance string System.Object::ToString()
    ret
  done:
    pop
    ldnull
    ret
  }
}
