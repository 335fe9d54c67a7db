namespace System.Collections.Generic;

public partial class SortedSet<T>
{
    private readonly Tree<T, Nothing> _tree;
    // A view shares the tree, and sees what is between these.
    private readonly bool _isView;
    private readonly T _lowest, _highest;

    public SortedSet() : this((IComparer<T>)null) { }
    public SortedSet(IComparer<T> comparer) => _tree = new Tree<T, Nothing>(comparer);
    public SortedSet(IEnumerable<T> collection) : this(collection, null) { }
    public SortedSet(IEnumerable<T> collection, IComparer<T> comparer) : this(comparer) =>
        UnionWith(collection ?? throw Errors.Null(nameof(collection)));
    private SortedSet(Tree<T, Nothing> tree, T lowest, T highest) =>
        (_tree, _isView, _lowest, _highest) = (tree, true, lowest, highest);

    public IComparer<T> Comparer => _tree.Comparer ?? Comparer<T>.Default;
    public int Count => End - Start;
    public T Min => KeyAt(Start);
    public T Max => KeyAt(End - 1);
    private int Start => _isView ? _tree.Rank(_lowest, false) : 0;
    private int End => _isView ? _tree.Rank(_highest, true) : _tree.Count;
    private int _version => _tree.Version;

    public bool Add(T item)
    {
        if (!Sees(item)) throw Errors.OutOfRange(nameof(item));
        _tree.FindOrAdd(item, out bool exists);
        return !exists;
    }

    public virtual bool Contains(T item) => Sees(item) && _tree.Find(item) is not null;
    public bool Remove(T item) => Sees(item) && _tree.Remove(item);
    public Enumerator GetEnumerator() => new Enumerator(this) { _next = _tree.At(Start), _left = Count };

    public virtual void Clear()
    {
        if (_isView) RemoveWhere(item => true);
        else _tree.Clear();
    }

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        bool isThere = Contains(equalValue);
        actualValue = isThere ? _tree.Find(equalValue).Key : default;
        return isThere;
    }

    public void UnionWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        foreach (T item in other is SortedSet<T> ? new List<T>(other) : other) Add(item);
    }

    public IEnumerable<T> Reverse()
    {
        for (int rank = End - 1, start = Start, version = _version; rank >= start; rank--)
        {
            yield return _tree.At(rank).Key;
            if (version != _version)
                throw Errors.Invalid("Collection was modified after the enumerator was instantiated.");
        }
    }

    public virtual SortedSet<T> GetViewBetween(T lowerValue, T upperValue)
    {
        if (_isView && _tree.Compare(_lowest, lowerValue) > 0) throw Errors.OutOfRange(nameof(lowerValue));
        if (_isView && _tree.Compare(_highest, upperValue) < 0) throw Errors.OutOfRange(nameof(upperValue));
        if (_tree.Compare(lowerValue, upperValue) > 0)
            throw Errors.Argument("Must be less than or equal to upperValue.", nameof(lowerValue));
        return new SortedSet<T>(_tree, lowerValue, upperValue);
    }

    private bool Sees(T item) => !_isView || (_tree.Compare(_lowest, item) <= 0 && _tree.Compare(item, _highest) <= 0);
    private T KeyAt(int rank) => Count == 0 ? default : _tree.At(rank).Key;

    public partial struct Enumerator
    {
        internal Tree<T, Nothing>.Node _next;
        internal int _left;

        public bool MoveNext()
        {
            if (_version != _owner._version)
                throw Errors.Invalid("Collection was modified after the enumerator was instantiated.");
            if (_left == 0) return false;
            (_current, _next) = (_next.Key, _next.Next);
            _left--;
            return true;
        }
    }
}
