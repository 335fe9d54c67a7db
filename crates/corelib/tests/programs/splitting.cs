// The pieces of a span, which only an enumerator gives.
using System;

foreach (string text in new[] { "", ",", "a,b,,c", "a, b;c, ", " a\tb ", "one\r\ntwo\n\nthree\r", "x\u2028y\fz\vw" })
{
    ReadOnlySpan<char> span = text;
    Show(span.Split(','));
    Show(span.Split(", "));
    Show(span.Split(""));
    Show(span.SplitAny(',', ';'));
    Show(span.SplitAny(""));
    foreach (var line in span.EnumerateLines()) Console.Write($"<{line.ToString()}>");
    Console.WriteLine();
}
ReadOnlySpan<int> numbers = [1, 0, 2, 3, 0];
foreach (Range piece in numbers.Split(0)) Console.WriteLine(piece);
Show(numbers.SplitAny());
Show(default(MemoryExtensions.SpanSplitEnumerator<int>));

static void Show<T>(MemoryExtensions.SpanSplitEnumerator<T> pieces) where T : IEquatable<T>
{
    while (pieces.MoveNext()) Console.Write($"{pieces.Current} ");
    Console.WriteLine($"then {pieces.Current} of {pieces.Source.Length}");
}
