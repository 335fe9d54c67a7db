namespace System.Collections.Generic;

/// <summary>A heap with four children to a node, as .NET documents, so that ties come out in its order.</summary>
public class PriorityQueue<TElement, TPriority>
{
    private const int Arity = 4;

    private readonly IComparer<TPriority> _comparer;
    private (TElement Element, TPriority Priority)[] _heap;
    private int _count, _version;

    public PriorityQueue() => _heap = new (TElement, TPriority)[0];
    public PriorityQueue(int initialCapacity) : this(initialCapacity, null) { }
    public PriorityQueue(IComparer<TPriority> comparer) : this(0, comparer) { }
    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items) : this(items, null) { }
    public PriorityQueue(IEnumerable<(TElement Element, TPriority Priority)> items, IComparer<TPriority> comparer)
        : this(0, comparer) =>
        EnqueueRange(items);

    public PriorityQueue(int initialCapacity, IComparer<TPriority> comparer)
    {
        Check.NotNegative(initialCapacity);
        _heap = new (TElement, TPriority)[initialCapacity];
        _comparer = comparer;
    }

    public int Count => _count;
    public int Capacity => _heap.Length;
    public IComparer<TPriority> Comparer => _comparer ?? Comparer<TPriority>.Default;
    public UnorderedItemsCollection UnorderedItems => new UnorderedItemsCollection(this);

    public void Enqueue(TElement element, TPriority priority)
    {
        if (_count == _heap.Length) EnsureCapacity(_count + 1);
        _version++;
        Rise((element, priority), _count++);
    }

    public TElement Peek() => _count > 0 ? _heap[0].Element : throw Errors.Invalid("Queue empty.");

    public TElement Dequeue()
    {
        TElement first = Peek();
        RemoveAt(0);
        return first;
    }

    public bool TryPeek(out TElement element, out TPriority priority)
    {
        (element, priority) = _count > 0 ? _heap[0] : default;
        return _count > 0;
    }

    public bool TryDequeue(out TElement element, out TPriority priority)
    {
        if (!TryPeek(out element, out priority)) return false;
        RemoveAt(0);
        return true;
    }

    public TElement DequeueEnqueue(TElement element, TPriority priority)
    {
        TElement first = Peek();
        if (IsBefore(_heap[0].Priority, priority)) Sink((element, priority), 0);
        else _heap[0] = (element, priority);
        _version++;
        return first;
    }

    public TElement EnqueueDequeue(TElement element, TPriority priority) =>
        _count > 0 && IsBefore(_heap[0].Priority, priority) ? DequeueEnqueue(element, priority) : element;

    public void EnqueueRange(IEnumerable<TElement> elements, TPriority priority)
    {
        Check.NotNull(elements);
        EnqueueRange(Linq.Enumerable.Select(elements, element => (element, priority)));
    }

    public void EnqueueRange(IEnumerable<(TElement Element, TPriority Priority)> items)
    {
        Check.NotNull(items);
        if (_count > 0)
        {
            foreach (var (element, priority) in items) Enqueue(element, priority);
            return;
        }
        _heap = Linq.Enumerable.ToArray(items);
        _count = _heap.Length;
        _version++;
        for (int node = (_count - 2) >> 2; node >= 0; node--) Sink(_heap[node], node);
    }

    public bool Remove(TElement element, out TElement removedElement, out TPriority priority,
        IEqualityComparer<TElement> equalityComparer = null)
    {
        int node = Array.FindIndex(_heap, 0, _count,
            entry => Defaults.AreEqualBy(equalityComparer, element, entry.Element));
        (removedElement, priority) = node < 0 ? default : _heap[node];
        if (node >= 0) RemoveAt(node);
        return node >= 0;
    }

    public void Clear()
    {
        Array.Clear(_heap, 0, _count);
        _count = 0;
        _version++;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public int EnsureCapacity(int capacity)
    {
        Check.NotNegative(capacity);
        if (capacity > Capacity)
            _heap = Memory.Resized(_heap, _count, Math.Max(Memory.Grown(Capacity, capacity), Capacity + 4));
        return Capacity;
    }

    public void TrimExcess()
    {
        if (_count < (int)(Capacity * 0.9)) Array.Resize(ref _heap, _count);
    }

    private bool IsBefore(TPriority x, TPriority y) => Defaults.CompareBy(_comparer, x, y) < 0;

    private void RemoveAt(int node)
    {
        var last = _heap[--_count];
        _heap[_count] = default;
        _version++;
        if (node == _count) return;
        if (node > 0 && IsBefore(last.Priority, _heap[node].Priority)) Rise(last, node);
        else Sink(last, node);
    }

    private void Rise((TElement Element, TPriority Priority) entry, int node)
    {
        var heap = _heap;
        while (node > 0 && IsBefore(entry.Priority, heap[(node - 1) >> 2].Priority))
        {
            heap[node] = heap[(node - 1) >> 2];
            node = (node - 1) >> 2;
        }
        heap[node] = entry;
    }

    private void Sink((TElement Element, TPriority Priority) entry, int node)
    {
        var heap = _heap;
        for (int child, count = _count; (child = Arity * node + 1) < count;)
        {
            int least = child, end = Math.Min(child + Arity, count);
            TPriority priority = heap[child].Priority;
            while (++child < end)
            {
                if (IsBefore(heap[child].Priority, priority)) (least, priority) = (child, heap[child].Priority);
            }
            if (!IsBefore(priority, entry.Priority)) break;
            heap[node] = heap[least];
            node = least;
        }
        heap[node] = entry;
    }

    public sealed class UnorderedItemsCollection : IReadOnlyCollection<(TElement Element, TPriority Priority)>
    {
        private readonly PriorityQueue<TElement, TPriority> _queue;

        internal UnorderedItemsCollection(PriorityQueue<TElement, TPriority> queue) => _queue = queue;

        public int Count => _queue._count;

        public Enumerator GetEnumerator() => new Enumerator(_queue);
        IEnumerator<(TElement Element, TPriority Priority)> IEnumerable<(TElement Element,
            TPriority Priority)>.GetEnumerator() =>
            GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<(TElement Element, TPriority Priority)>
        {
            private readonly PriorityQueue<TElement, TPriority> _queue;
            private readonly int _version;
            private int _index;

            internal Enumerator(PriorityQueue<TElement, TPriority> queue) =>
                (_queue, _version) = (queue, queue._version);

            public (TElement Element, TPriority Priority) Current { get; private set; }
            object IEnumerator.Current => Current;

            public void Dispose() { }
            void IEnumerator.Reset() => _index = 0;

            public bool MoveNext()
            {
                Check.Unchanged(_version, _queue._version);
                if (_index == _queue._count) return false;
                Current = _queue._heap[_index++];
                return true;
            }
        }
    }
}
