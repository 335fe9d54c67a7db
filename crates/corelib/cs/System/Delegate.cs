namespace System;

/// <summary>The engine fills in the fields, and supplies each type's constructor and <c>Invoke</c>.</summary>
public abstract class Delegate : ICloneable
{
    private readonly object _target;
    private readonly nint _code;
    private readonly bool _passesTarget;
    /// <summary>What is invoked before this one's own method.</summary>
    private Delegate _previous;

    private protected Delegate() { }

    public object Target => _target;
    public bool HasSingleTarget => _previous is null;

    public virtual object Clone() => MemberwiseClone();
    public override int GetHashCode() => (int)_code;
    public override bool Equals(object obj) => this == obj as Delegate;

    public virtual Delegate[] GetInvocationList()
    {
        int count = 0;
        for (Delegate link = this; link is not null; link = link._previous) count++;
        var list = new Delegate[count];
        for (Delegate link = this; link is not null; link = link._previous) list[--count] = link.After(null);
        return list;
    }

    public static Delegate Combine(Delegate a, Delegate b)
    {
        if (a is null || b is null) return a ?? b;
        RequireOneType(a, b);
        return b.After(Combine(a, b._previous));
    }

    public static Delegate Combine(params Delegate[] delegates) => Combine(new ReadOnlySpan<Delegate>(delegates));

    public static Delegate Combine(params ReadOnlySpan<Delegate> delegates)
    {
        Delegate all = null;
        foreach (Delegate next in delegates) all = Combine(all, next);
        return all;
    }

    public static Delegate Remove(Delegate source, Delegate value)
    {
        if (source is null || value is null) return source;
        RequireOneType(source, value);
        Delegate rest = source, sought = value;
        while (rest is not null && sought is not null && rest.CallsTheSameAs(sought))
        {
            rest = rest._previous;
            sought = sought._previous;
        }
        return sought is null ? rest : source.After(Remove(source._previous, value));
    }

    public static Delegate RemoveAll(Delegate source, Delegate value)
    {
        Delegate rest = Remove(source, value);
        return (object)rest == source ? rest : RemoveAll(rest, value);
    }

    public static bool operator ==(Delegate d1, Delegate d2) =>
        d1 is null || d2 is null ? (object)d1 == d2 : d1.CallsTheSameAs(d2) && d1._previous == d2._previous;
    public static bool operator !=(Delegate d1, Delegate d2) => !(d1 == d2);

    /// <summary>A delegate that makes this one's own call after those of <paramref name="previous"/>.</summary>
    private Delegate After(Delegate previous)
    {
        if ((object)_previous == previous) return this;
        var copy = (Delegate)MemberwiseClone();
        copy._previous = previous;
        return copy;
    }

    private bool CallsTheSameAs(Delegate other) =>
        _target == other._target && _code == other._code && Engine.ClassOf(this) == Engine.ClassOf(other);

    private static void RequireOneType(Delegate a, Delegate b)
    {
        if (Engine.ClassOf(a) != Engine.ClassOf(b)) throw Errors.Argument("Delegates must be of the same type.");
    }
}

public abstract class MulticastDelegate : Delegate
{
    private protected MulticastDelegate() { }

    public static bool operator ==(MulticastDelegate d1, MulticastDelegate d2) => (Delegate)d1 == (Delegate)d2;
    public static bool operator !=(MulticastDelegate d1, MulticastDelegate d2) => (Delegate)d1 != (Delegate)d2;
}

public class EventArgs
{
    public static readonly EventArgs Empty = new EventArgs();
}
