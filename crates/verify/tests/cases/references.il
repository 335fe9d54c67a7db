.assembly extern Absent {}
.assembly extern mscorlib {}
.assembly Case {}

.class interface abstract Shape { .method public virtual newslot abstract void Draw() {} }
.class Blank implements Shape {}  // Refused InterfaceMethodNotImplemented
.class abstract Sketch implements Shape {}
.class Plain implements Shape { .method void Paint() { .override Shape::Draw  ret } }  // Refused MethodImplBodyNotVirtual
.class Confused implements Sketch {}  // Refused InvalidBaseType
.class interface abstract Left implements Shape { .method virtual final void L() { .override Shape::Draw  ret } }
.class interface abstract Right implements Shape { .method virtual final void R() { .override Shape::Draw  ret } }
.class FailsOnlyWhenCalled implements Left, Right {}
.class Text extends [mscorlib]System.String {}  // Refused InvalidBaseType
.class explicit Unplaced { .field int32 x }  // Refused InvalidField
.class interface Stateful { .field int32 x }  // Refused InvalidField
.class Pointing { .field int32& x }  // Refused InvalidField
.class Shared { .method public static virtual void F() { ret } }  // Refused InvalidMethod
.class Closed { .method public virtual final void F() { ret }  .method public void G() { ret } }
.class Hides extends Closed { .method public virtual newslot void F() { ret } }
.class Reopens extends Closed { .method public virtual void F() { ret } }  // Refused InvalidMethod
.class Replaces extends Closed { .method public virtual void H() { .override Closed::G  ret } }  // Refused InvalidMethod
.class value Holder`1<T> { .field !T held }
.class value Endless { .field valuetype Holder`1<valuetype Endless> inner }  // Refused InvalidField
.class value Finite { .field static valuetype Finite zero  .field valuetype Holder`1<valuetype Holder`1<int32>> inner }

.method static void Main(int32 count) { .entrypoint  ret }  // Refused InvalidEntryPoint

.method static void EachOnce() {
  call valuetype [Absent]Colour [Absent]Palette::Pick()  // Unknown TokenResolve
  ldc.i4.1  or
  call void [Absent]Brush::Dip(valuetype [Absent]Colour)
  call void [mscorlib]System.Console::Beep()  // Unknown TokenResolve
  call void [mscorlib]System.Console::Beep()
  ret
}
