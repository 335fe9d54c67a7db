using System.Reflection;

namespace System;

/// <summary>Enough to name and compare types. There is no reflection on members.</summary>
public abstract class Type : MemberInfo
{
    /// <summary>The engine sets it.</summary>
    internal readonly nint _handle;

    private protected Type() { }

    public abstract string FullName { get; }
    public abstract string Namespace { get; }
    public abstract Type BaseType { get; }
    public virtual RuntimeTypeHandle TypeHandle => new RuntimeTypeHandle(_handle);
    public bool IsValueType => Classes.IsValueType(_handle);
    public bool IsInterface => Classes.IsInterface(_handle);
    public virtual bool IsEnum => Classes.IsEnum(_handle);
    public bool IsArray => Classes.IsArray(_handle);
    public bool IsClass => Classes.IsClass(_handle);
    public bool IsSealed => Classes.IsSealed(_handle);
    public bool IsAbstract => Classes.IsAbstract(_handle);
    public bool IsPrimitive => Classes.IsPrimitive(_handle);
    public virtual bool IsGenericType => Classes.IsGeneric(_handle);
    public bool HasElementType => Classes.ElementOf(_handle) != 0;

    public abstract Type GetElementType();
    public virtual Type[] GetGenericArguments() => Classes.ArgumentsOf(_handle);
    public virtual Type GetEnumUnderlyingType() => Enum.GetUnderlyingType(this);
    public virtual bool IsInstanceOfType(object o) => o is not null && IsAssignableFrom(o.GetType());
    public virtual bool IsAssignableFrom(Type c) => c is not null && Classes.IsCastable(c._handle, _handle);
    public bool IsAssignableTo(Type targetType) => targetType is not null && targetType.IsAssignableFrom(this);
    public virtual bool Equals(Type o) => (object)this == o;
    public override string ToString() => Classes.DisplayNameOf(_handle);

    public virtual Type GetGenericTypeDefinition()
    {
        if (!IsGenericType) throw Errors.Invalid("This operation is only valid on generic types.");
        return Classes.TypeOf(Classes.DefinitionOf(_handle));
    }

    public virtual bool IsSubclassOf(Type c)
    {
        Check.NotNull(c, "type");
        for (Type ancestor = BaseType; ancestor is not null; ancestor = ancestor.BaseType)
        {
            if (ancestor == c) return true;
        }
        return c == typeof(object) && this != c;
    }

    public static TypeCode GetTypeCode(Type type)
    {
        if (type is null) return TypeCode.Empty;
        if (type.IsEnum) type = type.GetEnumUnderlyingType();
        return type.Namespace == "System" && Enum.TryParse(type.Name, out TypeCode code) ? code : TypeCode.Object;
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Type GetTypeFromHandle(RuntimeTypeHandle handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool operator ==(Type left, Type right);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool operator !=(Type left, Type right);
}

/// <summary>The engine makes one for each class.</summary>
internal sealed class RuntimeType : Type
{
    public override string Name => Classes.NameOf(_handle);
    public override string FullName => Classes.FullNameOf(_handle);
    public override string Namespace => Classes.NamespaceOf(_handle);
    public override Type BaseType => Classes.TypeOf(Classes.BaseOf(_handle));

    public override Type GetElementType() => Classes.TypeOf(Classes.ElementOf(_handle));
}

public enum TypeCode
{
    Empty, Object, DBNull, Boolean, Char, SByte, Byte, Int16, UInt16, Int32, UInt32, Int64, UInt64,
    Single, Double, Decimal, DateTime, String = 18,
}
