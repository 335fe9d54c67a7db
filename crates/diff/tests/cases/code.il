// What round trips have been known to change in silence.
.assembly extern mscorlib {}
.assembly Case {}
.method static void Floats() {
#ifdef NEW
  ldc.r8 0.0  ldc.r8 (01 00 00 00 00 00 F8 7F)
#else
  ldc.r8 -0.0  ldc.r8 (00 00 00 00 00 00 F8 7F)
#endif
  pop  pop  nop  nop  nop  nop
#ifdef NEW
  ldstr "a\tb"
#else
  ldstr bytearray (61 00 00 D8)
#endif
  pop  ret
}
.method static void Clauses() {
  a: leave d  b: leave d  c: leave d  d: ret
#ifdef NEW
  .try a to b catch object handler c to d
  .try a to b catch [mscorlib]System.Exception handler b to c
#else
  .try a to b catch [mscorlib]System.Exception handler b to c
  .try a to b catch object handler c to d
#endif
}
.method privatescope static void Twin$PST06000001() { ret }
.method privatescope static void Twin$PST06000002() { nop  ret }
.method static void CallsTwin() {
#ifdef NEW
  call void Twin$PST06000002()
#else
  call void Twin$PST06000001()
#endif
  ret
}
