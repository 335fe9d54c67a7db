// Long runs of changes, after which the order of items shows how a collection works inside.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

var random = new Random(7);
var (map, set, sorted) = (new Dictionary<string, int>(), new HashSet<(int, int)>(), new SortedSet<int>());
var (tree, heap, queue) = (new SortedDictionary<int, int>(), new PriorityQueue<int, int>(), new Queue<int>());
var taken = new List<int>();
for (int step = 0; step < 5000; step++)
{
    int key = random.Next(200);
    if (random.Next(5) < 3)
    {
        map["k" + key] = tree[key] = step;
        set.Add((key % 13, key % 7));
        sorted.Add(key);
        heap.Enqueue(step, key % 10);
        queue.Enqueue(key);
    }
    else
    {
        map.Remove("k" + key);
        tree.Remove(key);
        set.Remove((key % 13, key % 7));
        sorted.Remove(key);
        if (heap.TryDequeue(out int first, out _) && queue.TryDequeue(out int oldest)) taken.Add(first + oldest);
    }
}
foreach (var items in new IEnumerable[] { map, set, sorted, tree, sorted.GetViewBetween(50, 90).Reverse(), taken[^40..] })
    Console.WriteLine(string.Join(" ", items.Cast<object>()));

// Sorting is not stable, and equal keys end up where .NET leaves them.
foreach (int count in new[] { 2, 3, 16, 17, 100, 1000 })
{
    var pairs = Enumerable.Range(0, count).Select(index => (Key: random.Next(9), Index: index)).ToList();
    var (keys, items) = (pairs.Select(pair => pair.Key).ToArray(), pairs.Select(pair => pair.Index).ToArray());
    Console.WriteLine(string.Join(",", pairs.OrderByDescending(pair => pair.Key).ThenBy(pair => pair.Index % 3).Take(20)));
    pairs.Sort((a, b) => a.Key - b.Key);
    Array.Sort(keys, items);
    Console.WriteLine(string.Join(",", pairs.Select(pair => pair.Index)) + " " + string.Join(",", items));
}

string[] words = ["cherry", "Bob", "apple", "Äpfel", "bob", "_x", "10", "9", "a b", "ab", "Zoë", "zebra", ""];
Console.WriteLine(string.Join("|", words.Order()));
Console.WriteLine(string.Join("|", words.Order(StringComparer.OrdinalIgnoreCase)));
Console.WriteLine(string.Join("|", words.Distinct(StringComparer.CurrentCultureIgnoreCase)));

var jumble = Enumerable.Range(0, 400).Select(_ => random.GetString("aAbB1 ä\u0301", random.Next(5))).ToList();
Console.WriteLine(string.Join("|", jumble.Order()));
Console.WriteLine(string.Concat(jumble.Select(word => $"{word.IndexOf("a")}{word.StartsWith("a")}{word.EndsWith("b")}")));

IList<int> vector = new[] { 1, 2, 3 };
Console.WriteLine($"{vector.Count} {vector[1]} {vector.IndexOf(3)} {vector is IReadOnlyList<int>} {vector.IsReadOnly}");
Attempt(() => vector.Add(4));
Attempt(() => taken.ForEach(taken.Add));
Attempt(() => map.Keys.ToList().ForEach(key => map.Add(key, 0)));
Attempt(() => Array.Sort([new object(), new object()]));
Attempt(() => { foreach (var key in map.Keys) map[key + "+"] = 0; });
Console.WriteLine(Comparer<DayOfWeek?>.Default.Compare(null, DayOfWeek.Monday));
Console.WriteLine((1, "a", 2.5, 'c', true, 6, 7, 8, 9).ToString() + Tuple.Create(1, "b").Equals(Tuple.Create(1, "b")));

static void Attempt(Action action)
{
    try
    {
        action();
    }
    catch (Exception thrown)
    {
        Console.WriteLine($"{thrown.GetType().Name}: {thrown.Message}");
    }
}
