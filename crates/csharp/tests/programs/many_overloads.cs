// An overload with just the arguments' types is found by an index, but it does not always win.
using System.Runtime.CompilerServices;

Console.WriteLine($"{new Base().M(1)} {new Derived().M(1)} {new Derived().M("")} {new Base().M((byte)1)}");
Console.WriteLine($"{Ranked.M(1)} {Plain.M(1)} {Plain.M(1L)} {Plain.M(1, 2)} {Plain.Inside()} {Plain.M('c')}");
Console.WriteLine($"{new Holder<(int A, int B)>().M(1).A} {new Holder<(int C, int D)>().M(1).D}");
Console.WriteLine($"{new Holder<string>().N("")} {new Holder<char>().N('c')} {1.E()} {1L.E()} {"".E()}");

class Base
{
    public virtual string M(int x) => "int";
    public string M(long x) => "long";
    public string M(string x) => "string";
    public string M(char x) => "char";
}

class Derived : Base
{
    public override string M(int x) => "override";
    public string M(double x) => "derived";
}

static class Ranked
{
    public static string M(int x) => "int";
    [OverloadResolutionPriority(1)] public static string M(long x) => "priority";
    public static string M(string x) => "string";
    public static string M(char x) => "char";
}

static class Plain
{
    public static string M(int x) => "int";
    public static string M(in int x) => "in";
    public static string M(int x, int y = 0) => "default";
    public static string M(long x, int y = 0) => "long";
    public static string M(params int[] x) => "params";
    private static string M(char x) => "private";
    public static string Inside() => M('c');
}

class Holder<T>
{
    public T M(int x) => default;
    public T M(long x) => default;
    public T M(string x) => default;
    public T M(char x) => default;
    public string N(T x) => "parameter";
    public string N(string x) => "string";
    public string N(int x) => "int";
    public string N(long x) => "long";
}

static class Extensions
{
    public static string E(this int x) => "int";
    public static string E(this char x) => "char";
    public static string E(this object x) => "object";
    public static string E<T>(this T x) where T : struct => "generic";
}
