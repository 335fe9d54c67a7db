// Floating point: the Mandelbrot set, and a planet's orbit with a vector struct.
.assembly extern mscorlib {}
.assembly floats {}

.class sequential sealed Vector extends [mscorlib]System.ValueType
{
  .field public float64 x
  .field public float64 y

  .method public specialname rtspecialname instance void .ctor(float64 x, float64 y)
  {
    ldarg.0  ldarg.1  stfld float64 Vector::x
    ldarg.0  ldarg.2  stfld float64 Vector::y
    ret
  }

  // this + other * scale
  .method public instance valuetype Vector PlusScaled(valuetype Vector other, float64 scale)
  {
    ldarg.0  ldfld float64 Vector::x  ldarg.1  ldfld float64 Vector::x  ldarg.2  mul  add
    ldarg.0  ldfld float64 Vector::y  ldarg.1  ldfld float64 Vector::y  ldarg.2  mul  add
    newobj instance void Vector::.ctor(float64, float64)
    ret
  }

  .method public instance float64 Length()
  {
    ldarg.0  ldfld float64 Vector::x  dup  mul
    ldarg.0  ldfld float64 Vector::y  dup  mul
    add
    call float64 [mscorlib]System.Math::Sqrt(float64)
    ret
  }
}

.class Program
{
  .method static int32 Escape(float64 cx, float64 cy)
  {
    .locals init (float64 x, float64 y, int32 steps)
    br.s test
  body:
    ldloc.0  ldloc.0  mul  ldloc.1  ldloc.1  mul  sub  ldarg.0  add
    ldc.r8 2.0  ldloc.0  mul  ldloc.1  mul  ldarg.1  add
    stloc.1
    stloc.0
    ldloc.2  ldc.i4.1  add  stloc.2
  test:
    ldloc.2  ldc.i4 500  bge.s done
    ldloc.0  ldloc.0  mul  ldloc.1  ldloc.1  mul  add  ldc.r8 4.0  ble.s body
  done:
    ldloc.2
    ret
  }

  .method static int32 Mandelbrot(int32 size)
  {
    .locals init (int32 row, int32 column, int32 total)
  rows:
    ldc.i4.0  stloc.1
  columns:
    ldloc.1  conv.r8  ldc.r8 3.0  mul  ldarg.0  conv.r8  div  ldc.r8 2.0  sub
    ldloc.0  conv.r8  ldc.r8 2.0  mul  ldarg.0  conv.r8  div  ldc.r8 1.0  sub
    call int32 Program::Escape(float64, float64)
    ldloc.2  add  stloc.2
    ldloc.1  ldc.i4.1  add  dup  stloc.1  ldarg.0  blt.s columns
    ldloc.0  ldc.i4.1  add  dup  stloc.0  ldarg.0  blt.s rows
    ldloc.2
    ret
  }

  .method static float64 Orbit(int32 steps)
  {
    .locals init (valuetype Vector position, valuetype Vector velocity, float64 distance)
    ldc.r8 1.0  ldc.r8 0.0  newobj instance void Vector::.ctor(float64, float64)  stloc.0
    ldc.r8 0.0  ldc.r8 1.1  newobj instance void Vector::.ctor(float64, float64)  stloc.1
  step:
    ldloca.s position  call instance float64 Vector::Length()  stloc.2
    ldloca.s velocity  ldloc.0
    ldc.r8 -0.001  ldloc.2  ldloc.2  mul  ldloc.2  mul  div
    call instance valuetype Vector Vector::PlusScaled(valuetype Vector, float64)
    stloc.1
    ldloca.s position  ldloc.1  ldc.r8 0.001
    call instance valuetype Vector Vector::PlusScaled(valuetype Vector, float64)
    stloc.0
    ldarg.0  ldc.i4.1  sub  dup  starg.s steps  brtrue.s step
    ldloc.2
    ret
  }

  .method static void Main()
  {
    .entrypoint
    ldc.i4 1000
    call int32 Program::Mandelbrot(int32)
    call void [mscorlib]System.Console::WriteLine(int32)
    ldc.i4 15000000
    call float64 Program::Orbit(int32)
    call void [mscorlib]System.Console::WriteLine(float64)
    ret
  }
}
