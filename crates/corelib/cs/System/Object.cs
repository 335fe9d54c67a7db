namespace System;

public class Object
{
    public Object() { }

    protected virtual void Finalize() { }

    public virtual string ToString() => Classes.DisplayNameOf(Engine.ClassOf(this));
    public virtual bool Equals(object obj) => this == obj;
    public virtual int GetHashCode() => Engine.HashOf(this);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern Type GetType();

    protected internal object MemberwiseClone()
    {
        object copy = Engine.Clone(this);
        GC.ReRegisterForFinalize(copy);
        return copy;
    }

    public static bool ReferenceEquals(object objA, object objB) => objA == objB;
    public static bool Equals(object objA, object objB) =>
        objA == objB || (objA is not null && objB is not null && objA.Equals(objB));
}

public abstract class ValueType
{
    protected ValueType() { }

    public override bool Equals(object obj)
    {
        if (obj is null || Engine.ClassOf(this) != Engine.ClassOf(obj)) return false;
        for (int i = 0, count = Engine.FieldCount(this); i < count; i++)
        {
            if (!Equals(Engine.BoxField(this, i), Engine.BoxField(obj, i))) return false;
        }
        return true;
    }

    public override int GetHashCode()
    {
        int hash = 0;
        for (int i = 0, count = Engine.FieldCount(this); i < count; i++)
        {
            hash = HashCode.Mix(hash, Engine.BoxField(this, i)?.GetHashCode() ?? 0);
        }
        return hash;
    }

    public override string ToString() => Classes.DisplayNameOf(Engine.ClassOf(this));
}

public struct Void { }
