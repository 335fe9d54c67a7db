// `break` and `continue` are plain branches, like
// all the others.
for (int n = 2; n < 12; n++)
{
    bool isPrime = true;
    for (int d = 2; d * d <= n; d++)
    {
        if (n % d == 0)
        {
            isPrime = false;
            break;
        }
    }
    if (!isPrime)
        continue;
    Console.WriteLine(n);
}
