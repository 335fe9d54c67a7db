// Exceptions. The engine sets `_trace`, and the message and parameter of those that it throws.

.class public serializable beforefieldinit System.Exception
{
  .field private string _message
  .field private class System.Exception _innerException
  .field private native int[] _trace

  .method CONSTRUCTOR() { ret }
  .method CONSTRUCTOR(string message) { ldarg.0  ldarg.1  stfld string System.Exception::_message  ret }
  .method CONSTRUCTOR(string message, class System.Exception innerException)
  {
    ldarg.0  ldarg.1  stfld string System.Exception::_message
    ldarg.0  ldarg.2  stfld class System.Exception System.Exception::_innerException
    ret
  }

  .method GETTER class System.Exception get_InnerException()
  {
    ldarg.0
    ldfld class System.Exception System.Exception::_innerException
    ret
  }
  .method INSTANCE class System.Type GetType() { ldarg.0  call instance class System.Type System.Object::GetType()  ret }

  .method VIRTUAL class System.Exception GetBaseException()
  {
    ldarg.0
  next:
    dup
    ldfld class System.Exception System.Exception::_innerException
    brfalse done
    ldfld class System.Exception System.Exception::_innerException
    br next
  done:
    ret
  }

  .method specialname VIRTUAL string get_Message()
  {
    ldarg.0
    ldfld string System.Exception::_message
    dup
    brtrue done
    pop
    ldstr "Exception of type '"
    ldarg.0
    call instance string System.Object::ToString()
    ldstr "' was thrown."
    call string System.String::Concat(string, string, string)
  done:
    ret
  }

  .method specialname VIRTUAL string get_StackTrace()
  {
    ldarg.0
    ldfld native int[] System.Exception::_trace
    brtrue thrown
    ldnull
    ret
  thrown:
    ldarg.0
    ldfld native int[] System.Exception::_trace
    call string Internal.Runtime::FormatTrace(native int[])
    ret
  }

  .method OVERRIDE string ToString()
  {
    ldarg.0
    call instance string System.Object::ToString()
    ldstr ": "
    ldarg.0
    callvirt instance string System.Exception::get_Message()
    ldnull
    call string System.Exception::WithPart(string, string, string, string)
    ldstr "\n ---> "
    ldarg.0
    ldfld class System.Exception System.Exception::_innerException
    call string Internal.Runtime::TextOf(object)
    ldstr "\n   --- End of inner exception stack trace ---"
    call string System.Exception::WithPart(string, string, string, string)
    ldstr "\n"
    ldarg.0
    callvirt instance string System.Exception::get_StackTrace()
    ldnull
    call string System.Exception::WithPart(string, string, string, string)
    ret
  }

  // `text` and then the other three, unless `part` is empty.
  .method assembly static string WithPart(string text, string before, string part, string after)
  {
    ldarg text
    ldarg part
    call bool System.String::IsNullOrEmpty(string)
    brtrue done
    ldarg before
    ldarg part
    ldarg after
    call string System.String::Concat(string, string, string, string)
  done:
    ret
  }
}

#define NAME "System.SystemException"
#define IF_NULL "ldnull"
#define BASE "System.Exception"
#define MESSAGE "\"System error.\""
#include "templates/exception.il"

#define NAME "System.ApplicationException"
#define IF_NULL "ldnull"
#define BASE "System.Exception"
#define MESSAGE "\"Error in the application.\""
#include "templates/exception.il"

#define NAME "System.ArgumentException"
#define BASE "System.SystemException"
#define MESSAGE "\"Value does not fall within the expected range.\""
#include "templates/exception.il"

#define NAME "System.ArithmeticException"
#define BASE "System.SystemException"
#define MESSAGE "\"Overflow or underflow in the arithmetic operation.\""
#include "templates/exception.il"

#define NAME "System.ArrayTypeMismatchException"
#define BASE "System.SystemException"
#define MESSAGE "\"Attempted to access an element as a type incompatible with the array.\""
#include "templates/exception.il"

#define NAME "System.BadImageFormatException"
#define IF_NULL "ldstr \"Could not load file or assembly ''. An attempt was made to load a program with an incorrect format.\\n\""
#define BASE "System.SystemException"
#define MESSAGE "\"Format of the executable (.exe) or library (.dll) is invalid.\""
#include "templates/exception.il"

#define NAME "System.DivideByZeroException"
#define BASE "System.ArithmeticException"
#define MESSAGE "\"Attempted to divide by zero.\""
#include "templates/exception.il"

#define NAME "System.EntryPointNotFoundException"
#define BASE "System.TypeLoadException"
#define MESSAGE "\"Entry point was not found.\""
#include "templates/exception.il"

#define NAME "System.FieldAccessException"
#define BASE "System.MemberAccessException"
#define MESSAGE "\"Attempted to access a field that is not accessible by the caller.\""
#include "templates/exception.il"

#define NAME "System.FormatException"
#define BASE "System.SystemException"
#define MESSAGE "\"One of the identified items was in an invalid format.\""
#include "templates/exception.il"

