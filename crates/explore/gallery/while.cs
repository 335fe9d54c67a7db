// IL has no loops, only branches. Switch to Debug
// to see the test go through a hidden local.
int n = 6;
int steps = 0;
while (n != 1)
{
    n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    steps++;
}
Console.WriteLine(steps);
