// A type that cannot be laid out is an exception, not a hang.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class sequential sealed Loop extends [mscorlib]System.ValueType { .field public valuetype Loop inner }
.method static void Main() { .entrypoint  sizeof Loop  SAY(int32)  ret }
