// Prints the engine's table of cultures: one line each, in the order of the library's CultureField.
using System;
using System.Globalization;
using System.Linq;

string[] negativeNumbers = ["(#)", "-#", "- #", "#-", "# -"];
string[] currencies = ["$#", "#$", "$ #", "# $"];
string[] negativeCurrencies =
[
    "($#)", "-$#", "$-#", "$#-", "(#$)", "-#$", "#-$", "#$-", "-# $", "-$ #", "# $-", "$ #-", "$ -#", "#- $",
    "($ #)", "(# $)", "$- #",
];
string[] percents = ["# $", "#$", "$#", "$ #"];
string[] negativePercents = ["-# $", "-#$", "-$#", "$-#", "$#-", "#-$", "#$-", "-$ #", "# $-", "$ #-", "$ -#", "#- $"];

var cultures = CultureInfo.GetCultures(CultureTypes.AllCultures);
foreach (var culture in cultures.OrderBy(culture => culture.Name, StringComparer.Ordinal))
{
    var fields = Fields(culture);
    if (culture.Name.Contains('-'))
    {
        var shared = Fields(new CultureInfo(culture.Name.Split('-')[0]));
        fields = [.. fields.Zip(shared, (own, other) => own == other ? "=" : own)];
    }
    Console.WriteLine(string.Join('\t', fields));
}

string[] Fields(CultureInfo culture)
{
    var (n, d) = (culture.NumberFormat, (DateTimeFormatInfo)culture.DateTimeFormat.Clone());
    d.Calendar = culture.OptionalCalendars.OfType<GregorianCalendar>().FirstOrDefault() ?? d.Calendar;
    return
    [
        culture.Name, n.PositiveSign, n.NegativeSign, n.NaNSymbol,
        n.PositiveInfinitySymbol, n.NegativeInfinitySymbol, n.PerMilleSymbol,
        "", $"{n.NumberDecimalDigits}", n.NumberDecimalSeparator, n.NumberGroupSeparator,
        string.Concat(n.NumberGroupSizes), "#", negativeNumbers[n.NumberNegativePattern],
        n.CurrencySymbol, $"{n.CurrencyDecimalDigits}", n.CurrencyDecimalSeparator, n.CurrencyGroupSeparator,
        string.Concat(n.CurrencyGroupSizes),
        currencies[n.CurrencyPositivePattern], negativeCurrencies[n.CurrencyNegativePattern],
        n.PercentSymbol, $"{n.PercentDecimalDigits}", n.PercentDecimalSeparator, n.PercentGroupSeparator,
        string.Concat(n.PercentGroupSizes),
        percents[n.PercentPositivePattern], negativePercents[n.PercentNegativePattern],
        culture.EnglishName, culture.TextInfo.ListSeparator, d.DateSeparator, d.TimeSeparator,
        d.AMDesignator, d.PMDesignator, d.GetEraName(Calendar.CurrentEra), $"{(int)d.FirstDayOfWeek}",
        d.ShortDatePattern, d.LongDatePattern, d.ShortTimePattern, d.LongTimePattern,
        d.MonthDayPattern, d.YearMonthPattern,
        .. new[]
        {
            d.DayNames, d.AbbreviatedDayNames, d.MonthNames, d.AbbreviatedMonthNames,
            d.MonthGenitiveNames, d.AbbreviatedMonthGenitiveNames,
        }.Select(names => string.Join('|', names)),
    ];
}
