// Classes: a field, constructors, and a virtual method that a derived class overrides.
.assembly extern mscorlib {}
.assembly classes {}

.class public Counter extends [mscorlib]System.Object
{
  .field family int32 count

  .method public specialname rtspecialname instance void .ctor()
  {
    ldarg.0     // Argument 0 of an instance method is `this`.
    call instance void [mscorlib]System.Object::.ctor()
    ret
  }

  .method family virtual instance int32 Step()
  {
    ldc.i4.1
    ret
  }

  .method public instance int32 Advance()
  {
    ldarg.0
    ldarg.0
    ldfld int32 Counter::count
    ldarg.0
    callvirt instance int32 Counter::Step()     // The object's own class decides which runs.
    add
    stfld int32 Counter::count
    ldarg.0
    ldfld int32 Counter::count
    ret
  }
}

.class public Doubler extends Counter
{
  .method public specialname rtspecialname instance void .ctor()
  {
    ldarg.0
    call instance void Counter::.ctor()
    ret
  }

  .method family virtual instance int32 Step()
  {
    ldarg.0
    ldfld int32 Counter::count
    ldc.i4.1
    call int32 [mscorlib]System.Math::Max(int32, int32)
    ret
  }
}

.class public Program extends [mscorlib]System.Object
{
  .method static void AdvanceThrice(class Counter counter)
  {
    ldstr "{0} {1} {2}"
    ldarg counter  callvirt instance int32 Counter::Advance()  box [mscorlib]System.Int32
    ldarg counter  callvirt instance int32 Counter::Advance()  box [mscorlib]System.Int32
    ldarg counter  callvirt instance int32 Counter::Advance()  box [mscorlib]System.Int32
    call void [mscorlib]System.Console::WriteLine(string, object, object, object)
    ret
  }

  .method static void Main()
  {
    .entrypoint
    newobj instance void Counter::.ctor()       // Allocates, and runs the constructor.
    call void Program::AdvanceThrice(class Counter)
    newobj instance void Doubler::.ctor()
    call void Program::AdvanceThrice(class Counter)
    ret
  }
}
