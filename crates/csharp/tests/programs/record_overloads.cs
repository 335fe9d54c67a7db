// A record's operators call its own `Equals`, and no overload that takes a reference.
System.Console.WriteLine(new Point(1) == new Point(2));

record Point(int X)
{
    public static bool Equals(ref Point other) => true;
}
