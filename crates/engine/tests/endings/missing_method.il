// A gap in the library throws when it is reached, and not before.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.method static void Main()
{
  .entrypoint
  ldstr "before" SAY(string)
  call void [mscorlib]System.Console::Beep()
  ret
}
