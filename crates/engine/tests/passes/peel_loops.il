// The first turn gets its own copy, which checks the array and reads its length for all the others.
.assembly extern mscorlib {}
.assembly program {}

.method static void Subject(int32[] a, int32 n) noinlining
{
next: ldarg a  ldarg n  ldc.i4.7  stelem.i4
  ldarg n  ldc.i4.1  sub  dup  starg n  brtrue next
  ret
}
.method static void Main() { .entrypoint  ldc.i4.3  newarr int32  ldc.i4.2  call void Subject(int32[], int32)  ret }
