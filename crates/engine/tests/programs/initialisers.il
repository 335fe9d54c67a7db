// When type initialisers run, and what happens when they meet or fail.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.method specialname rtspecialname static void .cctor() { ldstr "module" SAY(string)  ret }

.class Precise
{
  .method specialname rtspecialname static void .cctor() { ldstr "Precise" SAY(string)  ret }
  .method public static void Touch() { ldstr "touched" SAY(string)  ret }
}
.class First
{
  .field public static int32 number
  .method specialname rtspecialname static void .cctor() { ldsfld int32 Second::number  ldc.i4.1  add  stsfld int32 First::number  ret }
}
.class Second
{
  .field public static int32 number
  .method specialname rtspecialname static void .cctor() { ldsfld int32 First::number  ldc.i4.s 10  add  stsfld int32 Second::number  ret }
}
.class Each`1<T>
{
  .field public static int32 size
  .method specialname rtspecialname static void .cctor() { sizeof !T  stsfld int32 class Each`1<!T>::size  ret }
}
.class Outer.Broken
{
  .field public static int32 number
  .method specialname rtspecialname static void .cctor() { ldstr "once" SAY(string)  ldnull  throw }
}

.method static void UseBroken()
{
  .try { ldsfld int32 Outer.Broken::number  SAY(int32)  leave done }
  catch [mscorlib]System.TypeInitializationException {
    dup  callvirt instance string [mscorlib]System.Exception::get_Message()  SAY(string)
    callvirt instance class [mscorlib]System.Exception [mscorlib]System.Exception::get_InnerException()
    callvirt instance string [mscorlib]System.Exception::get_Message()  SAY(string)
    leave done
  }
done: ret
}

.class Program
{
  .method static void Main()
  {
    .entrypoint
    ldstr "Main" SAY(string)
    call void Precise::Touch()  call void Precise::Touch()
    ldsfld int32 First::number  SAY(int32)  ldsfld int32 Second::number  SAY(int32)
    ldsfld int32 class Each`1<int16>::size  ldsfld int32 class Each`1<float64>::size  add  SAY(int32)
    call void UseBroken()  call void UseBroken()
    ret
  }
}
