.assembly extern mscorlib {}
.assembly steps {}
.method static float32 Half(int32 n) { ldarg.0  conv.r4  ldc.r4 0.5  mul  ret }
.method static void Main()
{
  .entrypoint
  ldstr "{0}"
  ldc.i4.3
  call float32 Half(int32)
  box float32
  call void [mscorlib]System.Console::WriteLine(string, object)
  ret
}
