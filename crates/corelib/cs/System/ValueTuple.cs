namespace System;

public struct ValueTuple : IEquatable<ValueTuple>, IComparable, IComparable<ValueTuple>, ITuple
{
    int ITuple.Length => 0;
    object ITuple.this[int index] => throw new IndexOutOfRangeException();

    public bool Equals(ValueTuple other) => true;
    public override bool Equals(object obj) => obj is ValueTuple;
    public override int GetHashCode() => 0;
    public int CompareTo(ValueTuple other) => 0;
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    public override string ToString() => "()";

    public static ValueTuple Create() => default;
    public static ValueTuple<T1> Create<T1>(T1 item1) => new(item1);
    public static ValueTuple<T1, T2> Create<T1, T2>(T1 item1, T2 item2) => new(item1, item2);
    public static ValueTuple<T1, T2, T3> Create<T1, T2, T3>(T1 item1, T2 item2, T3 item3) => new(item1, item2, item3);
    public static ValueTuple<T1, T2, T3, T4> Create<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4) =>
        new(item1, item2, item3, item4);

    public static ValueTuple<T1, T2, T3, T4, T5> Create<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4,
        T5 item5) =>
        new(item1, item2, item3, item4, item5);

    public static ValueTuple<T1, T2, T3, T4, T5, T6> Create<T1, T2, T3, T4, T5, T6>(T1 item1, T2 item2, T3 item3,
        T4 item4, T5 item5, T6 item6) =>
        new(item1, item2, item3, item4, item5, item6);

    public static ValueTuple<T1, T2, T3, T4, T5, T6, T7> Create<T1, T2, T3, T4, T5, T6, T7>(T1 item1, T2 item2,
        T3 item3, T4 item4, T5 item5, T6 item6, T7 item7) =>
        new(item1, item2, item3, item4, item5, item6, item7);
}

public struct ValueTuple<T1>
    : IEquatable<ValueTuple<T1>>, IComparable<ValueTuple<T1>>, IComparable, IStructuralEquatable, IStructuralComparable,
    ITuple
{
    public T1 Item1;

    public ValueTuple(T1 item1)
    {
        Item1 = item1;
    }

    int ITuple.Length => 1;
    object ITuple.this[int index] => new object[] { Item1 }[index];

    public bool Equals(ValueTuple<T1> other) => Defaults.AreEqual(Item1, other.Item1);
    public override bool Equals(object obj) => obj is ValueTuple<T1> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);
    public int CompareTo(ValueTuple<T1> other) => Defaults.Compare(Item1, other.Item1);
}

public struct ValueTuple<T1, T2>
    : IEquatable<ValueTuple<T1, T2>>, IComparable<ValueTuple<T1, T2>>, IComparable, IStructuralEquatable,
    IStructuralComparable, ITuple
{
    public T1 Item1;
    public T2 Item2;

    public ValueTuple(T1 item1, T2 item2)
    {
        Item1 = item1;
        Item2 = item2;
    }

    int ITuple.Length => 2;
    object ITuple.this[int index] => new object[] { Item1, Item2 }[index];

    public bool Equals(ValueTuple<T1, T2> other) =>
        Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);

    public int CompareTo(ValueTuple<T1, T2> other)
    {
        int order = Defaults.Compare(Item1, other.Item1);
        if (order == 0) order = Defaults.Compare(Item2, other.Item2);
        return order;
    }
}

public struct ValueTuple<T1, T2, T3>
    : IEquatable<ValueTuple<T1, T2, T3>>, IComparable<ValueTuple<T1, T2, T3>>, IComparable, IStructuralEquatable,
    IStructuralComparable, ITuple
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;

    public ValueTuple(T1 item1, T2 item2, T3 item3)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
    }

    int ITuple.Length => 3;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3 }[index];

    public bool Equals(ValueTuple<T1, T2, T3> other) =>
        Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2)
            && Defaults.AreEqual(Item3, other.Item3);

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);

    public int CompareTo(ValueTuple<T1, T2, T3> other)
    {
        int order = Defaults.Compare(Item1, other.Item1);
        if (order == 0) order = Defaults.Compare(Item2, other.Item2);
        if (order == 0) order = Defaults.Compare(Item3, other.Item3);
        return order;
    }
}

public struct ValueTuple<T1, T2, T3, T4>
    : IEquatable<ValueTuple<T1, T2, T3, T4>>, IComparable<ValueTuple<T1, T2, T3, T4>>, IComparable,
    IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
    }

    int ITuple.Length => 4;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3, Item4 }[index];

    public bool Equals(ValueTuple<T1, T2, T3, T4> other) =>
        Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2)
            && Defaults.AreEqual(Item3, other.Item3) && Defaults.AreEqual(Item4, other.Item4);

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);

    public int CompareTo(ValueTuple<T1, T2, T3, T4> other)
    {
        int order = Defaults.Compare(Item1, other.Item1);
        if (order == 0) order = Defaults.Compare(Item2, other.Item2);
        if (order == 0) order = Defaults.Compare(Item3, other.Item3);
        if (order == 0) order = Defaults.Compare(Item4, other.Item4);
        return order;
    }
}

