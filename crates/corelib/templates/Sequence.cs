// SELF: List Queue Stack LinkedList SortedSet

namespace System.Collections.Generic;

public partial class SELF<T> : IReadOnlyCollection<T>, ICollection
{
    bool ICollection.IsSynchronized => false;
    object ICollection.SyncRoot => this;

    void ICollection.CopyTo(Array array, int index) => Untyped.CopyObjects(this, array, index);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public partial struct Enumerator : IEnumerator<T>
    {
        private readonly SELF<T> _owner;
        private readonly int _version;
        private T _current;

        internal Enumerator(SELF<T> owner)
        {
            _owner = owner;
            _version = owner._version;
        }

        public T Current => _current;
        object IEnumerator.Current => _current;

        public void Dispose() { }

        void IEnumerator.Reset()
        {
            Check.Unchanged(_version, _owner._version);
            this = _owner.GetEnumerator();
        }
    }
}
