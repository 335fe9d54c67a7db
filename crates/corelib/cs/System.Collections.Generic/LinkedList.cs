namespace System.Collections.Generic;

public partial class LinkedList<T> : ICollection<T>
{
    private int _version;

    public LinkedList() { }

    public LinkedList(IEnumerable<T> collection)
    {
        Check.NotNull(collection);
        foreach (T item in collection) AddLast(item);
    }

    public int Count { get; private set; }
    public LinkedListNode<T> First { get; private set; }
    public LinkedListNode<T> Last { get; private set; }
    bool ICollection<T>.IsReadOnly => false;

    public LinkedListNode<T> AddFirst(T value) => Link(null, new LinkedListNode<T>(value), First);
    public LinkedListNode<T> AddLast(T value) => Link(Last, new LinkedListNode<T>(value), null);
    public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) =>
        Link(Own(node), new LinkedListNode<T>(value), node.Next);
    public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) =>
        Link(Own(node).Previous, new LinkedListNode<T>(value), node);
    public void AddFirst(LinkedListNode<T> node) => Link(null, node, First);
    public void AddLast(LinkedListNode<T> node) => Link(Last, node, null);
    public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Own(node), newNode, node.Next);
    public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(Own(node).Previous, newNode, node);
    void ICollection<T>.Add(T value) => AddLast(value);
    public void RemoveFirst() => Remove(First ?? throw Errors.Invalid("The LinkedList is empty."));
    public void RemoveLast() => Remove(Last ?? throw Errors.Invalid("The LinkedList is empty."));
    public bool Contains(T value) => Find(value) is not null;
    
    public void CopyTo(T[] array, int index)
    {
        Check.NotNull(array);
        Check.NotNegative(index);
        if (index > array.Length)
            throw Errors.OutOfRange(nameof(index), index, "Must be less than or equal to the size of the collection.");
        if (array.Length - index < Count)
            throw Errors.Argument("Insufficient space in the target location to copy the information.");
        foreach (T item in this) array[index++] = item;
    }

    public Enumerator GetEnumerator() => new Enumerator(this) { _next = First };

    public void Remove(LinkedListNode<T> node)
    {
        Join(Own(node).Previous, node.Next);
        node.Previous = node.Next = null;
        node.List = null;
        Count--;
    }

    public bool Remove(T value)
    {
        LinkedListNode<T> node = Find(value);
        if (node is not null) Remove(node);
        return node is not null;
    }

    public void Clear()
    {
        while (First is not null) Remove(First);
    }

    public LinkedListNode<T> Find(T value)
    {
        LinkedListNode<T> node = First;
        while (node is not null && !Defaults.AreEqual(node.Value, value)) node = node.Next;
        return node;
    }

    public LinkedListNode<T> FindLast(T value)
    {
        LinkedListNode<T> node = Last;
        while (node is not null && !Defaults.AreEqual(node.Value, value)) node = node.Previous;
        return node;
    }

    private LinkedListNode<T> Own(LinkedListNode<T> node)
    {
        Check.NotNull(node);
        return node.List == this
            ? node
            : throw Errors.Invalid("The LinkedList node does not belong to current LinkedList.");
    }

    private LinkedListNode<T> Link(LinkedListNode<T> previous, LinkedListNode<T> node, LinkedListNode<T> next)
    {
        Check.NotNull(node);
        if (node.List is not null) throw Errors.Invalid("The LinkedList node already belongs to a LinkedList.");
        node.List = this;
        Join(previous, node);
        Join(node, next);
        Count++;
        return node;
    }

    private void Join(LinkedListNode<T> previous, LinkedListNode<T> next)
    {
        if (previous is null) First = next;
        else previous.Next = next;
        if (next is null) Last = previous;
        else next.Previous = previous;
        _version++;
    }

    public partial struct Enumerator
    {
        internal LinkedListNode<T> _next;

        public bool MoveNext()
        {
            if (_version != _owner._version)
                throw Errors.Invalid("Collection was modified after the enumerator was instantiated.");
            if (_next is null) return false;
            _current = _next.Value;
            _next = _next.Next;
            return true;
        }
    }
}

public sealed class LinkedListNode<T>
{
    private T _value;

    public LinkedListNode(T value) => _value = value;

    public LinkedList<T> List { get; internal set; }
    public LinkedListNode<T> Next { get; internal set; }
    public LinkedListNode<T> Previous { get; internal set; }
    public ref T ValueRef => ref _value;

    public T Value
    {
        get => _value;
        set => _value = value;
    }
}
