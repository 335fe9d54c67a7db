namespace System;

public readonly struct Memory<T>
{
    private readonly T[] _array;
    private readonly int _start;

    public Memory(T[] array) : this(array, 0, array?.Length ?? 0) { }
    public Memory(T[] array, int start, int length) =>
        (_array, _start, Length) = (array, start, new Span<T>(array, start, length).Length);

    public static Memory<T> Empty => default;
    public int Length { get; }
    public bool IsEmpty => Length == 0;
    public Span<T> Span => new Span<T>(_array, _start, Length);

    public Memory<T> Slice(int start) =>
        (uint)start <= (uint)Length ? Slice(start, Length - start) : throw Errors.OutOfRange(nameof(start));

    public Memory<T> Slice(int start, int length)
    {
        Check.Slice(start, length, Length);
        return new Memory<T>(_array, _start + start, length);
    }

    public void CopyTo(Memory<T> destination) => Span.CopyTo(destination.Span);
    public T[] ToArray() => Span.ToArray();
    public override string ToString() =>
        Traits.AreSame<T, char>() ? Span.ToString() : $"System.Memory<{typeof(T).Name}>[{Length}]";

    public static implicit operator Memory<T>(T[] array) => new Memory<T>(array);
    public static implicit operator ReadOnlyMemory<T>(Memory<T> memory) =>
        new ReadOnlyMemory<T>(memory._array, memory._start, memory.Length);
}

public readonly struct ReadOnlyMemory<T>
{
    /// <summary>An array, or a string.</summary>
    private readonly object _owner;
    private readonly int _start;

    public ReadOnlyMemory(T[] array) : this(array, 0, array?.Length ?? 0) { }
    public ReadOnlyMemory(T[] array, int start, int length)
        : this(start, new ReadOnlySpan<T>(array, start, length).Length, array) { }
    internal ReadOnlyMemory(int start, int length, object owner) => (_owner, _start, Length) = (owner, start, length);

    public static ReadOnlyMemory<T> Empty => default;
    public int Length { get; }
    public bool IsEmpty => Length == 0;

    public ReadOnlySpan<T> Span =>
        _owner is string text
        ? new ReadOnlySpan<T>(ref Unsafe.As<char, T>(ref MemoryMarshal.GetReference(text.AsSpan(_start))), Length)
        : new ReadOnlySpan<T>((T[])_owner, _start, Length);

    public ReadOnlyMemory<T> Slice(int start) => Slice(start, Length - start);
    public void CopyTo(Memory<T> destination) => Span.CopyTo(destination.Span);
    public T[] ToArray() => Span.ToArray();
    public override string ToString() =>
        Traits.AreSame<T, char>() ? Span.ToString() : $"System.ReadOnlyMemory<{typeof(T).Name}>[{Length}]";

    public ReadOnlyMemory<T> Slice(int start, int length)
    {
        if ((ulong)(uint)start + (uint)length > (uint)Length) throw Errors.OutOfRange(nameof(start));
        return new ReadOnlyMemory<T>(_start + start, length, _owner);
    }

    public static implicit operator ReadOnlyMemory<T>(T[] array) => new ReadOnlyMemory<T>(array);
}

public static partial class MemoryExtensions
{
    public static Memory<T> AsMemory<T>(this T[] array) => array;
    public static Memory<T> AsMemory<T>(this T[] array, int start) =>
        new Memory<T>(array, start, (array?.Length ?? 0) - start);
    public static Memory<T> AsMemory<T>(this T[] array, int start, int length) => new Memory<T>(array, start, length);
    public static ReadOnlyMemory<char> AsMemory(this string text) => AsMemory(text, 0);
    public static ReadOnlyMemory<char> AsMemory(this string text, int start) =>
        AsMemory(text, start, AsSpan(text).Length - start);
    public static ReadOnlyMemory<char> AsMemory(this string text, int start, int length) =>
        new ReadOnlyMemory<char>(start, AsSpan(text, start, length).Length, text);
}
