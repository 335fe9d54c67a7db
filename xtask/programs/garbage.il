// Allocates over 10 GB, of which a thousand objects are alive at any time.
.assembly extern mscorlib {}
.assembly garbage {}

.class Parcel
{
  .field public uint8[] content
  .method public specialname rtspecialname instance void .ctor(int32 size)
  {
    ldarg.0  ldarg.1  newarr [mscorlib]System.Byte  stfld uint8[] Parcel::content
    ret
  }
}

.method static void Main()
{
  .entrypoint
  .locals init (class Parcel[] recent, int32 i, int64 bytes, int32 size)
  ldc.i4 1024  newarr Parcel  stloc recent
again:
  ldloc i  ldc.i4 255  and  stloc size
  ldloc recent  ldloc i  ldc.i4 1023  and
  ldloc size  newobj instance void Parcel::.ctor(int32)
  stelem.ref
  ldloc i  ldc.i4.1  add  stloc i
  ldloc bytes  ldloc size  conv.i8  add  dup  stloc bytes
  ldc.i8 10000000000  blt again
  ldloc bytes
  call void [mscorlib]System.Console::WriteLine(int64)
  ret
}
