namespace System.Collections.Generic;

public abstract class Comparer<T> : IComparer, IComparer<T>
{
    private static DefaultComparer s_default;

    public static Comparer<T> Default => s_default ??= new DefaultComparer();

    public static Comparer<T> Create(Comparison<T> comparison) =>
        new ComparisonComparer(comparison ?? throw Errors.Null(nameof(comparison)));
    public abstract int Compare(T x, T y);
    int IComparer.Compare(object x, object y) =>
        x is null || y is null
            ? Comparer.Default.Compare(x, y)
            : Compare(Untyped.Compared<T>(x), Untyped.Compared<T>(y));

    private sealed class DefaultComparer : Comparer<T>
    {
        public override int Compare(T x, T y) => Defaults.Compare(x, y);
    }

    private sealed class ComparisonComparer(Comparison<T> comparison) : Comparer<T>
    {
        public override int Compare(T x, T y) => comparison(x, y);
    }
}

public abstract class EqualityComparer<T> : IEqualityComparer, IEqualityComparer<T>
{
    private static readonly DefaultComparer s_default = new DefaultComparer();

    public static EqualityComparer<T> Default => s_default;

    public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode = null) =>
        new DelegateComparer(equals ?? throw Errors.Null(nameof(equals)), getHashCode);
    public abstract bool Equals(T x, T y);
    public abstract int GetHashCode(T obj);
    bool IEqualityComparer.Equals(object x, object y) =>
        x == y || (x is not null && y is not null && Equals(Untyped.Compared<T>(x), Untyped.Compared<T>(y)));
    int IEqualityComparer.GetHashCode(object obj) => obj is null ? 0 : GetHashCode(Untyped.Compared<T>(obj));

    private sealed class DefaultComparer : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) => Defaults.AreEqual(x, y);
        public override int GetHashCode(T obj) => Defaults.Hash(obj);
    }

    private sealed class DelegateComparer(Func<T, T, bool> equals, Func<T, int> getHashCode) : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) => equals(x, y);
        public override int GetHashCode(T obj) => (getHashCode ?? throw Errors.Unsupported())(obj);
    }
}

public sealed class ReferenceEqualityComparer : IEqualityComparer<object>, IEqualityComparer
{
    private ReferenceEqualityComparer() { }

    public static ReferenceEqualityComparer Instance { get; } = new ReferenceEqualityComparer();

    public new bool Equals(object x, object y) => x == y;
    public int GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
}
