// Each parameter must derive from the other.
.assembly extern System.Runtime {}
.assembly program {}

.class C<(!U) T, (!T) U> {
    .method static string F(!T t) { ldarg.0  box !T  callvirt instance int32 [System.Runtime]System.String::get_Length()  pop  ldarg.0  box !T  ret }
}
