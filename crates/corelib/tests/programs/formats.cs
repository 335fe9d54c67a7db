// Numbers, dates and durations as text, in the user's locale and back again.
using System;
using System.Globalization;
using System.Text;

foreach (var format in new[] { "", "C", "N", "N0", "F3", "E2", "G4", "P1", "#,##0.00;(0)", "0.###" })
    foreach (var number in new IFormattable[] { -1234567, 0.125, -98765.4321f, 1234.5650m, -0.0004m, double.NaN, 1 / 0.0 })
        Console.Write(number.ToString(format, null) + "  ");
Console.WriteLine($"\n{1.5,8}|{2.25m,-8:F1}|{DayOfWeek.Friday,10}|{(int?)null}|{'x',2}|{"s",3}|{255:X4}");
Console.WriteLine(new StringBuilder().Append(1.5).AppendFormat("{0,6:N1}", 1e4).AppendLine($"{0.5f:P0}").Insert(0, 2.5m));
Console.WriteLine(double.Parse("1,5") + " " + decimal.Parse("1.250") + " " + float.Parse("2.5", CultureInfo.InvariantCulture));

var random = new Random(3);
for (int turn = 0; turn < 3000; turn++)
{
    var (a, b) = (RandomDecimal(), RandomDecimal());
    double near = (random.NextDouble() - 0.5) * Math.Pow(10, random.Next(-30, 29));
    Console.WriteLine($"{Try(() => a + b)} {Try(() => a * b)} {Try(() => a / b)} {Try(() => a % b)} {(double)a}");
    Console.WriteLine($"{(decimal)near} {(decimal)(float)near} {Math.Round(a, 2)} {a.CompareTo(b)}");
    Console.WriteLine($"{Math.Cbrt(near)} {MathF.Cbrt((float)near)}");
}

var date = new DateTime(2024, 3, 5, 14, 7, 9, 120);
foreach (var format in "d D f F g G m o r s t T u y dd.MM.yy h:m:s.fff ddd,MMM-d MMMM HH:mm:ss.FFFF %d tt\\h/gg".Split())
    Console.WriteLine(date.ToString(format));
foreach (var format in new[] { "c", "g", "G", @"hh\:mm\:ss\.ff", @"d\ %h" })
    Console.WriteLine(new TimeSpan(1, 2, 3, 4, 50).ToString(format) + " " + TimeSpan.FromMinutes(-1.5).ToString(format));
foreach (var text in new[] { "2024-03-05", "2024-03-05T14:07:09", "03/04/2024 2:05 PM", "5 March 2024", "Mar 5, 2024 08:00", "1.2.24", "2024-13-01", "soon", date.ToString() })
    Console.WriteLine(DateTime.TryParse(text, out var read) + read.ToString(" s"));
Console.WriteLine(DateTime.ParseExact("05/03/2024 14:07", "dd/MM/yyyy HH:mm", CultureInfo.InvariantCulture).DayOfYear);
Console.WriteLine(TimeSpan.Parse("1.02:03:04.5", CultureInfo.InvariantCulture) + " " + TimeSpan.Parse("7:30"));

var custom = (CultureInfo)CultureInfo.InvariantCulture.Clone();
CultureInfo.CurrentCulture = custom;
custom.NumberFormat.NumberDecimalSeparator = "·";
Console.WriteLine(1.5 + " " + custom.TextInfo.ToTitleCase("the QUICK brown fox's tail"));
Console.WriteLine($"{Enum.Parse<AttributeTargets>("class, Enum", true)} {string.Join(",", Enum.GetValues<DateTimeKind>())}");

decimal RandomDecimal()
{
    int words = random.Next(4);
    int Word(int index) => words > index ? random.Next(int.MinValue, int.MaxValue) : 0;
    return new decimal(words == 0 ? random.Next(1000) : Word(0), Word(1), Word(2), random.Next(2) == 0, (byte)random.Next(29));
}

static string Try(Func<decimal> compute)
{
    try
    {
        return compute().ToString();
    }
    catch (ArithmeticException thrown)
    {
        return thrown.Message;
    }
}
