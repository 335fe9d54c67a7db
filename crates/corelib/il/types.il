// Types as objects: enough to name and compare them. There is no reflection.

#define NAME "System.RuntimeTypeHandle"
#include "templates/handle.il"
#define NAME "System.RuntimeMethodHandle"
#include "templates/handle.il"
#define NAME "System.RuntimeFieldHandle"
#include "templates/handle.il"

.class public sequential sealed beforefieldinit System.RuntimeArgumentHandle extends System.ValueType
{
  .field private native int _handle
}

.class public abstract beforefieldinit System.Reflection.MemberInfo
{
  .method specialname ABSTRACT string get_Name() {}
}

.class public abstract beforefieldinit System.Type extends System.Reflection.MemberInfo
{
  .method specialname ABSTRACT string get_FullName() {}
  .method specialname ABSTRACT class System.Type get_BaseType() {}
  .method GETTER bool get_IsValueType()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsValueType(native int)  ret
  }

  .method GETTER bool get_IsInterface()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsInterface(native int)  ret
  }

  .method GETTER bool get_IsEnum()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsEnum(native int)  ret
  }

  .method GETTER bool get_IsArray()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsArray(native int)  ret
  }

  .method GETTER bool get_IsClass()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsClass(native int)  ret
  }

  .method GETTER bool get_IsSealed()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsSealed(native int)  ret
  }

  .method GETTER bool get_IsAbstract()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsAbstract(native int)  ret
  }

  .method specialname VIRTUAL bool get_IsGenericType()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call bool Internal.Runtime::IsGeneric(native int)  ret
  }

  .method specialname VIRTUAL string get_Namespace()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call string Internal.Runtime::NamespaceOf(native int)  ret
  }

  .method VIRTUAL class System.Type[] GetGenericArguments()
  {
    ldarg.0  ldfld native int System.RuntimeType::_handle  call class System.Type[] Internal.Runtime::ArgumentsOf(native int)  ret
  }

  .method specialname VIRTUAL valuetype System.RuntimeTypeHandle get_TypeHandle()
  {
    .locals init (valuetype System.RuntimeTypeHandle handle)
    ldloca handle  ldarg.0  ldfld native int System.RuntimeType::_handle  stfld native int System.RuntimeTypeHandle::_handle
    ldloc handle
    ret
  }

  .method VIRTUAL bool IsInstanceOfType(object o)
  {
    ldarg.1
    brfalse none
    ldarg.0  ldarg.1  call instance class System.Type System.Object::GetType()
    call instance bool System.Type::IsAssignableFrom(class System.Type)
    ret
  none:
    ldc.i4.0
    ret
  }

  .method VIRTUAL class System.Type GetElementType()
  {
    ldarg.0
    ldfld native int System.RuntimeType::_handle
    call native int Internal.Runtime::ElementOf(native int)
    call class System.Type Internal.Runtime::TypeOf(native int)
    ret
  }

  .method VIRTUAL bool IsAssignableFrom(class System.Type c)
  {
    ldarg.1
    brfalse none
    ldarg.1  ldfld native int System.RuntimeType::_handle
    ldarg.0  ldfld native int System.RuntimeType::_handle
    call bool Internal.Runtime::IsCastable(native int, native int)
    ret
  none:
    ldc.i4.0
    ret
  }

  .method VIRTUAL bool Equals(class System.Type o) { ldarg.0  ldarg.1  ceq  ret }

  .method STATIC class System.Type GetTypeFromHandle(valuetype System.RuntimeTypeHandle handle)
  {
    ldarg.0
    ldfld native int System.RuntimeTypeHandle::_handle
    call class System.Type Internal.Runtime::TypeOf(native int)
    ret
  }
  .method specialname STATIC bool op_Equality(class System.Type left, class System.Type right)
  {
    ldarg.0  ldarg.1  ceq  ret
  }
  .method specialname STATIC bool op_Inequality(class System.Type left, class System.Type right)
  {
    ldarg.0  ldarg.1  ceq  ldc.i4.0  ceq  ret
  }
}

// The engine makes one for each class.
.class private sealed beforefieldinit System.RuntimeType extends System.Type
{
  .field assembly native int _handle

  .method OVERRIDE string get_Name()
  {
    ldarg.0
    ldfld native int System.RuntimeType::_handle
    call string Internal.Runtime::NameOf(native int)
    ret
  }
  .method OVERRIDE string get_FullName()
  {
    ldarg.0
    ldfld native int System.RuntimeType::_handle
    call string Internal.Runtime::FullNameOf(native int)
    ret
  }
  .method OVERRIDE class System.Type get_BaseType()
  {
    ldarg.0
    ldfld native int System.RuntimeType::_handle
    call native int Internal.Runtime::BaseOf(native int)
    call class System.Type Internal.Runtime::TypeOf(native int)
    ret
  }
  .method OVERRIDE string ToString()
  {
    ldarg.0
    ldfld native int System.RuntimeType::_handle
    call string Internal.Runtime::DisplayNameOf(native int)
    ret
  }
}

.class public abstract sealed beforefieldinit System.Activator
{
  .method STATIC !!T CreateInstance<T>()
  {
    ldtoken !!T
    ldfld native int System.RuntimeTypeHandle::_handle
    call object System.Activator::Create(native int)
    unbox.any !!T
    ret
  }

  .method STATIC object CreateInstance(class System.Type 'type')
  {
    ldarg.0  ldstr "type"  call void Internal.Runtime::RequireArgument(object, string)
    ldarg.0  ldfld native int System.RuntimeType::_handle  call object System.Activator::Create(native int)
    ret
  }

  .method private static object Create(native int handle)
  {
    .locals init (native int constructor, object created)
    ldarg.0  call native int Internal.Runtime::DefaultConstructorOf(native int)  stloc constructor
    ldarg.0  call object Internal.Runtime::Allocate(native int)  stloc created
    ldloc constructor
    brfalse done
    .try
    {
      ldloc created  ldloc constructor  calli instance void()
      leave done
    }
    catch System.Exception
    {
      newobj instance void System.Reflection.TargetInvocationException::.ctor(class System.Exception)
      throw
    }
  done:
    ldloc created
    ret
  }
}
