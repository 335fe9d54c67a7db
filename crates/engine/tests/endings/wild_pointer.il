// A pointer to nowhere ends the program with a report, and no handler runs.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.method static void Main()
{
  .entrypoint
  ldc.i8 0x123456789  conv.u
  ldc.i4.1
  stind.i4
  ret
}
