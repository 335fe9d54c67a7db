namespace System;

public struct HashCode
{
    private int _hash;

    /// <summary>A step that leaves small numbers in different orders far apart.</summary>
    internal static int Mix(int hash, int next) => ((hash << 5 | hash >>> 27) ^ next) * -1640531535;

    public void Add<T>(T value) => _hash = Mix(_hash, Defaults.Hash(value));
    public void Add<T>(T value, IEqualityComparer<T> comparer) =>
        _hash = Mix(_hash, comparer is null || value == null ? Defaults.Hash(value) : comparer.GetHashCode(value));
    public int ToHashCode() => _hash;

    public override int GetHashCode() =>
        throw Errors.Unsupported("HashCode is a mutable struct and should not be compared with other HashCodes. "
            + "Use ToHashCode to retrieve the computed hash code.");

    public override bool Equals(object obj) =>
        throw Errors.Unsupported("HashCode is a mutable struct and should not be compared with other HashCodes.");

    public void AddBytes(ReadOnlySpan<byte> value)
    {
        foreach (byte next in value) Add(next);
    }

    public static int Combine<T1>(T1 value1) => Mix(0, Defaults.Hash(value1));
    public static int Combine<T1, T2>(T1 value1, T2 value2) => Mix(Combine(value1), Defaults.Hash(value2));
    public static int Combine<T1, T2, T3>(T1 value1, T2 value2, T3 value3) =>
        Mix(Combine(value1, value2), Defaults.Hash(value3));
    public static int Combine<T1, T2, T3, T4>(T1 value1, T2 value2, T3 value3, T4 value4) =>
        Mix(Combine(value1, value2, value3), Defaults.Hash(value4));
    public static int Combine<T1, T2, T3, T4, T5>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5) =>
        Mix(Combine(value1, value2, value3, value4), Defaults.Hash(value5));

    public static int Combine<T1, T2, T3, T4, T5, T6>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5,
        T6 value6) =>
        Mix(Combine(value1, value2, value3, value4, value5), Defaults.Hash(value6));

    public static int Combine<T1, T2, T3, T4, T5, T6, T7>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5,
        T6 value6, T7 value7) =>
        Mix(Combine(value1, value2, value3, value4, value5, value6), Defaults.Hash(value7));

    public static int Combine<T1, T2, T3, T4, T5, T6, T7, T8>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5,
        T6 value6, T7 value7, T8 value8) =>
        Mix(Combine(value1, value2, value3, value4, value5, value6, value7), Defaults.Hash(value8));
}
