// Field data, marshalling, resources and forwarders are where .NET looks for them.
#include "check.h"
.assembly layout { }
.mresource public Shared as check.h { }
.class extern forwarder System.Guid { .assembly extern mscorlib }

.data Odd = int8(1)
.data Wide = { int64(5), int64(7) }
.field static int64 wide at Wide

.class value sequential unicode Record
{
  .pack 1
  .field public marshal(fixed sysstring [3]) string name
  .field public marshal(fixed array [5] int16) int16[] codes
  .field public marshal(unsigned int8) bool flag
}

.method static int32 Main()
{
  .entrypoint
  // The data is aligned for its field, writable, and followed by the rest of its list.
  ldsflda int64 wide  conv.u  ldc.i4.7  and  conv.i4  box int32  ldc.i4.0  box int32  CHECK
  ldc.i8 6  stsfld int64 wide
  ldsflda int64 wide  ldc.i4.8  add  ldind.i8  ldsfld int64 wide  mul  box int64  ldc.i8 42  box int64  CHECK

  ldtoken Record  TYPE_OF
  call int32 [mscorlib]System.Runtime.InteropServices.Marshal::SizeOf(class [mscorlib]System.Type)
  box int32  ldc.i4 17  box int32  CHECK

  call class [mscorlib]System.Reflection.Assembly [mscorlib]System.Reflection.Assembly::GetExecutingAssembly()
  ldstr "Shared"
  callvirt instance class [mscorlib]System.IO.Stream [mscorlib]System.Reflection.Assembly::GetManifestResourceStream(string)
  callvirt instance int32 [mscorlib]System.IO.Stream::ReadByte()  box int32  ldc.i4 0x2F  box int32  CHECK

  ldtoken [*]System.Guid  TYPE_OF  ldtoken [mscorlib]System.Guid  TYPE_OF  CHECK
  ldc.i4 100  ret
}
