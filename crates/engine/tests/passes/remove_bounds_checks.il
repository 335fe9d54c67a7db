// The counter needs no check, but the index after it does.
.assembly extern mscorlib {}
.assembly program {}

.method static void Subject(int32[] a) noinlining
{
  .locals init (int32 i)
  br test
next: ldarg a  ldloc i  ldarg a  ldloc i  ldc.i4.1  add  ldelem.i4  stelem.i4
  ldloc i  ldc.i4.1  add  stloc i
test: ldloc i  ldarg a  ldlen  conv.i4  blt next
  ret
}
.method static void Main() { .entrypoint  ldc.i4.0  newarr int32  call void Subject(int32[])  ret }
