namespace Internal;

/// <summary>What <see cref="Convert"/> and <see cref="IConvertible"/> do for every pair of types.</summary>
internal static class Conversions
{
    /// <summary>Rounds half to even, and throws on overflow.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern TTo Rounded<TFrom, TTo>(TFrom value);

    /// <summary>A date converts to nothing else, and a character only to and from integers.</summary>
    public static TTo Between<TFrom, TTo>(TFrom value)
    {
        if (Traits.AreSame<TFrom, TTo>()) return Unsafe.As<TFrom, TTo>(ref value);
        if (Traits.AreSame<TFrom, DateTime>() || Traits.AreSame<TTo, DateTime>()) throw Invalid<TFrom, TTo>();
        if (Traits.AreSame<TFrom, char>() && !IsInteger<TTo>()) throw Invalid<TFrom, TTo>();
        if (Traits.AreSame<TTo, char>() && !IsInteger<TFrom>()) throw Invalid<TFrom, TTo>();
        return Rounded<TFrom, TTo>(value);
    }

    private static bool IsInteger<T>() => Traits.IsIntegral<T>() && Traits.IsNumber<T>();
    private static Exception Invalid<TFrom, TTo>() => Errors.Cast(typeof(TFrom).Name, typeof(TTo).Name);

    public static T Parse<T>(string text, IFormatProvider provider) where T : IParsable<T> => T.Parse(text, provider);

    /// <summary>Null is zero, with two exceptions.</summary>
    public static T OfNull<T>()
    {
        if (Traits.AreSame<T, char>()) throw Errors.Null("value");
        return Traits.AreSame<T, sbyte>() ? throw Errors.Null("s") : default(T);
    }

    public static object ToType(IConvertible value, Type type, IFormatProvider provider)
    {
        Check.NotNull(type, "targetType");
        if (value.GetType() == type || type == typeof(object) || (type == typeof(Enum) && value is Enum)) return value;
        return (type.IsEnum ? null : ToCode(value, Type.GetTypeCode(type), provider))
            ?? throw Errors.Cast(value.GetType().FullName, type.FullName);
    }

    /// <summary>Gives null for a code that is no value's.</summary>
    public static object ToCode(IConvertible value, TypeCode code, IFormatProvider provider)
    {
        switch (code)
        {
            case TypeCode.Boolean: return value.ToBoolean(provider);
            case TypeCode.Char: return value.ToChar(provider);
            case TypeCode.SByte: return value.ToSByte(provider);
            case TypeCode.Byte: return value.ToByte(provider);
            case TypeCode.Int16: return value.ToInt16(provider);
            case TypeCode.UInt16: return value.ToUInt16(provider);
            case TypeCode.Int32: return value.ToInt32(provider);
            case TypeCode.UInt32: return value.ToUInt32(provider);
            case TypeCode.Int64: return value.ToInt64(provider);
            case TypeCode.UInt64: return value.ToUInt64(provider);
            case TypeCode.Single: return value.ToSingle(provider);
            case TypeCode.Double: return value.ToDouble(provider);
            case TypeCode.Decimal: return value.ToDecimal(provider);
            case TypeCode.DateTime: return value.ToDateTime(provider);
            case TypeCode.String: return value.ToString(provider);
            default: return null;
        }
    }
}
