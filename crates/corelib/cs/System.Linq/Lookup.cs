namespace System.Linq;

public interface IGrouping<out TKey, out TElement> : IEnumerable<TElement>
{
    TKey Key { get; }
}

public interface ILookup<TKey, TElement> : IEnumerable<IGrouping<TKey, TElement>>
{
    int Count { get; }
    IEnumerable<TElement> this[TKey key] { get; }

    bool Contains(TKey key);
}

public class Lookup<TKey, TElement> : ILookup<TKey, TElement>
{
    private HashTable<TKey, Grouping<TKey, TElement>> _table;

    internal Lookup(IEqualityComparer<TKey> comparer) => _table.Comparer = comparer;

    public int Count => _table.Count;
    public IEnumerable<TElement> this[TKey key] => Contains(key) ? GroupOf(key) : Enumerable.Empty<TElement>();

    public bool Contains(TKey key) => _table.IndexOf(key) >= 0;
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator()
    {
        for (int i = 0; i < Count; i++) yield return _table.Entries[i].Value;
    }

    internal Grouping<TKey, TElement> GroupOf(TKey key)
    {
        int index = _table.FindOrAdd(key);
        return index >= 0
            ? _table.Entries[index].Value
            : _table.Entries[~index].Value = new Grouping<TKey, TElement>(key);
    }
}

internal sealed class Grouping<TKey, TElement>(TKey key) : List<TElement>, IGrouping<TKey, TElement>
{
    public TKey Key => key;
}
