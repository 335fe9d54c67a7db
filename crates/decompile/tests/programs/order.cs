// What goes wrong if anything is evaluated earlier, later or more often than it was.
using System;

struct Counter
{
    public int Count;
    public int Next() => ++Count;
}

class Order
{
    static readonly Counter Frozen = new();
    static int[] cells = [1, 2, 3];
    int field;

    int Property
    {
        get => Say(field);
        set => field = Say(value);
    }

    static T Say<T>(T value)
    {
        Console.WriteLine(value);
        return value;
    }

    static int Change(ref int place) => place += 10;

    static int Replace()
    {
        cells = [7, 8, 9];
        return 1;
    }

    static string Late()
    {
        string result;
        try
        {
            result = "try";
        }
        finally
        {
            result = "finally";
        }
        return result;
    }

    static bool Refuse(string why) => Say(why) == null;

    static void Main()
    {
        int x = 1;
        Say(x + Change(ref x) + x);
        Say(x++ + x++ * --x);
        cells[Say(0)] += Replace();
        Say(cells[0]);
        (cells[0], cells[1]) = (cells[1], cells[0]);
        Say(cells[0]);

        var order = new Order();
        Say(order).Property += Say(2);
        Say(order.Property++);

        Counter[] counters = [default];
        Counter copy = counters[0];
        Say(copy.Next() + counters[0].Next() + counters[0].Next() + Frozen.Next() + Frozen.Next());
        Say(Late());
        try
        {
            try
            {
                throw new InvalidOperationException("thrown");
            }
            finally
            {
                Say("inner finally");
            }
        }
        catch (InvalidOperationException error) when (Refuse(error.Message))
        {
        }
        catch (Exception error) when (error.Message is { Length: > 3 } text)
        {
            Say(text);
        }
    }
}
