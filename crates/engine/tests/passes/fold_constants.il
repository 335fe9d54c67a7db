// A new object is not null and has a known class, and a divisor that folds needs no checks.
.assembly extern mscorlib {}
.assembly program {}

.class Shape
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance int32 Sides() noinlining { ldc.i4.0  ret }
}
.method static int32 Subject() noinlining
{
  newobj instance void Shape::.ctor()  callvirt instance int32 Shape::Sides()
  ldc.i4.1  ldc.i4.2  add  div  ret
}
.method static int32 Main() { .entrypoint  call int32 Subject()  ret }
