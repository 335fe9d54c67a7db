// Four elements at a time, for as long as both arrays last and unless they are out of step.
.assembly extern mscorlib {}
.assembly program {}

.method static void Subject(int32[] a, int32[] b, int32 n) noinlining
{
  .locals init (int32 i)
next: ldarg a  ldloc i  ldarg b  ldloc i  ldelem.i4  ldarg n  add  stelem.i4
  ldloc i  ldc.i4.1  add  dup  stloc i  ldarg n  blt next
  ret
}
.method static void Main() { .entrypoint  ldc.i4 20  newarr int32  dup  ldc.i4 20  call void Subject(int32[], int32[], int32)  ret }
