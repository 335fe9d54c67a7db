// Methods that cannot be C# become holes, and the rest goes on.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

.method static int32 Invalid() {
    ldc.i4.1  add  ret
}

.method static native int Address() {
    ldstr "a line\nbreak */"  pop
    ldftn instance string [System.Runtime]System.Object::ToString()  ret
}

.method static void Main() {
    .entrypoint
    ldstr "whole"  call void [System.Console]System.Console::WriteLine(string)
    ret
}
