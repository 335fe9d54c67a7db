namespace System;

public readonly partial struct Decimal : IFloatingPoint<decimal>
{
    public const decimal Zero = 0m, One = 1m, MinusOne = -1m;
    public const decimal MaxValue = 79228162514264337593543950335m, MinValue = -79228162514264337593543950335m;
    private const NumberStyles UsualStyle = NumberStyles.Number;
    private const uint SignBit = 0x8000_0000, ScaleBits = 0xFF_0000;

    // The bytes are .NET's, as two words so that they pass to the engine in registers.
    /// <summary>The sign and the scale, and above them the highest 32 bits.</summary>
    private readonly ulong _head;
    private readonly ulong _low;

    public Decimal(int value) : this((long)value) { }
    public Decimal(uint value) => _low = value;
    public Decimal(ulong value) => _low = value;
    public Decimal(long value) : this(value < 0 ? SignBit : 0, (ulong)(value < 0 ? -value : value)) { }
    public Decimal(float value) => this = Conversions.Rounded<float, decimal>(value);
    public Decimal(double value) => this = Conversions.Rounded<double, decimal>(value);
    public Decimal(int[] bits) : this((ReadOnlySpan<int>)(bits ?? throw Errors.Null(nameof(bits)))) { }

    public Decimal(ReadOnlySpan<int> bits)
    {
        if (bits.Length != 4 || (bits[3] & ~(SignBit | ScaleBits)) != 0 || (byte)(bits[3] >> 16) > 28)
        {
            throw Errors.Argument("Decimal constructor requires an array or span of four valid decimal bytes.");
        }
        this = new decimal(bits[0], bits[1], bits[2], bits[3] < 0, (byte)(bits[3] >> 16));
    }

    public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
    {
        if (scale > 28) throw ScaleTooLarge(scale);
        _head = (ulong)(uint)hi << 32 | (isNegative ? SignBit : 0) | (uint)scale << 16;
        _low = (ulong)(uint)mid << 32 | (uint)lo;
    }

    private Decimal(ulong head, ulong low)
    {
        _head = head;
        _low = low;
    }

    public byte Scale => (byte)(_head >> 16);

    public int CompareTo(decimal value) => Compare(this, value);
    public bool Equals(decimal value) => Compare(this, value) == 0;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern override int GetHashCode();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Compare(decimal d1, decimal d2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern decimal Round(decimal d, int decimals, MidpointRounding mode);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern decimal operator +(decimal d1, decimal d2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern decimal operator -(decimal d1, decimal d2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern decimal operator *(decimal d1, decimal d2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern decimal operator /(decimal d1, decimal d2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern decimal operator %(decimal d1, decimal d2);

    public static decimal operator +(decimal d) => d;
    public static decimal operator -(decimal d) => new decimal(d._head ^ SignBit, d._low);
    public static decimal operator ++(decimal d) => d + 1;
    public static decimal operator --(decimal d) => d - 1;
    public static bool operator ==(decimal d1, decimal d2) => Compare(d1, d2) == 0;
    public static bool operator !=(decimal d1, decimal d2) => Compare(d1, d2) != 0;
    public static bool operator <(decimal d1, decimal d2) => Compare(d1, d2) < 0;
    public static bool operator <=(decimal d1, decimal d2) => Compare(d1, d2) <= 0;
    public static bool operator >(decimal d1, decimal d2) => Compare(d1, d2) > 0;
    public static bool operator >=(decimal d1, decimal d2) => Compare(d1, d2) >= 0;

    public static decimal Add(decimal d1, decimal d2) => d1 + d2;
    public static decimal Subtract(decimal d1, decimal d2) => d1 - d2;
    public static decimal Multiply(decimal d1, decimal d2) => d1 * d2;
    public static decimal Divide(decimal d1, decimal d2) => d1 / d2;
    public static decimal Remainder(decimal d1, decimal d2) => d1 % d2;
    public static decimal Negate(decimal d) => -d;
    public static bool Equals(decimal d1, decimal d2) => d1 == d2;
    public static decimal Abs(decimal value) => new decimal(value._head & ~(ulong)SignBit, value._low);
    public static decimal CopySign(decimal value, decimal sign) => IsNegative(sign) ? -Abs(value) : Abs(value);
    public static int Sign(decimal d) => Compare(d, 0);
    public static bool IsNegative(decimal value) => (value._head & SignBit) != 0;
    public static bool IsPositive(decimal value) => !IsNegative(value);
    public static bool IsInteger(decimal value) => value == Truncate(value);
    public static decimal Round(decimal d) => Round(d, 0, MidpointRounding.ToEven);
    public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);
    public static decimal Round(decimal d, MidpointRounding mode) => Round(d, 0, mode);
    public static decimal Truncate(decimal d) => Round(d, 0, MidpointRounding.ToZero);
    public static decimal Floor(decimal d) => Round(d, 0, MidpointRounding.ToNegativeInfinity);
    public static decimal Ceiling(decimal d) => Round(d, 0, MidpointRounding.ToPositiveInfinity);
    public static int[] GetBits(decimal d) =>
        new[] { (int)d._low, (int)(d._low >> 32), (int)(d._head >> 32), (int)d._head };

    public static int GetBits(decimal d, Span<int> destination)
    {
        GetBits(d).AsSpan().CopyTo(destination);
        return 4;
    }

    public static sbyte ToSByte(decimal value) => Convert.ToSByte(Truncate(value));
    public static byte ToByte(decimal value) => Convert.ToByte(Truncate(value));
    public static short ToInt16(decimal value) => Convert.ToInt16(Truncate(value));
    public static ushort ToUInt16(decimal value) => Convert.ToUInt16(Truncate(value));
    public static int ToInt32(decimal d) => Convert.ToInt32(Truncate(d));
    public static uint ToUInt32(decimal d) => Convert.ToUInt32(Truncate(d));
    public static long ToInt64(decimal d) => Convert.ToInt64(Truncate(d));
    public static ulong ToUInt64(decimal d) => Convert.ToUInt64(Truncate(d));
    public static float ToSingle(decimal d) => Conversions.Rounded<decimal, float>(d);
    public static double ToDouble(decimal d) => Conversions.Rounded<decimal, double>(d);

    public static implicit operator decimal(sbyte value) => new decimal((long)value);
    public static implicit operator decimal(byte value) => new decimal((ulong)value);
    public static implicit operator decimal(short value) => new decimal((long)value);
    public static implicit operator decimal(ushort value) => new decimal((ulong)value);
    public static implicit operator decimal(char value) => new decimal((ulong)value);
    public static implicit operator decimal(int value) => new decimal((long)value);
    public static implicit operator decimal(uint value) => new decimal((ulong)value);
    public static implicit operator decimal(long value) => new decimal(value);
    public static implicit operator decimal(ulong value) => new decimal(value);
    public static explicit operator decimal(float value) => Conversions.Rounded<float, decimal>(value);
    public static explicit operator decimal(double value) => Conversions.Rounded<double, decimal>(value);
    public static explicit operator sbyte(decimal value) => ToSByte(value);
    public static explicit operator byte(decimal value) => ToByte(value);
    public static explicit operator short(decimal value) => ToInt16(value);
    public static explicit operator ushort(decimal value) => ToUInt16(value);
    public static explicit operator char(decimal value) => Numbers.Checked<decimal, char>(value);
    public static explicit operator int(decimal value) => ToInt32(value);
    public static explicit operator uint(decimal value) => ToUInt32(value);
    public static explicit operator long(decimal value) => ToInt64(value);
    public static explicit operator ulong(decimal value) => ToUInt64(value);
    public static explicit operator float(decimal value) => ToSingle(value);
    public static explicit operator double(decimal value) => ToDouble(value);

    static decimal ISignedNumber<decimal>.NegativeOne => -1;
    static bool INumberBase<decimal>.IsFinite(decimal value) => true;
    static bool INumberBase<decimal>.IsNaN(decimal value) => false;

    private static Exception ScaleTooLarge(byte scale) =>
        Errors.Must(nameof(scale), scale, "be less than or equal to '28'");
}
