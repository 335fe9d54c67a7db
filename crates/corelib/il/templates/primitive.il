// What every number, `bool` and `char` has. NAME is the struct, and T its keyword.
.class public sequential sealed serializable beforefieldinit NAME extends System.ValueType
    implements System.IComparable, class System.IComparable`1<T>, class System.IEquatable`1<T>
#ifdef HAS_FORMATS
    , System.IFormattable
#endif
{
  .field private T m_value

  .method OVERRIDE string ToString() NATIVE
  .method INSTANCE string ToString(class System.IFormatProvider provider) NATIVE
#ifdef HAS_FORMATS
  .method STATIC T Parse(string s, class System.IFormatProvider provider) NATIVE
  .method INSTANCE string ToString(string format) NATIVE
  .method final VIRTUAL string ToString(string format, class System.IFormatProvider provider) NATIVE
#endif
  .method STATIC T Parse(string s) NATIVE
  .method STATIC bool TryParse(string s, [out] T& result) NATIVE
  .method OVERRIDE int32 GetHashCode() NATIVE
  .method final VIRTUAL bool Equals(T obj) NATIVE
  .method final VIRTUAL int32 CompareTo(T 'value') NATIVE

  .method OVERRIDE bool Equals(object obj)
  {
    ldarg.1
    isinst NAME
    brfalse different
    ldarg.0
    ldarg.1
    unbox.any NAME
    call instance bool NAME::Equals(T)
    ret
  different:
    ldc.i4.0
    ret
  }

  .method final VIRTUAL int32 CompareTo(object 'value')
  {
    ldarg.1
    brfalse greater
    ldarg.1
    isinst NAME
    brfalse unlike
    ldarg.0
    ldarg.1
    unbox.any NAME
    call instance int32 NAME::CompareTo(T)
    ret
  greater:
    ldc.i4.1
    ret
  unlike:
    ldstr "Object must be of type "
    ldtoken NAME
    ldfld native int System.RuntimeTypeHandle::_handle
    call string Internal.Runtime::NameOf(native int)
    ldstr "."
    call string System.String::Concat(string, string, string)
    newobj instance void System.ArgumentException::.ctor(string)
    throw
  }
}
#undef NAME
#undef T
