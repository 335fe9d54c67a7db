// The roots of the type system.

.class public serializable beforefieldinit System.Object
{
  .method CONSTRUCTOR() { ret }

  .method VIRTUAL string ToString()
  {
    ldarg.0
    call native int Internal.Runtime::ClassOf(object)
    call string Internal.Runtime::DisplayNameOf(native int)
    ret
  }
  .method VIRTUAL bool Equals(object obj) { ldarg.0  ldarg.1  ceq  ret }
  .method VIRTUAL int32 GetHashCode() { ldarg.0  call int32 Internal.Runtime::HashOf(object)  ret }
  .method INSTANCE class System.Type GetType()
  {
    ldarg.0
    call native int Internal.Runtime::ClassOf(object)
    call class System.Type Internal.Runtime::TypeOf(native int)
    ret
  }
  .method family hidebysig newslot virtual instance void Finalize() { ret }
  .method famorassem hidebysig instance object MemberwiseClone()
  {
    ldarg.0
    call object Internal.Runtime::Clone(object)
    ret
  }

  .method STATIC bool ReferenceEquals(object objA, object objB) { ldarg.0  ldarg.1  ceq  ret }
  .method STATIC bool Equals(object objA, object objB)
  {
    ldarg.0
    ldarg.1
    beq same
    ldarg.0
    brfalse different
    ldarg.1
    brfalse different
    ldarg.0
    ldarg.1
    callvirt instance bool System.Object::Equals(object)
    ret
  same:
    ldc.i4.1
    ret
  different:
    ldc.i4.0
    ret
  }
}

.class public abstract serializable beforefieldinit System.ValueType
{
  .method family hidebysig specialname rtspecialname instance void .ctor() { ret }

  .method OVERRIDE bool Equals(object obj)
  {
    .locals init (int32 left)
    ldarg.1
    brfalse different
    ldarg.0
    call native int Internal.Runtime::ClassOf(object)
    ldarg.1
    call native int Internal.Runtime::ClassOf(object)
    bne.un different
    ldarg.0
    call int32 Internal.Runtime::FieldCount(object)
    stloc left
  next:
    ldloc left
    brfalse same
    ldloc left
    ldc.i4.1
    sub
    stloc left
    ldarg.0
    ldloc left
    call object Internal.Runtime::BoxField(object, int32)
    ldarg.1
    ldloc left
    call object Internal.Runtime::BoxField(object, int32)
    call bool System.Object::Equals(object, object)
    brtrue next
  different:
    ldc.i4.0
    ret
  same:
    ldc.i4.1
    ret
  }

  // As on .NET, only the first field counts.
  .method OVERRIDE int32 GetHashCode()
  {
    ldarg.0
    call int32 Internal.Runtime::FieldCount(object)
    brfalse none
    ldarg.0
    ldc.i4.0
    call object Internal.Runtime::BoxField(object, int32)
    dup
    brtrue hash
    pop
  none:
    ldc.i4.0
    ret
  hash:
    callvirt instance int32 System.Object::GetHashCode()
    ret
  }

  .method OVERRIDE string ToString() { ldarg.0  call instance string System.Object::ToString()  ret }
}

.class public abstract serializable beforefieldinit System.Enum extends System.ValueType
    implements System.IComparable, System.IFormattable
{
  .method family hidebysig specialname rtspecialname instance void .ctor() { ret }
  .method OVERRIDE string ToString() NATIVE
  .method INSTANCE string ToString(string format) NATIVE
  .method final VIRTUAL string ToString(string format, class System.IFormatProvider provider) NATIVE
  .method final VIRTUAL int32 CompareTo(object target) NATIVE
  .method INSTANCE bool HasFlag(class System.Enum flag) NATIVE
}

.class public sequential sealed serializable beforefieldinit System.Nullable`1<valuetype .ctor (System.ValueType) T>
    extends System.ValueType
{
  .field private bool hasValue
  .field assembly !T 'value'

  .method CONSTRUCTOR(!T 'value')
  {
    ldarg.0
    ldarg.1
    stfld !0 valuetype System.Nullable`1<!T>::'value'
    ldarg.0
    ldc.i4.1
    stfld bool valuetype System.Nullable`1<!T>::hasValue
    ret
  }
  .method GETTER bool get_HasValue() { ldarg.0  ldfld bool valuetype System.Nullable`1<!T>::hasValue  ret }
  .method GETTER !T get_Value()
  {
    ldarg.0
    ldfld bool valuetype System.Nullable`1<!T>::hasValue
    brfalse empty
    ldarg.0
    ldfld !0 valuetype System.Nullable`1<!T>::'value'
    ret
  empty:
    ldstr "Nullable object must have a value."
    newobj instance void System.InvalidOperationException::.ctor(string)
    throw
  }
  .method INSTANCE !T GetValueOrDefault() { ldarg.0  ldfld !0 valuetype System.Nullable`1<!T>::'value'  ret }
  .method INSTANCE !T GetValueOrDefault(!T defaultValue)
  {
    ldarg.0
    ldfld bool valuetype System.Nullable`1<!T>::hasValue
    brfalse empty
    ldarg.0
    ldfld !0 valuetype System.Nullable`1<!T>::'value'
    ret
  empty:
    ldarg.1
    ret
  }
  .method OVERRIDE bool Equals(object other)
  {
    ldarg.0
    ldobj valuetype System.Nullable`1<!T>
    box valuetype System.Nullable`1<!T>
    ldarg.1
    call bool System.Object::Equals(object, object)
    ret
  }
  .method OVERRIDE int32 GetHashCode()
  {
    ldarg.0
    ldfld bool valuetype System.Nullable`1<!T>::hasValue
    brfalse empty
    ldarg.0
    ldflda !0 valuetype System.Nullable`1<!T>::'value'
    constrained. !T
    callvirt instance int32 System.Object::GetHashCode()
    ret
  empty:
    ldc.i4.0
    ret
  }
  .method OVERRIDE string ToString()
  {
    ldarg.0
    ldobj valuetype System.Nullable`1<!T>
    box valuetype System.Nullable`1<!T>
    call string System.String::Concat(object)
    ret
  }
}

.class public sequential sealed beforefieldinit System.Void extends System.ValueType {}

.class public sequential sealed beforefieldinit System.TypedReference extends System.ValueType
{
  .field private uint8& _value
  .field private native int _type
}

.class public abstract sealed beforefieldinit System.Runtime.CompilerServices.RuntimeHelpers
{
  .method STATIC int32 GetHashCode(object o) { ldarg.0  call int32 Internal.Runtime::HashOf(object)  ret }
  .method specialname STATIC int32 get_OffsetToStringData() { ldc.i4 12  ret }

  .method STATIC void RunClassConstructor(valuetype System.RuntimeTypeHandle 'type')
  {
    ldarg.0
    ldfld native int System.RuntimeTypeHandle::_handle
    call valuetype Internal.TypeInitializer& Internal.Runtime::WaitingInitializerOf(native int)
    dup
    brfalse done
    call void Internal.Runtime::RunTypeInitializer(valuetype Internal.TypeInitializer&)
    ret
  done:
    pop
    ret
  }

  .method STATIC void InitializeArray(class System.Array 'array', valuetype System.RuntimeFieldHandle fldHandle)
  {
    ldarg.0
    ldarg.1
    ldfld native int System.RuntimeFieldHandle::_handle
    call void Internal.Runtime::InitializeArray(class System.Array, native int)
    ret
  }
}
