namespace System;

public static partial class Convert
{
    public static TypeCode GetTypeCode(object value) =>
        value is null ? TypeCode.Empty : (value as IConvertible)?.GetTypeCode() ?? TypeCode.Object;

    public static object ChangeType(object value, Type conversionType) => ChangeType(value, conversionType, null);

    public static object ChangeType(object value, Type conversionType, IFormatProvider provider)
    {
        Check.NotNull(conversionType);
        if (value is null)
        {
            return conversionType.IsValueType
                ? throw new InvalidCastException("Null object cannot be converted to a value type.")
                : null;
        }
        if (value is not IConvertible && value.GetType() == conversionType) return value;
        IConvertible convertible = Convertible(value);
        TypeCode code = conversionType.IsEnum ? TypeCode.Object : Type.GetTypeCode(conversionType);
        if (conversionType == typeof(object)) return value;
        if (conversionType == typeof(Enum)) return (Enum)value;
        return Conversions.ToCode(convertible, code, provider) ?? convertible.ToType(conversionType, provider);
    }

    public static object ChangeType(object value, TypeCode typeCode) => ChangeType(value, typeCode, null);

    public static object ChangeType(object value, TypeCode typeCode, IFormatProvider provider)
    {
        if (value is null && typeCode is TypeCode.Empty or TypeCode.String or TypeCode.Object) return null;
        IConvertible convertible = Convertible(value);
        if (typeCode == TypeCode.Object) return value;
        if (typeCode is TypeCode.Empty or TypeCode.DBNull)
            throw new InvalidCastException($"Object cannot be cast to {typeCode}.");
        return Conversions.ToCode(convertible, typeCode, provider) ?? throw Errors.Argument("Unknown TypeCode value.");
    }

    public static string ToString(string value) => value;
    public static string ToString(string value, IFormatProvider provider) => value;
    public static string ToString(object value) => ToString(value, null);

    public static string ToString(object value, IFormatProvider provider)
    {
        if (value is IConvertible convertible) return convertible.ToString(provider);
        if (value is IFormattable formattable) return formattable.ToString(null, provider);
        return value is null ? "" : value.ToString();
    }

    public static string ToString(byte value, int toBase) => Numbers.InBase(value, toBase);
    public static string ToString(short value, int toBase) => Numbers.InBase(value, toBase);
    public static string ToString(int value, int toBase) => Numbers.InBase(value, toBase);
    public static string ToString(long value, int toBase) => Numbers.InBase(value, toBase);
    public static sbyte ToSByte(string value, int fromBase) => Numbers.FromBase<sbyte>(value, fromBase);
    public static byte ToByte(string value, int fromBase) => Numbers.FromBase<byte>(value, fromBase);
    public static short ToInt16(string value, int fromBase) => Numbers.FromBase<short>(value, fromBase);
    public static ushort ToUInt16(string value, int fromBase) => Numbers.FromBase<ushort>(value, fromBase);
    public static int ToInt32(string value, int fromBase) => Numbers.FromBase<int>(value, fromBase);
    public static uint ToUInt32(string value, int fromBase) => Numbers.FromBase<uint>(value, fromBase);
    public static long ToInt64(string value, int fromBase) => Numbers.FromBase<long>(value, fromBase);
    public static ulong ToUInt64(string value, int fromBase) => Numbers.FromBase<ulong>(value, fromBase);

    public static string ToHexString(byte[] inArray) => ToHexString(Whole(inArray));
    public static string ToHexString(byte[] inArray, int offset, int length) =>
        ToHexString(Part(inArray, offset, length));

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string ToHexString(ReadOnlySpan<byte> bytes);

    public static string ToHexStringLower(byte[] inArray) => ToHexStringLower(Whole(inArray));
    public static string ToHexStringLower(byte[] inArray, int offset, int length) =>
        ToHexStringLower(Part(inArray, offset, length));
    public static string ToHexStringLower(ReadOnlySpan<byte> bytes) => ToHexString(bytes).ToLowerInvariant();
    public static byte[] FromHexString(string s) => FromHexString(Numbers.Given(s));

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern byte[] FromHexString(ReadOnlySpan<char> chars);

    public static string ToBase64String(byte[] inArray) => InBase64(Whole(inArray));
    public static string ToBase64String(byte[] inArray, Base64FormattingOptions options) =>
        ToBase64String(Whole(inArray), options);
    public static string ToBase64String(byte[] inArray, int offset, int length) =>
        InBase64(Part(inArray, offset, length));
    public static string ToBase64String(byte[] inArray, int offset, int length, Base64FormattingOptions options) =>
        ToBase64String(Part(inArray, offset, length), options);

    public static string ToBase64String(ReadOnlySpan<byte> bytes,
        Base64FormattingOptions options = Base64FormattingOptions.None)
    {
        const int BytesInLine = 57;
        if ((uint)options > 1) throw Errors.Argument($"Illegal enum value: {(int)options}.", nameof(options));
        TextBuffer text = default;
        for (; options != Base64FormattingOptions.None && bytes.Length > BytesInLine; bytes = bytes.Slice(BytesInLine))
        {
            text.Append(InBase64(bytes.Slice(0, BytesInLine)) + "\r\n");
        }
        text.Append(InBase64(bytes));
        return text.Finish();
    }

    public static byte[] FromBase64String(string s) => FromBase64(Numbers.Given(s));

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string InBase64(ReadOnlySpan<byte> bytes);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern byte[] FromBase64(ReadOnlySpan<char> text);

    private static IConvertible Convertible(object value) =>
        value as IConvertible ?? throw new InvalidCastException("Object must implement IConvertible.");
    private static ReadOnlySpan<byte> Whole(byte[] inArray) => inArray ?? throw Errors.Null(nameof(inArray));

    private static ReadOnlySpan<byte> Part(byte[] inArray, int offset, int length)
    {
        Check.NotNull(inArray);
        Check.NotNegative(length);
        Check.NotNegative(offset);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(offset, inArray.Length - length);
        return new ReadOnlySpan<byte>(inArray, offset, length);
    }
}

[Flags]
public enum Base64FormattingOptions { None, InsertLineBreaks }
