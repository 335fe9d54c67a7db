namespace System.Collections.Generic;

public partial class SortedDictionary<TKey, TValue>
{
    private readonly Tree<TKey, TValue> _tree;

    public SortedDictionary() : this((IComparer<TKey>)null) { }
    public SortedDictionary(IComparer<TKey> comparer) => _tree = new Tree<TKey, TValue>(comparer);
    public SortedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
    public SortedDictionary(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(comparer) =>
        AddAll(dictionary, nameof(dictionary));

    public int Count => _tree.Count;
    public IComparer<TKey> Comparer => _tree.Comparer ?? Comparer<TKey>.Default;

    public TValue this[TKey key]
    {
        get => TryGetValue(key, out TValue value) ? value : throw Errors.KeyNotFound(key);
        set => _tree.FindOrAdd(Given(key), out _).Value = value;
    }

    public void Add(TKey key, TValue value)
    {
        var node = _tree.FindOrAdd(Given(key), out bool exists);
        node.Value = exists ? throw Errors.DuplicateKey(KeyValuePair.Create(key, value)) : value;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        var node = _tree.Find(Given(key));
        value = node is null ? default : node.Value;
        return node is not null;
    }

    public bool ContainsKey(TKey key) => _tree.Find(Given(key)) is not null;
    public bool Remove(TKey key) => _tree.Remove(Given(key));
    public void Clear() => _tree.Clear();
    public void CopyTo(KeyValuePair<TKey, TValue>[] array, int index) => Untyped.CopyTo(this, Count, array, index);
    public Enumerator GetEnumerator() => new Enumerator(_tree);

    public partial struct Enumerator
    {
        private readonly Tree<TKey, TValue> _tree;
        private readonly int _version;
        private Tree<TKey, TValue>.Node _next;

        internal Enumerator(Tree<TKey, TValue> tree) => (_tree, _version, _next) = (tree, tree.Version, tree.At(0));

        public KeyValuePair<TKey, TValue> Current { get; private set; }

        public bool MoveNext()
        {
            if (_version != _tree.Version)
                throw Errors.Invalid("Collection was modified after the enumerator was instantiated.");
            if (_next is null) return false;
            Current = new KeyValuePair<TKey, TValue>(_next.Key, _next.Value);
            _next = _next.Next;
            return true;
        }

        internal void Restart() => _next = _tree.At(0);
    }
}
