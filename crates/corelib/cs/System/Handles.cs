namespace System;

public struct RuntimeTypeHandle
{
    private readonly nint _handle;

    internal RuntimeTypeHandle(nint handle) => _handle = handle;

    public nint Value => _handle;

    public bool Equals(RuntimeTypeHandle handle) => _handle == handle._handle;
}

public struct RuntimeMethodHandle
{
    private readonly nint _handle;

    public nint Value => _handle;

    public bool Equals(RuntimeMethodHandle handle) => _handle == handle._handle;
}

public struct RuntimeFieldHandle
{
    private readonly nint _handle;

    public nint Value => _handle;

    public bool Equals(RuntimeFieldHandle handle) => _handle == handle._handle;
}

public ref struct RuntimeArgumentHandle
{
    private readonly nint _handle;
}

public ref struct TypedReference
{
    private readonly nint _address;
    private readonly nint _type;
}
