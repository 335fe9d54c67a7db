namespace System.Collections;

public class ArrayList : IList, ICloneable
{
    private readonly List<object> _items = new List<object>();

    public ArrayList() { }
    public ArrayList(ICollection c) => Add(0, c ?? throw Errors.Null(nameof(c)));

    public ArrayList(int capacity) =>
        _items.Capacity = capacity >= 0
            ? capacity
            : throw Errors.OutOfRange(nameof(capacity), "'capacity' must be non-negative.");

    public virtual int Count => _items.Count;
    public virtual bool IsFixedSize => false;
    public virtual bool IsReadOnly => false;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public virtual int Capacity
    {
        get => _items.Capacity;
        set => _items.Capacity = value == 0 && Count == 0 ? 4 : value;
    }

    public virtual object this[int index]
    {
        get => _items[index];
        set => _items[index] = value;
    }

    public virtual int Add(object value)
    {
        _items.Add(value);
        return _items.Count - 1;
    }

    public virtual void Insert(int index, object value)
    {
        Check.Position(index, Count);
        _items.Insert(index, value);
    }

    public virtual void InsertRange(int index, ICollection c)
    {
        Check.NotNull(c);
        Check.Position(index, Count);
        Add(index, c);
    }

    public virtual void RemoveRange(int index, int count) => _items.RemoveRange(Within(index, count), count);
    public virtual void Reverse(int index, int count) => _items.Reverse(Within(index, count), count);
    public virtual void Sort(int index, int count, IComparer comparer) =>
        _items.Sort(Within(index, count), count, Typed(comparer));
    public virtual int BinarySearch(int index, int count, object value, IComparer comparer) =>
        _items.BinarySearch(Within(index, count), count, value, Typed(comparer));

    public virtual void AddRange(ICollection c) => InsertRange(Count, c);
    public virtual void Remove(object obj) => _items.Remove(obj);
    public virtual void RemoveAt(int index) => _items.RemoveAt(index);
    public virtual void Clear() => _items.Clear();
    public virtual void Reverse() => Reverse(0, Count);
    public virtual void Sort() => Sort(0, Count, null);
    public virtual void Sort(IComparer comparer) => Sort(0, Count, comparer);
    public virtual void TrimToSize() => Capacity = Count;
    public virtual bool Contains(object item) => _items.Contains(item);
    public virtual int IndexOf(object value) => _items.IndexOf(value);
    public virtual int IndexOf(object value, int startIndex) => Array.IndexOf(ToArray(), value, startIndex);
    public virtual int LastIndexOf(object value) => _items.LastIndexOf(value);
    public virtual int BinarySearch(object value) => BinarySearch(0, Count, value, null);
    public virtual int BinarySearch(object value, IComparer comparer) => BinarySearch(0, Count, value, comparer);
    public virtual object Clone() => new ArrayList(this);
    public virtual object[] ToArray() => _items.ToArray();
    public virtual IEnumerator GetEnumerator() => _items.GetEnumerator();
    public virtual void CopyTo(Array array) => CopyTo(array, 0);

    public virtual void CopyTo(Array array, int arrayIndex)
    {
        if (array is { Rank: not 1 }) throw Errors.NotVector();
        Array.Copy(ToArray(), 0, array, arrayIndex, Count);
    }

    private static IComparer<object> Typed(IComparer comparer) =>
        Comparer<object>.Create((comparer ?? Comparer.Default).Compare);

    private void Add(int index, ICollection items)
    {
        var copy = new object[items.Count];
        items.CopyTo(copy, 0);
        _items.InsertRange(index, copy);
    }

    private static int Within(int index, int count)
    {
        Check.NotNegative(index);
        Check.NotNegative(count);
        return index;
    }
}
