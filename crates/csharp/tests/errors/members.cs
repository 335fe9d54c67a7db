return;
class C { static ref int r; } // error: CS9059

return;
class C { ref int r; } // error: CS9059

return;
class C { readonly ref int r; void F() { r = 1; } } // error: CS9059

return;
struct S { ref int r; } // error: CS9059

return;
class C { ref int P { get; set; } } // error: CS8145

return;
class C { ref int P { get; } } // error: CS8145

return;
class C { ref void F() {} } // error: CS1547

return;
class C { static int this[int i] => 1; } // error: CS0106

return;
class C { volatile long x; } // error: CS0677

return;
class C { fixed int x[1]; } // error: CS1642

return;
unsafe struct S { fixed string x[1]; } // error: CS1663

return;
class C { static C() : base() {} } // error: CS0514

return;
struct S { ~S() {} } // error: CS0575

return;
interface I { ~I() {} } // error: CS0575

return;
class C { public static implicit operator C(C a) => a; } // error: CS0555

return;
class C { public static implicit operator object(C a) => a; } // error: CS0553

return;
class C { public static C operator +(ref C a, C b) => a; void F(C c) { _ = c + c; } } // error: CS0631

return;
class C { public static implicit operator void(C a) {} } // error: CS0590

return;
interface I { private abstract void F(); } // error: CS0621

return;
interface I { void F(); } class C : I { static void I.F() {} } // error: CS0535

return;
interface I { static abstract void F(); } class C : I { void I.F() {} } // error: CS0535

return;
interface I { void F(ref int x); } class C : I { public void F(out int x) { x = 1; } } // error: CS0535

return;
interface I { void F(in int x); } class C : I { public void F(ref int x) { } } // error: CS0535

return;
interface I { int P { get; set; } } class C : I { public int P { get; init; } } // error: CS8854

return;
interface I { void F<T>() where T : class; } class C : I { public void F<T>() where T : struct {} } // error: CS0425

return;
class B { public virtual void F(in int x) {} } class C : B { public override void F(ref int x) {} } // error: CS0115

return;
class B { public virtual int P { get; set; } } class C : B { public override int P { get; init; } } // error: CS8853

return;
abstract class B { public abstract void F(); } abstract class C : B { public new virtual void F() {} } class D : C { public override void F() {} } // error: CS0534

return;
abstract class C { public abstract sealed override string ToString(); } // error: CS0502

return;
abstract class C { public abstract extern void F(); } // error: CS0180

return;
abstract class C { public abstract int P { get; private set; } } // error: CS0442

return;
class C(Span<int> s) { int F() => s.Length; } // error: CS9110

return;
static class C(int x) { } // error: CS0710

return;
partial class C(int x); partial class C(int y); // error: CS8863

return;
enum E { value__ } // error: CS0076

return;
enum E<T> { } // error: CS7002

return;
class C<in T> { } // error: CS1960

return;
class C { void F<out T>() {} } // error: CS1960

return;
class C<T> where T : class, struct { } // error: CS0449

return;
class C<T> where T : Exception, Attribute { } // error: CS0406

return;
class C<T> where T : struct, Exception { } // error: CS0450

return;
class C<T, U> where T : struct where U : T { } // error: CS0456

return;
class C<T> where T : class where T : new() { } // error: CS0409

return;
unsafe record R(int* X); // error: CS8908

return;
record R { int PrintMembers(System.Text.StringBuilder b) => 1; } // error: CS8874

return;
record R { public static int operator ==(R a, R b) => 1; public static int operator !=(R a, R b) => 1; } // error: CS0111

return;
record A { private A(A a) {} } record B : A; // error: CS8878

return;
abstract record A { public abstract int X { get; set; } } record B(int X) : A; // error: CS8853

return;
class A : Attribute { public A(int[][] o) {} } [A(null)] class C { } // error: CS0181

return;
class A<T> : Attribute { } class C<T> { [A<T>] int x; } // error: CS8968

using System.Runtime.InteropServices;
return;
[StructLayout(LayoutKind.Explicit)] struct S { int a; } // error: CS0625

using System.Runtime.InteropServices;
return;
struct S { [FieldOffset(0)] int a; } // error: CS0636

using System.Runtime.InteropServices;
return;
[StructLayout(LayoutKind.Sequential, Pack = 3)] struct S { int a; } // error: CS0599

return;
interface I { void F() { } }
ref struct S : I { } // error: CS9245

using N = int?;
return;
class C { N? a; } // error: CS0453
