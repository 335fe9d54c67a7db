// SELF: Int64 UInt64

namespace System.Numerics;

public readonly partial struct BigInteger
{
    public int CompareTo(SELF other) => Compare(this, other);
    public bool Equals(SELF other) => Compare(this, other) == 0;

    public static bool operator ==(BigInteger left, SELF right) => Compare(left, right) == 0;
    public static bool operator ==(SELF left, BigInteger right) => Compare(left, right) == 0;
    public static bool operator !=(BigInteger left, SELF right) => Compare(left, right) != 0;
    public static bool operator !=(SELF left, BigInteger right) => Compare(left, right) != 0;
    public static bool operator <(BigInteger left, SELF right) => Compare(left, right) < 0;
    public static bool operator <(SELF left, BigInteger right) => Compare(left, right) < 0;
    public static bool operator <=(BigInteger left, SELF right) => Compare(left, right) <= 0;
    public static bool operator <=(SELF left, BigInteger right) => Compare(left, right) <= 0;
    public static bool operator >(BigInteger left, SELF right) => Compare(left, right) > 0;
    public static bool operator >(SELF left, BigInteger right) => Compare(left, right) > 0;
    public static bool operator >=(BigInteger left, SELF right) => Compare(left, right) >= 0;
    public static bool operator >=(SELF left, BigInteger right) => Compare(left, right) >= 0;
}
