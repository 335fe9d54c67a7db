// A rethrow keeps the trace, and an inner exception shows its own.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class Program
{
  .method static int32 Read(int32[] numbers) { ldarg.0  ldlen  conv.i4  ret }
  .method static void Pass()
  {
    .try { ldnull  call int32 Program::Read(int32[])  pop  leave done }
    catch [mscorlib]System.Exception { pop  rethrow }
  done: ret
  }
  .method static void Main()
  {
    .entrypoint
    .locals init (class [mscorlib]System.Exception inner)
    .try { call void Program::Pass()  leave done }
    catch [mscorlib]System.Exception {
      stloc inner
      ldstr "outer"  ldloc inner  newobj instance void [mscorlib]System.Exception::.ctor(string, class [mscorlib]System.Exception)
      throw
    }
  done: ret
  }
}
