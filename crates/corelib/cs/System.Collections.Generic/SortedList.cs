namespace System.Collections.Generic;

public partial class SortedList<TKey, TValue>
{
    private readonly List<TKey> _keys = new List<TKey>();
    private readonly List<TValue> _values = new List<TValue>();
    private readonly IComparer<TKey> _comparer;

    public SortedList() { }
    public SortedList(int capacity) =>
        Capacity = capacity >= 0 ? capacity : throw Errors.Negative(nameof(capacity), capacity);
    public SortedList(IComparer<TKey> comparer) => _comparer = comparer;
    public SortedList(int capacity, IComparer<TKey> comparer) : this(comparer) => Capacity = capacity;
    public SortedList(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
    public SortedList(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(comparer) =>
        AddAll(dictionary, nameof(dictionary));

    public int Count => _keys.Count;
    public IComparer<TKey> Comparer => _comparer ?? Comparer<TKey>.Default;
    public IList<TKey> Keys => new ListView<TKey>(() => Count, GetKeyAtIndex, IndexOfKey, _keys);
    public IList<TValue> Values => new ListView<TValue>(() => Count, GetValueAtIndex, IndexOfValue, _values);

    public int Capacity
    {
        get => _keys.Capacity;
        set =>
            _keys.Capacity = _values.Capacity = value >= Count
                ? value
                : throw Errors.OutOfRange(nameof(value), value, "capacity was less than the current size.");
    }

    public TValue this[TKey key]
    {
        get => TryGetValue(key, out TValue value) ? value : throw Errors.KeyNotFound(key);
        set
        {
            int index = IndexOfKey(key);
            if (index >= 0) _values[index] = value;
            else Add(key, value);
        }
    }

    public void Add(TKey key, TValue value)
    {
        int index = ~_keys.BinarySearch(Given(key), _comparer);
        if (index < 0) throw Errors.DuplicateKey(key, nameof(key));
        _keys.Insert(index, key);
        _values.Insert(index, value);
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        int index = IndexOfKey(key);
        value = index >= 0 ? _values[index] : default;
        return index >= 0;
    }

    public bool Remove(TKey key)
    {
        int index = IndexOfKey(key);
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        _keys.RemoveAt(Present(index));
        _values.RemoveAt(index);
    }

    public void Clear()
    {
        _keys.Clear();
        _values.Clear();
    }

    public int IndexOfKey(TKey key) => Math.Max(_keys.BinarySearch(Given(key), _comparer), -1);
    public int IndexOfValue(TValue value) => _values.IndexOf(value);
    public bool ContainsKey(TKey key) => IndexOfKey(key) >= 0;
    public bool ContainsValue(TValue value) => _values.Contains(value);
    public TKey GetKeyAtIndex(int index) => _keys[Present(index)];
    public TValue GetValueAtIndex(int index) => _values[Present(index)];
    public void SetValueAtIndex(int index, TValue value) => _values[Present(index)] = value;
    public void TrimExcess() => Capacity = Count < (int)(Capacity * 0.9) ? Count : Capacity;

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
    {
        int index = 0;
        foreach (TKey key in _keys) yield return KeyValuePair.Create(key, _values[index++]);
    }

    private int Present(int index) => (uint)index < (uint)Count ? index : throw Errors.Index(nameof(index), index);
}
