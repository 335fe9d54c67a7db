// The forms that came after ECMA-335's last edition load and run.
#include "check.h"
.assembly modern { }

.class interface IParse<byreflike T>
{
  .method public static abstract virtual int32 Size() { }
  .method public virtual instance string Name() { ldstr "default"  ret }
}

.class Three implements class IParse<int32>
{
  .method public instance void .ctor() { ldarg.0  call instance void .base::.ctor()  ret }
  .method public static int32 Size()
  {
    .override method int32 class IParse<int32>::Size()
    ldc.i4.3  ret
  }
}

.class value Holder
{
  .custom instance void [mscorlib]System.Runtime.CompilerServices.IsByRefLikeAttribute::.ctor() = { }
  .field public int32& target
}

.method static int32 SizeOf<(class IParse<int32>) T>() aggressiveinlining
{
  constrained. !!T  call int32 class IParse<int32>::Size()  ret
}

.method static int32 Main()
{
  .entrypoint
  .locals init (valuetype Holder holder, int32 async)
  call int32 SizeOf<class Three>()  box int32  ldc.i4.3  box int32  CHECK
  newobj instance void Three::.ctor()  callvirt instance string class IParse<int32>::Name()  ldstr "default"  CHECK
  ldloca holder  ldloca async  stfld int32& Holder::target
  ldloca holder  ldfld int32& Holder::target  ldc.i4 100  stind.i4
  ldloc async  ret
}
