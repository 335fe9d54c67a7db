// Arrays of every rank, their bounds, and casts between them.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.data numbers = { int32(3), int32(-4), int32(5) }
.class explicit sealed Twelve extends [mscorlib]System.ValueType { .pack 1 .size 12 }
.field static valuetype Twelve initial at numbers
.class sequential sealed Pair extends [mscorlib]System.ValueType { .field public string name  .field public int32 age }

#define IS "ldnull  cgt.un  SAY(bool)"
.method static void Main()
{
  .entrypoint
  .locals init (int32[-1...,5...,0...] cube, valuetype Pair[,] pairs, string[0...] line)
  ldc.i4.m1  ldc.i4.2  ldc.i4.5  ldc.i4.3  ldc.i4.0  ldc.i4.4
  newobj instance void int32[,,]::.ctor(int32, int32, int32, int32, int32, int32)  stloc cube
  ldloc cube  ldc.i4.0  ldc.i4.7  ldc.i4.3  ldc.i4 99  call instance void int32[,,]::Set(int32, int32, int32, int32)
  ldloc cube  ldc.i4.m1  ldc.i4.5  ldc.i4.0  call instance int32& int32[,,]::Address(int32, int32, int32)
  ldc.i4 92  add  ldind.i4  SAY(int32)
  ldloc cube  callvirt instance int32 [mscorlib]System.Array::get_Length()  SAY(int32)
  .try { ldloc cube  ldc.i4.0  ldc.i4.4  ldc.i4.0  call instance int32 int32[,,]::Get(int32, int32, int32)  SAY(int32)  leave structs }
  catch [mscorlib]System.IndexOutOfRangeException { pop  ldstr "below its lower bound" SAY(string)  leave structs }
structs:
  ldc.i4.2  ldc.i4.2  newobj instance void valuetype Pair[,]::.ctor(int32, int32)  stloc pairs
  ldloc pairs  ldc.i4.1  ldc.i4.0  call instance valuetype Pair& valuetype Pair[,]::Address(int32, int32)
  ldstr "A"  ldstr "da"  call string string::Concat(string, string)  stfld string Pair::name
  ldloc pairs  ldc.i4.0  ldc.i4.1
  ldloc pairs  ldc.i4.1  ldc.i4.0  call instance valuetype Pair valuetype Pair[,]::Get(int32, int32)
  call instance void valuetype Pair[,]::Set(int32, int32, valuetype Pair)
  ldloc pairs  SAY(object)
  ldloc pairs  ldc.i4.0  ldc.i4.1  call instance valuetype Pair valuetype Pair[,]::Get(int32, int32)  ldfld string Pair::name  SAY(string)

  // Of rank 1, an array that starts at 0 is a vector.
  ldc.i4.0  ldc.i4.2  newobj instance void string[0...]::.ctor(int32, int32)  dup  SAY(object)  stloc line
  ldloc line  ldc.i4.1  ldstr "vector"  call instance void string[0...]::Set(int32, string)
  ldloc line  ldc.i4.1  call instance string string[0...]::Get(int32)  SAY(string)
  ldc.i4.7  ldc.i4.2  newobj instance void string[0...]::.ctor(int32, int32)  dup  SAY(object)  stloc line
  ldloc line  ldc.i4.8  ldstr "general"  call instance void string[0...]::Set(int32, string)
  ldloc line  ldc.i4.8  call instance string string[0...]::Get(int32)  SAY(string)

  ldc.i4.2  ldc.i4.3  newobj instance void int32[][]::.ctor(int32, int32)  ldc.i4.1  ldelem.ref  ldlen  conv.i4  SAY(int32)

  ldc.i4.3  newarr int32  dup  ldtoken field valuetype Twelve initial
  call void [mscorlib]System.Runtime.CompilerServices.RuntimeHelpers::InitializeArray(class [mscorlib]System.Array, valuetype [mscorlib]System.RuntimeFieldHandle)
  dup  ldc.i4.1  ldelem.i4  SAY(int32)
  dup  isinst uint32[]  IS
  isinst object[]  IS
  ldc.i4.1  newarr string  dup  isinst object[]  IS
  ldc.i4.0  readonly. ldelema object  ldind.ref  IS
  ret
}
