namespace System.Collections;

public sealed class BitArray : ICollection, ICloneable
{
    /// <summary>The bits past the length are clear.</summary>
    private ulong[] _words = new ulong[0];
    private int _length;

    public BitArray(int length) : this(length, false) { }
    public BitArray(BitArray bits) =>
        (_words, _length) = ((ulong[])(bits ?? throw Errors.Null(nameof(bits)))._words.Clone(), bits._length);

    public BitArray(int length, bool defaultValue)
    {
        Check.NotNegative(length);
        Length = length;
        SetAll(defaultValue);
    }

    public BitArray(bool[] values) : this((values ?? throw Errors.Null(nameof(values))).Length)
    {
        for (int i = 0; i < values.Length; i++) Set(i, values[i]);
    }

    public int Count => _length;
    public bool IsSynchronized => false;
    public object SyncRoot => this;

    public int Length
    {
        get => _length;
        set
        {
            Check.NotNegative(value);
            _length = value;
            Array.Resize(ref _words, (int)((value + 63L) / 64));
            Change(this, (word, same) => word);
        }
    }

    public bool this[int index]
    {
        get => Get(index);
        set => Set(index, value);
    }

    public bool Get(int index) => (WordOf(index) >> index & 1) != 0;
    public void Set(int index, bool value) =>
        WordOf(index) = WordOf(index) & ~(1ul << index) | (value ? 1ul : 0) << index;
    public void SetAll(bool value) => Change(this, (word, same) => value ? ulong.MaxValue : 0);
    public BitArray And(BitArray value) => Change(value, (word, other) => word & other);
    public BitArray Or(BitArray value) => Change(value, (word, other) => word | other);
    public BitArray Xor(BitArray value) => Change(value, (word, other) => word ^ other);
    public BitArray Not() => Change(this, (word, same) => ~word);
    public bool HasAnySet() => Array.Exists(_words, word => word != 0);
    public bool HasAllSet() => !new BitArray(this).Not().HasAnySet();
    public object Clone() => new BitArray(this);

    public void CopyTo(Array array, int index)
    {
        Check.NotNull(array);
        Check.NotNegative(index);
        if (array.Rank != 1) throw Errors.NotVector();
        if (array is bool[]) Untyped.CopyObjects(this, array, index);
        else if (array is int[]) Buffer.BlockCopy(_words, 0, array, 4 * index, (_length + 31) / 32 * 4);
        else if (array is byte[]) Buffer.BlockCopy(_words, 0, array, index, (_length + 7) / 8);
        else throw Errors.Argument(
            "Only supported array types for CopyTo on BitArrays are Boolean[], Int32[] and Byte[].", nameof(array));
    }

    public IEnumerator GetEnumerator()
    {
        for (int i = 0; i < _length; i++) yield return Get(i);
    }

    private ref ulong WordOf(int index)
    {
        if ((uint)index >= (uint)_length) throw Outside(index);
        return ref _words[index >> 6];
    }

    private static Exception Outside(int index) =>
        new ArgumentOutOfRangeException(nameof(index), index,
        "Index was out of range. Must be non-negative and less than the size of the collection.");

    private BitArray Change(BitArray value, Func<ulong, ulong, ulong> combine)
    {
        Check.NotNull(value);
        if (value._length != _length) throw Errors.Argument("Array lengths must be the same.");
        for (int i = 0; i < _words.Length; i++) _words[i] = combine(_words[i], value._words[i]);
        if (_length % 64 != 0) _words[_length / 64] &= (1ul << _length) - 1;
        return this;
    }
}
