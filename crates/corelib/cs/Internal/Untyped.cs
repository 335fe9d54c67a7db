namespace Internal;

/// <summary>What the generic collections do alike, most of it for the interfaces that take objects.</summary>
internal static class Untyped
{
    public static bool Fits<T>(object value) => value is T || (value is null && default(T) == null);

    public static T Compared<T>(object value) =>
        value is T typed
            ? typed
            : throw Errors.Argument("Type of argument is not compatible with the generic comparer.");

    public static T As<T>(object value, [CallerArgumentExpression("value")] string name = null)
    {
        if (Fits<T>(value)) return (T)value;
        Check.NotNull(value, name);
        throw Errors.Argument(
            $"The value \"{value}\" is not of type \"{typeof(T)}\" and cannot be used in this generic collection.",
            name);
    }

    public static void CopyTo<T>(IEnumerable<T> items, int count, T[] array, int index)
    {
        RequireRoom(count, array, index);
        foreach (T item in items) array[index++] = item;
    }

    public static void CopyObjects(ICollection items, Array array, int index)
    {
        RequireRoom(items.Count, array, index);
        foreach (object item in items) array.SetValue(item, index++);
    }

    private static void RequireRoom(int count, Array array, int index)
    {
        Check.NotNull(array);
        if (array.Rank != 1) throw Errors.NotVector();
        if ((uint)index > (uint)array.Length) throw Errors.NeedsNonNegative(nameof(index));
        if (array.Length - index < count) throw Errors.NoRoomInArray();
    }
}

internal sealed class EntryEnumerator<TKey, TValue>(IEnumerator<KeyValuePair<TKey, TValue>> pairs)
    : IDictionaryEnumerator
{
    public DictionaryEntry Entry => new DictionaryEntry(Key, Value);
    public object Key => pairs.Current.Key;
    public object Value => pairs.Current.Value;
    public object Current => Entry;

    public bool MoveNext() => pairs.MoveNext();
    public void Reset() => pairs.Reset();
}

/// <summary>The keys or the values of a dictionary that keeps them by position.</summary>
internal sealed class ListView<T>(Func<int> count, Func<int, T> item, Func<T, int> indexOf, IEnumerable<T> all)
    : IList<T>, IReadOnlyList<T>, ICollection
{
    public int Count => count();
    public bool IsReadOnly => true;
    public bool IsSynchronized => false;
    public object SyncRoot => this;

    public T this[int index]
    {
        get => item(index);
        set => throw Errors.ReadOnly();
    }

    public int IndexOf(T value) => indexOf(value);
    public bool Contains(T value) => indexOf(value) >= 0;
    public void CopyTo(T[] array, int index) => Untyped.CopyTo(all, Count, array, index);
    public void CopyTo(Array array, int index) => Untyped.CopyObjects(this, array, index);
    public IEnumerator<T> GetEnumerator() => all.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => all.GetEnumerator();
    public void Add(T value) => throw Errors.ReadOnly();
    public void Insert(int index, T value) => throw Errors.ReadOnly();
    public bool Remove(T value) => throw Errors.ReadOnly();
    public void RemoveAt(int index) => throw Errors.ReadOnly();
    public void Clear() => throw Errors.ReadOnly();
}
