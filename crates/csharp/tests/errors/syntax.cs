int x = 1 // error: CS1003
Console.WriteLine(x);

Console.WriteLine("a"; // error: CS1026

Console.WriteLine("a); // error: CS1010

char c = 'ab'; // error: CS1012

var s = "C:\path"; // error: CS1009

if x > 1 { } // error: CS1003

int 2x = 1; // error: CS1001

for (int i = 0, i < 3, i++) { } // error: CS1002

class A
{
    void F()
    {
} // error: CS1513

class A { }
Console.WriteLine(); // error: CS8803

int class = 1; // error: CS1001

int x = ; // error: CS1525

else { } // error: CS8641

int a[] = { 1 }; // error: CS0650

class A
{
    Console.WriteLine("hi"); // error: CS1519
}

try { } // error: CS1524
Console.WriteLine();

Console.WriteLine("a") // error: CS1002
Console.WriteLine("b");

Console.WriteLine("a" "b"); // error: CS1003

Console.WriteLine($"{args.Length"); // error: CS8076

Console.WriteLine($"{}"); // error: CS1733

Console.WriteLine(“a”); // error: CS1056

long big = 99999999999999999999; // error: CS1021

float big = 1e50f; // error: CS0594

char none = ''; // error: CS1011

/* never closed // error: CS1035

var items = new int[]; // error: CS1586

var list = new List<int>; // error: CS1526

int[3] items = new int[3]; // error: CS0270

foreach (item in args) { } // error: CS0230

foreach (var item : args) { } // error: CS1515

if (args.Length > 0) int count = 1; // error: CS1023

if (args.Length > 0);
{ } // error: CS8641
else { }

do { } while (false) // error: CS1002
Console.WriteLine();

switch (args.Length)
{
    case 1 // error: CS1003
        break;
}

Console.WriteLine();
} // error: CS1022

Console.WriteLine();
using System.Text; // error: CS1529

namespace N
{
    void F() { } // error: CS0116
}

class A
{
    public public int X; // error: CS1004
}

class A
{
    int X { get; set } // error: CS8180
}

class A
{
    int X { got; } // error: CS1014
}

class A
{
    void F(int a, b) { } // error: CS1001
}

class A
{
    void F()
    { // error: CS1513
    public void G() { }
}

var found = from arg in args where arg != ""; // error: CS0742

var text = """
    a
  b // error: CS8999
    """;

#endif // error: CS1028

public void F() { } // error: CS0106

class A
{
    public int X { get; virtual set; } // error: CS0106
}

var list = new List<int> { Capacity = 1, Capacity = 2 }; // error: CS1912

bool isZero = args.Length is default; // error: CS8505

static record Point; // error: CS0106
