// DateOnly and TimeOnly.
using System;
using System.Globalization;

var day = new DateOnly(2024, 2, 29);
var time = new TimeOnly(23, 30, 5, 120);
var (year, _, _) = day.AddYears(1);
Console.WriteLine($"{day} {time} {year} {day.AddMonths(12)} {day.AddDays(1).DayOfWeek} {day.DayNumber} {day.DayOfYear}");
Console.WriteLine($"{time.AddHours(1.5)} {time.AddMinutes(-2000)} {new TimeOnly(1, 0) - time} {day.ToDateTime(time):o}");
Console.WriteLine($"{time.IsBetween(new(22, 0), new(1, 0))} {time.IsBetween(time, time)} {day.GetHashCode()} {time.GetHashCode()}");

foreach (string format in new[] { "", "d", "D", "m", "o", "r", "y", "t", "T", "G", "yy/M", "HH:mm", "'d'h tt", "%d", "K" })
{
    Show(() => day.ToString(format));
    Show(() => time.ToString(format));
}

foreach (string text in new[] { "2020-01-05", "13:05", "2020-01-05 13:05", "13:05:06.5", "", "2020-13-45", null })
{
    Show(() => DateOnly.Parse(text).DayNumber);
    Show(() => TimeOnly.Parse(text).Ticks);
    Console.WriteLine($"{DateOnly.TryParse(text, out _)} {TimeOnly.TryParseExact(text, "HH:mm", out _)}");
}

Show(() => DateOnly.ParseExact("05.01.2020", "dd.MM.yyyy", CultureInfo.InvariantCulture));
Show(() => DateOnly.ParseExact("2020-01-05", "o"));
Show(() => DateOnly.ParseExact("5", "yyyy"));
Show(() => DateOnly.MaxValue.AddDays(1));
Show(() => new TimeOnly(24, 0));

static void Show(Func<object> value)
{
    try { Console.WriteLine(value()); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
