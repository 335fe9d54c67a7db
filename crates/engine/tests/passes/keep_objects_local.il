// The first box is only read, and the second is returned.
.assembly extern mscorlib {}
.assembly program {}

.method static object Subject(int32 n) noinlining
{
  ldarg n  box int32  unbox.any int32  box int32  ret
}
.method static void Main() { .entrypoint  ldc.i4.1  call object Subject(int32)  pop  ret }
