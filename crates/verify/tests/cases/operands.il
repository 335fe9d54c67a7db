.assembly extern mscorlib {}
.assembly Case {}

.class sealed Point extends [mscorlib]System.ValueType { .field public int32 x }
.class sealed Size extends [mscorlib]System.ValueType { .field public int32 x }
.class sealed Colour extends [mscorlib]System.Enum { .field specialname rtspecialname int32 value__ }
.class sealed Slice extends [mscorlib]System.ValueType {
  .custom instance void [mscorlib]System.Runtime.CompilerServices.IsByRefLikeAttribute::.ctor()
}

.method static void Numbers(int32 i, int64 l, native int n, float32 f, float64 d, string s, valuetype Colour c) {
  ldarg i  ldarg n  add  starg n
  ldarg f  ldarg d  mul  starg f
  ldarg c  ldc.i4.1  or  starg c
  ldarg i  ldarg l  add  starg l  // Tolerated StackUnexpected
  ldarg i  ldarg d  add  starg i  // Refused StackUnexpected
  ldarg s  ldarg s  add  starg s  // Refused ExpectedNumericType
  ldarg d  ldarg d  and  pop  // Refused ExpectedIntegerType
  ldarg i  ckfinite  pop  // Refused ExpectedFloatType
  ldarg i  ldarg f  clt  pop  // Refused StackUnexpected
  ldarg s  ldnull  cgt.un  pop
  ldarg s  ldnull  clt  pop  // Tolerated StackUnexpected
  ldarg l  starg i  // Tolerated StackUnexpected
  ldarg i  starg d  // Refused StackUnexpected
  ldarg i  starg s  // Refused StackUnexpected
  ret
}

.method static void Values(valuetype Point p, valuetype Size q, valuetype Slice slice, int32 i) {
  ldarg p  ldfld int32 Point::x  pop
  ldarg p  starg q  // Refused StackUnexpected
  ldarg p  ldc.i4.1  stfld int32 Point::x  // Refused StackUnexpected
  ldsfld int32 Point::x  pop  // Refused ExpectedStaticField
  ldarg i  call instance string int32::ToString()  pop  // Refused StackUnexpected
  ldarga i  callvirt instance string object::ToString()  pop  // Refused StackUnexpected
  ldarga i  constrained. int32 callvirt instance string object::ToString()  pop
  ldarg i  constrained. int32 callvirt instance string object::ToString()  pop  // Refused ConstrainedCallWithNonByRefThis
  ldarg i  castclass string  pop  // Refused StackObjRef
  ldarg i  ldlen  pop  // Refused ExpectedArray
  ldarg slice  box Slice  pop  // Refused BoxByRef
  ldarg i  newarr Slice  pop  // Refused ArrayByRef
  ret
}

.class abstract Shape {
  .method public specialname rtspecialname void .ctor() { ldarg.0  call instance void object::.ctor()  ret }
  .method public virtual abstract void Draw() {}
  .method public static void Clear() { ret }
}
.method static void Calls(class Shape shape) {
  newobj instance void Shape::.ctor()  pop  // Refused NewobjAbstractClass
  ldftn instance void Shape::Draw()  pop  // Refused CallAbstract
  arglist  pop  // Refused Unverifiable
  sizeof !0  // Refused ExpectedTypeToken
  ret
}

.method static void Widens(native int n, uint8 narrow) {
  ldarg narrow  conv.u  ldc.i4.0  call void Widens(native int, uint8)
  ldarg narrow  ldc.i4.0  call void Widens(native int, uint8)  // Refused StackUnexpected
  ret
}

.method static void Measure(valuetype Size size, string unit) { ret }
.method static void Forward(valuetype Size size, object unit) { jmp void Measure(valuetype Size, string) }  // Unverifiable Unverifiable
.method static void Astray(valuetype Point point, string unit) { jmp void Measure(valuetype Size, string) }  // Unverifiable Unverifiable, Refused TailRetType

.method static int32 Open<T>(!!T item) { ldarg item  ret }  // Unknown StackUnexpected
