namespace Internal;

/// <summary>What tuples of every length do alike.</summary>
internal static class Tuples
{
    public static string Format(ITuple tuple)
    {
        string text = "(";
        for (int i = 0; i < tuple.Length; i++) text += (i == 0 ? "" : ", ") + tuple[i]?.ToString();
        return text + ")";
    }

    public static int Compare(ITuple tuple, object other, IComparer comparer)
    {
        if (other is null) return 1;
        if (other.GetType() != tuple.GetType())
            throw Errors.Argument($"Argument must be of type {tuple.GetType()}.", nameof(other));
        int order = 0;
        for (int i = 0; order == 0 && i < tuple.Length; i++) order = comparer.Compare(tuple[i], ((ITuple)other)[i]);
        return order;
    }

    public static bool AreEqual(ITuple tuple, object other, IEqualityComparer comparer)
    {
        bool areEqual = other?.GetType() == tuple.GetType();
        for (int i = 0; areEqual && i < tuple.Length; i++) areEqual = comparer.Equals(tuple[i], ((ITuple)other)[i]);
        return areEqual;
    }

    public static int Hash(ITuple tuple, IEqualityComparer comparer)
    {
        int hash = 0;
        for (int i = 0; i < tuple.Length; i++) hash = HashCode.Mix(hash, comparer.GetHashCode(tuple[i]));
        return hash;
    }
}
