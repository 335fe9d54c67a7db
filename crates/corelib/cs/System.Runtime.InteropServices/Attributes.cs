namespace System.Runtime.InteropServices;

public sealed class InAttribute : Attribute { }

public sealed class OutAttribute : Attribute { }

/// <summary>The <c>unmanaged</c> constraint names it.</summary>
public enum UnmanagedType { }

public enum LayoutKind { Sequential = 0, Explicit = 2, Auto = 3 }

public sealed class StructLayoutAttribute : Attribute
{
    public int Pack;
    public int Size;

    public StructLayoutAttribute(LayoutKind layoutKind) => Value = layoutKind;
    public StructLayoutAttribute(short layoutKind) => Value = (LayoutKind)layoutKind;

    public LayoutKind Value { get; }
}

public sealed class FieldOffsetAttribute : Attribute
{
    public FieldOffsetAttribute(int offset) => Value = offset;

    public int Value { get; }
}