#define NAME "System.IndexOutOfRangeException"
#define BASE "System.SystemException"
#define MESSAGE "\"Index was outside the bounds of the array.\""
#include "templates/exception.il"

#define NAME "System.InvalidCastException"
#define BASE "System.SystemException"
#define MESSAGE "\"Specified cast is not valid.\""
#include "templates/exception.il"

#define NAME "System.InvalidOperationException"
#define BASE "System.SystemException"
#define MESSAGE "\"Operation is not valid due to the current state of the object.\""
#include "templates/exception.il"

#define NAME "System.InvalidProgramException"
#define BASE "System.SystemException"
#define MESSAGE "\"Common Language Runtime detected an invalid program.\""
#include "templates/exception.il"

#define NAME "System.MemberAccessException"
#define BASE "System.SystemException"
#define MESSAGE "\"Cannot access member.\""
#include "templates/exception.il"

#define NAME "System.MethodAccessException"
#define BASE "System.MemberAccessException"
#define MESSAGE "\"Attempt to access the method failed.\""
#include "templates/exception.il"

#define NAME "System.MissingFieldException"
#define BASE "System.MissingMemberException"
#define MESSAGE "\"Attempted to access a non-existing field.\""
#include "templates/exception.il"

#define NAME "System.MissingMemberException"
#define BASE "System.MemberAccessException"
#define MESSAGE "\"Attempted to access a missing member.\""
#include "templates/exception.il"

#define NAME "System.MissingMethodException"
#define BASE "System.MissingMemberException"
#define MESSAGE "\"Attempted to access a missing method.\""
#include "templates/exception.il"

#define NAME "System.NotFiniteNumberException"
#define BASE "System.ArithmeticException"
#define MESSAGE "\"Number encountered was not a finite quantity.\""
#include "templates/exception.il"

#define NAME "System.NotImplementedException"
#define BASE "System.SystemException"
#define MESSAGE "\"The method or operation is not implemented.\""
#include "templates/exception.il"

#define NAME "System.NotSupportedException"
#define BASE "System.SystemException"
#define MESSAGE "\"Specified method is not supported.\""
#include "templates/exception.il"

#define NAME "System.NullReferenceException"
#define BASE "System.SystemException"
#define MESSAGE "\"Object reference not set to an instance of an object.\""
#include "templates/exception.il"

#define NAME "System.OutOfMemoryException"
#define BASE "System.SystemException"
#define MESSAGE "\"Insufficient memory to continue the execution of the program.\""
#include "templates/exception.il"

#define NAME "System.OverflowException"
#define BASE "System.ArithmeticException"
#define MESSAGE "\"Arithmetic operation resulted in an overflow.\""
#include "templates/exception.il"

#define NAME "System.PlatformNotSupportedException"
#define BASE "System.NotSupportedException"
#define MESSAGE "\"Operation is not supported on this platform.\""
#include "templates/exception.il"

#define NAME "System.RankException"
#define BASE "System.SystemException"
#define MESSAGE "\"Attempted to operate on an array with the incorrect number of dimensions.\""
#include "templates/exception.il"

#define NAME "System.StackOverflowException"
#define BASE "System.SystemException"
#define MESSAGE "\"Operation caused a stack overflow.\""
#include "templates/exception.il"

#define NAME "System.TimeoutException"
#define BASE "System.SystemException"
#define MESSAGE "\"The operation has timed out.\""
#include "templates/exception.il"
#define NAME "System.TypeAccessException"
#define BASE "System.TypeLoadException"
#define MESSAGE "\"Attempt to access the type failed.\""
#include "templates/exception.il"

#define NAME "System.TypeLoadException"
#define BASE "System.SystemException"
#define MESSAGE "\"Failure has occurred while loading a type.\""
#include "templates/exception.il"

#define NAME "System.UnauthorizedAccessException"
#define BASE "System.SystemException"
#define MESSAGE "\"Attempted to perform an unauthorized operation.\""
#include "templates/exception.il"
#define NAME "System.Collections.Generic.KeyNotFoundException"
#define BASE "System.SystemException"
#define MESSAGE "\"The given key was not present in the dictionary.\""
#include "templates/exception.il"

#define NAME "System.IO.FileNotFoundException"
#define IF_NULL "ldstr \"\""
#define BASE "System.IO.IOException"
#define MESSAGE "\"Unable to find the specified file.\""
#include "templates/exception.il"

#define NAME "System.IO.IOException"
#define IF_NULL "ldnull"
#define BASE "System.SystemException"
#define MESSAGE "\"I/O error occurred.\""
#include "templates/exception.il"

#define NAME "System.Runtime.AmbiguousImplementationException"
#define BASE "System.Exception"
#define MESSAGE "\"Ambiguous implementation found.\""
#include "templates/exception.il"
#define NAME "System.Security.SecurityException"
#define BASE "System.SystemException"
#define MESSAGE "\"Security error.\""
#include "templates/exception.il"

#define NAME "System.Security.VerificationException"
#define BASE "System.SystemException"
#define MESSAGE "\"Operation could destabilize the runtime.\""
#include "templates/exception.il"
#define NAME "System.Threading.SynchronizationLockException"
#define BASE "System.SystemException"
#define MESSAGE "\"Object synchronization method was called from an unsynchronized block of code.\""
#include "templates/exception.il"
#define NAMES_A_PARAMETER

