namespace System;

public abstract partial class Enum : ValueType, IComparable, ISpanFormattable
{
    protected Enum() { }

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern override string ToString();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern string ToString(string format);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern int CompareTo(object target);

    /// <summary>Once it is inlined, the types are known and neither box is made.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool HasFlag(Enum flag)
    {
        if (flag is null || GetType() != flag.GetType()) throw NoFlagOf(GetType(), flag?.GetType());
        return (Unsafe.As<Bits>(flag).Value & ~Unsafe.As<Bits>(this).Value) == 0;
    }

    /// <summary>The value as its underlying type.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    private extern object Number();

    // The members come in the order of their values, taken as unsigned.
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string[] NamesOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern void FillWithValues(nint handle, Array values);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string NameOf(nint handle, ulong bits);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern object Box(nint handle, ulong bits);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern object Read(nint handle, ReadOnlySpan<char> text, bool ignoreCase, bool throws);

    public string ToString(IFormatProvider provider) => ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    public TypeCode GetTypeCode() => Type.GetTypeCode(GetType());
    public override int GetHashCode() => Number().GetHashCode();
    public override bool Equals(object obj) => obj is not null && GetType() == obj.GetType() && CompareTo(obj) == 0;

    bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format,
        IFormatProvider provider) =>
        TextBuffer.TryWrite(ToString(format.ToString()), destination, out charsWritten);

    public static Type GetUnderlyingType(Type enumType) => Classes.TypeOf(Classes.UnderlyingOf(HandleOf(enumType)));
    public static string[] GetNames(Type enumType) => NamesOf(HandleOf(enumType));
    public static string[] GetNames<TEnum>() where TEnum : struct, Enum => GetNames(typeof(TEnum));
    public static Array GetValues(Type enumType) => ValuesAs(enumType, enumType);
    public static TEnum[] GetValues<TEnum>() where TEnum : struct, Enum => (TEnum[])GetValues(typeof(TEnum));
    public static Array GetValuesAsUnderlyingType(Type enumType) => ValuesAs(enumType, GetUnderlyingType(enumType));
    public static Array GetValuesAsUnderlyingType<TEnum>() where TEnum : struct, Enum =>
        GetValuesAsUnderlyingType(typeof(TEnum));
    public static string GetName<TEnum>(TEnum value) where TEnum : struct, Enum => GetName(typeof(TEnum), value);
    public static bool IsDefined<TEnum>(TEnum value) where TEnum : struct, Enum => GetName(value) is not null;

    public static string GetName(Type enumType, object value)
    {
        Check.NotNull(enumType);
        Check.NotNull(value);
        ulong bits = BitsOf(value is bool ? null : value);
        return NameOf(HandleOf(enumType), bits);
    }

    public static bool IsDefined(Type enumType, object value)
    {
        Check.NotNull(enumType);
        Check.NotNull(value);
        Type underlying = GetUnderlyingType(enumType), given = value.GetType();
        if (value is string name) return Array.IndexOf(GetNames(enumType), name) >= 0;
        if (Convert.GetTypeCode(value) is < TypeCode.Char or > TypeCode.UInt64)
            throw Errors.Invalid("Unknown enum type.");
        if (given != enumType) RequireUnderlying(enumType, underlying, given);
        return GetName(enumType, value) is not null;
    }

    public static string Format(Type enumType, object value, string format)
    {
        Check.NotNull(value);
        Check.NotNull(format);
        Type underlying = GetUnderlyingType(enumType);
        if (value.GetType() != enumType) RequireUnderlying(enumType, underlying, value.GetType(), "");
        return ((Enum)ToObject(enumType, value)).ToString(format.Length == 0 ? "?" : format);
    }

    public static object Parse(Type enumType, string value) => Parse(enumType, value, false);
    public static object Parse(Type enumType, string value, bool ignoreCase) =>
        Parse(enumType, (ReadOnlySpan<char>)(value ?? throw Errors.Null(nameof(value))), ignoreCase);
    public static object Parse(Type enumType, ReadOnlySpan<char> value) => Parse(enumType, value, false);
    public static object Parse(Type enumType, ReadOnlySpan<char> value, bool ignoreCase) =>
        Read(HandleOf(enumType), value, ignoreCase, true);
    public static TEnum Parse<TEnum>(string value) where TEnum : struct => Parse<TEnum>(value, false);
    public static TEnum Parse<TEnum>(string value, bool ignoreCase) where TEnum : struct =>
        (TEnum)Parse(typeof(TEnum), value, ignoreCase);
    public static TEnum Parse<TEnum>(ReadOnlySpan<char> value) where TEnum : struct => Parse<TEnum>(value, false);
    public static TEnum Parse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase) where TEnum : struct =>
        (TEnum)Parse(typeof(TEnum), value, ignoreCase);

    public static bool TryParse(Type enumType, string value, out object result) =>
        TryParse(enumType, value, false, out result);
    public static bool TryParse(Type enumType, string value, bool ignoreCase, out object result)
    {
        result = null;
        return value is not null && TryParse(enumType, value.AsSpan(), ignoreCase, out result);
    }

    public static bool TryParse(Type enumType, ReadOnlySpan<char> value, out object result) =>
        TryParse(enumType, value, false, out result);
    public static bool TryParse(Type enumType, ReadOnlySpan<char> value, bool ignoreCase, out object result) =>
        (result = Read(HandleOf(enumType), value, ignoreCase, false)) is not null;
    public static bool TryParse<TEnum>(string value, out TEnum result) where TEnum : struct =>
        TryParse(value.AsSpan(), false, out result);
    public static bool TryParse<TEnum>(string value, bool ignoreCase, out TEnum result) where TEnum : struct =>
        TryParse(value.AsSpan(), ignoreCase, out result);
    public static bool TryParse<TEnum>(ReadOnlySpan<char> value, out TEnum result) where TEnum : struct =>
        TryParse(value, false, out result);

    public static bool TryParse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase, out TEnum result) where TEnum : struct
    {
        bool isRead = TryParse(typeof(TEnum), value, ignoreCase, out object read);
        result = isRead ? (TEnum)read : default;
        return isRead;
    }

    public static object ToObject(Type enumType, object value)
    {
        Check.NotNull(value);
        ulong bits = BitsOf(value);
        return ToObject(enumType, bits);
    }

    public static object ToObject(Type enumType, ulong value) => Box(HandleOf(enumType), value);
    public static object ToObject(Type enumType, long value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, int value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, uint value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, short value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, ushort value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, sbyte value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, byte value) => ToObject(enumType, (ulong)value);

    private static Array ValuesAs(Type enumType, Type element)
    {
        int count = GetNames(enumType).Length;
        Array values = Array.CreateInstance(element, count);
        FillWithValues(enumType._handle, values);
        return values;
    }

    private static nint HandleOf(Type enumType)
    {
        Check.NotNull(enumType);
        if (!enumType.IsEnum) throw Errors.Argument("Type provided must be an Enum.", nameof(enumType));
        return enumType._handle;
    }

    private static void RequireUnderlying(Type enumType, Type underlying, Type given,
        string alternative = " must be a String")
    {
        if (given == underlying) return;
        throw Errors.Argument(given.IsEnum
            ? $"Object must be the same type as the enum. "
                + $"The type passed in was '{given}'; the enum type was '{enumType}'."
            : $"Enum underlying type and the object must be same type or object{alternative}. "
                + $"Type passed in was '{given}'; the enum underlying type was '{underlying}'.");
    }

    private static ulong BitsOf(object value)
    {
        TypeCode code = Convert.GetTypeCode(value);
        if (code == TypeCode.UInt64) return Convert.ToUInt64(value);
        if (code >= TypeCode.Boolean && code <= TypeCode.Int64) return (ulong)Convert.ToInt64(value);
        throw Errors.Argument(
            "The value passed in must be an enum base or an underlying type for an enum, such as an Int32.",
            nameof(value));
    }


    private static Exception NoFlagOf(Type own, Type given) =>
        given is null
            ? Errors.Null("flag")
            : Errors.Argument($"The argument type, '{given}', is not the same as the enum type '{own}'.");

    /// <summary>Any enum's box, whose bytes past the value are zeros.</summary>
    private sealed class Bits
    {
        public ulong Value;
    }
}
