// Answers each line of a file as .NET does. The lines are those of `xtask/src/numbers.rs`:
// `format|TYPE|CULTURE|FORMAT|BITS` or `parse|TYPE|CULTURE|STYLES|TEXT`.
using System;
using System.Globalization;
using System.IO;
using System.Numerics;
using System.Runtime.CompilerServices;

NumberFormatInfo odd = new()
{
    NegativeSign = "−",
    NumberDecimalSeparator = ",",
    NumberGroupSeparator = "\u00A0",
    NumberGroupSizes = [3, 2],
    NumberDecimalDigits = 3,
    NumberNegativePattern = 2,
};

using StreamWriter output = new(Console.OpenStandardOutput());
foreach (string line in File.ReadLines(args[0]))
{
    string[] fields = line.Split('|');
    NumberFormatInfo culture = fields[2] == "odd" ? odd : NumberFormatInfo.InvariantInfo;
    output.WriteLine(fields[1] switch
    {
        "i8" => Answer<sbyte>(fields, culture),
        "i32" => Answer<int>(fields, culture),
        "i64" => Answer<long>(fields, culture),
        "u64" => Answer<ulong>(fields, culture),
        "f32" => Answer<float>(fields, culture),
        _ => Answer<double>(fields, culture),
    });
}

static string Answer<T>(string[] fields, NumberFormatInfo culture) where T : struct, INumber<T>
{
    try
    {
        if (fields[0] == "parse")
        {
            return T.Parse(fields[4], (NumberStyles)int.Parse(fields[3]), culture).ToString(null, culture);
        }
        ulong bits = ulong.Parse(fields[4]);
        return Unsafe.As<ulong, T>(ref bits).ToString(fields[3], culture);
    }
    catch (FormatException)
    {
        return "!Format";
    }
    catch (OverflowException)
    {
        return "!Overflow";
    }
}
