using System.Linq;

namespace Internal;

/// <summary>The positions from <paramref name="start"/> up to but not including <paramref name="end"/>.</summary>
internal readonly struct Window(long start, long end = Window.NoEnd)
{
    private const long NoEnd = long.MaxValue / 2;

    public readonly long Start = start, End = Math.Min(end, NoEnd);

    public bool IsEmpty => End <= Start;
    public bool HasEnd => End != NoEnd;

    /// <summary>The part of this window that <paramref name="inner"/> picks from it.</summary>
    public Window Narrowed(Window inner) => new(Start + inner.Start, Math.Min(End, Start + inner.End));
    public int CountAmong(int count) => (int)Math.Max(Math.Min(count, End) - Start, 0);

    /// <summary>The position of one of the window's items, or -1.</summary>
    public int PositionOf(int index) =>
        index >= 0 && Start + index < Math.Min(End, int.MaxValue) ? (int)Start + index : -1;
}

internal class SliceQuery<T>(IEnumerable<T> source, Window window) : Query<T>
{
    private protected readonly IEnumerable<T> _source = source;
    private protected readonly Window _window = window;

    public override IEnumerable<T> Slice(Window window) => _source.Sliced(_window.Narrowed(window));
    public override bool TryFirst(out T item) => TryAt(0, out item);

    public override bool TryAt(int index, out T item) =>
        _window.PositionOf(index) is >= 0 and int position ? _source.TryAt(position, out item) : Missing(out item);

    public override int CountAll() => _window.HasEnd ? base.CountAll() : _window.CountAmong(_source.Count());

    public override bool TryLast(out T item)
    {
        int count = _source is Query<T> query ? query.KnownCount : -1;
        if (count <= _window.Start) return base.TryLast(out item);
        return count >= _window.End ? _source.TryAt((int)_window.End - 1, out item) : _source.TryLast(out item);
    }

    public override IEnumerator<T> GetEnumerator()
    {
        using IEnumerator<T> items = _source.GetEnumerator();
        for (long position = 0; position < _window.End && items.MoveNext(); position++)
        {
            if (position >= _window.Start) yield return items.Current;
        }
    }
}

/// <summary>One that is a list, which cannot be changed.</summary>
internal abstract class ListQuery<T> : Query<T>, IList<T>, IReadOnlyList<T>
{
    public abstract int Count { get; }
    public override int KnownCount => Count;
    public bool IsReadOnly => true;

    public T this[int index]
    {
        get => (uint)index < (uint)Count ? At(index) : throw Errors.OutOfRange(nameof(index));
        set => throw Errors.Unsupported();
    }

    public override int CountAll() => Count;
    public override IEnumerable<T> Slice(Window window) => new ListSlice<T>(this, window);
    public bool Contains(T item) => IndexOf(item) >= 0;
    public void Add(T item) => throw Errors.Unsupported();
    public void Clear() => throw Errors.Unsupported();
    public void Insert(int index, T item) => throw Errors.Unsupported();
    public bool Remove(T item) => throw Errors.Unsupported();
    public void RemoveAt(int index) => throw Errors.Unsupported();

    public virtual int IndexOf(T item)
    {
        for (int i = 0; i < Count; i++)
        {
            if (Defaults.AreEqual(At(i), item)) return i;
        }
        return -1;
    }

    public void CopyTo(T[] array, int arrayIndex)
    {
        Span<T> room = array.AsSpan(arrayIndex, Count);
        for (int i = 0; i < room.Length; i++) room[i] = At(i);
    }

    public override IEnumerator<T> GetEnumerator()
    {
        for (int i = 0; i < Count; i++) yield return At(i);
    }

    private protected abstract T At(int index);
}

internal sealed class ListSlice<T>(IList<T> list, Window own) : ListQuery<T>
{
    public override int Count => own.CountAmong(list.Count);

    public override IEnumerable<T> Slice(Window window) => list.Sliced(own.Narrowed(window));
    private protected override T At(int index) => list[(int)own.Start + index];
}

internal sealed class RepeatQuery<T>(T item, int count) : ListQuery<T>
{
    public override int Count => count;

    public override int IndexOf(T other) => Defaults.AreEqual(item, other) ? 0 : -1;
    private protected override T At(int index) => item;
}

internal sealed class RangeQuery(int start, int count) : ListQuery<int>, IEnumerator<int>
{
    private int _taken;

    public override int Count => count;
    public int Current => start + _taken - 1;
    object IEnumerator.Current => Current;

    public bool MoveNext() => _taken < count && ++_taken > 0;
    public void Dispose() => _taken = count;
    public void Reset() => throw Errors.Unsupported();
    public override IEnumerator<int> GetEnumerator() => new RangeQuery(start, count);
    public override int IndexOf(int item) => (uint)(item - start) < (uint)count ? item - start : -1;
    private protected override int At(int index) => start + index;
}
