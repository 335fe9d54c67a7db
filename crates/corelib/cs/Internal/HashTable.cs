namespace Internal;

/// <summary>
/// The table behind dictionaries and sets. Entries stay where they were added, and the last place that was freed
/// is the first to be used again, so they are enumerated in .NET's order.
/// </summary>
internal struct HashTable<TKey, TValue>
{
    private const uint GoldenRatio = 0x9E3779B9;

    /// <summary>Null for the default one.</summary>
    public IEqualityComparer<TKey> Comparer;
    public Entry[] Entries;
    /// <summary>How many entries have ever been used.</summary>
    public int Used;
    public int Count, Version;

    // Links are indices plus one, and 0 ends a chain. There are a power of two of buckets.
    private int[] _buckets;
    private int _shift, _free;

    public struct Entry
    {
        public int Hash;
        /// <summary>The complement of the next link, while the entry is free.</summary>
        public int Next;
        public TKey Key;
        public TValue Value;
    }

    public readonly int Capacity => Entries is null ? 0 : Entries.Length;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly int IndexOf(TKey key) => Count == 0 ? -1 : IndexOf(key, HashOf(key));

    /// <summary>Gives the key's entry, or the complement of a new one whose value is the default.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int FindOrAdd(TKey key)
    {
        int hash = HashOf(key), index = Count == 0 ? -1 : IndexOf(key, hash);
        return index >= 0 ? index : ~Add(key, hash);
    }

    public bool Remove(TKey key, out TValue value)
    {
        int index = IndexOf(key);
        value = index < 0 ? default : Entries[index].Value;
        if (index < 0) return false;
        ref int link = ref BucketOf(Entries[index].Hash);
        while (link != index + 1) link = ref Entries[link - 1].Next;
        link = Entries[index].Next;
        Entries[index] = new Entry { Next = ~_free };
        _free = index + 1;
        Count--;
        return true;
    }

    public void Clear()
    {
        if (Used == 0) return;
        Array.Clear(_buckets);
        Array.Clear(Entries, 0, Used);
        Used = Count = _free = 0;
    }

    /// <summary>The first entry in use from <paramref name="index"/> on, or <see cref="Used"/> or more.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly int NextInUse(int index)
    {
        while (index < Used && Entries[index].Next < 0) index++;
        return index;
    }

    public int EnsureCapacity(int capacity)
    {
        if (capacity < 0) throw Errors.OutOfRange(nameof(capacity));
        if (capacity > Capacity) Resize(capacity);
        return Capacity;
    }

    public void Trim(int capacity)
    {
        if (capacity < Count) throw Errors.OutOfRange(nameof(capacity));
        if (Primes.AtLeast(capacity) >= Capacity) return;
        int kept = 0;
        for (int i = NextInUse(0); i < Used; i = NextInUse(i + 1)) Entries[kept++] = Entries[i];
        (Used, _free) = (kept, 0);
        Resize(capacity);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly int HashOf(TKey key) =>
        Comparer is null || key == null ? Defaults.Hash(key) : Comparer.GetHashCode(key);

    private readonly ref int BucketOf(int hash) => ref _buckets[(int)((uint)hash * GoldenRatio >> _shift)];

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly int IndexOf(TKey key, int hash)
    {
        Entry[] entries = Entries;
        int index = BucketOf(hash) - 1;
        while ((uint)index < (uint)entries.Length)
        {
            ref Entry entry = ref entries[index];
            if (entry.Hash == hash && Defaults.AreEqualBy(Comparer, entry.Key, key)) break;
            index = entry.Next - 1;
        }
        return index;
    }

    private int Add(TKey key, int hash)
    {
        int index = _free - 1;
        if (index >= 0)
        {
            _free = ~Entries[index].Next;
        }
        else
        {
            if (Used == Capacity) Resize(2 * Used);
            index = Used++;
        }
        ref int bucket = ref BucketOf(hash);
        ref Entry entry = ref Entries[index];
        entry.Hash = hash;
        entry.Next = bucket;
        entry.Key = key;
        bucket = index + 1;
        Count++;
        Version++;
        return index;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Resize(int least)
    {
        int capacity = Primes.AtLeast(least);
        Entries = Memory.Resized(Entries, Used, capacity);
        _shift = BitOperations.LeadingZeroCount((uint)capacity);
        _buckets = new int[1 << (32 - _shift)];
        Version++;
        if (Used != 0) Relink();
    }

    private readonly void Relink()
    {
        Entry[] entries = Entries;
        for (int i = 0; i < Used; i++)
        {
            if (entries[i].Next < 0) continue;
            ref int bucket = ref BucketOf(entries[i].Hash);
            entries[i].Next = bucket;
            bucket = i + 1;
        }
    }
}

internal static class Primes
{
    /// <summary>The least prime from <paramref name="least"/> on, and from 3.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int AtLeast(int least);
}
