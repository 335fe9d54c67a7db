namespace System;

public readonly unsafe ref struct Span<T>
{
    // The engine knows these two, in this order.
    internal readonly ref T _reference;
    private readonly int _length;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Span(T[] array)
    {
        if (array is null) return;
        RequireExact(array);
        _reference = ref MemoryMarshal.GetArrayDataReference(array);
        _length = array.Length;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Span(T[] array, int start, int length) => this = new Span<T>(array).Slice(start, length);

    public Span(void* pointer, int length)
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) MemoryMarshal.RequirePlain<T>();
        if (length < 0) throw Errors.OutOfRange(null);
        _reference = ref Unsafe.AsRef<T>(pointer);
        _length = length;
    }

    public Span(ref T reference)
    {
        _reference = ref reference;
        _length = 1;
    }

    internal Span(ref T reference, int length)
    {
        _reference = ref reference;
        _length = length;
    }

    public extern int Length { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public extern ref T this[int index] { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public bool IsEmpty => _length == 0;
    public static Span<T> Empty => default;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern Span<T> Slice(int start);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern Span<T> Slice(int start, int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern implicit operator ReadOnlySpan<T>(Span<T> span);

    public static implicit operator Span<T>(ArraySegment<T> segment) =>
        new Span<T>(segment.Array, segment.Offset, segment.Count);
    public static implicit operator Span<T>(T[] array) => new Span<T>(array);
    public static bool operator ==(Span<T> left, Span<T> right) => (ReadOnlySpan<T>)left == right;
    public static bool operator !=(Span<T> left, Span<T> right) => !(left == right);

    public void Clear() => Memory.Fill(Unsafe.AsPointer(ref _reference), 0, (nint)_length * sizeof(T));
    public void CopyTo(Span<T> destination) => ((ReadOnlySpan<T>)this).CopyTo(destination);
    public bool TryCopyTo(Span<T> destination) => ((ReadOnlySpan<T>)this).TryCopyTo(destination);
    public T[] ToArray() => ((ReadOnlySpan<T>)this).ToArray();
    public ref T GetPinnableReference() => ref Unsafe.AsRef<T>(_length == 0 ? null : Unsafe.AsPointer(ref _reference));
    public Enumerator GetEnumerator() => new Enumerator(this);
    public override string ToString() =>
        Traits.AreSame<T, char>() ? ((ReadOnlySpan<T>)this).ToString() : $"System.Span<{typeof(T).Name}>[{_length}]";
    public override bool Equals(object obj) =>
        throw Errors.Unsupported("Equals() on Span and ReadOnlySpan is not supported. Use operator== instead.");
    public override int GetHashCode() =>
        throw Errors.Unsupported("GetHashCode() on Span and ReadOnlySpan is not supported.");

    public void Fill(T value)
    {
        if (_length == 0) return;
        _reference = value;
        Memory.Repeat(Unsafe.AsPointer(ref _reference), sizeof(T), _length,
            RuntimeHelpers.IsReferenceOrContainsReferences<T>());
    }

    private static void RequireExact(T[] array)
    {
        if (!Traits.IsValueType<T>() && array.GetType() != typeof(T[])) throw new ArrayTypeMismatchException();
    }

    public ref struct Enumerator
    {
        private readonly Span<T> _span;
        private int _index;

        internal Enumerator(Span<T> span)
        {
            _span = span;
            _index = -1;
        }

        public ref T Current => ref _span[_index];

        public bool MoveNext() => _index + 1 < _span.Length && ++_index >= 0;
    }
}