public struct ValueTuple<T1, T2, T3, T4, T5>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5>>, IComparable<ValueTuple<T1, T2, T3, T4, T5>>, IComparable,
    IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
    }

    int ITuple.Length => 5;
    object ITuple.this[int index] => new object[] { Item1, Item2, Item3, Item4, Item5 }[index];

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5> other) =>
        Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2)
            && Defaults.AreEqual(Item3, other.Item3) && Defaults.AreEqual(Item4, other.Item4)
            && Defaults.AreEqual(Item5, other.Item5);

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5> other)
    {
        int order = Defaults.Compare(Item1, other.Item1);
        if (order == 0) order = Defaults.Compare(Item2, other.Item2);
        if (order == 0) order = Defaults.Compare(Item3, other.Item3);
        if (order == 0) order = Defaults.Compare(Item4, other.Item4);
        if (order == 0) order = Defaults.Compare(Item5, other.Item5);
        return order;
    }
}

public struct ValueTuple<T1, T2, T3, T4, T5, T6>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6>>, IComparable<ValueTuple<T1, T2, T3, T4, T5, T6>>, IComparable,
    IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;
    public T6 Item6;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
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

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6> other) =>
        Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2)
            && Defaults.AreEqual(Item3, other.Item3) && Defaults.AreEqual(Item4, other.Item4)
            && Defaults.AreEqual(Item5, other.Item5) && Defaults.AreEqual(Item6, other.Item6);

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6> other)
    {
        int order = Defaults.Compare(Item1, other.Item1);
        if (order == 0) order = Defaults.Compare(Item2, other.Item2);
        if (order == 0) order = Defaults.Compare(Item3, other.Item3);
        if (order == 0) order = Defaults.Compare(Item4, other.Item4);
        if (order == 0) order = Defaults.Compare(Item5, other.Item5);
        if (order == 0) order = Defaults.Compare(Item6, other.Item6);
        return order;
    }
}

public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>, IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7>>,
    IComparable, IStructuralEquatable, IStructuralComparable, ITuple
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;
    public T6 Item6;
    public T7 Item7;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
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

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) =>
        Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2)
            && Defaults.AreEqual(Item3, other.Item3) && Defaults.AreEqual(Item4, other.Item4)
            && Defaults.AreEqual(Item5, other.Item5) && Defaults.AreEqual(Item6, other.Item6)
            && Defaults.AreEqual(Item7, other.Item7);

    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other)
    {
        int order = Defaults.Compare(Item1, other.Item1);
        if (order == 0) order = Defaults.Compare(Item2, other.Item2);
        if (order == 0) order = Defaults.Compare(Item3, other.Item3);
        if (order == 0) order = Defaults.Compare(Item4, other.Item4);
        if (order == 0) order = Defaults.Compare(Item5, other.Item5);
        if (order == 0) order = Defaults.Compare(Item6, other.Item6);
        if (order == 0) order = Defaults.Compare(Item7, other.Item7);
        return order;
    }
}

public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>
    : IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>,
    IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>, IComparable, IStructuralEquatable,
    IStructuralComparable, ITuple
    where TRest : struct
{
    public T1 Item1;
    public T2 Item2;
    public T3 Item3;
    public T4 Item4;
    public T5 Item5;
    public T6 Item6;
    public T7 Item7;
    public TRest Rest;

    public ValueTuple(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
    {
        Item1 = item1;
        Item2 = item2;
        Item3 = item3;
        Item4 = item4;
        Item5 = item5;
        Item6 = item6;
        Item7 = item7;
        Rest = rest;
    }

    int ITuple.Length => 7 + ((ITuple)Rest).Length;
    object ITuple.this[int index] =>
        index < 7 ? new object[] { Item1, Item2, Item3, Item4, Item5, Item6, Item7 }[index] : ((ITuple)Rest)[index - 7];

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
        Defaults.AreEqual(Item1, other.Item1) && Defaults.AreEqual(Item2, other.Item2)
            && Defaults.AreEqual(Item3, other.Item3) && Defaults.AreEqual(Item4, other.Item4)
            && Defaults.AreEqual(Item5, other.Item5) && Defaults.AreEqual(Item6, other.Item6)
            && Defaults.AreEqual(Item7, other.Item7) && Defaults.AreEqual(Rest, other.Rest);

    public override bool Equals(object obj) =>
        obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Item1, Item2, Item3, Item4, Item5, Item6, Item7, Rest);
    public override string ToString() => Tuples.Format(this);
    int IComparable.CompareTo(object other) => Tuples.Compare(this, other, Comparer.Default);
    int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuples.Compare(this, other, comparer);
    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
        Tuples.AreEqual(this, other, comparer);
    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuples.Hash(this, comparer);

    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other)
    {
        int order = Defaults.Compare(Item1, other.Item1);
        if (order == 0) order = Defaults.Compare(Item2, other.Item2);
        if (order == 0) order = Defaults.Compare(Item3, other.Item3);
        if (order == 0) order = Defaults.Compare(Item4, other.Item4);
        if (order == 0) order = Defaults.Compare(Item5, other.Item5);
        if (order == 0) order = Defaults.Compare(Item6, other.Item6);
        if (order == 0) order = Defaults.Compare(Item7, other.Item7);
        if (order == 0) order = Defaults.Compare(Rest, other.Rest);
        return order;
    }
}
