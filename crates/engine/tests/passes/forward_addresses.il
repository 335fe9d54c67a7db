// The local's address is on the stack at the branch, and still does not keep it in memory.
.assembly extern mscorlib {}
.assembly program {}

.method static int32 Subject(int32 n) noinlining
{
  .locals init (int32 result)
  ldloca result
  ldarg n  brtrue other
  ldc.i4.0  br store
other: ldc.i4.2
store: stind.i4
  ldloc result  ret
}
.method static int32 Main() { .entrypoint  ldc.i4.0  call int32 Subject(int32)  ret }
