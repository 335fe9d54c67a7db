// `foreach` asks for an enumerator, calls MoveNext
// until that fails, and disposes of it in a
// `finally`, even after a `break`.
IEnumerable<string> names = new List<string> { "Ada", "Grace", "Edsger" };
foreach (string name in names)
{
    if (name.Length > 5)
        break;
    Console.WriteLine(name);
}
