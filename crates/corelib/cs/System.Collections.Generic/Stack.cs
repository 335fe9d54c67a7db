namespace System.Collections.Generic;

public partial class Stack<T>
{
    private T[] _items;
    private int _count, _version;

    public Stack() => _items = new T[0];

    public Stack(int capacity)
    {
        Check.NotNegative(capacity);
        _items = new T[capacity];
    }

    public Stack(IEnumerable<T> collection)
    {
        _items = new List<T>(collection).ToArray();
        _count = _items.Length;
    }

    public int Count => _count;
    public int Capacity => _items.Length;

    public void Push(T item)
    {
        if (_count == _items.Length) EnsureCapacity(_count + 1);
        _items[_count++] = item;
        _version++;
    }

    public T Peek() => _count > 0 ? _items[_count - 1] : throw Errors.Invalid("Stack empty.");

    public T Pop()
    {
        T top = Peek();
        _items[--_count] = default;
        _version++;
        return top;
    }

    public bool TryPeek(out T result)
    {
        result = _count > 0 ? Peek() : default;
        return _count > 0;
    }

    public bool TryPop(out T result)
    {
        bool hasAny = _count > 0;
        result = hasAny ? Pop() : default;
        return hasAny;
    }

    public void Clear()
    {
        Array.Clear(_items, 0, _count);
        _count = 0;
        _version++;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public int EnsureCapacity(int capacity)
    {
        Check.NotNegative(capacity);
        if (capacity > Capacity) _items = Memory.Resized(_items, _count, Memory.Grown(Capacity, capacity));
        return Capacity;
    }

    public void TrimExcess() => TrimExcess(_count < (int)(Capacity * 0.9) ? _count : Capacity);

    public void TrimExcess(int capacity)
    {
        Check.NotNegative(capacity);
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, _count);
        Array.Resize(ref _items, capacity);
    }

    public T[] ToArray()
    {
        T[] items = Memory.Resized(_items, _count, _count);
        Array.Reverse(items);
        return items;
    }

    public bool Contains(T item) => Array.IndexOf(_items, item, 0, _count) >= 0;
    
    public void CopyTo(T[] array, int arrayIndex)
    {
        Check.NotNull(array);
        if ((uint)arrayIndex > (uint)array.Length) throw Errors.Position(nameof(arrayIndex), arrayIndex);
        if (array.Length - arrayIndex < _count) throw Errors.OffsetAndLength();
        foreach (T item in this) array[arrayIndex++] = item;
    }

    public Enumerator GetEnumerator() => new Enumerator(this);

    public partial struct Enumerator
    {
        private int _taken;

        public bool MoveNext()
        {
            if (_version != _owner._version) throw Errors.Modified();
            if (_taken == _owner._count) return false;
            _current = _owner._items[_owner._count - ++_taken];
            return true;
        }
    }
}
