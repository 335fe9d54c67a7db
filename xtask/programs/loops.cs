// Each method of `Loops` is one form of loop, for `cargo xtask csharp loops`.
using System.Collections;
using static Helpers;

static class Loops
{
    static void WhileEmpty()
    {
        int x = 10;
        while (x >= 0)
        {
        }
    }

    static void While(int n)
    {
        while (n > 0)
        {
            Use(n);
            n--;
        }
    }

    static void WhileWithoutBraces(int n)
    {
        while (n != 0) n /= 2;
    }

    static void WhileTrue()
    {
        while (true)
        {
            if (Test()) break;
            Use(1);
        }
    }

    static void WhileAnd(int a, int b)
    {
        while (a < 10 && b > 0)
        {
            a++;
            b -= 2;
        }
    }

    static void WhileOr(int a)
    {
        while (a < 10 || Test())
        {
            a += 3;
        }
    }

    static void WhileNot()
    {
        while (!Test())
        {
            Use(0);
        }
    }

    static void WhileContinue(int n)
    {
        while (n-- > 0)
        {
            if (n % 2 == 0) continue;
            Use(n);
        }
    }

    static void WhileNotNull(Node node)
    {
        while (node != null)
        {
            Use(node.Value);
            node = node.Next;
        }
    }

    static void WhileAssigning()
    {
        string line;
        while ((line = Console.ReadLine()) != null)
        {
            Console.WriteLine(line);
        }
    }

    static void WhileOut(Queue<int> queue)
    {
        while (queue.TryDequeue(out int item))
        {
            Use(item);
        }
    }

    static void WhileDouble(double x)
    {
        while (x > 0.5)
        {
            x /= 2;
        }
    }

    static void DoEmpty(int x)
    {
        do
        {
        }
        while (x >= 10);
    }

    static void Do(int n)
    {
        do
        {
            Use(n);
            n--;
        }
        while (n > 0);
    }

    static void DoJumps(int n)
    {
        do
        {
            if (Test()) continue;
            if (n == 3) break;
            Use(n);
        }
        while (++n < 10);
    }

    static void ForEmpty()
    {
        for (int i = 0; i < 10; i++)
        {
        }
    }

    static void For(int n)
    {
        for (int i = 0; i < n; i++)
        {
            Use(i);
        }
    }

    static void ForDown(int n)
    {
        for (int i = n - 1; i >= 0; --i) Use(i);
    }

    static void ForTwoVariables(int n)
    {
        for (int i = 0, j = n; i < j; i++, j--)
        {
            Use(i * j);
        }
    }

    static void ForEver()
    {
        for (; ; )
        {
            if (Test()) return;
        }
    }

    static void ForLong(long n)
    {
        for (long i = 1; i <= n; i *= 2)
        {
            Console.WriteLine(i);
        }
    }

    static void ForUnsigned(uint n)
    {
        for (uint i = 0; i < n; i += 2)
        {
            Console.WriteLine(i);
        }
    }

    static void ForChar()
    {
        for (char c = 'a'; c <= 'z'; c++)
        {
            Console.Write(c);
        }
    }

    static void ForArray(int[] items)
    {
        for (int i = 0; i < items.Length; i++)
        {
            items[i] += i;
        }
    }

    static void ForList(List<int> items)
    {
        for (int i = 0; i < items.Count; i++)
        {
            Use(items[i]);
        }
    }

    static void ForNested(int n)
    {
        for (int i = 0; i < n; i++)
        {
            for (int j = 0; j < i; j++)
            {
                if (j == 5) break;
                Use(j);
            }
        }
    }

    static void ForIfElse(int n)
    {
        for (int i = 0; i < n; i++)
        {
            if (i % 3 == 0) Use(0);
            else Use(i);
        }
    }

    static int ForSum(int n)
    {
        int sum = 0;
        for (int i = 1; i <= n; i++)
        {
            sum += i;
        }
        return sum;
    }

    static void ForTryFinally(int n)
    {
        for (int i = 0; i < n; i++)
        {
            try
            {
                if (Test()) continue;
                Use(i);
            }
            finally
            {
                Use(0);
            }
        }
    }

    static void Goto(int n)
    {
        again:
        Use(n);
        if (--n > 0) goto again;
    }

    static void ForeachArray(int[] items)
    {
        foreach (int item in items)
        {
            Use(item);
        }
    }

    static void ForeachArrayEmpty(string[] items)
    {
        foreach (string item in items)
        {
        }
    }

    static void ForeachArrayConverting(int[] items)
    {
        foreach (long item in items) Console.WriteLine(item);
    }

    static int ForeachArraySum(int[] items)
    {
        int sum = 0;
        foreach (int item in items)
        {
            sum += item;
        }
        return sum;
    }

    static void ForeachJagged(int[][] rows)
    {
        foreach (int[] row in rows)
        {
            foreach (int item in row) Use(item);
        }
    }

    static void ForeachRectangle(int[,] grid)
    {
        foreach (int item in grid)
        {
            Use(item);
        }
    }

    static void ForeachString(string text)
    {
        foreach (char c in text)
        {
            if (c == ' ') continue;
            Console.Write(c);
        }
    }

    static void ForeachSpan(Span<int> items)
    {
        foreach (int item in items)
        {
            Use(item);
        }
    }

    static void ForeachSpanByReference(Span<int> items)
    {
        foreach (ref int item in items)
        {
            item = 0;
        }
    }

    static void ForeachReadOnlySpan(ReadOnlySpan<char> text)
    {
        foreach (char c in text) Console.Write(c);
    }

    static void ForeachList(List<int> items)
    {
        foreach (int item in items)
        {
            Use(item);
        }
    }

    static void ForeachDictionary(Dictionary<string, int> table)
    {
        foreach (var pair in table)
        {
            Use(pair.Value);
        }
    }

    static void ForeachRange()
    {
        IEnumerable<int> items = Enumerable.Range(1, 100);
        foreach (int item in items)
        {
        }
    }

    static void ForeachEnumerable(IEnumerable<int> items)
    {
        foreach (int item in items)
        {
            if (item < 0) break;
            Use(item);
        }
    }

    static bool ForeachReturning(IEnumerable<int> items)
    {
        foreach (int item in items)
        {
            if (item == 7) return true;
        }
        return false;
    }

    static void ForeachUntyped(IEnumerable items)
    {
        foreach (string item in items)
        {
            Console.WriteLine(item);
        }
    }

    static void ForeachPattern(Countdown items)
    {
        foreach (int item in items)
        {
            Use(item);
        }
    }

    static void ForeachGeneric<T>(IEnumerable<T> items, Action<T> action)
    {
        foreach (T item in items)
        {
            action(item);
        }
    }
}

static class Helpers
{
    public static void Main() { }

    public static void Use(int value) { }

    public static bool Test() => true;
}

class Node
{
    public int Value;
    public Node Next;
}

struct Countdown
{
    public int Current { get; private set; }

    public Countdown GetEnumerator() => this;

    public bool MoveNext() => Current-- > 0;
}
