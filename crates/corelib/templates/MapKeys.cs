// SELF: Dictionary SortedDictionary OrderedDictionary

namespace System.Collections.Generic;

public partial class SELF<TKey, TValue>
{
    public KeyCollection Keys => new KeyCollection(this);
    public ValueCollection Values => new ValueCollection(this);

    public bool ContainsValue(TValue value) =>
        System.Linq.Enumerable.Any(this, pair => Defaults.AreEqual(pair.Value, value));

    public sealed partial class KeyCollection : ICollection<TKey>, IReadOnlyCollection<TKey>, ICollection
    {
        private readonly SELF<TKey, TValue> _owner;

        internal KeyCollection(SELF<TKey, TValue> dictionary) => _owner = dictionary;

        public int Count => _owner.Count;
        bool ICollection<TKey>.IsReadOnly => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => _owner;

        public bool Contains(TKey item) => _owner.ContainsKey(item);
        public void CopyTo(TKey[] array, int index) => Untyped.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new Enumerator(_owner);
        IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Untyped.CopyObjects(this, array, index);
        void ICollection<TKey>.Add(TKey item) => throw Fixed();
        bool ICollection<TKey>.Remove(TKey item) => throw Fixed();
        void ICollection<TKey>.Clear() => throw Fixed();

        private static Exception Fixed() =>
            Errors.Unsupported("Mutating a key collection derived from a dictionary is not allowed.");

        public partial struct Enumerator : IEnumerator<TKey>
        {
            private SELF<TKey, TValue>.Enumerator _pairs;

            internal Enumerator(SELF<TKey, TValue> owner) => _pairs = owner.GetEnumerator();

            public TKey Current => _pairs.Current.Key;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _pairs.MoveNext();
            void IEnumerator.Reset() => _pairs.Restart();
        }
    }

    public sealed partial class ValueCollection : ICollection<TValue>, IReadOnlyCollection<TValue>, ICollection
    {
        private readonly SELF<TKey, TValue> _owner;

        internal ValueCollection(SELF<TKey, TValue> dictionary) => _owner = dictionary;

        public int Count => _owner.Count;
        bool ICollection<TValue>.IsReadOnly => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => _owner;

        public void CopyTo(TValue[] array, int index) => Untyped.CopyTo(this, Count, array, index);
        public Enumerator GetEnumerator() => new Enumerator(_owner);
        IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Untyped.CopyObjects(this, array, index);
        bool ICollection<TValue>.Contains(TValue item) => _owner.ContainsValue(item);
        void ICollection<TValue>.Add(TValue item) => throw Fixed();
        bool ICollection<TValue>.Remove(TValue item) => throw Fixed();
        void ICollection<TValue>.Clear() => throw Fixed();

        private static Exception Fixed() =>
            Errors.Unsupported("Mutating a value collection derived from a dictionary is not allowed.");

        public partial struct Enumerator : IEnumerator<TValue>
        {
            private SELF<TKey, TValue>.Enumerator _pairs;

            internal Enumerator(SELF<TKey, TValue> owner) => _pairs = owner.GetEnumerator();

            public TValue Current => _pairs.Current.Value;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _pairs.MoveNext();
            void IEnumerator.Reset() => _pairs.Restart();
        }
    }

    public partial struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        object IEnumerator.Current => Current;

        void IEnumerator.Reset() => Restart();
    }
}
