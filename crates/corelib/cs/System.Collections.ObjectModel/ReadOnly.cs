namespace System.Collections.ObjectModel;

public class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T>, ICollection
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
}

public class ReadOnlyDictionary<TKey, TValue> : IReadOnlyDictionary<TKey, TValue>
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
}
