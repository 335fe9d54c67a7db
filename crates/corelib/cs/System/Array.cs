namespace System;

/// <summary>What works on an array of any type and rank.</summary>
public abstract unsafe partial class Array : ICloneable, IList, IStructuralComparable, IStructuralEquatable
{
    private Array() { }

    public static int MaxLength => 0x7FFFFFC7;
    public extern int Length { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public extern int Rank { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public long LongLength => Length;
    public bool IsFixedSize => true;
    public bool IsReadOnly => false;
    public bool IsSynchronized => false;
    public object SyncRoot => this;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern int GetLength(int dimension);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern int GetLowerBound(int dimension);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern int GetUpperBound(int dimension);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern object GetValue(int index);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern object GetValue(int index1, int index2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern object GetValue(int index1, int index2, int index3);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern object GetValue(params int[] indices);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void SetValue(object value, int index);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void SetValue(object value, int index1, int index2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void SetValue(object value, int index1, int index2, int index3);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern void SetValue(object value, params int[] indices);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Clear(Array array);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Clear(Array array, int index, int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Copy(Array sourceArray, Array destinationArray, int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex,
        int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Array CreateInstance(Type elementType, int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Array CreateInstance(Type elementType, int[] lengths, int[] lowerBounds);

    [MethodImpl(MethodImplOptions.InternalCall)]
    internal extern object BoxElement(int position);

    [MethodImpl(MethodImplOptions.InternalCall)]
    internal extern void* Elements(out int size);

    public long GetLongLength(int dimension) => GetLength(dimension);
    public object GetValue(long index) => GetValue(Narrow(index));
    public void SetValue(object value, long index) => SetValue(value, Narrow(index));
    public object Clone() => Engine.Clone(this);
    public IEnumerator GetEnumerator() => new ArrayEnumerator(this);
    public void CopyTo(Array array, long index) => CopyTo(array, Narrow(index));

    public void CopyTo(Array array, int index)
    {
        if (array is not null && array.Rank != 1)
            throw Errors.Argument("Only single dimensional arrays are supported for the requested action.");
        Copy(this, GetLowerBound(0), array, index, Length);
    }

    public static void Copy(Array sourceArray, Array destinationArray, long length) =>
        Copy(sourceArray, destinationArray, Narrow(length));

    public static void Copy(Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex,
        long length) =>
        Copy(sourceArray, Narrow(sourceIndex), destinationArray, Narrow(destinationIndex), Narrow(length));

    public static Array CreateInstance(Type elementType, params int[] lengths) =>
        CreateInstance(elementType, lengths, new int[lengths?.Length ?? 0]);

    public static Array CreateInstance(Type elementType, int length1, int length2)
    {
        Check.NotNull(elementType);
        Check.NotNegative(length1);
        Check.NotNegative(length2);
        return CreateInstance(elementType, new[] { length1, length2 });
    }

    public static int IndexOf(Array array, object value) => IndexOf(array, value, First(array));
    public static int IndexOf(Array array, object value, int startIndex) =>
        IndexOf(array, value, startIndex, First(array) + array.Length - startIndex);

    public static int IndexOf(Array array, object value, int startIndex, int count)
    {
        int first = FirstOfOnly(array);
        Check.Search(startIndex - first, count, array.Length);
        for (int i = startIndex; i < startIndex + count; i++)
        {
            if (Equals(array.GetValue(i), value)) return i;
        }
        return first - 1;
    }

    public static int BinarySearch(Array array, object value) => BinarySearch(array, value, null);

    public static int BinarySearch(Array array, object value, IComparer comparer)
    {
        int first = FirstOfOnly(array);
        var items = new object[array.Length];
        Copy(array, first, items, 0, items.Length);
        int found = BinarySearch(items, value, Comparer<object>.Create((comparer ?? Comparer.Default).Compare));
        return found >= 0 ? found + first : found - first;
    }

    public static void Reverse(Array array) => Reverse(array, First(array), array.Length);

    public static void Reverse(Array array, int index, int length)
    {
        Check.Range(index - First(array), length, array.Length, nameof(index));
        FirstOfOnly(array);
        for (int low = index, high = index + length - 1; low < high; low++, high--)
        {
            object item = array.GetValue(low);
            array.SetValue(array.GetValue(high), low);
            array.SetValue(item, high);
        }
    }

    public static void Sort(Array array) => Sort(array, (IComparer)null);
    public static void Sort(Array array, IComparer comparer) => Sort(array, null, First(array), array.Length, comparer);
    public static void Sort(Array array, int index, int length) => Sort(array, null, index, length, null);
    public static void Sort(Array array, int index, int length, IComparer comparer) =>
        Sort(array, null, index, length, comparer);
    public static void Sort(Array keys, Array items) => Sort(keys, items, null);
    public static void Sort(Array keys, Array items, IComparer comparer) =>
        Sort(keys, items, First(keys), keys.Length, comparer);
    public static void Sort(Array keys, Array items, int index, int length) => Sort(keys, items, index, length, null);

    public static void Sort(Array keys, Array items, int index, int length, IComparer comparer)
    {
        int first = FirstOfOnly(keys);
        if (items is not null && FirstOfOnly(items) != first)
            throw Errors.Argument("The arrays' lower bounds must be identical.");
        Check.Range(index - first, length, Math.Min(keys.Length, (items ?? keys).Length), nameof(index));
        object[] boxedKeys = new object[length], boxedItems = new object[length];
        for (int i = 0; i < length; i++)
            (boxedKeys[i], boxedItems[i]) = (keys.GetValue(index + i), items?.GetValue(index + i));
        Sort(boxedKeys, boxedItems, Comparer<object>.Create((comparer ?? Comparer.Default).Compare));
        for (int i = 0; i < length; i++)
        {
            keys.SetValue(boxedKeys[i], index + i);
            items?.SetValue(boxedItems[i], index + i);
        }
    }

    int ICollection.Count => Length;

    object IList.this[int index]
    {
        get => GetValue(index);
        set => SetValue(value, index);
    }

    int IList.Add(object value) => throw Errors.FixedSize();
    void IList.Insert(int index, object value) => throw Errors.FixedSize();
    void IList.Remove(object value) => throw Errors.FixedSize();
    void IList.RemoveAt(int index) => throw Errors.FixedSize();
    void IList.Clear() => Clear(this);
    bool IList.Contains(object value) => IndexOf(this, value) >= GetLowerBound(0);
    int IList.IndexOf(object value) => IndexOf(this, value);

    int IStructuralComparable.CompareTo(object other, IComparer comparer)
    {
        if (other is null) return 1;
        if (other is not Array array || array.Length != Length)
        {
            throw Errors.Argument(
                "The object is not an array with the same number of elements as the array to compare it to.",
                nameof(other));
        }
        int order = 0;
        for (int i = 0; order == 0 && i < Length; i++) order = comparer.Compare(GetValue(i), array.GetValue(i));
        return order;
    }

    bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer)
    {
        var array = other as Array;
        bool areEqual = array?.Length == Length;
        for (int i = 0; areEqual && i < Length; i++) areEqual = comparer.Equals(GetValue(i), array.GetValue(i));
        return areEqual;
    }

    int IStructuralEquatable.GetHashCode(IEqualityComparer comparer)
    {
        int hash = 0;
        foreach (object item in this) hash = HashCode.Mix(hash, comparer.GetHashCode(item));
        return hash;
    }

    private static int Narrow(long value, [CallerArgumentExpression("value")] string name = null) =>
        value == (int)value ? (int)value : throw Errors.OutOfRange(name, "Arrays larger than 2GB are not supported.");
    private static int First(Array array, [CallerArgumentExpression("array")] string name = null) =>
        (array ?? throw Errors.Null(name)).GetLowerBound(0);

    private static int FirstOfOnly(Array array, [CallerArgumentExpression("array")] string name = null)
    {
        int first = First(array, name);
        return array.Rank == 1 ? first : throw new RankException("Only single dimension arrays are supported here.");
    }

    private sealed class ArrayEnumerator(Array array) : IEnumerator
    {
        private int _index = -1;

        public object Current =>
            (uint)_index < (uint)array.Length
                ? array.BoxElement(_index)
                : throw (_index < 0 ? Errors.NotStarted() : Errors.Finished());

        public bool MoveNext() => _index < array.Length && ++_index < array.Length;
        public void Reset() => _index = -1;
    }
}
