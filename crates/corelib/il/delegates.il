// Delegates. The engine fills in the fields, and supplies each type's constructor and `Invoke`.

.class public abstract beforefieldinit System.Delegate
{
  .field private object _target
  .field private native int _code
  .field private bool _passesTarget
  // What is invoked before this one's own method.
  .field private class System.Delegate _previous

  .method GETTER object get_Target() { ldarg.0  ldfld object System.Delegate::_target  ret }
  .method OVERRIDE int32 GetHashCode() { ldarg.0  ldfld native int System.Delegate::_code  conv.i4  ret }

  .method OVERRIDE bool Equals(object obj)
  {
    ldarg.0
    ldarg.1
    isinst System.Delegate
    call bool System.Delegate::op_Equality(class System.Delegate, class System.Delegate)
    ret
  }
  .method specialname STATIC bool op_Equality(class System.Delegate d1, class System.Delegate d2)
  {
    ldarg.0
    brfalse ended
    ldarg.1
    brfalse ended
    ldarg.0
    ldarg.1
    call instance bool System.Delegate::CallsTheSameAs(class System.Delegate)
    brfalse ended
    ldarg.0
    ldfld class System.Delegate System.Delegate::_previous
    ldarg.1
    ldfld class System.Delegate System.Delegate::_previous
    call bool System.Delegate::op_Equality(class System.Delegate, class System.Delegate)
    ret
  ended:
    ldarg.0
    ldarg.1
    ceq
    ret
  }
  .method specialname STATIC bool op_Inequality(class System.Delegate d1, class System.Delegate d2)
  {
    ldarg.0
    ldarg.1
    call bool System.Delegate::op_Equality(class System.Delegate, class System.Delegate)
    ldc.i4.0
    ceq
    ret
  }

  .method STATIC class System.Delegate Combine(class System.Delegate a, class System.Delegate b)
  {
    ldarg.1
    brtrue some
    ldarg.0
    ret
  some:
    ldarg.0
    ldarg.1
    call void System.Delegate::RequireOneType(class System.Delegate, class System.Delegate)
    ldarg.1
    ldarg.0
    ldarg.1
    ldfld class System.Delegate System.Delegate::_previous
    call class System.Delegate System.Delegate::Combine(class System.Delegate, class System.Delegate)
    call instance class System.Delegate System.Delegate::After(class System.Delegate)
    ret
  }

  .method VIRTUAL class System.Delegate[] GetInvocationList()
  {
    .locals init (class System.Delegate link, int32 count, class System.Delegate[] list)
    ldarg.0
  counting:
    ldloc count  ldc.i4.1  add  stloc count
    ldfld class System.Delegate System.Delegate::_previous
    dup
    brtrue counting
    pop
    ldloc count  newarr System.Delegate  stloc list
    ldarg.0  stloc link
  filling:
    ldloc list
    ldloc count  ldc.i4.1  sub  dup  stloc count
    ldloc link  ldnull  call instance class System.Delegate System.Delegate::After(class System.Delegate)
    stelem.ref
    ldloc link  ldfld class System.Delegate System.Delegate::_previous  dup  stloc link
    brtrue filling
    ldloc list
    ret
  }

  // Takes out the last run of calls that is the whole of `value`.
  .method STATIC class System.Delegate Remove(class System.Delegate source, class System.Delegate 'value')
  {
    .locals init (class System.Delegate rest, class System.Delegate sought)
    ldarg.0
    brfalse unchanged
    ldarg.1
    brfalse unchanged
    ldarg.0
    ldarg.1
    call void System.Delegate::RequireOneType(class System.Delegate, class System.Delegate)
    ldarg.0
    stloc rest
    ldarg.1
    stloc sought
  match:
    ldloc rest
    brfalse unchanged
    ldloc rest
    ldloc sought
    call instance bool System.Delegate::CallsTheSameAs(class System.Delegate)
    brfalse earlier
    ldloc rest
    ldfld class System.Delegate System.Delegate::_previous
    stloc rest
    ldloc sought
    ldfld class System.Delegate System.Delegate::_previous
    dup
    stloc sought
    brtrue match
    ldloc rest
    ret
  earlier:
    ldarg.0
    ldarg.0
    ldfld class System.Delegate System.Delegate::_previous
    ldarg.1
    call class System.Delegate System.Delegate::Remove(class System.Delegate, class System.Delegate)
    call instance class System.Delegate System.Delegate::After(class System.Delegate)
    ret
  unchanged:
    ldarg.0
    ret
  }

  // A delegate that makes this one's own call after those of `previous`.
  .method private instance class System.Delegate After(class System.Delegate previous)
  {
    ldarg.0
    ldarg.0
    ldfld class System.Delegate System.Delegate::_previous
    ldarg.1
    beq done
    call object Internal.Runtime::Clone(object)
    dup
    ldarg.1
    stfld class System.Delegate System.Delegate::_previous
  done:
    ret
  }

  .method private instance bool CallsTheSameAs(class System.Delegate other)
  {
    ldarg.0  ldfld object System.Delegate::_target
    ldarg.1  ldfld object System.Delegate::_target
    ceq
    ldarg.0  ldfld native int System.Delegate::_code
    ldarg.1  ldfld native int System.Delegate::_code
    ceq
    and
    ldarg.0  call native int Internal.Runtime::ClassOf(object)
    ldarg.1  call native int Internal.Runtime::ClassOf(object)
    ceq
    and
    ret
  }

  .method private static void RequireOneType(class System.Delegate a, class System.Delegate b)
  {
    ldarg.0
    brfalse done
    ldarg.0  call native int Internal.Runtime::ClassOf(object)
    ldarg.1  call native int Internal.Runtime::ClassOf(object)
    beq done
    ldstr "Delegates must be of the same type."
    newobj instance void System.ArgumentException::.ctor(string)
    throw
  done:
    ret
  }
}

