// What goes wrong if a cast is lost: signs, widths, overflow, overloads and hidden members.
using System;
using System.Collections.Generic;
using System.Linq;

[Flags]
enum Sides : byte { None = 0, Left = 1, Right = 2 }

class Animal
{
    public string Name = "animal";
    public string Plain() => "animal";
    public virtual string Sound() => "...";
}

class Dog : Animal
{
    public new string Name = "dog";
    public new string Plain() => "dog";
    public override string Sound() => base.Sound() + "woof";
}

record Point(int X, int Y);

static class Types
{
    static string Pick(int value) => "int";
    static string Pick(long value) => "long";
    static string Pick(object value) => "object";
    static string Pick(string value) => "string";
    static string Pick<T>(IEnumerable<T> value) => "many " + typeof(T);

    static void Numbers(int signed, uint unsigned, byte small, ulong large, double real)
    {
        Console.WriteLine($"{(uint)signed / 2} {(int)unsigned >> 1} {signed >>> 28} {(ulong)signed} {(long)(uint)signed}");
        Console.WriteLine($"{(byte)(small + 200)} {(sbyte)small} {(char)(small - 100)} {-unsigned} {~small}");
        Console.WriteLine($"{(float)large} {(float)(double)large} {!(real < 1)} {real >= 1} {(uint)signed < 5}");
        try
        {
            Console.WriteLine(checked((byte)(unchecked(signed * int.MaxValue) + small)));
        }
        catch (OverflowException)
        {
            Console.WriteLine("overflow");
        }
    }

    static unsafe int Sum(int[] values, string text)
    {
        int total = 0;
        fixed (int* start = values)
        fixed (char* letters = text)
        {
            for (int* at = start; at < start + values.Length; at++) total += *at + letters[1];
        }
        return total;
    }

    static void Main()
    {
        Numbers(-7, 0xF0000000, 200, 9007199791611905, double.NaN);
        byte one = 1;
        string[] words = ["a", "bb"];
        Console.WriteLine(string.Join(" ", Pick(one), Pick((long)one), Pick((object)"s"), Pick((string)null), Pick<object>(words)));

        IComparable boxed = default(TimeSpan);
        TimeSpan? some = default(TimeSpan);
        Console.WriteLine($"{boxed} {some} {(words[0]?.Length).HasValue}");

        var dog = new Dog();
        Console.WriteLine(((Animal)dog).Name + ((Animal)dog).Plain() + dog.Plain() + dog.Sound());
        string built = new('a', 1);
        Console.WriteLine($"{built == words[0]} {(object)built == words[0]} {Sides.Left | (Sides)(one << 1)}");

        var point = new Point(1, 2);
        Console.WriteLine($"{point with { Y = 3 }} {point == new Point(1, 2)} {(object)point == new Point(1, 2)}");
        Console.WriteLine(words.Select(word => new { word, word.Length }).Max(pair => pair.Length) + Sum([1, 2], "xy"));
    }
}
