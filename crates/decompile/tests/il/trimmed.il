// What a trimmer leaves: half of a pair of operators, and a class with no constructor.
.assembly extern System.Runtime {}
.assembly program {}

.class Named {
    .method public instance void .ctor(string name, int32 rank) {
        ldarg.0  call instance void [System.Runtime]System.Object::.ctor()  ret
    }
    .method public specialname static bool op_LessThan(class Named a, class Named b) { ldc.i4.0  ret }
}

.class Unmade extends Named {}

.method static void Main() { .entrypoint  ret }
