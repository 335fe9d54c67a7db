namespace Internal;

/// <summary>What the engine knows about a class.</summary>
internal static unsafe class Classes
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Type TypeOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint BaseOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint ElementOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint DefinitionOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint UnderlyingOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string NameOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string DisplayNameOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string FullNameOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string DefinitionNameOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string NamespaceOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsValueType(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsInterface(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsEnum(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsArray(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsClass(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsSealed(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsAbstract(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsGeneric(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsPrimitive(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern Type[] ArgumentsOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsCastable(nint from, nint target);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern TypeInitializer* WaitingInitializerOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern nint DefaultConstructorOf(nint handle);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern object Allocate(nint handle);
}
