using System.Linq;

namespace Internal;

/// <summary>Walks a sequence. An array or a list needs no enumerator, and so no calls.</summary>
internal struct Cursor<T>(IEnumerable<T> source) : IDisposable
{
    private IEnumerable<T> _unopened = source;
    private T[] _array;
    private List<T>.Enumerator _list;
    private IEnumerator<T> _other;
    private int _index;
    private bool _isList;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryTake(out T item)
    {
        if (_unopened is not null) this = Opened(_unopened);
        bool hasMore;
        if (_array is not null)
        {
            hasMore = _index < _array.Length;
            item = hasMore ? _array[_index++] : default;
        }
        else if (_isList)
        {
            hasMore = _list.MoveNext();
            item = _list.Current;
        }
        else
        {
            hasMore = _other is not null && _other.MoveNext();
            item = hasMore ? _other.Current : default;
        }
        return hasMore;
    }

    public void Dispose()
    {
        IEnumerator<T> other = _other;
        this = default;
        other?.Dispose();
    }

    /// <summary>It is static so that a cursor's address is never taken, and its fields can be in registers.</summary>
    private static Cursor<T> Opened(IEnumerable<T> items)
    {
        if (items.GetType() == typeof(T[])) return new Cursor<T> { _array = Unsafe.As<T[]>(items) };
        if (items.GetType() != typeof(List<T>)) return new Cursor<T> { _other = items.GetEnumerator() };
        return new Cursor<T> { _list = Unsafe.As<List<T>>(items).GetEnumerator(), _isList = true };
    }
}

/// <summary>The commonest operators, written out since a compiler's iterator cannot hold a cursor so cheaply.</summary>
internal abstract class Iterator<TSource, TResult>(IEnumerable<TSource> source) : Query<TResult>, IEnumerator<TResult>
{
    private protected readonly IEnumerable<TSource> _source = source;
    private protected Cursor<TSource> _cursor;
    private protected TResult _current;
    private bool _isInUse;

    public TResult Current => _current;
    object IEnumerator.Current => _current;

    public abstract bool MoveNext();
    public void Dispose() => _cursor.Dispose();
    public void Reset() => throw Errors.Unsupported();

    public override IEnumerator<TResult> GetEnumerator()
    {
        var iterator = _isInUse ? Unsafe.As<Iterator<TSource, TResult>>(Engine.Clone(this)) : this;
        iterator._cursor = new Cursor<TSource>(_source);
        _isInUse = true;
        return iterator;
    }
}

internal sealed class WhereIterator<T>(IEnumerable<T> source, Func<T, bool> predicate) : Iterator<T, T>(source)
{
    public override bool IsStream => true;

    public WhereIterator<T> And(Func<T, bool> next) => new(_source, item => predicate(item) && next(item));

    public override bool TryLast(out T item) =>
        _source is T[] or List<T> ? _source.TryLast(predicate, out item) : base.TryLast(out item);

    public override bool MoveNext()
    {
        while (_cursor.TryTake(out T item))
        {
            if (!predicate(item)) continue;
            _current = item;
            return true;
        }
        _cursor.Dispose();
        return false;
    }
}

internal sealed class SelectIterator<TSource, TResult>(IEnumerable<TSource> source, Func<TSource, TResult> selector)
    : Iterator<TSource, TResult>(source)
{
    public override bool IsStream => _source is Query<TSource> query ? query.IsStream : _source is not IList<TSource>;
    public override int KnownCount => !IsStream && _source.TryGetNonEnumeratedCount(out int count) ? count : -1;

    public override IEnumerable<TResult> Slice(Window window) =>
        IsStream ? base.Slice(window) : _source.Sliced(window).Select(selector);

    public override bool TryFirst(out TResult item) =>
        IsStream ? base.TryFirst(out item) : Selected(_source.TryFirst(out TSource found), found, out item);

    public override bool TryLast(out TResult item) => Selected(_source.TryLast(out TSource found), found, out item);

    public override bool TryAt(int index, out TResult item) =>
        Selected(_source.TryAt(index, out TSource found), found, out item);

    public override bool MoveNext()
    {
        bool hasMore = _cursor.TryTake(out TSource item);
        if (hasMore) _current = selector(item);
        else _cursor.Dispose();
        return hasMore;
    }

    private bool Selected(bool isFound, TSource found, out TResult item) =>
        isFound ? Found(selector(found), out item) : Missing(out item);
}
