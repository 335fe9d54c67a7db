// Only the store that comes straight after the allocation loses its barrier.
.assembly extern mscorlib {}
.assembly program {}

.class Link { .field public object next  .method public specialname rtspecialname instance void .ctor() { ret } }
.method static void Collects() noinlining { ret }
.method static object Subject(object next) noinlining
{
  newobj instance void Link::.ctor()
  dup  ldarg.0  stfld object Link::next
  call void Collects()
  dup  ldarg.0  stfld object Link::next
  ret
}
.method static void Main() { .entrypoint  ldnull  call object Subject(object)  pop  ret }
