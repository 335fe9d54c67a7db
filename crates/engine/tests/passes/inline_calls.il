// The small method comes in; the one that forbids it stays a call.
.assembly extern mscorlib {}
.assembly program {}

.method static int32 Twice(int32 n) { ldarg.0  dup  add  ret }
.method static int32 Kept(int32 n) noinlining { ldarg.0  ret }
.method static int32 Subject(int32 n) noinlining { ldarg.0  call int32 Twice(int32)  call int32 Kept(int32)  ret }
.method static int32 Main() { .entrypoint  ldc.i4.0  call int32 Subject(int32)  ret }
