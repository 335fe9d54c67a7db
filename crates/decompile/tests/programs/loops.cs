// Each kind of loop, and each way out of one.
using System;
using System.Collections;
using System.Collections.Generic;

static class Loops
{
    static int FirstOver(List<int> values, int limit)
    {
        foreach (int value in values)
        {
            if (value > limit) return value;
        }
        return -1;
    }

    static int Digits(int number)
    {
        int count = 0;
        do
        {
            count++;
            number /= 10;
        } while (number != 0);
        return count;
    }

    static int Find(int[,] grid, int wanted)
    {
        int seen = 0;
        foreach (int cell in grid)
        {
            if (cell < 0) continue;
            if (cell == wanted) break;
            seen++;
        }
        return seen;
    }

    static void Main()
    {
        for (int i = 0; i < 9; i++)
        {
            if (i % 2 == 0)
            {
                if (i > 4) continue;
                Console.Write("even ");
            }
            Console.WriteLine(i);
        }
        foreach (char letter in "ab") Console.WriteLine(letter);
        foreach (string word in new[] { "c", "d" }) Console.WriteLine(word);
        foreach (int boxed in new ArrayList { 1, 2 }) Console.WriteLine(boxed);
        foreach (int part in new[] { 5, 6, 7 }.AsSpan(1)) Console.WriteLine(part);

        var queue = new Queue<string>(["e", "f", null]);
        string next;
        while ((next = queue.Dequeue()) != null) Console.WriteLine(next);

        bool goesOn = true;
        int turns = 0;
        while (goesOn)
        {
            if (++turns == 3) goesOn = false;
        }
        Console.WriteLine($"{turns} {Digits(-905)} {FirstOver([1, 8], 3)} {Find(new[,] { { 1, -1 }, { 2, 3 } }, 3)}");
    }
}
