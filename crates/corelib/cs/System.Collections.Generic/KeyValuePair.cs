namespace System.Collections.Generic;

public static class KeyValuePair
{
    public static KeyValuePair<TKey, TValue> Create<TKey, TValue>(TKey key, TValue value) =>
        new KeyValuePair<TKey, TValue>(key, value);
}

public readonly struct KeyValuePair<TKey, TValue>(TKey key, TValue value)
{
    public TKey Key { get; } = key;
    public TValue Value { get; } = value;

    public void Deconstruct(out TKey key, out TValue value) => (key, value) = (Key, Value);
    public override string ToString() => "[" + (object)Key + ", " + Value + "]";
}

public static class CollectionExtensions
{
    public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key) =>
        GetValueOrDefault(dictionary, key, default);

    public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key,
        TValue defaultValue)
    {
        Check.NotNull(dictionary);
        return dictionary.TryGetValue(key, out TValue value) ? value : defaultValue;
    }

    public static bool TryAdd<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, TValue value)
    {
        Check.NotNull(dictionary);
        if (dictionary.ContainsKey(key)) return false;
        dictionary.Add(key, value);
        return true;
    }

    public static bool Remove<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, out TValue value)
    {
        Check.NotNull(dictionary);
        return dictionary.TryGetValue(key, out value) && dictionary.Remove(key);
    }

    public static void AddRange<T>(this List<T> list, params ReadOnlySpan<T> source) =>
        InsertRange(list, list?.Count ?? 0, source);
    public static void InsertRange<T>(this List<T> list, int index, params ReadOnlySpan<T> source) =>
        Given(list).InsertRange(index, source.ToArray());
    public static void CopyTo<T>(this List<T> list, Span<T> destination) => Given(list).Span.CopyTo(destination);
    public static ObjectModel.ReadOnlyCollection<T> AsReadOnly<T>(this IList<T> list) => new(list);

    public static ObjectModel.ReadOnlyDictionary<TKey, TValue> AsReadOnly<TKey, TValue>(
        this IDictionary<TKey, TValue> dictionary) =>
        new(dictionary);

    private static List<T> Given<T>(List<T> list) => list ?? throw Errors.Null(nameof(list));
}
