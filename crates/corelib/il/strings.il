// `newobj` of a string calls the `Create` with the same parameters.

.class public sealed serializable beforefieldinit System.String
    implements System.IComparable, class System.IComparable`1<string>, class System.IEquatable`1<string>,
        System.ICloneable, System.Collections.IEnumerable, class System.Collections.Generic.IEnumerable`1<char>
{
  .field assembly int32 _length
  .field assembly char _firstChar
  .field public static initonly string Empty

  .method private specialname rtspecialname static void .cctor() { ldstr ""  stsfld string System.String::Empty  ret }

  .method CONSTRUCTOR(char c, int32 count) { ret }
  .method CONSTRUCTOR(char[] 'value') { ret }
  .method CONSTRUCTOR(char[] 'value', int32 startIndex, int32 length) { ret }
  .method CONSTRUCTOR(char* 'value') { ret }
  .method private static string Create(char* 'value') NATIVE
  .method private static string Create(char c, int32 count) NATIVE
  .method private static string Create(char[] 'value') NATIVE
  .method private static string Create(char[] 'value', int32 startIndex, int32 length) NATIVE

  .method GETTER int32 get_Length() { ldarg.0  ldfld int32 System.String::_length  ret }
  .method GETTER char get_Chars(int32 index)
  {
    ldarg.1
    ldarg.0
    ldfld int32 System.String::_length
    bge.un outside
    ldarg.0
    ldflda char System.String::_firstChar
    ldarg.1
    conv.u
    ldc.i4.2
    mul
    add
    ldind.u2
    ret
  outside:
    newobj instance void System.IndexOutOfRangeException::.ctor()
    throw
  }

  .method OVERRIDE string ToString() { ldarg.0  ret }
  .method final VIRTUAL object Clone() { ldarg.0  ret }
  .method OVERRIDE int32 GetHashCode() NATIVE
  .method final VIRTUAL bool Equals(string 'value') NATIVE
  .method OVERRIDE bool Equals(object obj)
  {
    ldarg.0
    ldarg.1
    isinst System.String
    call instance bool System.String::Equals(string)
    ret
  }
  .method STATIC bool Equals(string a, string b) NATIVE
  .method specialname STATIC bool op_Equality(string a, string b) NATIVE
  .method specialname STATIC bool op_Inequality(string a, string b) NATIVE
  .method STATIC int32 Compare(string strA, string strB) NATIVE
  .method STATIC int32 Compare(string strA, string strB, valuetype System.StringComparison comparisonType) NATIVE
  .method STATIC bool Equals(string a, string b, valuetype System.StringComparison comparisonType) NATIVE
  .method INSTANCE bool Equals(string 'value', valuetype System.StringComparison comparisonType) NATIVE
  .method STATIC int32 CompareOrdinal(string strA, string strB) NATIVE
  .method final VIRTUAL int32 CompareTo(string strB) NATIVE
  .method final VIRTUAL int32 CompareTo(object 'value')
  {
    ldarg.1
    ldarg.1
    isinst System.String
    bne.un unlike
    ldarg.0
    ldarg.1
    call instance int32 System.String::CompareTo(string)
    ret
  unlike:
    ldstr "Object must be of type String."
    newobj instance void System.ArgumentException::.ctor(string)
    throw
  }

  .method STATIC bool IsNullOrEmpty(string 'value') NATIVE
  .method STATIC bool IsNullOrWhiteSpace(string 'value') NATIVE
  .method INSTANCE bool Contains(char 'value') NATIVE
  .method INSTANCE bool Contains(string 'value') NATIVE
  .method INSTANCE bool StartsWith(char 'value') NATIVE
  .method INSTANCE bool StartsWith(string 'value') NATIVE
  .method INSTANCE bool EndsWith(char 'value') NATIVE
  .method INSTANCE bool EndsWith(string 'value') NATIVE
  .method INSTANCE int32 IndexOf(char 'value') NATIVE
  .method INSTANCE int32 IndexOf(char 'value', int32 startIndex) NATIVE
  .method INSTANCE int32 IndexOf(string 'value') NATIVE
  .method INSTANCE int32 IndexOf(string 'value', int32 startIndex) NATIVE
  .method INSTANCE int32 LastIndexOf(char 'value') NATIVE
  .method INSTANCE int32 LastIndexOf(string 'value') NATIVE

  .method INSTANCE string Substring(int32 startIndex) NATIVE
  .method INSTANCE string Substring(int32 startIndex, int32 length) NATIVE
  .method INSTANCE string Insert(int32 startIndex, string 'value') NATIVE
  .method INSTANCE string Remove(int32 startIndex) NATIVE
  .method INSTANCE string Remove(int32 startIndex, int32 count) NATIVE
  .method INSTANCE string[] Split(char[] separator) NATIVE
  .method INSTANCE string[] Split(char[] separator, valuetype System.StringSplitOptions options) NATIVE
  .method INSTANCE string[] Split(char separator, valuetype System.StringSplitOptions options) NATIVE
  .method INSTANCE string[] Split(string separator, valuetype System.StringSplitOptions options) NATIVE
  .method INSTANCE string Replace(char oldChar, char newChar) NATIVE
  .method INSTANCE string Replace(string oldValue, string newValue) NATIVE
  .method INSTANCE string ToLower() NATIVE
  .method INSTANCE string ToLowerInvariant() NATIVE
  .method INSTANCE string ToUpper() NATIVE
  .method INSTANCE string ToUpperInvariant() NATIVE
  .method INSTANCE string Trim() NATIVE
  .method INSTANCE string Trim(char trimChar) NATIVE
  .method INSTANCE string Trim(char[] trimChars) NATIVE
  .method INSTANCE string TrimStart() NATIVE
  .method INSTANCE string TrimStart(char trimChar) NATIVE
  .method INSTANCE string TrimStart(char[] trimChars) NATIVE
  .method INSTANCE string TrimEnd() NATIVE
  .method INSTANCE string TrimEnd(char trimChar) NATIVE
  .method INSTANCE string TrimEnd(char[] trimChars) NATIVE
  .method INSTANCE string PadLeft(int32 totalWidth) NATIVE
  .method INSTANCE string PadLeft(int32 totalWidth, char paddingChar) NATIVE
  .method INSTANCE string PadRight(int32 totalWidth) NATIVE
  .method INSTANCE string PadRight(int32 totalWidth, char paddingChar) NATIVE
  .method INSTANCE char[] ToCharArray() NATIVE
  .method STATIC string Copy(string str) NATIVE
  .method STATIC string Intern(string str) NATIVE

  .method private hidebysig newslot virtual final instance class System.Collections.Generic.IEnumerator`1<char> Characters()
  {
    .override method instance class System.Collections.Generic.IEnumerator`1<!0>
        class System.Collections.Generic.IEnumerable`1<char>::GetEnumerator()
    ldarg.0
    call instance char[] System.String::ToCharArray()
    newobj instance void class Internal.VectorEnumerator`1<char>::.ctor(class System.Array)
    ret
  }
  .method private hidebysig newslot virtual final instance class System.Collections.IEnumerator BoxedCharacters()
  {
    .override System.Collections.IEnumerable::GetEnumerator
    ldarg.0
    call instance class System.Collections.Generic.IEnumerator`1<char> System.String::Characters()
    ret
  }

  .method STATIC string Join(string separator, string[] 'value') NATIVE
  .method STATIC string Join(string separator, object[] values)
  {
    .locals init (string[] texts, int32 index)
    ldarg.1
    ldstr "values"
    call void Internal.Runtime::RequireArgument(object, string)
    ldarg.1
    ldlen
    newarr System.String
    stloc texts
    br test
  next:
    ldloc texts
    ldloc index
    ldarg.1
    ldloc index
    ldelem.ref
    call string Internal.Runtime::TextOf(object)
    stelem.ref
    ldloc index
    ldc.i4.1
    add
    stloc index
  test:
    ldloc index
    ldarg.1
    ldlen
    blt next
    ldarg.0
    ldloc texts
    call string System.String::Join(string, string[])
    ret
  }

  .method STATIC string Join<T>(string separator, class System.Collections.Generic.IEnumerable`1<!!T> values)
  {
    .locals init (class System.Collections.Generic.IEnumerator`1<!!T> items, class System.Text.StringBuilder text, string gap)
    ldarg values  ldstr "values"  call void Internal.Runtime::RequireArgument(object, string)
    newobj instance void System.Text.StringBuilder::.ctor()  stloc text
    ldarg values
    callvirt instance class System.Collections.Generic.IEnumerator`1<!0> class System.Collections.Generic.IEnumerable`1<!!T>::GetEnumerator()
    stloc items
    .try
    {
      br test
    next:
      ldloc text  ldloc gap  call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
      ldloc items  callvirt instance !0 class System.Collections.Generic.IEnumerator`1<!!T>::get_Current()  box !!T
      call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(object)  pop
      ldarg separator  stloc gap
    test:
      ldloc items  callvirt instance bool System.Collections.IEnumerator::MoveNext()
      brtrue next
      leave done
    }
    finally
    {
      ldloc items  callvirt instance void System.IDisposable::Dispose()
      endfinally
    }
  done:
    ldloc text  callvirt instance string System.Object::ToString()
    ret
  }

  .method STATIC string Concat(string str0, string str1) NATIVE
  .method STATIC string Concat(string str0, string str1, string str2) NATIVE
  .method STATIC string Concat(string str0, string str1, string str2, string str3) NATIVE
  .method STATIC string Concat(string[] values) NATIVE
  .method STATIC string Concat(object[] args)
  {
    ldarg.0
    ldstr "args"
    call void Internal.Runtime::RequireArgument(object, string)
    ldnull
    ldarg.0
    call string System.String::Join(string, object[])
    ret
  }
  .method STATIC string Concat(object arg0)
  {
    ldarg.0
    ldnull
    call string System.String::Concat(object, object)
    ret
  }
  .method STATIC string Concat(object arg0, object arg1)
  {
    ldarg.0
    ldarg.1
    ldnull
    call string System.String::Concat(object, object, object)
    ret
  }
  .method STATIC string Concat(object arg0, object arg1, object arg2)
  {
    ldarg.0
    call string Internal.Runtime::TextOf(object)
    ldarg.1
    call string Internal.Runtime::TextOf(object)
    ldarg.2
    call string Internal.Runtime::TextOf(object)
    call string System.String::Concat(string, string, string)
    ret
  }
}

.class public sealed System.StringComparison extends System.Enum
{
  .field public specialname rtspecialname int32 value__
  .field public static literal valuetype System.StringComparison CurrentCulture = int32(0)
  .field public static literal valuetype System.StringComparison CurrentCultureIgnoreCase = int32(1)
  .field public static literal valuetype System.StringComparison InvariantCulture = int32(2)
  .field public static literal valuetype System.StringComparison InvariantCultureIgnoreCase = int32(3)
  .field public static literal valuetype System.StringComparison Ordinal = int32(4)
  .field public static literal valuetype System.StringComparison OrdinalIgnoreCase = int32(5)
}

.class public sealed System.StringSplitOptions extends System.Enum
{
  .custom instance void System.FlagsAttribute::.ctor()
  .field public specialname rtspecialname int32 value__
  .field public static literal valuetype System.StringSplitOptions None = int32(0)
  .field public static literal valuetype System.StringSplitOptions RemoveEmptyEntries = int32(1)
  .field public static literal valuetype System.StringSplitOptions TrimEntries = int32(2)
}
