// In a binary, a method that .NET would refuse throws when it is called, and says why.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.method static int32 Broken() { ldc.i4.1  add  ret }
.method static void Main()
{
  .entrypoint
  ldstr "before" SAY(string)
  call int32 Broken()
  SAY(int32)
  ret
}
