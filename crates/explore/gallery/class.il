// `newobj` makes an object and runs its
// constructor. In an instance method, argument 0 is
// `this`.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly tally {}

.class Tally extends [System.Runtime]System.Object
{
  .field private int32 total

  .method public specialname rtspecialname instance void .ctor(int32 start)
  {
    ldarg.0
    call instance void [System.Runtime]System.Object::.ctor()
    ldarg.0
    ldarg start
    stfld int32 Tally::total
    ret
  }

  .method public instance int32 Plus(int32 more)
  {
    ldarg.0
    ldfld int32 Tally::total
    ldarg more
    add
    ret
  }
}

.method static void Main()
{
  .entrypoint
  ldc.i4.s 40
  newobj instance void Tally::.ctor(int32)
  ldc.i4.2
  call instance int32 Tally::Plus(int32)
  call void [System.Console]System.Console::WriteLine(int32)
  ret
}
