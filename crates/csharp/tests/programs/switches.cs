// Strings are told apart by their length and characters before one is compared.
foreach (string word in new[] { "", "a", "b", "ab", "ba", "bb", "aab", "aba", "abb", "abc", "x", "aa", null })
    Console.Write($"{Number(word)}{Number(word.AsSpan())} ");
Console.WriteLine();

// These cases leave nothing over, so the end cannot be reached.
Console.WriteLine(Quarter(false, true));
Console.WriteLine((object)(1, "a") is (1, string text) ? text : "no");
Console.WriteLine(new int[0, 5] { }.GetLength(1));
try
{
    try { throw new FormatException(); }
    catch when (args.Length == 0 ? throw null : throw null) { }
}
catch (FormatException)
{
    Console.WriteLine("passed the filter");
}

static int Quarter(bool north, bool east)
{
    switch (north, east)
    {
        case (true, _): return 0;
        case (_, true): return 1;
        case (false, false): return 2;
    }
}

partial class Program
{
    static int Number(string word)
    {
        switch (word)
        {
            case "": return 0;
            case "a" or "b": return 1;
            case "ab": return 2;
            case "ba": return 3;
            case "aab": return 4;
            case "aba": return 5;
            case "abb": return 6;
            case null: return 7;
            case "abc" when word.Length > 3: return 8;
            default: return 9;
        }
    }

    static char Number(ReadOnlySpan<char> word) => word switch
    {
        "a" => 'A',
        "b" => 'B',
        "ab" => 'C',
        "ba" => 'D',
        "bb" => 'E',
        "aab" => 'F',
        "abc" => 'G',
        _ => '-',
    };
}
