namespace System;

public readonly unsafe ref struct ReadOnlySpan<T>
{
    // The engine knows these two, in this order.
    internal readonly ref T _reference;
    private readonly int _length;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ReadOnlySpan(T[] array)
    {
        if (array is null) return;
        _reference = ref MemoryMarshal.GetArrayDataReference(array);
        _length = array.Length;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ReadOnlySpan(T[] array, int start, int length) => this = new ReadOnlySpan<T>(array).Slice(start, length);
    public ReadOnlySpan(void* pointer, int length) => this = new Span<T>(pointer, length);

    public ReadOnlySpan(ref readonly T reference)
    {
        _reference = ref Unsafe.AsRef(in reference);
        _length = 1;
    }

    internal ReadOnlySpan(ref T reference, int length)
    {
        _reference = ref reference;
        _length = length;
    }

    public extern int Length { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public extern ref readonly T this[int index] { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public bool IsEmpty => _length == 0;
    public static ReadOnlySpan<T> Empty => default;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern ReadOnlySpan<T> Slice(int start);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern ReadOnlySpan<T> Slice(int start, int length);

    public static implicit operator ReadOnlySpan<T>(ArraySegment<T> segment) => (Span<T>)segment;
    public static implicit operator ReadOnlySpan<T>(T[] array) => new ReadOnlySpan<T>(array);
    public static bool operator ==(ReadOnlySpan<T> left, ReadOnlySpan<T> right) =>
        left._length == right._length && Unsafe.AreSame(ref left._reference, ref right._reference);
    public static bool operator !=(ReadOnlySpan<T> left, ReadOnlySpan<T> right) => !(left == right);
    public static ReadOnlySpan<T> CastUp<TDerived>(ReadOnlySpan<TDerived> items) where TDerived : class, T =>
        new ReadOnlySpan<T>(ref Unsafe.As<TDerived, T>(ref items._reference), items.Length);

    public void CopyTo(Span<T> destination)
    {
        if (_length > destination.Length) throw Errors.DestinationTooShort();
        Memory.Copy(ref destination._reference, ref _reference, _length);
    }

    public bool TryCopyTo(Span<T> destination)
    {
        if (_length > destination.Length) return false;
        Memory.Copy(ref destination._reference, ref _reference, _length);
        return true;
    }

    public T[] ToArray()
    {
        var array = new T[_length];
        Memory.Copy(ref MemoryMarshal.GetArrayDataReference(array), ref _reference, _length);
        return array;
    }

    public override string ToString()
    {
        if (Traits.AreSame<T, char>())
            return new string(new ReadOnlySpan<char>(ref Unsafe.As<T, char>(ref _reference), _length));
        return $"System.ReadOnlySpan<{typeof(T).Name}>[{_length}]";
    }

    public ref readonly T GetPinnableReference() =>
        ref Unsafe.AsRef<T>(_length == 0 ? null : Unsafe.AsPointer(ref _reference));
    public Enumerator GetEnumerator() => new Enumerator(this);
    public override bool Equals(object obj) => Span<T>.Empty.Equals(obj);
    public override int GetHashCode() => Span<T>.Empty.GetHashCode();

    public ref struct Enumerator
    {
        private readonly ReadOnlySpan<T> _span;
        private int _index;

        internal Enumerator(ReadOnlySpan<T> span)
        {
            _span = span;
            _index = -1;
        }

        public ref readonly T Current => ref _span[_index];

        public bool MoveNext() => _index + 1 < _span.Length && ++_index >= 0;
    }
}
