// Which selectors run, and in what order, for every two operators between a source and a question.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Items = System.Collections.Generic.IEnumerable<int>;

var trace = new StringBuilder();
(string, Func<Items>)[] sources =
[
    ("array", () => new[] { 3, 1, 4, 1, 5 }),
    ("list", () => new List<int> { 3, 1, 4, 1, 5 }),
    ("one", () => new List<int> { 4 }.AsReadOnly()),
    ("none", () => new List<int>().AsReadOnly()),
    ("queue", () => new Queue<int>([3, 1, 4])),
    ("set", () => new HashSet<int> { 3, 1, 4 }),
    ("range", () => Enumerable.Range(1, 4)),
    ("repeat", () => Enumerable.Repeat(4, 3)),
    ("stream", Stream),
];
(string, Func<Items, Items>)[] operators =
[
    ("as it is", items => items),
    ("select", items => items.Select(Noted("s"))),
    ("indexed", items => items.Select((item, _) => Noted("i")(item))),
    ("where", items => items.Where(item => Noted("w")(item) != 1)),
    ("skip", items => items.Skip(2)),
    ("skip none", items => items.Skip(0)),
    ("take", items => items.Take(2)),
    ("take none", items => items.Take(0)),
    ("take range", items => items.Take(1..3)),
    ("take inner", items => items.Take(1..^1)),
    ("take end", items => items.Take(^3..4)),
    ("take last", items => items.TakeLast(2)),
    ("skip last", items => items.SkipLast(2)),
    ("order", items => items.OrderBy(Noted("k"))),
    ("order twice", items => items.OrderByDescending(item => Noted("k")(item) % 2).ThenBy(Noted("t"))),
    ("reverse", items => items.Reverse()),
    ("append", items => items.Append(9)),
    ("prepend", items => items.Prepend(9)),
    ("concat", items => items.Concat(new[] { 7, 8 }.Select(Noted("c")))),
    ("after", items => Stream().Concat(items)),
    ("default", items => items.DefaultIfEmpty(9)),
    ("distinct", items => items.Distinct()),
    ("union", items => items.Union(Stream())),
    ("except", items => items.Except(Stream().Take(1))),
    ("many", items => items.SelectMany(item => new[] { item, 2 }.Select(Noted("m")))),
    ("group", items => items.GroupBy(Noted("g")).Select(group => Noted("s")(group.Key))),
    ("group result", items => items.GroupBy(Noted("g"), (key, _) => Noted("r")(key))),
    ("join", items => Stream().Join(items, Noted("o"), Noted("j"), (item, _) => item)),
    ("zip", items => items.Zip(Stream(), (item, _) => item)),
    ("cast", items => items.Cast<object>().Select(item => Noted("b")((int)item))),
    ("of type", items => items.OfType<int>()),
];
(string, Func<Items, object>)[] questions =
[
    ("walk", items => string.Join(",", items)),
    ("array", items => items.ToArray().Length),
    ("list", items => items.ToList().Count),
    ("any", items => items.Any()),
    ("count", items => items.Count()),
    ("known", items => items.TryGetNonEnumeratedCount(out int count) ? count : -1),
    ("first", items => items.FirstOrDefault()),
    ("last", items => items.LastOrDefault()),
    ("last such", items => items.LastOrDefault(item => Noted("p")(item) < 4)),
    ("at", items => items.ElementAtOrDefault(1)),
    ("from end", items => items.ElementAtOrDefault(^2)),
    ("contains", items => items.Contains(4)),
];

foreach (var (source, make) in sources)
foreach (var (inner, first) in operators)
foreach (var (outer, second) in operators)
{
    foreach (var (question, ask) in questions)
    {
        trace.Append($" | {question}:");
        object answer = ask(second(first(make())));
        trace.Append($" = {answer}");
    }
    Console.WriteLine($"{source}, {inner}, {outer}{trace}");
    trace.Clear();
}

// A long run of calls takes no stack.
Items grown = [];
for (int i = 0; i < 50_000; i++) grown = grown.Append(i);
for (int i = 0; i < 5000; i++) grown = grown.Concat([i]);
Console.WriteLine(grown.Sum(item => (long)item));

Func<int, int> Noted(string name) => item =>
{
    trace.Append($" {name}{item}");
    return item;
};

Items Stream()
{
    foreach (int item in new[] { 3, 1, 4, 1 }) yield return Noted("y")(item);
}
