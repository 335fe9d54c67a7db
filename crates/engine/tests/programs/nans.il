// A constant keeps its payload, but `ldc.r4` makes a signalling NaN quiet.
.assembly extern mscorlib {}
.assembly nans {}

.method static void Main()
{
  .entrypoint
  ldc.r4 float32(0x7F800001)
  call int32 [mscorlib]System.BitConverter::SingleToInt32Bits(float32)
  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.r8 float64(0x7FF0000000000001)
  call int64 [mscorlib]System.BitConverter::DoubleToInt64Bits(float64)
  call void [mscorlib]System.Console::WriteLine(int64)
  ret
}
