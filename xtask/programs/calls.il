// Calls: static and recursive, virtual, and through an interface.
.assembly extern mscorlib {}
.assembly calls {}

.class interface abstract IMixer { .method public abstract virtual instance int32 Mix(int32 x) {} }

.class abstract Step
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public abstract virtual instance int32 Next(int32 x) {}
}

.class Triple extends Step implements IMixer
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance int32 Next(int32 x) { ldarg.1  ldc.i4.3  mul  ldc.i4.1  add  ret }
  .method public virtual instance int32 Mix(int32 x) { ldarg.1  ldc.i4 0x5A5A  xor  ret }
}

.class Halve extends Step implements IMixer
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance int32 Next(int32 x) { ldarg.1  ldc.i4.1  shr  ret }
  .method public virtual instance int32 Mix(int32 x) { ldarg.1  ldc.i4.7  add  ret }
}

.class Program
{
  .method static int32 Fibonacci(int32 n)
  {
    ldarg.0  ldc.i4.2  bge.s recurse
    ldarg.0
    ret
  recurse:
    ldarg.0  ldc.i4.1  sub  call int32 Program::Fibonacci(int32)
    ldarg.0  ldc.i4.2  sub  call int32 Program::Fibonacci(int32)
    add
    ret
  }

  .method static int32 Walk(class Step[] steps, int32 count)
  {
    .locals init (int32 i, int32 x, class Step step)
    br.s test
  body:
    ldarg.0  ldloc.0  ldc.i4.1  and  ldelem.ref  stloc.2
    ldloc.2  castclass IMixer
    ldloc.2  ldloc.1  callvirt instance int32 Step::Next(int32)
    callvirt instance int32 IMixer::Mix(int32)
    stloc.1
    ldloc.0  ldc.i4.1  add  stloc.0
  test:
    ldloc.0  ldarg.1  blt.s body
    ldloc.1
    ret
  }

  .method static void Main()
  {
    .entrypoint
    ldc.i4.s 41
    call int32 Program::Fibonacci(int32)
    call void [mscorlib]System.Console::WriteLine(int32)
    ldc.i4.2
    newarr Step
    dup  ldc.i4.0  newobj instance void Triple::.ctor()  stelem.ref
    dup  ldc.i4.1  newobj instance void Halve::.ctor()  stelem.ref
    ldc.i4 100000000
    call int32 Program::Walk(class Step[], int32)
    call void [mscorlib]System.Console::WriteLine(int32)
    ret
  }
}
