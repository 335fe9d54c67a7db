Math.Sqrt("4"); // error: CS1503

Math.Sqrt(1, 2); // error: CS1501

Math.Pow(1); // error: CS7036

void F(int a, int b) { }
F(1); // error: CS7036

void F(ref int a) { }
int x = 1;
F(x); // error: CS1620

void F(int a) { }
int x = 1;
F(ref x); // error: CS1615

int.TryParse("1", n); // error: CS0103

int n;
int.TryParse("1", n); // error: CS1620

void F(ref int a) { }
F(ref 5); // error: CS1510

void F(ref long a) { }
int x = 1;
F(ref x); // error: CS1503

void F(int a) { }
F(b: 1); // error: CS1739

void F(int a) { }
F(1, a: 2); // error: CS1744

T F<T>() => default;
F(); // error: CS0411

void F<T>(T a, T b) { }
F(1, "a"); // error: CS0411

void F<T>(T a) where T : struct { }
F("a"); // error: CS0453

class A
{
    void F(int a, long b) { }
    void F(long a, int b) { }
    void G() => F(1, 1); // error: CS0121
}

class A { public A(int n) { } }
class B
{
    object o = new A(); // error: CS7036
}

class A { }
class B
{
    object o = new A(1); // error: CS1729
}

class A { public A(int n) { } }
class B : A { } // error: CS7036

class A { public A(int n) { } }
class B : A
{
    public B() { } // error: CS7036
}

abstract class A { }
class B
{
    object o = new A(); // error: CS0144
}

var d = new IDisposable(); // error: CS0144

var m = new Math(); // error: CS0712

int n = 5;
n(); // error: CS0149

int F() => 1;
int n = F; // error: CS0428

Func<int, int> f = (a, b) => a; // error: CS1593

Func<int, int> f = x => "a"; // error: CS0029

Action a = () => 5; // error: CS0201

Action a = () => { return 5; }; // error: CS8030

Func<int> f = () => { }; // error: CS1643

void F(string s) { }
Action<int> a = F; // error: CS0123

string F() => "";
Func<int> f = F; // error: CS0407

var list = new List<int>();
var big = list
    .Where(n => n > 1)
    .Select(n => n.Length); // error: CS1061

var list = new List<int>();
var big = list.Where(n => n + 1); // error: CS0029

var list = new List<int>();
list.Add("a"); // error: CS1503

var table = new Dictionary<string, int>();
table[1] = 2; // error: CS1503

var q = from n in 5 // error: CS1936
        select n;

var q = from n in new[] { 1 }
        where m > 1 // error: CS0103
        select n;

class P { public required string Name { get; set; } }
class A
{
    P p = new P(); // error: CS9035
}

class P { }
class A
{
    P p = new P { Age = 1 }; // error: CS0117
}

abstract class A { public abstract void F(); }
class B : A
{
    public override void F() => base.F(); // error: CS0205
}

int x = 1;
x + 1; // error: CS0201

Console.WriteLine; // error: CS0201
