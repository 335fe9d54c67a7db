namespace Internal;

/// <summary>An AVL tree whose nodes are also linked in order, and know how many are under them.</summary>
internal sealed class Tree<TKey, TValue>(IComparer<TKey> comparer)
{
    private Node _root;

    public readonly IComparer<TKey> Comparer = comparer;
    public int Version;

    public sealed class Node
    {
        public TKey Key;
        public TValue Value;
        public Node Left, Right, Next;
        public int Height = 1, Size = 1;
    }

    public int Count => SizeOf(_root);

    public int Compare(TKey x, TKey y) => Defaults.CompareBy(Comparer, x, y);

    public void Clear()
    {
        _root = null;
        Version++;
    }

    public Node Find(TKey key)
    {
        Node node = _root;
        for (int order; node is not null && (order = Compare(key, node.Key)) != 0;)
            node = order < 0 ? node.Left : node.Right;
        return node;
    }

    /// <summary>How many keys are below <paramref name="key"/>, or not above it.</summary>
    public int Rank(TKey key, bool countsEqual)
    {
        int rank = 0;
        for (Node node = _root; node is not null;)
        {
            bool isCounted = Compare(node.Key, key) < (countsEqual ? 1 : 0);
            if (isCounted) rank += SizeOf(node.Left) + 1;
            node = isCounted ? node.Right : node.Left;
        }
        return rank;
    }

    public Node At(int rank)
    {
        Node node = _root;
        for (int left; node is not null && rank != (left = SizeOf(node.Left));)
        {
            node = rank < left ? node.Left : node.Right;
            if (rank > left) rank -= left + 1;
        }
        return node;
    }

    public Node FindOrAdd(TKey key, out bool exists)
    {
        int count = Count;
        Version++;
        Node node = Add(ref _root, key, null, null);
        exists = Count == count;
        return node;
    }

    public bool Remove(TKey key)
    {
        if (_root is null) return false;
        Version++;
        return Remove(ref _root, key, null);
    }

    private Node Add(ref Node place, TKey key, Node previous, Node next)
    {
        Node node = place;
        if (node is null)
        {
            place = new Node { Key = key, Next = next };
            if (previous is not null) previous.Next = place;
            return place;
        }
        int order = Compare(key, node.Key);
        if (order == 0) return node;
        Node found = order < 0 ? Add(ref node.Left, key, previous, node) : Add(ref node.Right, key, node, next);
        Balance(ref place);
        return found;
    }

    private bool Remove(ref Node place, TKey key, Node previous)
    {
        Node node = place;
        if (node is null) return false;
        int order = Compare(key, node.Key);
        if (order == 0) Unlink(ref place, previous);
        else if (!(order < 0 ? Remove(ref node.Left, key, previous) : Remove(ref node.Right, key, node))) return false;
        if (place is not null) Balance(ref place);
        return true;
    }

    private static void Unlink(ref Node place, Node previous)
    {
        Node node = place;
        if (node.Left is null)
        {
            place = node.Right;
        }
        else
        {
            previous = TakeLast(ref node.Left);
            (previous.Left, previous.Right) = (node.Left, node.Right);
            place = previous;
        }
        if (previous is not null) previous.Next = node.Next;
    }

    private static Node TakeLast(ref Node place)
    {
        Node last = place;
        if (last.Right is null)
        {
            place = last.Left;
            return last;
        }
        last = TakeLast(ref last.Right);
        Balance(ref place);
        return last;
    }

    private static void Balance(ref Node place)
    {
        Node node = place;
        int lean = HeightOf(node.Left) - HeightOf(node.Right);
        if (lean > 1)
        {
            if (HeightOf(node.Left.Left) < HeightOf(node.Left.Right)) RotateLeft(ref node.Left);
            RotateRight(ref place);
        }
        else if (lean < -1)
        {
            if (HeightOf(node.Right.Right) < HeightOf(node.Right.Left)) RotateRight(ref node.Right);
            RotateLeft(ref place);
        }
        else
        {
            Measure(node);
        }
    }

    private static void RotateLeft(ref Node place)
    {
        Node old = place, top = old.Right;
        old.Right = top.Left;
        top.Left = Measure(old);
        place = Measure(top);
    }

    private static void RotateRight(ref Node place)
    {
        Node old = place, top = old.Left;
        old.Left = top.Right;
        top.Right = Measure(old);
        place = Measure(top);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Node Measure(Node node)
    {
        node.Height = Math.Max(HeightOf(node.Left), HeightOf(node.Right)) + 1;
        node.Size = SizeOf(node.Left) + SizeOf(node.Right) + 1;
        return node;
    }

    private static int HeightOf(Node node) => node is null ? 0 : node.Height;
    private static int SizeOf(Node node) => node is null ? 0 : node.Size;
}
