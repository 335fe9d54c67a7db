// Whatever still leads to an object keeps it alive, however it was stored.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class Cell
{
  .field public string text  .field public class Cell next  .field public valuetype Large large
  .method public specialname rtspecialname instance void .ctor() { ret }
}
.class sequential sealed Large extends [mscorlib]System.ValueType
{
  .field public int64 a  .field public int64 b  .field public int64 c  .field public int64 d
  .field public int64 e  .field public int64 f  .field public string text
}
.field static valuetype Large kept

.method static string Fresh(int32 n) noinlining { ldarga n  call instance string int32::ToString()  ret }

// Takes the place of anything that was wrongly freed.
.method static void Churn() noinlining
{
  .locals init (int32 i)
again:
  ldc.i4.m1  call string Fresh(int32)  pop  newobj instance void Cell::.ctor()  pop  ldc.i4.3  newarr int32  pop
  ldloc i  ldc.i4.1  add  dup  stloc i  ldc.i4.s 20  blt again
  ret
}

.method static int32& PastTheEnd() noinlining
{
  ldc.i4.4  newarr int32  ldc.i4.3  ldelema int32  dup  ldc.i4 77  stind.i4  ldc.i4.4  add  ret
}

// The only references to the new strings are the ones stored here, into old objects.
.method static void StoreIntoOld(class Cell cell, class Cell other, string[] many, valuetype Large[] structs) noinlining
{
  .locals init (valuetype Large large)
  ldarg cell  ldc.i4.1  call string Fresh(int32)  stfld string Cell::text
  ldarg other  ldflda string Cell::text  ldc.i4.2  call string Fresh(int32)  stind.ref
  ldarg many  ldc.i4 9000  ldc.i4.3  call string Fresh(int32)  stelem.ref
  ldloca large  ldc.i4.4  call string Fresh(int32)  stfld string Large::text
  ldarg structs  ldc.i4 73  ldloc large  stelem Large
  ldloca large  ldc.i4.5  call string Fresh(int32)  stfld string Large::text
  ldloc large  stsfld valuetype Large kept
  ret
}

.method static int32 LongList(int32 length)
{
  .locals init (class Cell head, int32 count)
grow:
  newobj instance void Cell::.ctor()  dup  ldloc head  stfld class Cell Cell::next  stloc head
  ldarg.0  ldc.i4.1  sub  dup  starg length  brtrue grow
  call void [mscorlib]System.GC::Collect()
walk:
  ldloc count  ldc.i4.1  add  stloc count
  ldloc head  ldfld class Cell Cell::next  dup  stloc head  brtrue walk
  ldloc count  ret
}

.method static void Main()
{
  .entrypoint
  .locals init (class Cell cell, class Cell other, string[] many, valuetype Large[] structs)
  call int32& PastTheEnd()  call void Churn()  ldc.i4.4  sub  ldind.i4  SAY(int32)

  newobj instance void Cell::.ctor()  stloc cell  newobj instance void Cell::.ctor()  stloc other
  ldc.i4 10000  newarr string  stloc many  ldc.i4 100  newarr Large  stloc structs
  call void [mscorlib]System.GC::Collect()
  ldloc cell  ldloc other  ldloc many  ldloc structs  call void StoreIntoOld(class Cell, class Cell, string[], valuetype Large[])
  call void Churn()
  ldloc cell  ldfld string Cell::text  SAY(string)
  ldloc other  ldfld string Cell::text  SAY(string)
  ldloc many  ldc.i4 9000  ldelem.ref  SAY(string)
  ldloc structs  ldc.i4 73  ldelema Large  ldfld string Large::text  SAY(string)
  ldsflda valuetype Large kept  ldfld string Large::text  SAY(string)
  ldc.i4 2000  call int32 LongList(int32)  SAY(int32)
  ret
}
