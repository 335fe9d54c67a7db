namespace System.Collections.Generic;

public partial class Queue<T>
{
    private T[] _ring;
    private int _head, _count, _version;

    public Queue() => _ring = new T[0];

    public Queue(int capacity)
    {
        Check.NotNegative(capacity);
        _ring = new T[capacity];
    }

    public Queue(IEnumerable<T> collection)
    {
        _ring = new List<T>(collection).ToArray();
        _count = _ring.Length;
    }

    public int Count => _count;
    public int Capacity => _ring.Length;

    public void Enqueue(T item)
    {
        if (_count == _ring.Length) EnsureCapacity(_count + 1);
        _ring[PlaceOf(_count++)] = item;
        _version++;
    }

    public T Peek() => _count > 0 ? _ring[_head] : throw Errors.Invalid("Queue empty.");

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Dequeue()
    {
        T first = Peek();
        _ring[_head] = default;
        _head = PlaceOf(1);
        _count--;
        _version++;
        return first;
    }

    public bool TryPeek(out T result)
    {
        result = _count > 0 ? Peek() : default;
        return _count > 0;
    }

    public bool TryDequeue(out T result)
    {
        bool hasAny = _count > 0;
        result = hasAny ? Dequeue() : default;
        return hasAny;
    }

    public void Clear()
    {
        while (_count > 0) Dequeue();
        _version++;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public int EnsureCapacity(int capacity)
    {
        Check.NotNegative(capacity);
        if (capacity > Capacity) Resize(Math.Max(Memory.Grown(Capacity, capacity), Capacity + 4));
        return Capacity;
    }

    public void TrimExcess() => TrimExcess(_count < (int)(Capacity * 0.9) ? _count : Capacity);

    public void TrimExcess(int capacity)
    {
        Check.NotNegative(capacity);
        ArgumentOutOfRangeException.ThrowIfLessThan(capacity, _count);
        if (capacity != Capacity) Resize(capacity);
    }

    public bool Contains(T item)
    {
        int first = Math.Min(_count, Capacity - _head);
        return Array.IndexOf(_ring, item, _head, first) >= 0 || Array.IndexOf(_ring, item, 0, _count - first) >= 0;
    }

    public T[] ToArray() => InOrder(_count);
    
    public void CopyTo(T[] array, int arrayIndex)
    {
        Check.NotNull(array);
        if ((uint)arrayIndex > (uint)array.Length) throw Errors.Position(nameof(arrayIndex));
        if (array.Length - arrayIndex < _count) throw Errors.OffsetAndLength();
        foreach (T item in this) array[arrayIndex++] = item;
    }

    public Enumerator GetEnumerator() => new Enumerator(this);

    private int PlaceOf(int index) => _head + index < _ring.Length ? _head + index : _head + index - _ring.Length;

    private T[] InOrder(int length)
    {
        var items = new T[length];
        int first = Math.Min(_count, Capacity - _head);
        Memory.Copy(_ring, _head, items, 0, first);
        Memory.Copy(_ring, 0, items, first, _count - first);
        return items;
    }

    private void Resize(int capacity)
    {
        _ring = InOrder(capacity);
        _head = 0;
        _version++;
    }

    public partial struct Enumerator
    {
        private int _index;

        public bool MoveNext()
        {
            if (_version != _owner._version) throw Errors.Modified();
            if (_index == _owner._count) return false;
            _current = _owner._ring[_owner.PlaceOf(_index++)];
            return true;
        }
    }
}
