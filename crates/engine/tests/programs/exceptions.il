// The order of filters, finally, fault and catch blocks, and what locals they see.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class Program
{
  .method static void Say(string text) { ldarg.0  SAY(string)  ret }
  .method static void Fail(string why) { ldarg.0  newobj instance void [mscorlib]System.InvalidOperationException::.ctor(string)  throw }
  .method static void Message(class [mscorlib]System.Exception e)
  {
    ldarg.0  callvirt instance string [mscorlib]System.Exception::get_Message()  SAY(string)  ret
  }

  .method static void Inner()
  {
    .try {
      .try { ldstr "thrown" call void Program::Fail(string)  leave done }
      fault { ldstr "fault" SAY(string)  endfault }
    } finally { ldstr "finally" SAY(string)  endfinally }
  done: ret
  }

  .method static void FiltersRunFirst(int32 argument)
  {
    .locals init (int32 count, float64 other)
    ldc.i4.5  stloc count  ldc.r8 1.5  stloc other
    .try { call void Program::Inner()  leave done }
    filter { pop  ldstr "declines" SAY(string)  ldloc count  ldarg.0  add  stloc count  ldc.i4.0  endfilter }
    { pop  ldstr "wrong" SAY(string)  leave done }
    filter { pop  ldstr "throws" dup SAY(string)  call void Program::Fail(string)  ldc.i4.1  endfilter }
    { pop  ldstr "wrong" SAY(string)  leave done }
    filter { call void Program::Message(class [mscorlib]System.Exception)  ldloc count  ldc.i4 12  ceq  endfilter }
    { pop  ldloc count  SAY(int32)  ldloc other  SAY(float64)  leave done }
  done: ret
  }

  .method static int32 LeavesThroughFinallies(int32 way)
  {
    .locals init (int32 trail)
    .try {
      .try {
        ldarg.0  switch (near, far, fails)
      near: leave middle
      far: leave outer
      fails: ldc.i4.1  ldc.i4.0  div  pop  leave middle
      } finally { ldloc trail  ldc.i4.1  add  stloc trail  endfinally }
    middle:
      ldloc trail  ldc.i4.s 10  add  stloc trail
      leave done
    } catch [mscorlib]System.DivideByZeroException { pop  ldloc trail  ldc.i4 100  add  stloc trail  leave done }
  outer:
    ldloc trail  ldc.i4 1000  add  stloc trail
  done: ldloc trail  ret
  }

  .method static void ThrowsInsideFinally()
  {
    .try {
      .try { ldstr "first" call void Program::Fail(string)  leave done }
      finally {
        .try { ldstr "second" call void Program::Fail(string)  leave rest }
        catch [mscorlib]System.Exception { call void Program::Message(class [mscorlib]System.Exception)  leave rest }
      rest: endfinally
      }
    } catch [mscorlib]System.Exception { call void Program::Message(class [mscorlib]System.Exception)  leave next }
  next:
    .try {
      .try { ldstr "lost" call void Program::Fail(string)  leave done }
      finally { ldstr "replacement" call void Program::Fail(string)  endfinally }
    } catch [mscorlib]System.Exception { call void Program::Message(class [mscorlib]System.Exception)  leave done }
  done: ret
  }

  .method static void Rethrows()
  {
    .try {
      .try { ldstr "again" call void Program::Fail(string)  leave done }
      catch [mscorlib]System.Exception {
        pop
        .try { ldstr "other" call void Program::Fail(string)  leave rest } catch [mscorlib]System.Object { pop  leave rest }
      rest: rethrow
      }
    } catch [mscorlib]System.SystemException { call void Program::Message(class [mscorlib]System.Exception)  leave done }
  done: ret
  }

  // Each level has the same clauses, and only the one whose filter agrees may catch.
  .method static void Recurses(int32 depth)
  {
    .try {
      ldarg.0  brtrue deeper
      ldstr "bottom" call void Program::Fail(string)
    deeper:
      ldarg.0  ldc.i4.1  sub  call void Program::Recurses(int32)
      leave done
    } filter { pop  ldarg.0  ldc.i4.2  ceq  endfilter } { pop  ldarg.0  SAY(int32)  leave done }
  done: ret
  }

  .method static void Retries()
  {
    .locals init (int32 tries)
    .try {
      nop
    again:
      ldloc tries  ldc.i4.1  add  dup  stloc tries  ldc.i4.3  bge enough
      ldnull  throw
    enough: leave done
    } catch [mscorlib]System.NullReferenceException { pop  leave again }
  done: ldloc tries  SAY(int32)  ret
  }

  .method static void ThrowsAnything()
  {
    .try { ldstr "a string"  throw }
    catch [mscorlib]System.Exception { pop  ldstr "wrong" SAY(string)  leave done }
    catch [mscorlib]System.String { SAY(string)  leave done }
  done: ret
  }

  .method static void Main()
  {
    .entrypoint
    ldc.i4.7  call void Program::FiltersRunFirst(int32)
    ldc.i4.0  call int32 Program::LeavesThroughFinallies(int32)  SAY(int32)
    ldc.i4.1  call int32 Program::LeavesThroughFinallies(int32)  SAY(int32)
    ldc.i4.2  call int32 Program::LeavesThroughFinallies(int32)  SAY(int32)
    call void Program::ThrowsInsideFinally()
    call void Program::Rethrows()
    ldc.i4.4  call void Program::Recurses(int32)
    call void Program::Retries()
    call void Program::ThrowsAnything()
    ret
  }
}
