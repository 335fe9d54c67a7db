.assembly extern mscorlib {}
#ifdef NEW
.assembly extern Extra {}
.assembly Case { .ver 2:0:0:0 }
.data table = int32(2)
.class Added {}
.class sequential sealed Point extends [mscorlib]System.ValueType { .field int32 y  .field int32 x }
.class Box<class ([mscorlib]System.IDisposable) T> {
  .custom instance void [mscorlib]System.ObsoleteAttribute::.ctor(string) = { string('new') }
  .field static literal int32 Limit = int32(2)
  .field static int32 Table at table
  .field int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) count
  .method public static void Put([out] int32& place) { ret }
}
#else
.assembly Case { .ver 1:0:0:0 }
.data table = int32(1)
.class Removed { .field int32 gone }
.class sequential sealed Point extends [mscorlib]System.ValueType { .field int32 x  .field int32 y }
.class Box<T> {
  .custom instance void [mscorlib]System.ObsoleteAttribute::.ctor(string) = { string('old') }
  .field static literal int32 Limit = int32(1)
  .field static int32 Table at table
  .field int32 count
  .method private static void Put(int32& place) { ret }
}
#endif
