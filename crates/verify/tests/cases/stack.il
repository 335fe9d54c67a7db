.assembly extern mscorlib {}
.assembly Case {}

.method static void Underflow() {
  ldc.i4.1
  add  // Refused StackUnderflow
  ret
}
.method static void Overflow() {
  .maxstack 1
  .locals init (int32 a)
  ldloc a
  dup  // Refused StackOverflow
  pop  pop  ret
}
.method static void Leftover() { ldc.i4.1  ret }  // Refused ReturnVoid
.method static int32 Nothing() { ret }  // Refused ReturnMissing
.method static int32 TooMuch() { ldc.i4.1  dup  ret }  // Refused ReturnEmpty
.method static void NoEnd() { nop }  // Refused MethodFallthrough
.method static void NoLocal() { ldloc.0  pop  ret }  // Refused UnrecognizedLocalNumber
.method static void NoArgument() { ldarg.0  pop  ret }  // Refused UnrecognizedArgumentNumber
.method static void NoOpcode() { nop  .emitbyte 0xEE  ret }  // Refused UnknownOpcode
.method static void Outside() { br 100  ret }  // Refused BadBranch
.method static void Inside() { br 1  ldc.i4 1  ret }  // Refused BadJumpTarget
.method static void DeadCodeMayUnderflow() { ret  pop  ret }
.method static void ThrowMayLeaveValues() { ldc.i4.1  ldnull  throw }
.method static void BackwardBranchMayCarryValues() { br last  first: pop  ret  last: ldc.i4.1  br first }

.method static void Depths(bool b) {
  ldarg b  brtrue join  ldc.i4.1
  join: ret  // Refused PathStackDepth
}
.method static void Shapes(bool b) {
  ldc.r8 1.0  ldarg b  brtrue join  pop  ldc.i4.1
  join: pop  ret  // Refused PathStackUnexpected
}
.method static int64 Widths(bool b) {
  ldc.i4.1  ldarg b  brtrue join  pop  ldc.i8 1
  join: ret  // Tolerated PathStackUnexpected
}

.class Animal {}
.class Cat extends Animal {}
.class Dog extends Animal {}
.method static class Animal[] CommonBase(bool b, class Cat[] cats, class Dog[] dogs) {
  ldarg cats  ldarg b  brtrue join  pop  ldarg dogs
  join: ret
}

.method static void Prefixes(int32& a) {
  volatile. nop  // Refused Volatile
  ldarg a  unaligned. 3 ldind.i4  pop  // Refused UnalignedAlignment
  readonly. nop  // Refused ReadOnly
  constrained. int32 nop  // Refused Constrained
  tail. call void NoEnd()  nop  // Refused TailRet
  ldc.i4.1  tail. call void NoEnd()  ret  // Refused TailStackEmpty, Refused ReturnVoid
}