#define NAME "System.ArgumentNullException"
#define BASE "System.ArgumentException"
#define MESSAGE "\"Value cannot be null.\""
#include "templates/exception.il"

#define NAME "System.ArgumentOutOfRangeException"
#define BASE "System.ArgumentException"
#define MESSAGE "\"Specified argument was out of the range of valid values.\""
#include "templates/exception.il"

.class System.ArgumentException
{
  .field assembly string _paramName

  .method CONSTRUCTOR(string message, string paramName)
  {
    ldarg.0  ldarg.1  call instance void System.ArgumentException::.ctor(string)
    ldarg.0  ldarg.2  stfld string System.ArgumentException::_paramName
    ret
  }
  .method CONSTRUCTOR(string message, string paramName, class System.Exception innerException)
  {
    ldarg.0  ldarg.1  ldarg.3  call instance void System.ArgumentException::.ctor(string, class System.Exception)
    ldarg.0  ldarg.2  stfld string System.ArgumentException::_paramName
    ret
  }

  .method specialname VIRTUAL string get_ParamName() { ldarg.0  ldfld string System.ArgumentException::_paramName  ret }
  .method specialname OVERRIDE string get_Message()
  {
    ldarg.0
    call instance string System.Exception::get_Message()
    ldstr " (Parameter '"
    ldarg.0
    ldfld string System.ArgumentException::_paramName
    ldstr "')"
    call string System.Exception::WithPart(string, string, string, string)
    ret
  }
}

.class System.ArgumentOutOfRangeException
{
  .field private object _actualValue

  .method CONSTRUCTOR(string paramName, object actualValue, string message)
  {
    ldarg.0  ldarg.1  ldarg.3  call instance void System.ArgumentOutOfRangeException::.ctor(string, string)
    ldarg.0  ldarg.2  stfld object System.ArgumentOutOfRangeException::_actualValue
    ret
  }

  .method specialname VIRTUAL object get_ActualValue()
  {
    ldarg.0  ldfld object System.ArgumentOutOfRangeException::_actualValue  ret
  }

  .method specialname OVERRIDE string get_Message()
  {
    ldarg.0
    call instance string System.ArgumentException::get_Message()
    ldstr "\nActual value was "
    ldarg.0
    ldfld object System.ArgumentOutOfRangeException::_actualValue
    call string Internal.Runtime::TextOf(object)
    ldstr "."
    call string System.Exception::WithPart(string, string, string, string)
    ret
  }
}

.class public sealed serializable beforefieldinit System.TypeInitializationException extends System.SystemException
{
  .field private string _typeName

  .method CONSTRUCTOR(string fullTypeName, class System.Exception innerException)
  {
    ldarg.0
    ldstr "The type initializer for '"
    ldarg.1
    ldstr "' threw an exception."
    call string System.String::Concat(string, string, string)
    ldarg.2
    call instance void System.SystemException::.ctor(string, class System.Exception)
    ldarg.0  ldarg.1  stfld string System.TypeInitializationException::_typeName
    ret
  }
  .method GETTER string get_TypeName() { ldarg.0  ldfld string System.TypeInitializationException::_typeName  ret }
}

.class public sealed serializable beforefieldinit System.Runtime.CompilerServices.RuntimeWrappedException
    extends System.Exception
{
  .field assembly object _wrapped

  .method CONSTRUCTOR(object thrownObject)
  {
    ldarg.0
    ldstr "An object that does not derive from System.Exception has been wrapped in a RuntimeWrappedException."
    call instance void System.Exception::.ctor(string)
    ldarg.0  ldarg.1  stfld object System.Runtime.CompilerServices.RuntimeWrappedException::_wrapped
    ret
  }
  .method GETTER object get_WrappedException()
  {
    ldarg.0
    ldfld object System.Runtime.CompilerServices.RuntimeWrappedException::_wrapped
    ret
  }
}

.class public serializable beforefieldinit System.ObjectDisposedException extends System.InvalidOperationException
{
  .field private string _objectName

  .method CONSTRUCTOR(string objectName)
  {
    ldarg.0  ldstr "Cannot access a disposed object."  call instance void System.InvalidOperationException::.ctor(string)
    ldarg.0  ldarg.1  stfld string System.ObjectDisposedException::_objectName
    ret
  }

  .method specialname OVERRIDE string get_Message()
  {
    ldarg.0  call instance string System.Exception::get_Message()
    ldstr "\nObject name: '"
    ldarg.0  ldfld string System.ObjectDisposedException::_objectName
    ldstr "'."
    call string System.Exception::WithPart(string, string, string, string)
    ret
  }
}

.class public sealed serializable beforefieldinit System.Reflection.TargetInvocationException
    extends System.ApplicationException
{
  .method CONSTRUCTOR(class System.Exception inner)
  {
    ldarg.0
    ldstr "Exception has been thrown by the target of an invocation."
    ldarg.1
    call instance void System.ApplicationException::.ctor(string, class System.Exception)
    ret
  }
}
