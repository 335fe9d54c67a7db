// SELF: HashSet SortedSet

namespace System.Collections.Generic;

public partial class SELF<T> : ISet<T>, IReadOnlySet<T>
{
    bool ICollection<T>.IsReadOnly => false;

    void ICollection<T>.Add(T item) => Add(item);
    public void CopyTo(T[] array) => CopyTo(array, 0, Count);
    public void CopyTo(T[] array, int arrayIndex) => CopyTo(array, arrayIndex, Count);

    public void CopyTo(T[] array, int arrayIndex, int count)
    {
        Check.NotNull(array);
        Check.NotNegative(arrayIndex, (object)this is HashSet<T> ? nameof(arrayIndex) : "index");
        Check.NotNegative(count);
        if (count > array.Length - arrayIndex) throw Errors.NoRoomInArray();
        for (Enumerator items = GetEnumerator(); count > 0 && items.MoveNext(); count--)
            array[arrayIndex++] = items.Current;
    }

    public int RemoveWhere(Predicate<T> match)
    {
        Check.NotNull(match);
        int removed = 0;
        foreach (T item in new List<T>(this)) removed += match(item) && Remove(item) ? 1 : 0;
        return removed;
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        Check.NotNull(other);
        if (other == this) Clear();
        foreach (T item in other) Remove(item);
    }

    public void IntersectWith(IEnumerable<T> other)
    {
        SELF<T> kept = Alike(other);
        RemoveWhere(item => !kept.Contains(item));
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        foreach (T item in new List<T>(Alike(other)))
        {
            if (!Remove(item)) Add(item);
        }
    }

    public bool IsSubsetOf(IEnumerable<T> other) => Alike(other).IsSupersetOf(this);
    public bool IsProperSubsetOf(IEnumerable<T> other) => Alike(other).IsProperSupersetOf(this);
    public bool IsSupersetOf(IEnumerable<T> other) =>
        System.Linq.Enumerable.All(other ?? throw Errors.Null(nameof(other)), Contains);
    public bool Overlaps(IEnumerable<T> other) =>
        System.Linq.Enumerable.Any(other ?? throw Errors.Null(nameof(other)), Contains);

    public bool IsProperSupersetOf(IEnumerable<T> other)
    {
        SELF<T> items = Alike(other);
        return items.Count < Count && IsSupersetOf(items);
    }

    public bool SetEquals(IEnumerable<T> other)
    {
        SELF<T> items = Alike(other);
        return items.Count == Count && IsSupersetOf(items);
    }

    /// <summary>The items, as a set that tells them apart as this one does.</summary>
    private SELF<T> Alike(IEnumerable<T> other)
    {
        Check.NotNull(other);
        return other is SELF<T> set && set.Comparer == Comparer ? set : new SELF<T>(other, Comparer);
    }
}
