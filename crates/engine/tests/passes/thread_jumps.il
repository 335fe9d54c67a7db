// Each answer of the inlined test goes straight to its own branch.
.assembly extern mscorlib {}
.assembly program {}

.method static bool IsOdd(int32 n) { ldarg n  ldc.i4.1  and  brtrue odd  ldc.i4.0  ret  odd: ldc.i4.1  ret }
.method static int32 Subject(int32 n) noinlining
{
  ldarg n  call bool IsOdd(int32)  brtrue odd
  ldc.i4.0  ret
odd: ldarg n  ret
}
.method static int32 Main() { .entrypoint  ldc.i4.2  call int32 Subject(int32)  ret }