.class public abstract beforefieldinit System.MulticastDelegate extends System.Delegate {}

// The signatures of `BeginInvoke` and `EndInvoke` name these two.
.class public interface abstract System.IAsyncResult {}

#define NAME "System.AsyncCallback"
#define INVOKE "void Invoke(class System.IAsyncResult ar)"
#include "templates/delegate.il"

#define NAME "System.Action"
#define INVOKE "void Invoke()"
#include "templates/delegate.il"
#define NAME "System.Action`1<- byreflike T>"
#define INVOKE "void Invoke(!T obj)"
#include "templates/delegate.il"
#define NAME "System.Action`2<- byreflike T1, - byreflike T2>"
#define INVOKE "void Invoke(!T1 arg1, !T2 arg2)"
#include "templates/delegate.il"
#define NAME "System.Action`3<- byreflike T1, - byreflike T2, - byreflike T3>"
#define INVOKE "void Invoke(!T1 arg1, !T2 arg2, !T3 arg3)"
#include "templates/delegate.il"
#define NAME "System.Func`1<+ byreflike TResult>"
#define INVOKE "!TResult Invoke()"
#include "templates/delegate.il"
#define NAME "System.Func`2<- byreflike T, + byreflike TResult>"
#define INVOKE "!TResult Invoke(!T arg)"
#include "templates/delegate.il"
#define NAME "System.Func`3<- byreflike T1, - byreflike T2, + byreflike TResult>"
#define INVOKE "!TResult Invoke(!T1 arg1, !T2 arg2)"
#include "templates/delegate.il"
#define NAME "System.Func`4<- byreflike T1, - byreflike T2, - byreflike T3, + byreflike TResult>"
#define INVOKE "!TResult Invoke(!T1 arg1, !T2 arg2, !T3 arg3)"
#include "templates/delegate.il"
#define NAME "System.Predicate`1<- byreflike T>"
#define INVOKE "bool Invoke(!T obj)"
#include "templates/delegate.il"
#define NAME "System.Comparison`1<- byreflike T>"
#define INVOKE "int32 Invoke(!T x, !T y)"
#include "templates/delegate.il"
#define NAME "System.EventHandler"
#define INVOKE "void Invoke(object sender, class System.EventArgs e)"
#include "templates/delegate.il"
#define NAME "System.EventHandler`1<- byreflike TEventArgs>"
#define INVOKE "void Invoke(object sender, !TEventArgs e)"
#include "templates/delegate.il"

.class public serializable beforefieldinit System.EventArgs
{
  .field public static initonly class System.EventArgs Empty

  .method CONSTRUCTOR() { ret }
  .method private specialname rtspecialname static void .cctor()
  {
    newobj instance void System.EventArgs::.ctor()
    stsfld class System.EventArgs System.EventArgs::Empty
    ret
  }
}
