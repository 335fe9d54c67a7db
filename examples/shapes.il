// An assembly to take apart and patch, as docs/dis.md does.
.assembly extern mscorlib {}
.assembly shapes {}

.class public Circle extends [mscorlib]System.Object
{
  .field public float64 radius

  .method public specialname rtspecialname instance void .ctor()
  {
    ldarg.0
    call instance void [mscorlib]System.Object::.ctor()
    ret
  }

  .method public instance float64 Area()
  {
    ldarg.0
    ldfld float64 Circle::radius
    dup
    mul
    ldc.r8 3.14
    mul
    ret
  }
}

.method static void Main()
{
  .entrypoint
  newobj instance void Circle::.ctor()
  dup
  ldc.r8 10
  stfld float64 Circle::radius
  call instance float64 Circle::Area()
  call void [mscorlib]System.Console::WriteLine(float64)
  ret
}
