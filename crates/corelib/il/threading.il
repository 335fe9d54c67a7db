// What compilers use for `lock` and events. There is only one thread.

.class public abstract sealed beforefieldinit System.Threading.Interlocked
{
  .method STATIC int32 Add(int32& location1, int32 'value')
  {
    ldarg.0  dup  ldind.i4  ldarg.1  add  stind.i4
    ldarg.0  ldind.i4
    ret
  }

  .method STATIC int32 Increment(int32& location)
  {
    ldarg.0  ldc.i4.1  call int32 System.Threading.Interlocked::Add(int32&, int32)  ret
  }

  .method STATIC int32 Decrement(int32& location)
  {
    ldarg.0  ldc.i4.m1  call int32 System.Threading.Interlocked::Add(int32&, int32)  ret
  }

  .method STATIC int32 Exchange(int32& location1, int32 'value') { ldarg.0  ldind.i4  ldarg.0  ldarg.1  stind.i4  ret }

  .method STATIC int32 CompareExchange(int32& location1, int32 'value', int32 comparand)
  {
    ldarg.0  ldind.i4
    dup  ldarg comparand
    bne.un done
    ldarg.0  ldarg.1  stind.i4
  done:
    ret
  }

  .method STATIC !!T CompareExchange<T>(!!T& location1, !!T 'value', !!T comparand)
  {
    ldarg.0  ldobj !!T
    ldarg.0  ldarga comparand  sizeof !!T  call bool System.Threading.Interlocked::HaveSameBits(uint8&, uint8&, int32)
    brfalse done
    ldarg.0  ldarg.1  stobj !!T
  done:
    ret
  }

  .method private static bool HaveSameBits(uint8& a, uint8& b, int32 size) NATIVE
}

.class public abstract sealed beforefieldinit System.Threading.Monitor
{
  .field private static class Internal.HeldLock s_held

  .method STATIC void Enter(object obj)
  {
    ldarg.0  ldnull  call void Internal.Runtime::RequireArgument(object, string)
    newobj instance void Internal.HeldLock::.ctor()
    dup  ldarg.0  stfld object Internal.HeldLock::target
    dup  ldsfld class Internal.HeldLock System.Threading.Monitor::s_held  stfld class Internal.HeldLock Internal.HeldLock::earlier
    stsfld class Internal.HeldLock System.Threading.Monitor::s_held
    ret
  }

  .method STATIC void Enter(object obj, bool& lockTaken)
  {
    ldarg.1  ldind.u1
    brfalse enter
    ldstr "Argument must be initialized to false"
    ldstr "lockTaken"
    newobj instance void System.ArgumentException::.ctor(string, string)
    throw
  enter:
    ldarg.0  call void System.Threading.Monitor::Enter(object)
    ldarg.1  ldc.i4.1  stind.i1
    ret
  }

  .method STATIC void Exit(object obj)
  {
    .locals init (class Internal.HeldLock& link)
    ldarg.0  ldnull  call void Internal.Runtime::RequireArgument(object, string)
    ldsflda class Internal.HeldLock System.Threading.Monitor::s_held
  next:
    stloc link
    ldloc link  ldind.ref
    brfalse notHeld
    ldloc link  ldind.ref  ldflda class Internal.HeldLock Internal.HeldLock::earlier
    ldloc link  ldind.ref  ldfld object Internal.HeldLock::target  ldarg.0
    bne.un next
    pop
    ldloc link  dup  ldind.ref  ldfld class Internal.HeldLock Internal.HeldLock::earlier  stind.ref
    ret
  notHeld:
    newobj instance void System.Threading.SynchronizationLockException::.ctor()
    throw
  }
}

// One entry into a monitor that has not been left.
.class private sealed beforefieldinit Internal.HeldLock
{
  .field assembly object target
  .field assembly class Internal.HeldLock earlier

  .method CONSTRUCTOR() { ret }
}
