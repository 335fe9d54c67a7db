// Members with the names and roles of ones that C# knows, and other signatures.
.assembly extern System.Runtime {}
.assembly program {}

.class C {
    .field static int32 data at D
    .method specialname instance void set_P() { ret }
    .method specialname instance void get_P() { ret }
    .property instance int32 P() { .get instance void C::get_P() .set instance void C::set_P() }
    .method instance void Accessors() {
        ldarg.0  call instance void C::set_P()  ldarg.0  call instance void C::get_P()  ret
    }

    .method static int32[] GetEnumerator() { ldnull  ret }
    .method static void Each() {
        .locals init (int32[], int32)
        call int32[] C::GetEnumerator()  stloc.0  ldc.i4.0  stloc.1  br.s test
    body:
        ldloc.0  ldloc.1  ldelem.i4  stsfld int32 C::data
        ldloc.1  ldc.i4.1  add  stloc.1
    test:
        ldloc.1  ldloc.0  ldlen  conv.i4  blt.s body
        ret
    }

    .method static object Bounded() {
        ldc.i4.1  ldc.i4.1  newobj instance void int32[...]::.ctor(int32, int32)
        dup  ldtoken field int32 C::data
        call void [System.Runtime]System.Runtime.CompilerServices.RuntimeHelpers::InitializeArray(
            class [System.Runtime]System.Array, valuetype [System.Runtime]System.RuntimeFieldHandle)
        ret
    }
}
.data D = int32(7)
