namespace System.Collections.ObjectModel;

public class Collection<T> : IList<T>, IReadOnlyList<T>, IList
{
    public Collection() => Items = new List<T>();
    public Collection(IList<T> list) => Items = list ?? throw Errors.Null(nameof(list));

    public int Count => Items.Count;
    protected IList<T> Items { get; }
    bool ICollection<T>.IsReadOnly => Items.IsReadOnly;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;
    bool IList.IsReadOnly => Items.IsReadOnly;
    bool IList.IsFixedSize => Items is IList list ? list.IsFixedSize : Items.IsReadOnly;

    private int WritableCount => Items.IsReadOnly ? throw Errors.ReadOnly() : Count;

    public T this[int index]
    {
        get => Items[index];
        set
        {
            Check.Index(index, WritableCount);
            SetItem(index, value);
        }
    }

    object IList.this[int index]
    {
        get => this[index];
        set => this[index] = Untyped.As<T>(value);
    }

    public void Add(T item) => InsertItem(WritableCount, item);
    public bool Contains(T item) => Items.Contains(item);
    public int IndexOf(T item) => Items.IndexOf(item);
    public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
    public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

    public void Insert(int index, T item)
    {
        Check.Position(index, WritableCount);
        InsertItem(index, item);
    }

    public bool Remove(T item)
    {
        int index = Items.IsReadOnly ? throw Errors.ReadOnly() : IndexOf(item);
        if (index >= 0) RemoveItem(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        Check.Index(index, WritableCount);
        RemoveItem(index);
    }

    public void Clear()
    {
        if (Items.IsReadOnly) throw Errors.ReadOnly();
        ClearItems();
    }

    protected virtual void InsertItem(int index, T item) => Items.Insert(index, item);
    protected virtual void SetItem(int index, T item) => Items[index] = item;
    protected virtual void RemoveItem(int index) => Items.RemoveAt(index);
    protected virtual void ClearItems() => Items.Clear();

    IEnumerator IEnumerable.GetEnumerator() => Items.GetEnumerator();
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyObjects(this, array, index);
    bool IList.Contains(object value) => Untyped.Fits<T>(value) && Contains((T)value);
    int IList.IndexOf(object value) => Untyped.Fits<T>(value) ? IndexOf((T)value) : -1;
    void IList.Insert(int index, object value) => Insert(index, Untyped.As<T>(value));

    int IList.Add(object value)
    {
        Add(Untyped.As<T>(value));
        return Count - 1;
    }

    void IList.Remove(object value)
    {
        if (Untyped.Fits<T>(value)) Remove((T)value);
    }
}
