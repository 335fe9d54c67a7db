// A constant divisor gives what any other does, though it needs no check and may become a shift.
.assembly extern mscorlib {}
.assembly divisors {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.method static void Narrow(int32 n) noinlining
{
  ldarg n  ldc.i4 8  div.un  SAY(uint32)
  ldarg n  ldc.i4 8  rem.un  SAY(uint32)
  ldarg n  ldc.i4 8  div  SAY(int32)
  ldarg n  ldc.i4 8  rem  SAY(int32)
  ldarg n  ldc.i4 1  div.un  SAY(uint32)
  ldarg n  ldc.i4 1  rem.un  SAY(uint32)
  ldarg n  ldc.i4 10  div.un  SAY(uint32)
  ldarg n  ldc.i4 0x80000000  div.un  SAY(uint32)
  ldarg n  ldc.i4 0x80000000  rem.un  SAY(uint32)
  ret
}

.method static void Wide(int64 n) noinlining
{
  ldarg n  ldc.i8 0x100000000  div.un  SAY(uint64)
  ldarg n  ldc.i8 0x100000000  rem.un  SAY(uint64)
  ldarg n  ldc.i8 0x100000000  div  SAY(int64)
  ldarg n  ldc.i8 0x8000000000000000  rem.un  SAY(uint64)
  ldarg n  conv.i  ldc.i4 16  div.un  conv.u8  SAY(uint64)
  ret
}

.method static void Main()
{
  .entrypoint
  ldc.i4 77  call void Narrow(int32)
  ldc.i4 -77  call void Narrow(int32)
  ldc.i8 0x123456789A  call void Wide(int64)
  ldc.i8 -77  call void Wide(int64)
  ret
}
