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

.method static void EachOnce() {
  call valuetype [Absent]Colour [Absent]Palette::Pick()  // Unknown TokenResolve
  ldc.i4.1  or
  call void [Absent]Brush::Dip(valuetype [Absent]Colour)
  call void [mscorlib]System.Console::Beep()  // Unknown TokenResolve
  call void [mscorlib]System.Console::Beep()
  ret
}
