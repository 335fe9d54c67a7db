namespace System;

public static class Activator
{
    public static T CreateInstance<T>() => (T)CreateInstance(typeof(T));

    public static object CreateInstance(Type type)
    {
        Check.NotNull(type);
        nint constructor = Classes.DefaultConstructorOf(type._handle);
        object created = Classes.Allocate(type._handle);
        if (!type.IsValueType) GC.ReRegisterForFinalize(created);
        try
        {
            if (constructor != 0) Engine.Invoke(created, constructor);
        }
        catch (Exception thrown)
        {
            throw new Reflection.TargetInvocationException(thrown);
        }
        return created;
    }
}
