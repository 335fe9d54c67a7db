namespace System.Collections.Generic;

public partial class List<T> : IList<T>, IReadOnlyList<T>, IList
{
    /// <summary>Null while there is no room at all.</summary>
    private T[] _items;
    private int _count, _version;

    public List() { }

    public List(int capacity)
    {
        Check.Count(capacity);
        _items = new T[capacity];
    }

    public List(IEnumerable<T> collection) => AddRange(collection, true);

    public int Count => _count;
    internal Span<T> Span => _items is null ? default : Spans.Over(_items, 0, _count);

    public int Capacity
    {
        get => _items is null ? 0 : _items.Length;
        set =>
            _items = value >= _count
                ? Memory.Resized(_items, _count, value)
                : throw Errors.OutOfRange(nameof(value), "capacity was less than the current size.");
    }

    public T this[int index]
    {
        get => (uint)index < (uint)_count ? At(index) : throw Errors.Index(nameof(index));
        set
        {
            if ((uint)index >= (uint)_count) throw Errors.Index(nameof(index));
            At(index) = value;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Add(T item)
    {
        int count = _count;
        if (_items is null || count == _items.Length) Grow(count + 1);
        At(count) = item;
        _count = count + 1;
        _version++;
    }

    public void Insert(int index, T item)
    {
        if ((uint)index > (uint)_count)
            throw Errors.OutOfRange(nameof(index), "Index must be within the bounds of the List.");
        Open(index, 1);
        At(index) = item;
    }

    public void AddRange(IEnumerable<T> collection) => AddRange(collection, false);

    public void InsertRange(int index, IEnumerable<T> collection)
    {
        var added = new List<T>(collection);
        Check.Position(index, _count);
        if (added._count == 0) return;
        Open(index, added._count);
        added.Span.CopyTo(Span.Slice(index));
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        Check.Index(index, _count);
        if (--_count > index) Memory.Copy(_items, index + 1, _items, index, _count - index);
        At(_count) = default;
        _version++;
    }

    public void RemoveRange(int index, int count)
    {
        Check.Range(index, count, _count);
        if (count == 0) return;
        Span.Slice(index + count).CopyTo(Span.Slice(index));
        SetCount(_count - count);
    }

    public int RemoveAll(Predicate<T> match)
    {
        Check.NotNull(match);
        int kept = 0;
        for (int i = 0; i < _count; i++)
        {
            if (!match(_items[i])) _items[kept++] = _items[i];
        }
        int removed = _count - kept;
        if (removed > 0) SetCount(kept);
        return removed;
    }

    public void Clear() => SetCount(0);

    public int EnsureCapacity(int capacity)
    {
        Check.Count(capacity);
        if (Capacity < capacity) Grow(capacity);
        return Capacity;
    }

    public void TrimExcess()
    {
        if (_count < (int)(Capacity * 0.9)) Capacity = _count;
    }

    public bool Contains(T item) => Spans.IndexOf<T>(Span, item) >= 0;
    public int IndexOf(T item) => Spans.IndexOf<T>(Span, item);
    public int IndexOf(T item, int index) => IndexOf(item, index, _count - index);
    public int LastIndexOf(T item) => Spans.LastIndexOf<T>(Span, item);
    public int LastIndexOf(T item, int index) =>
        index >= _count ? throw Errors.Index(nameof(index)) : LastIndexOf(item, index, index + 1);

    public int IndexOf(T item, int index, int count)
    {
        if (index > _count) throw Errors.Position(nameof(index));
        if (count < 0 || index > _count - count) throw Errors.Count();
        Check.Search(index, count, _count);
        return Spans.From(index, Spans.IndexOf<T>(Span.Slice(index, count), item));
    }

    public int LastIndexOf(T item, int index, int count)
    {
        if (_count == 0) return -1;
        Check.Count(index);
        Check.Count(count);
        if (index >= _count || count > index + 1)
            throw Errors.OutOfRange(index >= _count ? nameof(index) : nameof(count), "Larger than collection size.");
        return Array.LastIndexOf(_items, item, index, count);
    }

    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
    public bool TrueForAll(Predicate<T> match) => Array.TrueForAll(ToArray(), match);
    public T Find(Predicate<T> match) => ItemOrDefault(FindIndex(match));
    public T FindLast(Predicate<T> match) => ItemOrDefault(FindLastIndex(match));
    public int FindIndex(Predicate<T> match) => Spans.FindIndex<T>(Span, match);
    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, _count - startIndex, match);
    public int FindLastIndex(Predicate<T> match) => Spans.FindLastIndex<T>(Span, match);
    public int FindLastIndex(int startIndex, Predicate<T> match) => FindLastIndex(startIndex, startIndex + 1, match);

    public int FindIndex(int startIndex, int count, Predicate<T> match)
    {
        Check.Search(startIndex, count, _count);
        return Spans.From(startIndex, Spans.FindIndex<T>(Span.Slice(startIndex, count), match));
    }

    public int FindLastIndex(int startIndex, int count, Predicate<T> match)
    {
        Check.NotNull(match);
        if (_count != 0 || startIndex != -1) Check.BackwardSearch(startIndex, count, _count);
        return Array.FindLastIndex(_count == 0 ? Array.Empty<T>() : _items, startIndex, count, match);
    }

    public List<T> FindAll(Predicate<T> match)
    {
        Check.NotNull(match);
        var found = new List<T>();
        for (int i = 0; i < _count; i++)
        {
            if (match(_items[i])) found.Add(_items[i]);
        }
        return found;
    }

    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter) =>
        new List<TOutput>(Array.ConvertAll(ToArray(), converter));

