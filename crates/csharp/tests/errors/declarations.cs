class A { }
class A { } // error: CS0101

class A
{
    int x;
    string x; // error: CS0102
}

class A
{
    void F(int a) { }
    int F(int b) => b; // error: CS0111
}

class A
{
    void A() { } // error: CS0542
}

class A
{
    F() { } // error: CS1520
}

class A
{
    void F(); // error: CS0501
}

class A
{
    public abstract void F(); // error: CS0513
}

abstract class A
{
    public abstract void F() { } // error: CS0500
}

abstract class A { public abstract void F(); }
class B : A { } // error: CS0534

class A { public void F() { } }
class B : A
{
    public override void F() { } // error: CS0506
}

class A
{
    public override string Tostring() => ""; // error: CS0115
}

class A { public virtual int F() => 1; }
class B : A
{
    public override long F() => 1; // error: CS0508
}

class A { public virtual void F() { } }
class B : A
{
    protected override void F() { } // error: CS0507
}

class A
{
    virtual void F() { } // error: CS0621
}

interface I { void F(); }
class A : I { } // error: CS0535

interface I { void F(); }
class A : I // error: CS0737
{
    void F() { }
}

interface I { int F(); }
class A : I // error: CS0738
{
    public void F() { }
}

interface I { int P { get; set; } }
class A : I // error: CS0535
{
    public int P { get; }
}

class A : IComparable<A> // error: CS0535
{
    public int CompareTo(object other) => 0;
}

interface I { }
class A : I
{
    void I.F() { } // error: CS0539
}

interface I
{
    int x; // error: CS0525
}

sealed class A { }
class B : A { } // error: CS0509

class A { }
class B { }
class C : A, B { } // error: CS1721

class A : B { } // error: CS0146
class B : A { }

class A { }
struct S : A { } // error: CS0527

struct S
{
    S next; // error: CS0523
}

static class A
{
    void F() { } // error: CS0708
}

class A // error: CS1106
{
    static int Twice(this int n) => n * 2;
}

class Hidden { }
public class A
{
    public Hidden F() => null; // error: CS0050
}

class Hidden { }
public class A : Hidden { } // error: CS0060

class A
{
    public static bool operator ==(A a, A b) => true; // error: CS0216
}

class A
{
    public A operator +(A a, A b) => a; // error: CS0558
}

class A
{
    void F(int a, int a) { } // error: CS0100
}

class A
{
    void F(int a = 1, int b) { } // error: CS1737
}

class A
{
    void F(DateTime when = DateTime.Now) { } // error: CS1736
}

class A
{
    void F(params int[] a, int b) { } // error: CS0231
}

class A
{
    const int X = Y; // error: CS0110
    const int Y = X;
}

class A
{
    var x = 1; // error: CS0825
}

enum E : byte
{
    A = 255,
    B, // error: CS0543
}

class A(int x)
{
    public A() { } // error: CS8862
}

class A { }
record R : A; // error: CS8864

readonly struct S
{
    int x; // error: CS8340
}

class A
{
    Span<int> items; // error: CS8345
}

class A
{
    static void Main() { } // error: CS0017
}
class B
{
    static void Main() { }
}

[Serializable(1)] // error: CS1729
class A { }

[Obsolete]
[Obsolete] // error: CS0579
class A { }

[Flags] // error: CS0592
class A { }

class A
{
    [Obsolete("gone", true)]
    static void F() { }
    void G() => F(); // error: CS0619
}

interface I<out T>
{
    void F(T value); // error: CS1961
}

class A
{
    public int P { get; public set; } // error: CS0273
}

Span<int> F()
{
    Span<int> s = stackalloc int[1];
    return s; // error: CS8352
}

class Plain { }
record Point : Plain; // error: CS8864

record Point(int X);
record Wide(long X) : Point(1); // error: CS8866

record Point
{
    public string ToString() => ""; // error: CS8869
}

return; interface I<T> {} class C<T, U> : I<T>, I<U> {} // error: CS0695

return; interface I<T> {} interface J<T> : I<T> {}
struct C<T> : J<T[]>, I<int[]> {} // error: CS0695

return; interface I<T> {}
interface J<T> : I<T>, I<int> where T : class {} // error: CS0695

return; interface I<T> {} class O<T> {
class C : I<T>, I<int> {} } // error: CS0695

return; interface A { void M(); } interface B : A { void A.M() {} } interface C : A { void A.M() {} }
class D : B, C {} // error: CS8705

return; interface A { int P => 0; } interface B : A { int A.P => 1; } interface C : A { abstract int A.P { get; } }
class D : B, C {} // error: CS8705

return; interface A { int M() => 0; } interface C : A { abstract int A.M(); }
class D : C {} // error: CS0535

return; interface A { int M() => 0; } interface B : A { int A.M() => 1; } interface C : A { int A.M() => 2; } class X : B {}
class D : X, C {} // error: CS8705
