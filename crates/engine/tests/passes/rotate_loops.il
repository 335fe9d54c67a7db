// The test is copied in front of the loop, and the original ends it.
.assembly extern mscorlib {}
.assembly program {}

.method static int32 Subject(int32 n) noinlining
{
test: ldarg.0  ldc.i4.0  ble done
  ldarg.0  ldc.i4.2  sub  starg n
  br test
done: ldarg.0  ret
}
.method static int32 Main() { .entrypoint  ldc.i4.4  call int32 Subject(int32)  ret }