    public void ForEach(Action<T> action)
    {
        Check.NotNull(action);
        foreach (T item in this) action(item);
    }

    public int BinarySearch(T item) => BinarySearch(0, _count, item, null);
    public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, _count, item, comparer);

    public int BinarySearch(int index, int count, T item, IComparer<T> comparer)
    {
        Check.Range(index, count, _count);
        return Spans.BinarySearch(_items, index, count, item, comparer);
    }

    public void Reverse() => Reverse(0, _count);
    public void Reverse(int index, int count) => Rearranged(index, count).Reverse();
    public void Sort() => Sort(0, _count, null);
    public void Sort(IComparer<T> comparer) => Sort(0, _count, comparer);
    public void Sort(Comparison<T> comparison) => Sorting.Sort(Rearranged(0, _count), comparison);
    public void Sort(int index, int count, IComparer<T> comparer) => Sorting.Sort(Rearranged(index, count), comparer);

    public List<T> GetRange(int index, int count)
    {
        Check.Range(index, count, _count);
        return new List<T> { _items = Span.Slice(index, count).ToArray(), _count = count };
    }

    public List<T> Slice(int start, int length) => GetRange(start, length);
    public T[] ToArray() => Memory.Resized(_items, _count, _count);
    public void CopyTo(T[] array) => CopyTo(array, 0);
    public void CopyTo(T[] array, int arrayIndex) => CopyTo(0, array, arrayIndex, _count);

    public void CopyTo(int index, T[] array, int arrayIndex, int count)
    {
        if (_count - index < count) throw Errors.OffsetAndLength();
        Array.Copy(_items ?? new T[0], index, array, arrayIndex, count);
    }

    public ObjectModel.ReadOnlyCollection<T> AsReadOnly() => new(this);
    public Enumerator GetEnumerator() => new Enumerator(this);

    internal void SetCount(int count)
    {
        if (count > Capacity) Grow(count);
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>() && count < _count) Span.Slice(count).Clear();
        _count = count;
        _version++;
    }

    /// <summary>The array is exactly a <c>T[]</c> and callers check the index, so neither is checked again.</summary>
    private ref T At(int index) => ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(_items), index);

    private T ItemOrDefault(int index) => index < 0 ? default : _items[index];

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Grow(int needed) => _items = Memory.Resized(_items, _count, Memory.Grown(Capacity, needed));

    private void Open(int index, int count)
    {
        SetCount(_count + count);
        Memory.Copy(_items, index, _items, index + count, _count - count - index);
    }

    private void AddRange(IEnumerable<T> collection, bool fitsExactly)
    {
        Check.NotNull(collection);
        if (collection is not ICollection<T> items)
        {
            AddEach(collection);
            return;
        }
        int count = items.Count;
        if (count == 0) return;
        if (fitsExactly) _items = new T[count];
        else if (Capacity - _count < count) Grow(_count + count);
        items.CopyTo(_items, _count);
        _count += count;
        _version++;
    }

    private void AddEach(IEnumerable<T> items)
    {
        foreach (T item in items) Add(item);
    }

    private Span<T> Rearranged(int index, int count)
    {
        Check.Range(index, count, _count);
        _version++;
        return Span.Slice(index, count);
    }

    bool ICollection<T>.IsReadOnly => false;
    bool IList.IsReadOnly => false;
    bool IList.IsFixedSize => false;

    object IList.this[int index]
    {
        get => this[index];
        set => this[index] = Untyped.As<T>(value);
    }

    int IList.Add(object value)
    {
        Add(Untyped.As<T>(value));
        return _count - 1;
    }

    bool IList.Contains(object value) => Untyped.Fits<T>(value) && Contains((T)value);
    int IList.IndexOf(object value) => Untyped.Fits<T>(value) ? IndexOf((T)value) : -1;
    void IList.Insert(int index, object value) => Insert(index, Untyped.As<T>(value));

    void IList.Remove(object value)
    {
        if (Untyped.Fits<T>(value)) Remove((T)value);
    }

    public partial struct Enumerator
    {
        private int _index;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool MoveNext()
        {
            if (_version != _owner._version) throw Errors.Modified();
            if (_index >= _owner._count)
            {
                _current = default;
                return false;
            }
            _current = _owner.At(_index++);
            return true;
        }
    }
}
