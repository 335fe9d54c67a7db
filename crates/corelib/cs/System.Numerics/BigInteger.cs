namespace System.Numerics;

public readonly partial struct BigInteger : INumber<BigInteger>, ISignedNumber<BigInteger>
{
    // The engine has the same struct.
    /// <summary>The magnitude, lowest digit first. It is null for what fits in a <c>long</c>.</summary>
    private readonly uint[] _digits;
    /// <summary>The value, or just its sign if there are digits.</summary>
    private readonly long _small;

    public BigInteger(int value) => _small = value;
    public BigInteger(uint value) => _small = value;
    public BigInteger(long value) => _small = value;
    public BigInteger(ulong value) => this = (new BigInteger((long)(value >> 1)) << 1) + (long)(value & 1);
    public BigInteger(float value) : this((double)value) { }
    public BigInteger(double value) => this = OfDouble(value);
    public BigInteger(decimal value) => this = Parse(decimal.Truncate(value).ToString());
    public BigInteger(byte[] value) => this = OfBytes(value ?? throw Errors.Null(nameof(value)));

    public static BigInteger Zero => default;
    public static BigInteger One => 1;
    public static BigInteger MinusOne => -1;
    public int Sign => Math.Sign(_small);
    public bool IsZero => _small == 0;
    public bool IsOne => _digits is null && _small == 1;
    public bool IsEven => ((_digits is null ? _small : _digits[0]) & 1) == 0;
    public bool IsPowerOfTwo => _small > 0 && (this & (this - 1)).IsZero;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator +(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator -(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator *(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator /(BigInteger dividend, BigInteger divisor);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator %(BigInteger dividend, BigInteger divisor);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator &(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator |(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger operator ^(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Compare(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger GreatestCommonDivisor(BigInteger left, BigInteger right);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger Pow(BigInteger value, int exponent);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern BigInteger ModPow(BigInteger value, BigInteger exponent, BigInteger modulus);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern explicit operator double(BigInteger value);
    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern long GetBitLength();
    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern byte[] ToByteArray();

    public static BigInteger operator <<(BigInteger value, int shift) => Shift(value, shift);
    public static BigInteger operator >>(BigInteger value, int shift) => Shift(value, -(long)shift);
    public static BigInteger operator +(BigInteger value) => value;
    public static BigInteger operator -(BigInteger value) => Zero - value;
    public static BigInteger operator ~(BigInteger value) => MinusOne - value;
    public static BigInteger operator ++(BigInteger value) => value + One;
    public static BigInteger operator --(BigInteger value) => value - One;
    public static bool operator ==(BigInteger left, BigInteger right) => Compare(left, right) == 0;
    public static bool operator !=(BigInteger left, BigInteger right) => Compare(left, right) != 0;
    public static bool operator <(BigInteger left, BigInteger right) => Compare(left, right) < 0;
    public static bool operator <=(BigInteger left, BigInteger right) => Compare(left, right) <= 0;
    public static bool operator >(BigInteger left, BigInteger right) => Compare(left, right) > 0;
    public static bool operator >=(BigInteger left, BigInteger right) => Compare(left, right) >= 0;

    public static BigInteger Add(BigInteger left, BigInteger right) => left + right;
    public static BigInteger Subtract(BigInteger left, BigInteger right) => left - right;
    public static BigInteger Multiply(BigInteger left, BigInteger right) => left * right;
    public static BigInteger Divide(BigInteger dividend, BigInteger divisor) => dividend / divisor;
    public static BigInteger Remainder(BigInteger dividend, BigInteger divisor) => dividend % divisor;
    public static BigInteger Negate(BigInteger value) => -value;
    public static BigInteger Abs(BigInteger value) => value._small < 0 ? -value : value;
    public static BigInteger Max(BigInteger left, BigInteger right) => left < right ? right : left;
    public static BigInteger Min(BigInteger left, BigInteger right) => left <= right ? left : right;
    public static BigInteger Clamp(BigInteger value, BigInteger min, BigInteger max) =>
        min > max ? throw Errors.MinAboveMax(min, max) : Min(Max(value, min), max);
    public static (BigInteger Quotient, BigInteger Remainder) DivRem(BigInteger left, BigInteger right) =>
        (left / right, left % right);
    public static bool IsNegative(BigInteger value) => value._small < 0;
    public static bool IsPositive(BigInteger value) => value._small >= 0;
    public static bool IsEvenInteger(BigInteger value) => value.IsEven;
    public static bool IsOddInteger(BigInteger value) => !value.IsEven;

    public static BigInteger DivRem(BigInteger dividend, BigInteger divisor, out BigInteger remainder)
    {
        remainder = dividend % divisor;
        return dividend / divisor;
    }

    public static BigInteger CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> => value switch
    {
        BigInteger same => same,
        double or float => new BigInteger(double.CreateChecked(value)),
        _ => new BigInteger(decimal.CreateChecked(value)),
    };

    public static BigInteger CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        CreateChecked(value);
    public static BigInteger CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        CreateChecked(value);

    public int CompareTo(BigInteger other) => Compare(this, other);
    public int CompareTo(object obj) =>
        obj is null ? 1
        : CompareTo(obj is BigInteger other ? other
        : throw Errors.Argument("The parameter must be a BigInteger.", nameof(obj)));
    public bool Equals(BigInteger other) => this == other;
    public override bool Equals(object obj) => obj is BigInteger other && this == other;
    public override int GetHashCode() =>
        _digits is null ? (int)_small : HashCode.Combine(_digits[0], _digits[_digits.Length - 1], _digits.Length);

    public override string ToString() => Format(this, null, 0);
    public string ToString(string format) => Format(this, format, 0);
    public string ToString(IFormatProvider provider) => ToString(null, provider);
    public string ToString(string format, IFormatProvider provider) =>
        Format(this, format, Numbers.CultureOf(provider));
    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default,
        IFormatProvider provider = null) => TextBuffer.TryWrite(ToString(format.ToString(), provider), destination,
        out charsWritten);

    public static BigInteger Parse(string value) => Parse(value, null);
    public static BigInteger Parse(string value, IFormatProvider provider) =>
        Parse((ReadOnlySpan<char>)(value ?? throw Errors.Null(nameof(value))), provider);
    public static BigInteger Parse(ReadOnlySpan<char> s, IFormatProvider provider) =>
        TryParse(s, provider, out BigInteger result) ? result : throw Errors.Format("The value could not be parsed.");
    public static bool TryParse(string value, out BigInteger result) => TryParse(value, null, out result);
    public static bool TryParse(string s, IFormatProvider provider, out BigInteger result) =>
        TryParse(s.AsSpan(), provider, out result);
    public static bool TryParse(ReadOnlySpan<char> value, out BigInteger result) => TryParse(value, null, out result);

    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out BigInteger result)
    {
        result = Read(s, Numbers.CultureOf(provider), out bool isNumber);
        return isNumber;
    }

    public static implicit operator BigInteger(sbyte value) => new BigInteger(value);
    public static implicit operator BigInteger(byte value) => new BigInteger(value);
    public static implicit operator BigInteger(short value) => new BigInteger(value);
    public static implicit operator BigInteger(ushort value) => new BigInteger(value);
    public static implicit operator BigInteger(char value) => new BigInteger(value);
    public static implicit operator BigInteger(int value) => new BigInteger(value);
    public static implicit operator BigInteger(uint value) => new BigInteger(value);
    public static implicit operator BigInteger(long value) => new BigInteger(value);
    public static implicit operator BigInteger(ulong value) => new BigInteger(value);
    public static explicit operator BigInteger(float value) => new BigInteger(value);
    public static explicit operator BigInteger(double value) => new BigInteger(value);
    public static explicit operator BigInteger(decimal value) => new BigInteger(value);
    public static explicit operator sbyte(BigInteger value) => checked((sbyte)(int)value);
    public static explicit operator byte(BigInteger value) => checked((byte)(int)value);
    public static explicit operator short(BigInteger value) => checked((short)(int)value);
    public static explicit operator ushort(BigInteger value) => checked((ushort)(int)value);
    public static explicit operator char(BigInteger value) => checked((char)(int)value);
    public static explicit operator int(BigInteger value) => value.Narrowed<int>();
    public static explicit operator uint(BigInteger value) =>
        value.Narrowed<uint>(value.IsSmallNegative);
    public static explicit operator long(BigInteger value) => value.Narrowed<long>();
    public static explicit operator ulong(BigInteger value) =>
        value.Narrowed<ulong>(value.IsSmallNegative);
    public static explicit operator decimal(BigInteger value) => value.Narrowed<decimal>();
    public static explicit operator float(BigInteger value) => (float)(double)value;

    static BigInteger IAdditiveIdentity<BigInteger, BigInteger>.AdditiveIdentity => Zero;
    static BigInteger IMultiplicativeIdentity<BigInteger, BigInteger>.MultiplicativeIdentity => One;
    static BigInteger ISignedNumber<BigInteger>.NegativeOne => MinusOne;
    static int INumber<BigInteger>.Sign(BigInteger value) => value.Sign;
    static bool INumberBase<BigInteger>.IsZero(BigInteger value) => value.IsZero;
    static bool INumberBase<BigInteger>.IsInteger(BigInteger value) => true;
    static bool INumberBase<BigInteger>.IsFinite(BigInteger value) => true;
    static bool INumberBase<BigInteger>.IsNaN(BigInteger value) => false;

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern BigInteger Shift(BigInteger value, long left);
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern BigInteger OfDouble(double value);
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern BigInteger OfBytes(ReadOnlySpan<byte> bytes);
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern BigInteger Read(ReadOnlySpan<char> text, nint culture, out bool isNumber);
    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string Format(BigInteger value, string format, nint culture);

    /// <summary>.NET words the overflow of these in its own way.</summary>
    private bool IsSmallNegative => _digits is null && _small is < 0 and > int.MinValue;

    private T Narrowed<T>(bool overflows = false)
    {
        if (overflows) throw Errors.Overflow();
        return _digits is null ? Conversions.Rounded<long, T>(_small) : Numbers.Parse<T>(ToString(), Numbers.Usual, 0);
    }
}
