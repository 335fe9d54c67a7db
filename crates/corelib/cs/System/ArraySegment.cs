namespace System;

public readonly struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
{
    public ArraySegment(T[] array) : this(array, 0, array?.Length ?? 0) { }

    public ArraySegment(T[] array, int offset, int count)
    {
        Check.NotNull(array);
        Check.Range(offset, count, array.Length);
        (Array, Offset, Count) = (array, offset, count);
    }

    public static ArraySegment<T> Empty { get; } = new ArraySegment<T>(new T[0]);
    public T[] Array { get; }
    public int Offset { get; }
    public int Count { get; }
    bool ICollection<T>.IsReadOnly => true;

    private T[] Whole => Array ?? throw Errors.Invalid("The underlying array is null.");

    public T this[int index]
    {
        get => Array[PlaceOf(index)];
        set => Array[PlaceOf(index)] = value;
    }

    public ArraySegment<T> Slice(int index) => Slice(index, Count - index);

    public ArraySegment<T> Slice(int index, int count)
    {
        T[] whole = Whole;
        if ((uint)index > (uint)Count || (uint)count > (uint)(Count - index)) throw Errors.Position(nameof(index));
        return new ArraySegment<T>(whole, Offset + index, count);
    }

    public T[] ToArray() => new ReadOnlySpan<T>(Whole, Offset, Count).ToArray();
    public void CopyTo(T[] destination) => CopyTo(destination, 0);
    public void CopyTo(T[] destination, int destinationIndex) =>
        System.Array.Copy(Whole, Offset, destination, destinationIndex, Count);
    public Enumerator GetEnumerator() => new Enumerator(new ArraySegment<T>(Whole, Offset, Count));

    public bool Equals(ArraySegment<T> obj) => obj.Array == Array && obj.Offset == Offset && obj.Count == Count;
    public override bool Equals(object obj) => obj is ArraySegment<T> other && Equals(other);
    public override int GetHashCode() => Array is null ? 0 : HashCode.Combine(Offset, Count, Array);

    public static bool operator ==(ArraySegment<T> a, ArraySegment<T> b) => a.Equals(b);
    public static bool operator !=(ArraySegment<T> a, ArraySegment<T> b) => !a.Equals(b);
    public static implicit operator ArraySegment<T>(T[] array) => array is null ? default : new ArraySegment<T>(array);

    int IList<T>.IndexOf(T item) =>
        System.Array.IndexOf(Whole, item, Offset, Count) is >= 0 and int at ? at - Offset : -1;
    bool ICollection<T>.Contains(T item) => System.Array.IndexOf(Whole, item, Offset, Count) >= 0;
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    void IList<T>.Insert(int index, T item) => throw Errors.Unsupported();
    void IList<T>.RemoveAt(int index) => throw Errors.Unsupported();
    void ICollection<T>.Add(T item) => throw Errors.Unsupported();
    bool ICollection<T>.Remove(T item) => throw Errors.Unsupported();
    void ICollection<T>.Clear() => throw Errors.Unsupported();

    private int PlaceOf(int index)
    {
        Check.Index(index, Count);
        return Offset + index;
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly ArraySegment<T> _items;
        /// <summary>How many times it has moved.</summary>
        private int _moves;

        internal Enumerator(ArraySegment<T> items) => _items = items;

        public T Current =>
            _moves == 0 ? throw Errors.NotStarted()
            : _moves > _items.Count ? throw Errors.Finished()
            : _items[_moves - 1];
        object IEnumerator.Current => Current;

        public bool MoveNext() => _moves <= _items.Count && ++_moves <= _items.Count;
        public void Dispose() { }
        void IEnumerator.Reset() => _moves = 0;
    }
}
