// Data, marshalling, imports and exports.
.assembly extern mscorlib { }
.assembly interop { }
.module extern other.netmodule

.data cil Bytes = bytearray (01 02 03)
.data cil Long = int64(-2)
.data Table = { int32(1), int32(2)[2], int8[100] }
.data Pointer = &(Table)
.data Slots = int32[2]
.data tls PerThread = char*("hi")
.vtfixup [2] int32 fromunmanaged at Slots

.class value Three { .pack 1 .size 3 }

.class Native
{
  .field static valuetype Three bytes at Bytes
  .field static int64 long at Long
  .field static int32 table at Table
  .field static int32 pointer at Pointer
  .field static char perThread at PerThread
  .field marshal(fixed sysstring [8]) string name
  .field marshal(fixed array [4] unsigned int8) uint8[] bytes
  .field marshal({ 30 }) string utf8

  .method static pinvokeimpl("libc" as "puts" ansi lasterr cdecl bestfit:off) bool marshal(variant bool) Put(
    [in] string marshal(lpstr) text,
    int32[] marshal(int32[2 + 1]) both,
    int32[] marshal([+0]) sized,
    object marshal(safearray bstr vector, "Name") safe,
    object marshal(iunknown(iidparam = 1)) unknown,
    object marshal(custom("Marshaller", "cookie")) own) preservesig { }

  .method static void Called() { .vtentry 1:2 .export [7] as called  call void [.module other.netmodule]::Global()  ret }
  .method static void Exported() { .export [2]  ret }
}
