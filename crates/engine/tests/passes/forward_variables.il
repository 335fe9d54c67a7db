// The argument is never assigned, so it is forwarded everywhere; the local is read once at the join.
.assembly extern mscorlib {}
.assembly program {}

.method static int32 Subject(int32 n) noinlining
{
  .locals init (int32 x)
  ldarg.0  brfalse join  ldarg.0  stloc x
join: ldloc x  ldloc x  mul  ret
}
.method static int32 Main() { .entrypoint  ldc.i4.0  call int32 Subject(int32)  ret }
