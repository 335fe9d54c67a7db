.assembly extern mscorlib {}
.assembly casts {}
.typedef [mscorlib]System.Collections.Generic.IList`1 as IList
.typedef [mscorlib]System.Collections.Generic.IEnumerable`1 as IEnumerable

.class interface abstract Out<+T> {}
.class interface abstract In<-T> {}
.class Animal implements class Out<string> {}
.class Cat extends Animal {}
.class sealed Colour extends [mscorlib]System.Enum { .field specialname rtspecialname int32 value__ }
// Whether this is an `In<Endless<int32>>` depends on whether a larger instance is.
.class Endless<T> implements class In<class In<class Endless<class Endless<!T>>>> {}

.method static void Questions() {
  ldtoken Cat  ldtoken Animal  // casts: true
  ldtoken Animal  ldtoken Cat  // casts: false
  ldtoken Cat  ldtoken class Out<object>  // casts: true
  ldtoken class Out<int32>  ldtoken class Out<object>  // casts: false
  ldtoken class In<class Animal>  ldtoken class In<class Cat>  // casts: true
  ldtoken class In<class Cat>  ldtoken class In<class Animal>  // casts: false
  ldtoken class Out<string>  ldtoken object  // casts: true
  ldtoken Colour  ldtoken [mscorlib]System.ValueType  // casts: true
  ldtoken Colour  ldtoken int32  // casts: false
  ldtoken int32  ldtoken valuetype [mscorlib]System.Nullable`1<int32>  // casts: true
  ldtoken class Endless<int32>  ldtoken class In<class Endless<int32>>  // casts: false

  ldtoken class Cat[]  ldtoken class Animal[]  // casts: true
  ldtoken int32[]  ldtoken object[]  // casts: false
  ldtoken valuetype Colour[]  ldtoken uint32[]  // casts: true
  ldtoken bool[]  ldtoken uint8[]  // casts: false
  ldtoken int32[,]  ldtoken int32[,,]  // casts: false
  ldtoken int32[,]  ldtoken [mscorlib]System.Array  // casts: true
  ldtoken class Cat[]  ldtoken class IList<class Animal>  // casts: true
  ldtoken int32[]  ldtoken class IEnumerable<uint32>  // casts: true
  ldtoken int32[]  ldtoken class IEnumerable<object>  // casts: false
  ldtoken int32[,]  ldtoken class IList<int32>  // casts: false
  ret
}
