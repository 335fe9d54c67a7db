// Tests of types, tuples taken apart, and calls on a type parameter.
using System;
using System.Collections.Generic;
using System.Linq;

class Box : IComparable<Box>
{
    public int Size;

    public int CompareTo(Box other) => Size - other.Size;
}

static class Patterns
{
    static string Describe(object value)
    {
        switch (value)
        {
            case null: return "nothing";
            case string text when text.Length > 3: return "long text";
            case int[] numbers: return "least " + numbers.Min();
            case List<Box> boxes: return "largest " + boxes.Max(box => box.Size);
            case double: return "a fraction";
            default: return "something";
        }
    }

    // The second test can never hold, so it cannot be a `case`.
    static int Covered(object value)
    {
        if (value is IComparable) return 1;
        if (value is string text) return text.Length;
        if (value is Box box) return box.Size;
        return 0;
    }

    // Each `break` has to leave the loop.
    static int CountUntilText(object[] values)
    {
        int count = 0;
        foreach (object value in values)
        {
            if (value is int number) count += number;
            else if (value is string) break;
            else if (value is Box box) count += box.Size;
            Console.Write(count);
        }
        return count;
    }

    static (int, int) Ends(int[] numbers) => (numbers[0], numbers[^1]);

    static T Replace<T>(T[] items)
    {
        items[0] = items[1];
        return items[1];
    }

    // A class is read before the argument replaces it, and a struct after.
    static int CompareFirst<T>(T[] items) where T : IComparable<T> => items[0].CompareTo(Replace(items));

    static void Main()
    {
        var boxes = new List<Box> { new Box { Size = 4 }, new Box { Size = 9 } };
        object[] values = { 1, null, new[] { 3, 2 }, boxes, boxes[0], 0.5, "ab", "abcd" };
        foreach (object value in values)
        {
            Console.WriteLine($"{Describe(value)} {Covered(value)}");
        }
        Console.WriteLine(CountUntilText(values));
        var (first, last) = Ends(new[] { 5, 6, 7 });
        Console.WriteLine($"{first} {last} {last - first}");
        Console.WriteLine($"{CompareFirst(boxes.ToArray())} {CompareFirst(new[] { 1, 2 })}");
    }
}
