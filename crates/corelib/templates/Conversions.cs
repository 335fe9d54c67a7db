// SELF: Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Decimal DateTime

namespace System;

public static partial class Convert
{
    public static SELF ToSELF(object value) => ToSELF(value, null);
    public static SELF ToSELF(object value, IFormatProvider provider) =>
        value is null ? default : ((IConvertible)value).ToSELF(provider);
    public static SELF ToSELF(string value) =>
        value is null && Traits.AreSame<SELF, sbyte>() ? default : ToSELF(value, null);
    public static SELF ToSELF(string value, IFormatProvider provider) =>
        value is null ? Conversions.OfNull<SELF>() : Conversions.Parse<SELF>(value, provider);
    public static SELF ToSELF(bool value) => Conversions.Between<bool, SELF>(value);
    public static SELF ToSELF(char value) => Conversions.Between<char, SELF>(value);
    public static SELF ToSELF(sbyte value) => Conversions.Between<sbyte, SELF>(value);
    public static SELF ToSELF(byte value) => Conversions.Between<byte, SELF>(value);
    public static SELF ToSELF(short value) => Conversions.Between<short, SELF>(value);
    public static SELF ToSELF(ushort value) => Conversions.Between<ushort, SELF>(value);
    public static SELF ToSELF(int value) => Conversions.Between<int, SELF>(value);
    public static SELF ToSELF(uint value) => Conversions.Between<uint, SELF>(value);
    public static SELF ToSELF(long value) => Conversions.Between<long, SELF>(value);
    public static SELF ToSELF(ulong value) => Conversions.Between<ulong, SELF>(value);
    public static SELF ToSELF(float value) => Conversions.Between<float, SELF>(value);
    public static SELF ToSELF(double value) => Conversions.Between<double, SELF>(value);
    public static SELF ToSELF(decimal value) => Conversions.Between<decimal, SELF>(value);
    public static SELF ToSELF(DateTime value) => Conversions.Between<DateTime, SELF>(value);
    public static string ToString(SELF value) => value.ToString();
    public static string ToString(SELF value, IFormatProvider provider) => value.ToString(provider);
}
