.assembly extern mscorlib {}
.assembly extern Facade {}
.assembly extern Absent {}
.assembly references {}

.class Base<T> {
  .field !T item
  .method void Put(!T item, int32[] places) { ret }
  .method void Marked(int32 modopt(Shapes.Outer)) { ret }
  .method static void Map<U>(!!U& into) { ret }
}
.class Derived<T> extends class Base<!T[]> {}
.class Shapes.Outer { .class nested public Inner`1<T> {} }
.class Hen extends Egg {}
.class Egg extends Hen {}
.class Orphan extends [Absent]Parent {}

.method static void Questions() {
  ldtoken [mscorlib]System.Int32  ldtoken int32  // same: true
  ldtoken [Facade]System.String  ldtoken string  // same: true
  ldtoken int32 modopt(Hen)[]  ldtoken int32[]  // same: true

  ldtoken method instance void class Derived<bool>::Put(!0[], int32[])  // binds: instance void Base<bool[]>::Put(bool[], int32[])
  ldtoken method instance void class Base<bool>::Put(bool, int32[])  // binds: nothing
  ldtoken method instance void class Base<bool>::Marked(int32)  // binds: nothing
  ldtoken method instance void class Base<bool>::Marked(int32 modopt(Shapes.Outer))  // binds: instance void Base<bool>::Marked(int32)
  ldtoken method instance void [mscorlib]System.Exception::.ctor()  // binds: nothing
  ldtoken method instance bool& bool[,]::Address(int32, int32)  // binds: instance bool& bool[,]::Address(int32, int32)
  ldtoken method instance bool bool[,]::Get(int32)  // binds: nothing
  ldtoken field !0 class Base<bool>::item  // binds: bool Base<bool>::item

  ldtoken Orphan  // missing: cannot find the assembly `Absent`, which holds `Parent`
  ldtoken class [mscorlib]Nope/Inner[]  // missing: there is no type `Nope/Inner` in `mscorlib`
  ldtoken [Facade]Circular  // missing: there is no type `Circular` in `Facade`
  ldtoken Hen  // missing: cannot load the type `Hen`: it inherits from itself, or through more than 1024 types
  ldtoken class Base<bool, bool>  // missing: cannot load the type `Base`: it does not take 2 generic arguments

  ldtoken class Shapes.Outer/Inner`1<int32[,]>[]  // reflects: Shapes.Outer+Inner`1[System.Int32[,]][]
  ldtoken Shapes.Outer/Inner`1  // reflects: Shapes.Outer+Inner`1[T]
  ldtoken method void [mscorlib]System.Console::Beep(int32&, string)  // reflects: Void System.Console.Beep(Int32 ByRef, System.String)
  ldtoken method void class Base<bool>::Map<int32>(!!0&)  // frame: Base.Map[U](U& into)
  ret
}
