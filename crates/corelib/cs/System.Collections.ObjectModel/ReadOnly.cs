namespace System.Collections.ObjectModel;

public class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T>, IList
{
    public ReadOnlyCollection(IList<T> list) => Items = list ?? throw Errors.Null(nameof(list));

    public static ReadOnlyCollection<T> Empty { get; } = new ReadOnlyCollection<T>(new T[0]);
    public int Count => Items.Count;
    public T this[int index] => Items[index];
    protected IList<T> Items { get; }
    bool ICollection<T>.IsReadOnly => true;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    T IList<T>.this[int index]
    {
        get => Items[index];
        set => throw Errors.ReadOnly();
    }

    public bool Contains(T value) => Items.Contains(value);
    public int IndexOf(T value) => Items.IndexOf(value);
    public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
    public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => Items.GetEnumerator();
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyObjects(this, array, index);
    void ICollection<T>.Add(T value) => throw Errors.ReadOnly();
    bool ICollection<T>.Remove(T value) => throw Errors.ReadOnly();
    void ICollection<T>.Clear() => throw Errors.ReadOnly();
    void IList<T>.Insert(int index, T value) => throw Errors.ReadOnly();
    void IList<T>.RemoveAt(int index) => throw Errors.ReadOnly();

    bool IList.IsFixedSize => true;
    bool IList.IsReadOnly => true;

    object IList.this[int index]
    {
        get => Items[index];
        set => throw Errors.ReadOnly();
    }

    bool IList.Contains(object value) => Untyped.Fits<T>(value) && Contains((T)value);
    int IList.IndexOf(object value) => Untyped.Fits<T>(value) ? IndexOf((T)value) : -1;
    int IList.Add(object value) => throw Errors.ReadOnly();
    void IList.Insert(int index, object value) => throw Errors.ReadOnly();
    void IList.Remove(object value) => throw Errors.ReadOnly();
    void IList.RemoveAt(int index) => throw Errors.ReadOnly();
    void IList.Clear() => throw Errors.ReadOnly();
}

public class ReadOnlyDictionary<TKey, TValue> : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>
{
    public ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary) =>
        Dictionary = dictionary ?? throw Errors.Null(nameof(dictionary));

    public int Count => Dictionary.Count;
    public TValue this[TKey key] => Dictionary[key];
    protected IDictionary<TKey, TValue> Dictionary { get; }
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Dictionary.Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Dictionary.Values;

    public bool ContainsKey(TKey key) => Dictionary.ContainsKey(key);
    public bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);
    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => Dictionary.GetEnumerator();

    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Dictionary.Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Dictionary.Values;
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => true;

    TValue IDictionary<TKey, TValue>.this[TKey key]
    {
        get => Dictionary[key];
        set => throw Errors.ReadOnly();
    }

    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) => Dictionary.Contains(item);
    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
        Dictionary.CopyTo(array, index);
    void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => throw Errors.ReadOnly();
    bool IDictionary<TKey, TValue>.Remove(TKey key) => throw Errors.ReadOnly();
    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => throw Errors.ReadOnly();
    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) => throw Errors.ReadOnly();
    void ICollection<KeyValuePair<TKey, TValue>>.Clear() => throw Errors.ReadOnly();
}
