// Once its constructor is inlined, the struct needs no memory.
.assembly extern mscorlib {}
.assembly program {}

.class sequential sealed Pair extends [mscorlib]System.ValueType
{
  .field public int32 a  .field public int8 b
  .method public specialname rtspecialname instance void .ctor(int32 a) { ldarg.0  ldarg.1  stfld int32 Pair::a  ret }
}
.method static int32 Subject(int32 n) noinlining { ldarg.0  newobj instance void Pair::.ctor(int32)  ldfld int32 Pair::a  ret }
.method static int32 Main() { .entrypoint  ldc.i4.0  call int32 Subject(int32)  ret }
