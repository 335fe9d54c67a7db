// SELF: Dictionary SortedDictionary SortedList OrderedDictionary

namespace System.Collections.Generic;

public partial class SELF<TKey, TValue> : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>, IDictionary
{
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
    ICollection IDictionary.Keys => (ICollection)Keys;
    ICollection IDictionary.Values => (ICollection)Values;
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
    bool IDictionary.IsReadOnly => false;
    bool IDictionary.IsFixedSize => false;
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    object IDictionary.this[object key]
    {
        get => ((IDictionary)this).Contains(key) ? this[(TKey)key] : null;
        set => this[Untyped.As<TKey>(key)] = Untyped.As<TValue>(value);
    }

    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> pair) => Add(pair.Key, pair.Value);
    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> pair) => Has(pair);
    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> pair) =>
        Has(pair) && Remove(pair.Key);
    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    IDictionaryEnumerator IDictionary.GetEnumerator() => new EntryEnumerator<TKey, TValue>(GetEnumerator());
    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
        Untyped.CopyTo(this, Count, array, index);
    void ICollection.CopyTo(Array array, int index) => Untyped.CopyObjects(this, array, index);
    void IDictionary.Add(object key, object value) => Add(Untyped.As<TKey>(key), Untyped.As<TValue>(value));
    bool IDictionary.Contains(object key) =>
        (key ?? throw Errors.Null(nameof(key))) is TKey typed && ContainsKey(typed);

    void IDictionary.Remove(object key)
    {
        if (((IDictionary)this).Contains(key)) Remove((TKey)key);
    }

    private bool Has(KeyValuePair<TKey, TValue> pair) =>
        TryGetValue(pair.Key, out TValue value) && Defaults.AreEqual(value, pair.Value);

    private void AddAll(IEnumerable<KeyValuePair<TKey, TValue>> pairs, string name)
    {
        Check.NotNull(pairs, name);
        foreach (KeyValuePair<TKey, TValue> pair in pairs) Add(pair.Key, pair.Value);
    }

    private static TKey Given(TKey key) => key == null ? throw Errors.Null(nameof(key)) : key;
}
