namespace System.Collections.Generic;

public partial class HashSet<T>
{
    private HashTable<T, Nothing> _table;

    public HashSet() { }
    public HashSet(int capacity) => _table.EnsureCapacity(capacity);
    public HashSet(IEqualityComparer<T> comparer) => _table.Comparer = comparer;
    public HashSet(int capacity, IEqualityComparer<T> comparer) : this(capacity) => _table.Comparer = comparer;
    public HashSet(IEnumerable<T> collection) : this(collection, null) { }
    public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer) : this(comparer) =>
        UnionWith(collection ?? throw Errors.Null(nameof(collection)));

    public int Count => _table.Count;
    public int Capacity => _table.Capacity;
    public IEqualityComparer<T> Comparer => _table.Comparer ?? EqualityComparer<T>.Default;

    public static IEqualityComparer<HashSet<T>> CreateSetComparer() =>
        EqualityComparer<HashSet<T>>.Create(AreEqual, HashOf);

    public bool Add(T item) => _table.FindOrAdd(item) < 0;
    public bool Contains(T item) => _table.IndexOf(item) >= 0;
    public bool Remove(T item) => _table.Remove(item, out _);
    public void Clear() => _table.Clear();
    public int EnsureCapacity(int capacity) => _table.EnsureCapacity(capacity);
    public void TrimExcess() => _table.Trim(Count);
    public void TrimExcess(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, Count);
        _table.Trim(capacity);
    }

    public Enumerator GetEnumerator() => new Enumerator(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        int index = _table.IndexOf(equalValue);
        actualValue = index >= 0 ? _table.Entries[index].Key : default;
        return index >= 0;
    }

    public void UnionWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        foreach (T item in other) Add(item);
    }

    private static bool AreEqual(HashSet<T> x, HashSet<T> y) =>
        x == y || (x is not null && y is not null && x.SetEquals(y));
    private static int HashOf(HashSet<T> set) =>
        set is null ? 0 : Linq.Enumerable.Aggregate(set, 0, (hash, item) => hash ^ Defaults.Hash(item));

    public struct Enumerator : IEnumerator<T>
    {
        private readonly HashSet<T> _owner;
        private readonly int _version;
        private int _index;
        private T _current;

        internal Enumerator(HashSet<T> owner)
        {
            _owner = owner;
            _version = owner._table.Version;
        }

        public T Current => _current;
        object IEnumerator.Current => _current;

        public void Dispose() { }
        void IEnumerator.Reset() => _index = 0;

        public bool MoveNext()
        {
            ref HashTable<T, Nothing> table = ref _owner._table;
            if (_version != table.Version) throw Errors.Modified();
            _index = table.NextInUse(_index);
            if (_index >= table.Used) return false;
            _current = table.Entries[_index++].Key;
            return true;
        }
    }
}
