// A local keeps a value off the stack. It goes by its name or by its number.
.locals init (float64 width, float64 height, [2] float64 area)

ldc.r8 2.5
stloc width
ldc.r8 4
stloc.1         // height

ldloc 0         // width
ldloc height
mul
stloc area

ldstr "The area is {0}."
ldloc.2
box [mscorlib]System.Double
call void [mscorlib]System.Console::WriteLine(string, object)
