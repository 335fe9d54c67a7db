// A local keeps a value while the stack is used for
// something else. `stloc.0` and `stloc side` are
// two ways to write one thing.
.locals init (float64 side, float64 area)
ldc.r8 2.5
stloc side
ldloc.0
dup
mul
stloc.1
ldloc area
call void [System.Console]System.Console::WriteLine(float64)
