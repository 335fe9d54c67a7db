// A generic argument that breaks its constraint is refused in a binary too.
.assembly extern mscorlib {}
.assembly program {}

.method static void TakesValues<valuetype T>() { ret }
.method static void Main() { .entrypoint  call void TakesValues<string>()  ret }
