// A `for` sets up, then jumps to its test, which
// stands after the body. So each round takes just
// one branch.
int sum = 0;
for (int i = 1; i <= 4; i++)
{
    sum += i * i;
}
Console.WriteLine(sum);
