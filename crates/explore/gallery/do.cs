// A `do` needs no jump to its test: the body always
// runs once.
int number = 0;
int digits = 0;
do
{
    number /= 10;
    digits++;
} while (number != 0);
Console.WriteLine(digits);
