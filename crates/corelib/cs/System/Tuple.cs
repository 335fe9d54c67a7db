namespace System;

public static class Tuple
{
    public static Tuple<T1> Create<T1>(T1 item1) => new(item1);
    public static Tuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new(item1, item2);
    public static Tuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) => new(item1, item2, item3);
    public static Tuple<T1, T2, T3, T4> Create<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4) =>
        new(item1, item2, item3, item4);

    public static Tuple<T1, T2, T3, T4, T5> Create<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4,
        T5 item5) =>
        new(item1, item2, item3, item4, item5);

    public static Tuple<T1, T2, T3, T4, T5, T6> Create<T1, T2, T3, T4, T5, T6>(T1 item1, T2 item2, T3 item3, T4 item4,
        T5 item5, T6 item6) =>
        new(item1, item2, item3, item4, item5, item6);

    public static Tuple<T1, T2, T3, T4, T5, T6, T7> Create<T1, T2, T3, T4, T5, T6, T7>(T1 item1, T2 item2, T3 item3,
        T4 item4, T5 item5, T6 item6, T7 item7) =>
        new(item1, item2, item3, item4, item5, item6, item7);
}

public class Tuple<T1> : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 { get; }

    public Tuple(T1 item1)
    {
        Item1 = item1;
    }

    int ITuple.Length => 1;
    object ITuple.this[int index] => new object[] { Item1 }[index];

    public override bool Equals(object obj) => obj is Tuple<T1> other && Defaults.AreEqual(Item1, other.Item1);
    public override int GetHashCode() => HashCode.Combine(Item1);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

public class Tuple<T1, T2> : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }

    public Tuple(T1 item1, T2 item2)
    {
        Item1 = item1;
        Item2 = item2;
    }

    int ITuple.Length => 2;
    object ITuple.this[int index] => new object[] { Item1, Item2 }[index];

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2> other && Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

public class Tuple<T1, T2, T3> : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
    }

    int ITuple.Length => 3;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3 }[index];

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2, T3> other && Defaults.AreEqual(Item1, other.Item1)
            && Defaults.AreEqual(Item2, other.Item2) && Defaults.AreEqual(Item3, other.Item3);

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

public class Tuple<T1, T2, T3, T4> : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
    }

    int ITuple.Length => 4;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3, Item4 }[index];

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2, T3, T4> other && Defaults.AreEqual(Item1, other.Item1)
            && Defaults.AreEqual(Item2, other.Item2) && Defaults.AreEqual(Item3, other.Item3)
            && Defaults.AreEqual(Item4, other.Item4);

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

public class Tuple<T1, T2, T3, T4, T5> : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }
    public T5 Item5 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
    }

    int ITuple.Length => 5;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3, Item4, Item5 }[index];

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2, T3, T4, T5> other && Defaults.AreEqual(Item1, other.Item1)
            && Defaults.AreEqual(Item2, other.Item2) && Defaults.AreEqual(Item3, other.Item3)
            && Defaults.AreEqual(Item4, other.Item4) && Defaults.AreEqual(Item5, other.Item5);

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

public class Tuple<T1, T2, T3, T4, T5, T6> : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }
    public T5 Item5 { get; }
    public T6 Item6 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
    }

    int ITuple.Length => 6;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3, Item4, Item5, Item6 }[index];

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2, T3, T4, T5, T6> other && Defaults.AreEqual(Item1, other.Item1)
            && Defaults.AreEqual(Item2, other.Item2) && Defaults.AreEqual(Item3, other.Item3)
            && Defaults.AreEqual(Item4, other.Item4) && Defaults.AreEqual(Item5, other.Item5)
            && Defaults.AreEqual(Item6, other.Item6);

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

public class Tuple<T1, T2, T3, T4, T5, T6, T7> : IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1 { get; }
    public T2 Item2 { get; }
    public T3 Item3 { get; }
    public T4 Item4 { get; }
    public T5 Item5 { get; }
    public T6 Item6 { get; }
    public T7 Item7 { get; }

    public Tuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
        Item7 = item7;
    }

    int ITuple.Length => 7;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 }[index];

    public override bool Equals(object obj) =>
        obj is Tuple<T1, T2, T3, T4, T5, T6, T7> other && Defaults.AreEqual(Item1, other.Item1)
            && Defaults.AreEqual(Item2, other.Item2) && Defaults.AreEqual(Item3, other.Item3)
            && Defaults.AreEqual(Item4, other.Item4) && Defaults.AreEqual(Item5, other.Item5)
            && Defaults.AreEqual(Item6, other.Item6) && Defaults.AreEqual(Item7, other.Item7);

    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
}

public static class TupleExtensions
{
    public static void Deconstruct<T1, T2>(this Tuple<T1, T2> value, out T1 item1, out T2 item2) =>
        (item1, item2) = (value.Item1, value.Item2);

    public static void Deconstruct<T1, T2, T3>(this Tuple<T1, T2, T3> value, out T1 item1, out T2 item2,
        out T3 item3) =>
        (item1, item2, item3) = (value.Item1, value.Item2, value.Item3);

    public static void Deconstruct<T1, T2, T3, T4>(this Tuple<T1, T2, T3, T4> value, out T1 item1, out T2 item2,
        out T3 item3, out T4 item4) =>
        (item1, item2, item3, item4) = (value.Item1, value.Item2, value.Item3, value.Item4);

    public static void Deconstruct<T1, T2, T3, T4, T5>(this Tuple<T1, T2, T3, T4, T5> value, out T1 item1, out T2 item2,
        out T3 item3, out T4 item4, out T5 item5) =>
        (item1, item2, item3, item4, item5) = (value.Item1, value.Item2, value.Item3, value.Item4, value.Item5);

    public static void Deconstruct<T1, T2, T3, T4, T5, T6>(this Tuple<T1, T2, T3, T4, T5, T6> value, out T1 item1,
        out T2 item2, out T3 item3, out T4 item4, out T5 item5, out T6 item6) =>
        (item1, item2, item3, item4, item5, item6) = (value.Item1, value.Item2, value.Item3, value.Item4, value.Item5,
            value.Item6);

    public static void Deconstruct<T1, T2, T3, T4, T5, T6, T7>(this Tuple<T1, T2, T3, T4, T5, T6, T7> value,
        out T1 item1, out T2 item2, out T3 item3, out T4 item4, out T5 item5, out T6 item6, out T7 item7) =>
        (item1, item2, item3, item4, item5, item6, item7) = (value.Item1, value.Item2, value.Item3, value.Item4,
            value.Item5, value.Item6, value.Item7);
}
