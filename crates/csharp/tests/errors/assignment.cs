int x;
Console.WriteLine(x); // error: CS0165

int x;
if (args.Length > 0) x = 1;
Console.WriteLine(x); // error: CS0165

int x;
while (args.Length > 0) { x = 1; }
Console.WriteLine(x); // error: CS0165

int x;
try { x = int.Parse("1"); }
catch { }
Console.WriteLine(x); // error: CS0165

int x;
x++; // error: CS0165

int x;
switch (args.Length)
{
    case 0: x = 1; break;
    case 1: x = 2; break;
}
Console.WriteLine(x); // error: CS0165

int x;
Action a = () => x = 1;
Console.WriteLine(x); // error: CS0165

int x;
Show(); // error: CS0165
void Show() => Console.WriteLine(x);

object o = 1;
if (o is int n || args.Length > 0)
    Console.WriteLine(n); // error: CS0165

if (args.Length > 0 && int.TryParse(args[0], out var n)) { }
Console.WriteLine(n); // error: CS0165

P p;
p.X = 1;
Console.WriteLine(p); // error: CS0165
struct P { public int X, Y; }

P p;
Console.WriteLine(p.X); // error: CS0170
struct P { public int X; }

int x;
goto later;
again:
Console.WriteLine(x); // error: CS0165
return;
later:
goto again;

void F(out int a) // error: CS0177
{
}

void F(out int a)
{
    if (args.Length > 0)
        return; // error: CS0177
    a = 1;
}

void F(out int a)
{
    a += 1; // error: CS0269
}

int F(int n) // error: CS0161
{
    if (n > 0) return 1;
}

class A
{
    int P
    {
        get { } // error: CS0161
    }
}

int F(int n) // error: CS0161
{
    while (n > 0) { return 1; }
}

Func<int, int> f = n => // error: CS1643
{
    if (n > 0) return 1;
};

void F()
{
    return 1; // error: CS0127
}

int F()
{
    return; // error: CS0126
}

switch (args.Length)
{
    case 0: // error: CS0163
        Console.WriteLine();
    case 1:
        break;
}

switch (args.Length)
{
    default: // error: CS8070
        Console.WriteLine();
}

switch (args.Length)
{
    case 1: break;
    case 1: break; // error: CS0152
}

var s = args.Length switch
{
    > 5 => "many",
    > 10 => "lots", // error: CS8510
    _ => "few",
};

object o = 1;
switch (o)
{
    case object: break;
    case string: break; // error: CS8120
}

break; // error: CS0139

switch (args.Length)
{
    case 1: continue; // error: CS0139
}

while (true)
{
    try { }
    finally { break; } // error: CS0157
}

try { }
catch (Exception) { }
catch (FormatException) { } // error: CS0160

throw; // error: CS0156

int F() // error: CS1624
{
    yield return 1;
}

IEnumerable<int> F()
{
    yield return 1;
    return null; // error: CS1622
}

IEnumerable<int> F()
{
    try { yield return 1; } // error: CS1626
    catch { }
}

const int c = 1;
c = 2; // error: CS0131

foreach (var s in args)
    s = ""; // error: CS1656

string s = "abc";
s[0] = 'x'; // error: CS0200

args.Length = 0; // error: CS0200

5 = 6; // error: CS0131

class A
{
    readonly int x;
    void F() => x = 1; // error: CS0191
}

class A
{
    public int P { get; }
    void F() => P = 1; // error: CS0200
}

class A { public int P { get; private set; } }
class B
{
    void F(A a) => a.P = 1; // error: CS0272
}

record R(int X);
class A
{
    void F(R r) => r.X = 1; // error: CS8852
}

var points = new List<P>();
points[0].X = 1; // error: CS1612
struct P { public int X; }

var o = new { X = 1 };
o.X = 2; // error: CS0200

void F(in int x) => x = 1; // error: CS8331

ref int F()
{
    int x = 1;
    return ref x; // error: CS8168
}

if (args.Length > 0)
    int x = 1; // error: CS1023
