// Other encodings, row numbers and orders of declaration.
.assembly extern mscorlib {}
.assembly Case {}
#ifdef NEW
.class B { .field int32 y  .field int32 x }
.class A {
  .method static int32 F(int32 n) {
    .maxstack 20
    ldarg 0  brtrue one  newobj instance void [mscorlib]System.Exception::.ctor()  throw
    one: ldc.i4 1  ret
  }
}
#else
.class A {
  .method static int32 F(int32 n) {
    ldarg.0  brtrue.s one  newobj instance void [mscorlib]System.Exception::.ctor()  throw
    one: ldc.i4.1  ret
  }
}
.class B { .field int32 x  .field int32 y }
#endif
