// A struct with `InlineArrayAttribute` has room for all its elements, and keeps them alive.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly inline_arrays {}

#define REPEAT ".custom instance void [System.Runtime]System.Runtime.CompilerServices.InlineArrayAttribute::.ctor(int32)"
#define SHOW "call void [System.Console]System.Console::WriteLine"

.class value Shorts { REPEAT = { int32(5) }  .field int16 first }
.class value Objects { REPEAT = { int32(3) }  .field object first }

.method static void Main()
{
  .entrypoint
  .locals init (valuetype Objects[] holder)
  sizeof Shorts  SHOW(int32)
  ldc.i4.1  newarr Objects  stloc holder
  ldloc holder  ldc.i4.0  ldelema Objects  ldc.i4 16  add  ldc.i4.7  box int32  stind.ref
  ldc.i4.8  box int32  SHOW(object)
  ldloc holder  ldc.i4.0  ldelema Objects  ldc.i4 16  add  ldind.ref  SHOW(object)
  ret
}
