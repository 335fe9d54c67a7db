// Instructions take their operands from the stack
// and leave results on it. Each slot has a type.
// What is left at the end is printed.
ldc.i4.7
ldc.i4.5
mul
conv.r8
ldc.r8 0.5
add
