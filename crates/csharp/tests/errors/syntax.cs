int x = 1 // error: CS1002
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

int class = 1; // error: CS1041

int x = ; // error: CS1525

else { } // error: CS8641

int a[] = { 1 }; // error: CS0650

class A
{
    Console.WriteLine("hi"); // error: CS1519
}

try { } // error: CS1524
Console.WriteLine();
