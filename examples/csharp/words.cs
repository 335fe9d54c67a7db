const string Text = "the cat and the dog and the bird";

var counts = Text.Split(' ')
    .GroupBy(word => word)
    .Select(group => new Entry(group.Key, group.Count()))
    .OrderByDescending(entry => entry.Count);
foreach (var (word, count) in counts)
{
    Console.WriteLine($"{word,-5}{new string('*', count)}");
}

record Entry(string Word, int Count);
