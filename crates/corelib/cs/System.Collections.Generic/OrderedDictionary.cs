namespace System.Collections.Generic;

public partial class OrderedDictionary<TKey, TValue>
{
    private readonly List<KeyValuePair<TKey, TValue>> _pairs = new List<KeyValuePair<TKey, TValue>>();
    private readonly Dictionary<TKey, int> _indices;

    public OrderedDictionary() : this(0, null) { }
    public OrderedDictionary(int capacity) : this(capacity, null) { }
    public OrderedDictionary(IEqualityComparer<TKey> comparer) : this(0, comparer) { }
    public OrderedDictionary(int capacity, IEqualityComparer<TKey> comparer)
    {
        Check.NotNegative(capacity);
        _indices = new Dictionary<TKey, int>(capacity, comparer);
    }

    public OrderedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
    public OrderedDictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer) : this(comparer) =>
        AddAll(dictionary, nameof(dictionary));
    public OrderedDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }
    public OrderedDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this(comparer) =>
        AddAll(collection, nameof(collection));

    public int Count => _pairs.Count;
    public IEqualityComparer<TKey> Comparer => _indices.Comparer;

    public TValue this[TKey key]
    {
        get => _pairs[_indices[key]].Value;
        set
        {
            if (!TryAdd(key, value)) SetAt(_indices[key], value);
        }
    }

    public void Add(TKey key, TValue value) => Insert(Count, key, value);
    public bool ContainsKey(TKey key) => _indices.ContainsKey(key);
    public int IndexOf(TKey key) => _indices.TryGetValue(key, out int index) ? index : -1;
    public KeyValuePair<TKey, TValue> GetAt(int index) =>
        (uint)index < (uint)Count ? _pairs[index] : throw Errors.OutOfRange(nameof(index));
    public void SetAt(int index, TValue value) => _pairs[index] = KeyValuePair.Create(GetAt(index).Key, value);
    public bool Remove(TKey key) => Remove(key, out _);
    public Enumerator GetEnumerator() => new Enumerator(_pairs);

    public bool TryAdd(TKey key, TValue value)
    {
        if (ContainsKey(key)) return false;
        Add(key, value);
        return true;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        int index = IndexOf(key);
        value = index >= 0 ? _pairs[index].Value : default;
        return index >= 0;
    }

    public void Insert(int index, TKey key, TValue value)
    {
        if ((uint)index > (uint)Count) throw Errors.OutOfRange(nameof(index));
        if (!_indices.TryAdd(key, index)) throw Errors.DuplicateKey(key, nameof(key));
        _pairs.Insert(index, KeyValuePair.Create(key, value));
        Renumber(index + 1);
    }

    public bool Remove(TKey key, out TValue value)
    {
        if (!TryGetValue(key, out value)) return false;
        RemoveAt(IndexOf(key));
        return true;
    }

    public void RemoveAt(int index)
    {
        _indices.Remove(GetAt(index).Key);
        _pairs.RemoveAt(index);
        Renumber(index);
    }

    public void Clear()
    {
        _pairs.Clear();
        _indices.Clear();
    }

    private void Renumber(int start)
    {
        for (int i = start; i < Count; i++) _indices[_pairs[i].Key] = i;
    }

    public sealed partial class KeyCollection
    {
        public partial struct Enumerator { void IDisposable.Dispose() { } }
    }

    public sealed partial class ValueCollection
    {
        public partial struct Enumerator { void IDisposable.Dispose() { } }
    }

    public partial struct Enumerator
    {
        private readonly List<KeyValuePair<TKey, TValue>> _all;
        private List<KeyValuePair<TKey, TValue>>.Enumerator _pairs;

        internal Enumerator(List<KeyValuePair<TKey, TValue>> pairs) => (_all, _pairs) = (pairs, pairs.GetEnumerator());

        public KeyValuePair<TKey, TValue> Current => _pairs.Current;

        public bool MoveNext() => _pairs.MoveNext();
        void IDisposable.Dispose() { }
        internal void Restart() => _pairs = _all.GetEnumerator();
    }
}
