// Closures keep their scopes, iterators their laziness, and switches their cases.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

static class Functions
{
    static IEnumerable<int> Evens(IEnumerable<int> numbers)
    {
        try
        {
            foreach (int number in numbers)
            {
                if (number < 0) yield break;
                if (number % 2 == 0) yield return number;
            }
        }
        finally
        {
            Console.WriteLine("closed");
        }
    }

    static int Value(string word) => word switch
    {
        "one" or "un" => 1,
        "two" => 2,
        "three" => 3,
        "four" => 4,
        "x" => 10,
        "c" => 100,
        "" or null => 0,
        _ => -1,
    };

    static string Describe(object thing) => thing switch
    {
        int and (1 or 20 or 300 or 4000 or 50000) => "round",
        int number when number < 0 => "negative",
        string { Length: var length } => "text of " + length,
        _ => thing?.ToString() ?? "nothing",
    };

    static async Task<int> Later(int value)
    {
        await Task.Yield();
        return value + 1;
    }

    static void Main()
    {
        var actions = new List<Func<int>>();
        for (int shared = 0; shared < 2; shared++)
        {
            int own = shared;
            actions.Add(() => 10 * shared + own++);
        }
        foreach (int even in Evens([2, 3, 4, -1, 6])) actions.Add(() => even);
        foreach (var action in actions) Console.WriteLine(action() + action());

        int calls = 0;
        int Factorial(int n)
        {
            calls++;
            return n < 2 ? 1 : n * Factorial(n - 1);
        }
        Console.WriteLine($"{Factorial(5)} {calls} {Later(1).Result}");
        foreach (string word in new[] { "un", "three", "x", "y", "", null, "thref" }) Console.WriteLine(Value(word));
        foreach (object thing in new object[] { 300, -1, 7, "abc", null }) Console.WriteLine(Describe(thing));
    }
}
