// Fills the heap twice, with small objects and with one large one, and goes on each time.
.assembly extern mscorlib {}
.assembly program {}

.method static void Fill(int32 size)
{
  .locals init (object[] last)
  .try {
  next: ldarg size  newarr object  dup  ldc.i4.0  ldloc last  stelem.ref  stloc last
    br next
  } catch [mscorlib]System.OutOfMemoryException {
    pop  ldnull  stloc last
    leave done
  }
done: ldstr "full"  call void [mscorlib]System.Console::WriteLine(string)
  ret
}
.method static void Main() { .entrypoint  ldc.i4 100000000  call void Fill(int32)  ldc.i4.4  call void Fill(int32)  ret }
