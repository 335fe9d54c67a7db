// `Exit` leaves from any depth.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.method static int32 Main()
{
  .entrypoint
  .try { ldc.i4.7  call void [mscorlib]System.Environment::Exit(int32)  leave done }
  finally { ldstr "finally" SAY(string)  endfinally }
done: ldc.i4.0  ret
}
