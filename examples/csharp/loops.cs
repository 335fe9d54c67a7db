// Try `ilkit compile loops.cs -o -`, with and without `--debug`.
int countdown = 3;
while (countdown > 0)
{
    Console.WriteLine(countdown--);
}

int total = 0;
for (int i = 1; i <= 10; i++)
{
    total += i;
}
Console.WriteLine(total);

foreach (int square in Enumerable.Range(1, 4).Select(n => n * n))
{
    Console.WriteLine(square);
}
