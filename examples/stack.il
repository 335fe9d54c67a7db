// Instructions take their inputs from a stack and leave their results on it. Each slot holds a
// whole, typed value, so one `mul` serves integers and floats alike.
// Bare instructions are a program too, and what they leave on the stack is printed.

ldc.i4.6        // 6
ldc.i4.7        // 6, 7
mul             // 42

ldc.r8 1.5      // 42, 1.5
dup             // 42, 1.5, 1.5
mul             // 42, 2.25
