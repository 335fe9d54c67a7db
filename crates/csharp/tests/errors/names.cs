int count = 1;
Console.WriteLine(cuont); // error: CS0103

Console.Writeline("hi"); // error: CS0117

var list = new List<int>();
list.Push(1); // error: CS1061

Strng s = "a"; // error: CS0246

var text = new StringBuilder(); // error: CS0246

List numbers = null; // error: CS0305

Dictionary<int> table = null; // error: CS0305

using System.Colections; // error: CS0234
Console.WriteLine();

using System.Console; // error: CS0138
class A { }

int x = 1;
int x = 2; // error: CS0128

int i = 0;
for (int i = 0; i < 3; i++) { } // error: CS0136

{
    int y = 1; // error: CS0136
}
int y = 2;

Console.WriteLine(z); // error: CS0841
int z = 1;

for (int i = 0; i < 3; i++) { }
Console.WriteLine(i); // error: CS0103

void F(int a)
{
    int a = 2; // error: CS0136
}

class A
{
    int x;
    static void Main()
    {
        x = 1; // error: CS0120
    }
}

class A
{
    void Run() { }
    static void Main()
    {
        Run(); // error: CS0120
    }
}

class A { public static int N; }
class B
{
    int F(A a) => a.N; // error: CS0176
}

class A { int secret; }
class B
{
    int F(A a) => a.secret; // error: CS0122
}

class A { protected int x; }
class B : A
{
    int F(A a) => a.x; // error: CS1540
}

class A { A() { } }
class B
{
    object F() => new A(); // error: CS0122
}

class A { class Inner { } }
class B
{
    A.Inner field; // error: CS0122
}

class A
{
    int a = 1;
    int b = a; // error: CS0236
}

class A
{
    static object F() => this; // error: CS0026
}

var x = Console; // error: CS0119

var x = System; // error: CS0118

int n = "abc".Length(); // error: CS1955

var list = List<int>(); // error: CS1955

goto nowhere; // error: CS0159

namespace P { class T { } }
namespace Q { class T { } }
namespace R
{
    using P;
    using Q;
    class U : T { } // error: CS0104
}

class A
{
    public event Action Changed;
}
class B
{
    void F(A a) => a.Changed(); // error: CS0070
}

int x = 1;
Func<int> f = static () => x; // error: CS8820

void F(ref int x)
{
    Action a = () => x++; // error: CS1628
}

struct S
{
    int x;
    Func<int> F() => () => x; // error: CS1673
}

enum Color { Red }
class A
{
    Color c = Color.Blue; // error: CS0117
}
