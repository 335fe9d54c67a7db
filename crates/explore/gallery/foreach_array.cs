// An array needs no enumerator. The compiler counts
// through it with two locals of its own.
int[] prices = { 3, 14, 15 };
int total = 0;
foreach (int price in prices)
{
    total += price;
}
Console.WriteLine(total);
