namespace System;

public struct Nullable<T> where T : struct
{
    // The engine knows these two by name.
    private readonly bool hasValue;
    internal T value;

    public Nullable(T value)
    {
        this.value = value;
        hasValue = true;
    }

    public readonly bool HasValue => hasValue;
    public readonly T Value => hasValue ? value : throw Errors.Invalid("Nullable object must have a value.");

    public readonly T GetValueOrDefault() => value;
    public readonly T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;
    public override bool Equals(object other) => hasValue ? other is not null && value.Equals(other) : other is null;
    public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
    public override string ToString() => hasValue ? value.ToString() : "";

    public static implicit operator T?(T value) => new T?(value);
    public static explicit operator T(T? value) => value.Value;
}

public static class Nullable
{
    public static int Compare<T>(T? n1, T? n2) where T : struct => Defaults.CompareNullables(n1, n2);
    public static bool Equals<T>(T? n1, T? n2) where T : struct => Defaults.AreEqualNullables(n1, n2);

    public static Type GetUnderlyingType(Type nullableType)
    {
        Check.NotNull(nullableType);
        return nullableType.IsEnum ? null : Classes.TypeOf(Classes.UnderlyingOf(nullableType._handle));
    }
}
