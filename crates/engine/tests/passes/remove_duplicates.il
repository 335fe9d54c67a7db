// The second access needs neither check, but it does load again.
.assembly extern mscorlib {}
.assembly program {}

.method static int32 Subject(int32[] numbers, int32 i) noinlining
{
  ldarg.0  ldarg.1  ldelem.i4  ldarg.0  ldarg.1  ldelem.i4  add  ret
}
.method static int32 Main() { .entrypoint  ldc.i4.1  newarr int32  ldc.i4.0  call int32 Subject(int32[], int32)  ret }
