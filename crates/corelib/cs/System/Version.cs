namespace System;

public sealed class Version : ICloneable, IComparable, IComparable<Version>, IEquatable<Version>
{
    // A part that is left out is -1.
    private readonly (int Major, int Minor, int Build, int Revision) _parts;

    public Version() : this(0, 0) { }
    public Version(string version) => _parts = Parse(version)._parts;
    public Version(int major, int minor) => _parts = (Part(major), Part(minor), -1, -1);
    public Version(int major, int minor, int build) => _parts = (Part(major), Part(minor), Part(build), -1);
    public Version(int major, int minor, int build, int revision) =>
        _parts = (Part(major), Part(minor), Part(build), Part(revision));
    private Version((int, int, int, int) parts) => _parts = parts;

    public int Major => _parts.Major;
    public int Minor => _parts.Minor;
    public int Build => _parts.Build;
    public int Revision => _parts.Revision;
    public short MajorRevision => (short)(Revision >> 16);
    public short MinorRevision => (short)Revision;
    private int PartCount => Build < 0 ? 2 : Revision < 0 ? 3 : 4;

    public static bool operator ==(Version v1, Version v2) => Order(v1, v2) == 0;
    public static bool operator !=(Version v1, Version v2) => Order(v1, v2) != 0;
    public static bool operator <(Version v1, Version v2) => Order(v1, v2) < 0;
    public static bool operator <=(Version v1, Version v2) => Order(v1, v2) <= 0;
    public static bool operator >(Version v1, Version v2) => Order(v1, v2) > 0;
    public static bool operator >=(Version v1, Version v2) => Order(v1, v2) >= 0;

    public static Version Parse(string input) => Parse((input ?? throw Errors.Null(nameof(input))).AsSpan());
    public static bool TryParse(string input, out Version result) => TryParse(input.AsSpan(), out result);

    public static Version Parse(ReadOnlySpan<char> input)
    {
        string[] texts = input.ToString().Split('.');
        if (texts.Length is < 2 or > 4)
            throw Errors.Argument("Version string portion was too short or too long.", nameof(input));
        string[] names = [nameof(input), nameof(input), "build", "revision"];
        int Read(int i) => i < texts.Length ? Part(int.Parse(texts[i], CultureInfo.InvariantCulture), names[i]) : -1;
        return new Version((Read(0), Read(1), Read(2), Read(3)));
    }

    public static bool TryParse(ReadOnlySpan<char> input, out Version result)
    {
        string[] texts = input.ToString().Split('.');
        bool IsPart(string text) => int.TryParse(text, CultureInfo.InvariantCulture, out int part) && part >= 0;
        result = texts.Length is >= 2 and <= 4 && Array.TrueForAll(texts, IsPart) ? Parse(input) : null;
        return result is not null;
    }

    public object Clone() => new Version(_parts);
    public int CompareTo(Version value) => Order(this, value);
    public bool Equals(Version obj) => this == obj;
    public override bool Equals(object obj) => this == obj as Version;
    public override int GetHashCode() =>
        (Major & 0xF) << 28 | (Minor & 0xFF) << 20 | (Build & 0xFF) << 12 | Revision & 0xFFF;
    public override string ToString() => ToString(PartCount);

    public int CompareTo(object version) =>
        version is null or Version
            ? Order(this, (Version)version)
            : throw Errors.Argument("Object must be of type Version.", nameof(version));

    public string ToString(int fieldCount)
    {
        if ((uint)fieldCount > PartCount)
            throw Errors.Argument($"Argument must be between 0 and {((uint)fieldCount > 4 ? 4 : PartCount)}.",
                nameof(fieldCount));
        return string.Join('.', new[] { Major, Minor, Build, Revision }[..fieldCount]);
    }

    private static int Order(Version one, Version other) =>
        one is null || other is null
            ? (one is null ? 0 : 1) - (other is null ? 0 : 1)
            : one._parts.CompareTo(other._parts);

    private static int Part(int value, [CallerArgumentExpression("value")] string name = null)
    {
        Check.NotNegative(value, name);
        return value;
    }
}
