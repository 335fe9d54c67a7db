// Endless recursion is reported, with the repeating part shown once.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class Program
{
  .method static int32 Dive(int32 n) noinlining { ldarg.0  call int32 Program::Dive(int32)  ldc.i4.1  add  ret }
  .method static void Main()
  {
    .entrypoint
    ldstr "before" SAY(string)
    ldc.i4.0  call int32 Program::Dive(int32)
    SAY(int32)
    ret
  }
}
