// Integer loops over arrays: a sieve, running sums, and an insertion sort.
.assembly extern mscorlib {}
.assembly arrays {}

.class Program
{
  .method static int32 CountPrimes(int32 limit)
  {
    .locals init (bool[] isComposite, int32 n, int32 multiple, int32 count)
    ldarg.0  newarr [mscorlib]System.Boolean  stloc.0
    ldc.i4.2  stloc.1
    br.s test
  candidate:
    ldloc.0  ldloc.1  ldelem.u1  brtrue.s next
    ldloc.3  ldc.i4.1  add  stloc.3
    ldloc.1  ldloc.1  add  stloc.2
    br.s strikeTest
  strike:
    ldloc.0  ldloc.2  ldc.i4.1  stelem.i1
    ldloc.2  ldloc.1  add  stloc.2
  strikeTest:
    ldloc.2  ldarg.0  blt.s strike
  next:
    ldloc.1  ldc.i4.1  add  stloc.1
  test:
    ldloc.1  ldarg.0  blt.s candidate
    ldloc.3
    ret
  }

  // Fills the array from a linear congruential sequence.
  .method static void Scramble(int32[] values, int32 seed)
  {
    .locals init (int32 i)
    br.s test
  body:
    ldarg.1  ldc.i4 1103515245  mul  ldc.i4 12345  add  starg.s seed
    ldarg.0  ldloc.0  ldarg.1  ldc.i4.s 16  shr.un  stelem.i4
    ldloc.0  ldc.i4.1  add  stloc.0
  test:
    ldloc.0  ldarg.0  ldlen  conv.i4  blt.s body
    ret
  }

  .method static void Sort(int32[] values)
  {
    .locals init (int32 i, int32 j, int32 moved)
    ldc.i4.1  stloc.0
    br.s test
  body:
    ldarg.0  ldloc.0  ldelem.i4  stloc.2
    ldloc.0  ldc.i4.1  sub  stloc.1
    br.s shiftTest
  shift:
    ldarg.0  ldloc.1  ldc.i4.1  add  ldarg.0  ldloc.1  ldelem.i4  stelem.i4
    ldloc.1  ldc.i4.1  sub  stloc.1
  shiftTest:
    ldloc.1  ldc.i4.0  blt.s place
    ldarg.0  ldloc.1  ldelem.i4  ldloc.2  bgt.s shift
  place:
    ldarg.0  ldloc.1  ldc.i4.1  add  ldloc.2  stelem.i4
    ldloc.0  ldc.i4.1  add  stloc.0
  test:
    ldloc.0  ldarg.0  ldlen  conv.i4  blt.s body
    ret
  }

  .method static int64 WeightedSum(int32[] values)
  {
    .locals init (int32 i, int64 sum)
    br.s test
  body:
    ldloc.1  ldarg.0  ldloc.0  ldelem.i4  ldloc.0  xor  conv.i8  add  stloc.1
    ldloc.0  ldc.i4.1  add  stloc.0
  test:
    ldloc.0  ldarg.0  ldlen  conv.i4  blt.s body
    ldloc.1
    ret
  }

  .method static void Main()
  {
    .entrypoint
    .locals init (int32 round, int64 total, int32[] values, int32 pass)
    ldc.i4 4000  newarr [mscorlib]System.Int32  stloc.2
  again:
    ldloc.1  ldc.i4 500000  call int32 Program::CountPrimes(int32)  conv.i8  add  stloc.1
    ldloc.2  ldloc.0  call void Program::Scramble(int32[], int32)
    ldloc.2  call void Program::Sort(int32[])
    ldc.i4 1000  stloc.3
  sum:
    ldloc.1  ldloc.2  call int64 Program::WeightedSum(int32[])  add  stloc.1
    ldloc.3  ldc.i4.1  sub  dup  stloc.3  brtrue.s sum
    ldloc.0  ldc.i4.1  add  dup  stloc.0
    ldc.i4 150  blt.s again
    ldloc.1
    call void [mscorlib]System.Console::WriteLine(int64)
    ret
  }
}
