// Tail calls, `jmp`, `localloc`, raw memory, and values that are on the stack at a join.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class sequential sealed Wide extends [mscorlib]System.ValueType { .size 200  .field public int64 total }

// Without tail calls, either pair would need gigabytes of stack.
.method static bool IsEven(int32 n) { ldarg.0  brtrue more  ldc.i4.1  ret  more: ldarg.0  ldc.i4.1  sub
  ldc.i4.1 ldc.i4.2 ldc.i4.3 ldc.i4.4 ldc.i4.5 ldc.i4.6 ldc.i4.7
  tail. call bool IsOdd(int32, int32, int32, int32, int32, int32, int32, int32)  ret }
.method static bool IsOdd(int32 n, int32, int32, int32, int32, int32, int32, int32 seven)
{
  ldarg.0  brtrue more  ldc.i4.0  ret
more: ldarg.0  ldarg seven  ldc.i4.6  sub  sub  ldftn bool IsEven(int32)  tail. calli bool(int32)  ret
}
.method static valuetype Wide AddUp(valuetype Wide sum, int32 n)
{
  ldarg n  brtrue more  ldarg sum  ret
more:
  ldarga sum  dup  ldfld int64 Wide::total  ldarg n  conv.i8  add  stfld int64 Wide::total
  ldarg sum  ldarg n  ldc.i4.1  sub  tail. call valuetype Wide AddUp(valuetype Wide, int32)  ret
}

.method static int32 Difference(int32 a, int32 b) { ldarg.0  ldarg.1  sub  ret }
.method static int32 Jumps(int32 a, int32 b) { ldc.i4 50  starg a  jmp int32 Difference(int32, int32) }

// Each level's block must outlive the calls below it.
.method static int32 Blocks(int32 depth)
{
  .locals init (int32* block)
  ldc.i4 1000  localloc  stloc block
  ldloc block  ldloc block  ldind.i4  ldarg.0  add  stind.i4
  ldarg.0  brfalse done
  ldloc block  ldarg.0  ldc.i4.1  sub  dup  call int32 Blocks(int32)  pop  call int32 Blocks(int32)
  ldloc block  ldind.i4  add  stind.i4
done: ldloc block  ldind.i4  ret
}

.method static void Joins(bool first)
{
  ldarg.0  brtrue narrow  ldc.r8 0.1  br floats  narrow: ldc.r4 0.1  floats: SAY(float64)
  ldarg.0  brtrue small  ldc.i8 0x100000000  conv.i  br integers  small: ldc.i4.m1  integers: conv.i8  SAY(int64)
  // The loop carries two values, and swaps nothing by accident.
  ldc.i4.0  ldc.i4.5
again:
  starg first  ldc.i4.3  add  ldarg first  ldc.i4.1  sub  dup  brtrue again
  pop  SAY(int32)
  ret
}

.method static void Main()
{
  .entrypoint
  .locals init (valuetype Wide wide, int64 bytes, int8 small)
  ldc.i4 10000001  call bool IsEven(int32)  SAY(bool)
  ldloc wide  ldc.i4 1000000  call valuetype Wide AddUp(valuetype Wide, int32)  ldfld int64 Wide::total  SAY(int64)
  ldc.i4.0  ldc.i4.8  call int32 Jumps(int32, int32)  SAY(int32)
  ldc.i4.s 17  call int32 Blocks(int32)  SAY(int32)
  ldloca bytes  ldc.i4 0x1AB  ldc.i4.2  initblk
  ldloca bytes  ldc.i4.3  add  ldloca bytes  ldc.i4.3  volatile. unaligned. 1 cpblk
  ldloc bytes  SAY(int64)
  ldc.i4 200  stloc small  ldloc small  SAY(int32)
  ldc.i4.1  call void Joins(bool)  ldc.i4.0  call void Joins(bool)
  ret
}
