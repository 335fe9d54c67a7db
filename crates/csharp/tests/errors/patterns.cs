_ = (1 > 0, 2 > 0) switch
{
    (true, _) => 1,
    (_, true) => 2,
    (false, false) => 3,
    _ => 4, // error: CS8510
};

_ = args switch
{
    [] => 0,
    [_, ..] => 1,
    { Length: 2 } => 2, // error: CS8510
};

_ = (object)args switch
{
    IEnumerable<object> => 0,
    string[] { Length: 1 } => 1, // error: CS8510
};

_ = (object)args switch
{
    int and > 0 => 0,
    5 => 1, // error: CS8510
};

_ = args[0] switch
{
    not null => 0,
    "a" => 1, // error: CS8510
};

_ = args.Length * 1.5 switch
{
    < 1 or >= 1 => 0,
    double.NaN => 1,
    2 => 2, // error: CS8510
};

_ = new Point(1, 2) switch
{
    ( > 0, _) => 0,
    (1, 1) => 1, // error: CS8510
};
record Point(int X, int Y);

switch (args.Length)
{
    case < 5: break;
    case 3: break; // error: CS8120
}

switch (args.Length * 1m)
{
    case 1.0m: break;
    case 1.00m: break; // error: CS0152
}

_ = args.Length is 1 and 2; // error: CS8518

_ = "a".AsSpan() is object text; // error: CS8121

return;
class A : A.B { public class B { } } // error: CS0146

return;
class C { C() : this(1) { } C(int x) : this() { } } // error: CS0768

_ = "a".AsSpan() is null; // error: CS9135
