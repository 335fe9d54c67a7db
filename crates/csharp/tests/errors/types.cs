int n = "five"; // error: CS0029

string s = 5; // error: CS0029

int n = 2.5; // error: CS0266

float f = 1.5; // error: CS0664

decimal d = 1.5; // error: CS0664

byte b = 300; // error: CS0031

long big = 1;
int n = big; // error: CS0266

char c = "a"; // error: CS0029

string s = 'a'; // error: CS0029

int n = null; // error: CS0037

int n = Console.ReadLine(); // error: CS0029

int x = 1;
if (x) { } // error: CS0029

int x = 1;
if (x = 2) { } // error: CS0029

int x = 1;
while (x - 1) { } // error: CS0029

int n = (int)"5"; // error: CS0030

bool b = true + 1; // error: CS0019

var s = "a" - "b"; // error: CS0019

var b = "a" < "b"; // error: CS0019

var b = 1 == "1"; // error: CS0019

var b = 1 && 2; // error: CS0019

var b = !5; // error: CS0023

var d = 1.0 * 2m; // error: CS0019

ulong a = 1;
int b = 2;
var c = a + b; // error: CS0034

var x = null; // error: CS0815

var x; // error: CS0818

var x = { 1, 2 }; // error: CS0820

var x = true ? 1 : "one"; // error: CS0173

var x = new[] { 1, "two" }; // error: CS0826

var x = Console.WriteLine(); // error: CS0815

var f = x => x; // error: CS8917

var x = [1, 2]; // error: CS9176

object o = "a";
string s = o; // error: CS0266

List<object> list = new List<string>(); // error: CS0029

int[] a = new long[3]; // error: CS0029

int[] a = new int[2] { 1, 2, 3 }; // error: CS0847

int[,] a = new int[2, 2];
a[0] = 1; // error: CS0022

int n = 5;
n[0] = 1; // error: CS0021

int[] a = { 1 };
a[1.0] = 2; // error: CS0266

foreach (var x in 5) { } // error: CS1579

foreach (string s in new[] { 1 }) { } // error: CS0030

object o = 1;
var n = o as int; // error: CS0077

int n = 1;
var m = n ?? 2; // error: CS0019

int n = 1;
var s = n?.ToString(); // error: CS0023

int n = int.MaxValue + 1; // error: CS0220

int n = 1 / 0; // error: CS0020

byte b = (byte)300; // error: CS0221

byte a = 1, b = 2;
byte c = a + b; // error: CS0266

int n = 1;
n += 1.5; // error: CS0266

string s = "a";
s++; // error: CS0023

int? maybe = 1;
int n = maybe; // error: CS0266

var (a, b) = (1, 2, 3); // error: CS8132

var (a, b) = 5; // error: CS8129

(int, string) pair = (1, 2); // error: CS0029

throw "oops"; // error: CS0029

try { }
catch (string s) { } // error: CS0155

using (var n = 5) { } // error: CS1674

lock (5) { } // error: CS0185

int n = 5;
if (n is string s) { } // error: CS8121

int limit = 5;
var b = 3 is limit; // error: CS9135

var s = 1 switch { 1 => 1, _ => "many" }; // error: CS8506

class A<T>
{
    T F() => null; // error: CS0403
}

class A<T>
{
    T F() => new T(); // error: CS0304
}

class A<T>
{
    bool F(T a, T b) => a == b; // error: CS0019
}

class A<T> where T : class { }
class B
{
    A<int> a; // error: CS0452
}

class A<T> where T : IDisposable { }
class B
{
    A<string> a; // error: CS0311
}

int* p = null; // error: CS0214

var list = new List<int> { "a" }; // error: CS1503

int n = 1;
const int c = n; // error: CS0133

var r = new object() with { }; // error: CS8858

enum E { A }
class C
{
    int n = E.A; // error: CS0266
}

int less = args.Length - default; // error: CS8310
