namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
{
    private HashTable<TKey, TValue> _table;

    public Dictionary() { }
    public Dictionary(int capacity) => _table.EnsureCapacity(capacity);
    public Dictionary(IEqualityComparer<TKey> comparer) => _table.Comparer = comparer;
    public Dictionary(int capacity, IEqualityComparer<TKey> comparer) : this(capacity) => _table.Comparer = comparer;
    public Dictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
    public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
        : this(dictionary?.Count ?? 0, comparer) =>
        AddAll(dictionary, nameof(dictionary));

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }
    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this(comparer) =>
        AddAll(collection, nameof(collection));

    public int Count => _table.Count;
    public int Capacity => _table.Capacity;
    public IEqualityComparer<TKey> Comparer => _table.Comparer ?? EqualityComparer<TKey>.Default;

    public TValue this[TKey key]
    {
        get
        {
            int index = _table.IndexOf(Given(key));
            return index >= 0 ? _table.Entries[index].Value : throw Errors.KeyNotFound(key);
        }
        set => ValueOrAdded(key, out _) = value;
    }

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value)) throw Errors.DuplicateKey(key);
    }

    public bool TryAdd(TKey key, TValue value)
    {
        ref TValue place = ref ValueOrAdded(key, out bool exists);
        if (!exists) place = value;
        return !exists;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        int index = _table.IndexOf(Given(key));
        value = index >= 0 ? _table.Entries[index].Value : default;
        return index >= 0;
    }

    public bool ContainsKey(TKey key) => _table.IndexOf(Given(key)) >= 0;
    public bool Remove(TKey key) => _table.Remove(Given(key), out _);
    public bool Remove(TKey key, out TValue value) => _table.Remove(Given(key), out value);
    public void Clear() => _table.Clear();
    public int EnsureCapacity(int capacity) => _table.EnsureCapacity(capacity);
    public void TrimExcess() => _table.Trim(Count);
    public void TrimExcess(int capacity) => _table.Trim(capacity);
    public Enumerator GetEnumerator() => new Enumerator(this);

    internal ref TValue ValueOrNull(TKey key)
    {
        int index = _table.IndexOf(Given(key));
        if (index < 0) return ref Unsafe.NullRef<TValue>();
        return ref _table.Entries[index].Value;
    }

    internal ref TValue ValueOrAdded(TKey key, out bool exists)
    {
        int index = _table.FindOrAdd(Given(key));
        exists = index >= 0;
        return ref _table.Entries[index >= 0 ? index : ~index].Value;
    }

    public partial struct Enumerator
    {
        private readonly Dictionary<TKey, TValue> _owner;
        private readonly int _version;
        private int _index;
        private KeyValuePair<TKey, TValue> _current;

        internal Enumerator(Dictionary<TKey, TValue> owner)
        {
            _owner = owner;
            _version = owner._table.Version;
        }

        public KeyValuePair<TKey, TValue> Current => _current;

        public bool MoveNext()
        {
            ref HashTable<TKey, TValue> table = ref _owner._table;
            if (_version != table.Version) throw Errors.Modified();
            _index = table.NextInUse(_index);
            if (_index >= table.Used) return false;
            ref var entry = ref table.Entries[_index++];
            _current = new KeyValuePair<TKey, TValue>(entry.Key, entry.Value);
            return true;
        }

        internal void Restart() => _index = 0;
    }
}
