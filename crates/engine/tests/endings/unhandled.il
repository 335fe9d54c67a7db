// The trace has every method, inlined or not, with its line.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class Shop.Till
{
  .method static int32 Share(int32 total, int32 people) { ldarg.0  ldarg.1
    div
    ret }
  .method static void Main()
  {
    .entrypoint
    .try {
      ldc.i4.1  ldc.i4.0
      call int32 Shop.Till::Share(int32, int32)
      SAY(int32)
      leave done
    } finally { ldstr "finally" SAY(string)  endfinally }
  done: ret
  }
}
