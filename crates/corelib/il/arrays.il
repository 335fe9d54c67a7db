// Arrays, and enumerating them.

.class public abstract serializable beforefieldinit System.Array
    implements System.ICloneable, System.Collections.IEnumerable
{
  .method GETTER int32 get_Length() NATIVE
  .method GETTER int64 get_LongLength() NATIVE
  .method GETTER int32 get_Rank() NATIVE
  .method INSTANCE int32 GetLength(int32 dimension) NATIVE
  .method INSTANCE int32 GetLowerBound(int32 dimension) NATIVE
  .method INSTANCE int32 GetUpperBound(int32 dimension) NATIVE
  .method assembly instance object BoxElement(int32 position) NATIVE
  .method STATIC void Clear(class System.Array 'array') NATIVE
  .method STATIC void Clear(class System.Array 'array', int32 index, int32 length) NATIVE
  .method STATIC void Copy(class System.Array sourceArray, class System.Array destinationArray, int32 length) NATIVE
  .method STATIC void Copy(class System.Array sourceArray, int32 sourceIndex,
                           class System.Array destinationArray, int32 destinationIndex, int32 length) NATIVE

  .method final VIRTUAL object Clone() { ldarg.0  call object Internal.Runtime::Clone(object)  ret }
  .method final VIRTUAL class System.Collections.IEnumerator GetEnumerator()
  {
    ldarg.0
    newobj instance void Internal.ArrayEnumerator::.ctor(class System.Array)
    ret
  }
  .method INSTANCE object GetValue(int32 index) NATIVE
  .method INSTANCE object GetValue(int32 index1, int32 index2) NATIVE
  .method INSTANCE object GetValue(int32[] indices) NATIVE
  .method INSTANCE void SetValue(object 'value', int32 index) NATIVE
  .method INSTANCE void SetValue(object 'value', int32 index1, int32 index2) NATIVE
  .method INSTANCE void SetValue(object 'value', int32[] indices) NATIVE
  .method STATIC class System.Array CreateInstance(class System.Type elementType, int32 length) NATIVE
  .method STATIC void Reverse(class System.Array 'array') NATIVE
  .method STATIC void Reverse<T>(!!T[] 'array') { ldarg.0  call void System.Array::Reverse(class System.Array)  ret }

  .method STATIC int32 IndexOf(class System.Array 'array', object 'value')
  {
    .locals init (int32 position)
    ldarg.0  ldstr "array"  call void Internal.Runtime::RequireArgument(object, string)
    ldarg.0  call instance void System.Array::RequireOneDimension()
    br test
  next:
    ldarg.0  ldloc position  call instance object System.Array::BoxElement(int32)
    ldarg.1  call bool System.Object::Equals(object, object)
    brtrue done
    ldloc position  ldc.i4.1  add  stloc position
  test:
    ldloc position  ldarg.0  call instance int32 System.Array::get_Length()
    blt next
    ldc.i4.m1  stloc position
  done:
    ldloc position  ldarg.0  ldc.i4.0  call instance int32 System.Array::GetLowerBound(int32)  add
    ret
  }

  .method private instance void RequireOneDimension()
  {
    ldarg.0  call instance int32 System.Array::get_Rank()  ldc.i4.1
    bne.un several
    ret
  several:
    ldstr "Only single dimension arrays are supported here."
    newobj instance void System.RankException::.ctor(string)
    throw
  }

  .method STATIC void Fill<T>(!!T[] 'array', !!T 'value')
  {
    .locals init (int32 index)
    ldarg.0  ldstr "array"  call void Internal.Runtime::RequireArgument(object, string)
    br test
  next:
    ldarg.0  ldloc index  ldarg.1  stelem !!T
    ldloc index  ldc.i4.1  add  stloc index
  test:
    ldloc index  ldarg.0  ldlen  conv.i4
    blt next
    ret
  }

  .method STATIC void Resize<T>(!!T[]& 'array', int32 newSize)
  {
    .locals init (!!T[] old)
    ldarg newSize  ldc.i4.0
    bge sound
    ldstr "newSize"
    ldstr "Non-negative number required."
    newobj instance void System.ArgumentOutOfRangeException::.ctor(string, string)
    throw
  sound:
    ldarg.0  ldind.ref  stloc old
    ldloc old
    brfalse replace
    ldloc old  ldlen  conv.i4  ldarg newSize
    beq done
  replace:
    ldarg.0  ldarg newSize  newarr !!T  stind.ref
    ldloc old
    brfalse done
    ldloc old
    ldarg.0  ldind.ref
    ldloc old  ldlen  conv.i4  ldarg newSize  call int32 System.Math::Min(int32, int32)
    call void System.Array::Copy(class System.Array, class System.Array, int32)
  done:
    ret
  }

  .method STATIC !!T[] Empty<T>() { ldsfld !0[] class Internal.EmptyArray`1<!!T>::Value  ret }
}

.class private abstract sealed beforefieldinit Internal.EmptyArray`1<T>
{
  .field assembly static initonly !T[] Value
  .method private specialname rtspecialname static void .cctor()
  {
    ldc.i4.0
    newarr !T
    stsfld !0[] class Internal.EmptyArray`1<!T>::Value
    ret
  }
}

// Where a vector's generic interfaces lead, as on .NET. `this` is the vector.
.class private sealed beforefieldinit System.SZArrayHelper
{
  .method assembly instance class System.Collections.Generic.IEnumerator`1<!!T> GetEnumerator<T>()
  {
    ldarg.0
    newobj instance void class Internal.VectorEnumerator`1<!!T>::.ctor(class System.Array)
    ret
  }
}

.class private beforefieldinit Internal.ArrayEnumerator implements System.Collections.IEnumerator
{
  .field family class System.Array _array
  // How often `MoveNext` has been called, up to one more than the length.
  .field private int32 _moves

  .method CONSTRUCTOR(class System.Array 'array')
  {
    ldarg.0  ldarg.1  stfld class System.Array Internal.ArrayEnumerator::_array  ret
  }
  .method VIRTUAL void Reset() { ldarg.0  ldc.i4.0  stfld int32 Internal.ArrayEnumerator::_moves  ret }
  .method VIRTUAL bool MoveNext()
  {
    ldarg.0
    call instance bool Internal.ArrayEnumerator::IsInside()
    brfalse done
    ldarg.0
    ldarg.0
    ldfld int32 Internal.ArrayEnumerator::_moves
    ldc.i4.1
    add
    stfld int32 Internal.ArrayEnumerator::_moves
  done:
    ldarg.0
    call instance bool Internal.ArrayEnumerator::IsInside()
    ret
  }
  .method VIRTUAL object get_Current()
  {
    ldarg.0
    ldfld class System.Array Internal.ArrayEnumerator::_array
    ldarg.0
    call instance int32 Internal.ArrayEnumerator::Position()
    call instance object System.Array::BoxElement(int32)
    ret
  }

  .method private instance bool IsInside()
  {
    ldarg.0
    ldfld int32 Internal.ArrayEnumerator::_moves
    ldarg.0
    ldfld class System.Array Internal.ArrayEnumerator::_array
    call instance int32 System.Array::get_Length()
    cgt
    ldc.i4.0
    ceq
    ret
  }
  .method family instance int32 Position()
  {
    ldstr "Enumeration has not started. Call MoveNext."
    ldarg.0
    ldfld int32 Internal.ArrayEnumerator::_moves
    brfalse outside
    pop
    ldstr "Enumeration already finished."
    ldarg.0
    call instance bool Internal.ArrayEnumerator::IsInside()
    brfalse outside
    pop
    ldarg.0
    ldfld int32 Internal.ArrayEnumerator::_moves
    ldc.i4.1
    sub
    ret
  outside:
    newobj instance void System.InvalidOperationException::.ctor(string)
    throw
  }
}

.class private sealed beforefieldinit Internal.VectorEnumerator`1<T> extends Internal.ArrayEnumerator
    implements class System.Collections.Generic.IEnumerator`1<!T>, System.IDisposable
{
  .method CONSTRUCTOR(class System.Array elements)
  {
    ldarg.0  ldarg.1  call instance void Internal.ArrayEnumerator::.ctor(class System.Array)  ret
  }
  .method final VIRTUAL void Dispose() { ret }
  .method private newslot virtual final instance !T TypedCurrent()
  {
    .override method instance !0 class System.Collections.Generic.IEnumerator`1<!T>::get_Current()
    ldarg.0
    ldfld class System.Array Internal.ArrayEnumerator::_array
    ldarg.0
    call instance int32 Internal.ArrayEnumerator::Position()
    ldelem !T
    ret
  }
}
