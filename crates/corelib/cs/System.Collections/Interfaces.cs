namespace System.Collections;

public interface IEnumerable
{
    IEnumerator GetEnumerator();
}

public interface IEnumerator
{
    object Current { get; }

    bool MoveNext();
    void Reset();
}

public interface ICollection : IEnumerable
{
    int Count { get; }
    bool IsSynchronized { get; }
    object SyncRoot { get; }

    void CopyTo(Array array, int index);
}

public interface IList : ICollection
{
    object this[int index] { get; set; }
    bool IsFixedSize { get; }
    bool IsReadOnly { get; }

    int Add(object value);
    void Clear();
    bool Contains(object value);
    int IndexOf(object value);
    void Insert(int index, object value);
    void Remove(object value);
    void RemoveAt(int index);
}

public interface IDictionary : ICollection
{
    object this[object key] { get; set; }
    ICollection Keys { get; }
    ICollection Values { get; }
    bool IsFixedSize { get; }
    bool IsReadOnly { get; }

    void Add(object key, object value);
    void Clear();
    bool Contains(object key);
    new IDictionaryEnumerator GetEnumerator();
    void Remove(object key);
}

public interface IDictionaryEnumerator : IEnumerator
{
    DictionaryEntry Entry { get; }
    object Key { get; }
    object Value { get; }
}

public interface IComparer
{
    int Compare(object x, object y);
}

public interface IEqualityComparer
{
    bool Equals(object x, object y);
    int GetHashCode(object obj);
}

public interface IStructuralComparable
{
    int CompareTo(object other, IComparer comparer);
}

public interface IStructuralEquatable
{
    bool Equals(object other, IEqualityComparer comparer);
    int GetHashCode(IEqualityComparer comparer);
}

public struct DictionaryEntry(object key, object value)
{
    public object Key { get; set; } = key;
    public object Value { get; set; } = value;

    public void Deconstruct(out object key, out object value) => (key, value) = (Key, Value);
    public override string ToString() => "[" + Key + ", " + Value + "]";
}

public sealed class Comparer : IComparer
{
    public static readonly Comparer Default = new Comparer();

    private Comparer() { }

    public int Compare(object a, object b)
    {
        if (a == b) return 0;
        if (a is null || b is null) return a is null ? -1 : 1;
        if (a is IComparable first) return first.CompareTo(b);
        if (b is IComparable second) return -second.CompareTo(a);
        throw Errors.Argument("At least one object must implement IComparable.");
    }
}
