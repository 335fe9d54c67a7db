namespace System;

public readonly struct Guid : IComparable, IComparable<Guid>, IEquatable<Guid>, IFormattable
{
    public static readonly Guid Empty;

    private readonly uint _a;
    private readonly ushort _b, _c;
    /// <summary>The last eight bytes, as they lie in memory.</summary>
    private readonly uint _d, _e;

    public Guid(byte[] b) : this(new ReadOnlySpan<byte>(b ?? throw Errors.Null(nameof(b)))) { }
    public Guid(ReadOnlySpan<byte> b) =>
        this = b.Length == 16
            ? MemoryMarshal.Read<Guid>(b)
            : throw Errors.Argument("Byte array for Guid must be exactly 16 bytes long.", nameof(b));

    public Guid(string g) => this = Parse(g ?? throw Errors.Null(nameof(g)));
    public Guid(int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this((uint)a, (ushort)b, (ushort)c, d, e, f, g, h, i, j, k) { }

    public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
    {
        (_a, _b, _c) = (a, b, c);
        _d = (uint)(d | e << 8 | f << 16 | g << 24);
        _e = (uint)(h | i << 8 | j << 16 | k << 24);
    }

    public static Guid NewGuid()
    {
        var bytes = new byte[16];
        FillWithEntropy(bytes);
        bytes[7] = (byte)(bytes[7] & 0x0F | 0x40); // Version 4.
        bytes[8] = (byte)(bytes[8] & 0x3F | 0x80);
        return new Guid(bytes);
    }

    public static Guid Parse(string input) =>
        TryParse(input ?? throw Errors.Null(nameof(input)), out Guid result)
            ? result
            : throw Errors.Format("Unrecognized Guid format.");

    public static bool TryParse(string input, out Guid result)
    {
        string text = input?.Trim()
            ?? "", digits = string.Concat(Array.FindAll(text.ToCharArray(), char.IsAsciiHexDigit));
        bool isGuid = digits.Length == 32
            && Array.Exists(new[] { "N", "D", "B", "P" }, format => LayOut(digits, format) == text);
        result = isGuid ? new Guid(Swapped(Convert.FromHexString(digits))) : default;
        return isGuid;
    }

    public byte[] ToByteArray() => MemoryMarshal.AsBytes(new ReadOnlySpan<Guid>(in this)).ToArray();
    public override string ToString() => ToString(null);
    public string ToString(string format) =>
        LayOut(Convert.ToHexStringLower(Swapped(ToByteArray())), format?.ToUpperInvariant());
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    public bool Equals(Guid g) => _a == g._a && _b == g._b && _c == g._c && _d == g._d && _e == g._e;
    public override bool Equals(object o) => o is Guid other && Equals(other);
    public override int GetHashCode() => (int)(_a ^ (_b | (uint)_c << 16) ^ _d ^ _e);
    public int CompareTo(Guid value) => Math.Sign(string.CompareOrdinal(ToString(), value.ToString()));

    public int CompareTo(object value) =>
        value is null
            ? 1
            : CompareTo(value is Guid other
                ? other
                : throw Errors.Argument("Object must be of type GUID.", nameof(value)));

    public static bool operator ==(Guid a, Guid b) => a.Equals(b);
    public static bool operator !=(Guid a, Guid b) => !a.Equals(b);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern void FillWithEntropy(Span<byte> bytes);

    /// <summary>Text has the first three numbers with their high bytes first.</summary>
    private static byte[] Swapped(byte[] bytes)
    {
        Array.Reverse(bytes, 0, 4);
        Array.Reverse(bytes, 4, 2);
        Array.Reverse(bytes, 6, 2);
        return bytes;
    }

    private static string LayOut(string digits, string format)
    {
        string grouped = digits.Insert(20, "-").Insert(16, "-").Insert(12, "-").Insert(8, "-");
        return format switch
        {
            null or "" or "D" => grouped,
            "N" => digits,
            "B" => "{" + grouped + "}",
            "P" => "(" + grouped + ")",
            "X" => throw Errors.Unsupported("ilkit's engine does not support the format X of a Guid."),
            _ =>
                throw Errors.Format(
                    "Format string can be only \"D\", \"d\", \"N\", \"n\", \"P\", \"p\", "
                    + "\"B\", \"b\", \"X\" or \"x\"."),
        };
    }
}
