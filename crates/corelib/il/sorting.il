// Sorting and searching vectors. Equal elements end in the order that .NET's introsort leaves.

#define COMPARISON "class System.Comparison`1"
#define SORTER "class Internal.Sorter`1"

.class System.Array
{
  .method STATIC void Sort<T>(!!T[] 'array')
  {
    ldarg.0
    ldnull
    ldftn int32 SORTER<!!T>::Compare(!0, !0)
    newobj instance void COMPARISON<!!T>::.ctor(object, native int)
    call void System.Array::Sort<!!T>(!!0[], COMPARISON<!!0>)
    ret
  }

  .method STATIC void Sort<T>(!!T[] 'array', COMPARISON<!!T> comparison)
  {
    .locals init (int32 depth, int32 rest)
    ldarg.0  ldstr "array"  call void Internal.Runtime::RequireArgument(object, string)
    ldarg.1  ldstr "comparison"  call void Internal.Runtime::RequireArgument(object, string)
    ldarg.0  ldlen  conv.i4  stloc rest
  halve:
    ldloc depth  ldc.i4.2  add  stloc depth
    ldloc rest  ldc.i4.1  shr  dup  stloc rest
    brtrue halve
    .try
    {
      ldarg.0  ldarg.1  newobj instance void SORTER<!!T>::.ctor(!0[], COMPARISON<!0>)
      ldc.i4.0  ldarg.0  ldlen  conv.i4  ldc.i4.1  sub  ldloc depth
      call instance void SORTER<!!T>::Sort(int32, int32, int32)
      leave done
    }
    catch System.Exception
    {
      .locals init (class System.Exception cause)
      stloc cause
      ldstr "Failed to compare two elements in the array."  ldloc cause
      newobj instance void System.InvalidOperationException::.ctor(string, class System.Exception)
      throw
    }
  done:
    ret
  }

  .method STATIC void Sort(class System.Array 'array')
  {
    .locals init (object[] boxes)
    ldarg.0  ldstr "array"  call void Internal.Runtime::RequireArgument(object, string)
    ldarg.0  call instance void System.Array::RequireOneDimension()
    ldarg.0  call instance int32 System.Array::get_Length()  newarr object  stloc boxes
    ldarg.0  ldloc boxes  dup  ldlen  conv.i4  call void System.Array::Copy(class System.Array, class System.Array, int32)
    ldloc boxes  call void System.Array::Sort<object>(!!0[])
    ldloc boxes  ldarg.0  ldloc boxes  ldlen  conv.i4  call void System.Array::Copy(class System.Array, class System.Array, int32)
    ret
  }

  .method STATIC int32 IndexOf<T>(!!T[] 'array', !!T 'value')
  {
    .locals init (int32 index)
    ldarg.0  ldstr "array"  call void Internal.Runtime::RequireArgument(object, string)
    br test
  next:
    ldarg.0  ldloc index  ldelem !!T  ldarg.1  call bool SORTER<!!T>::AreEqual(!0, !0)
    brfalse other
    ldloc index
    ret
  other:
    ldloc index  ldc.i4.1  add  stloc index
  test:
    ldloc index  ldarg.0  ldlen  conv.i4
    blt next
    ldc.i4.m1
    ret
  }
}

// Every `low` and `high` is inclusive.
.class private sealed beforefieldinit Internal.Sorter`1<T>
{
  .field private !T[] _items
  .field private COMPARISON<!T> _comparison

#define ITEMS "ldarg.0  ldfld !0[] class Internal.Sorter`1<!T>::_items"
#define IS_BEFORE "call instance bool class Internal.Sorter`1<!T>::IsBefore(int32, int32)"
#define SWAP "call instance void class Internal.Sorter`1<!T>::Swap(int32, int32)"
#define ORDER "call instance void class Internal.Sorter`1<!T>::Order(int32, int32)"
#define SIFT "call instance void class Internal.Sorter`1<!T>::Sift(int32, int32, int32)"

  .method CONSTRUCTOR(!T[] items, COMPARISON<!T> comparison)
  {
    ldarg.0  ldarg.1  stfld !0[] SORTER<!T>::_items
    ldarg.0  ldarg.2  stfld COMPARISON<!0> SORTER<!T>::_comparison
    ret
  }

  .method assembly static bool AreEqual(!T x, !T y)
  {
    ldarg x  box !T  isinst class System.IEquatable`1<!T>  dup
    brfalse plain
    ldarg y  box !T
    brfalse plain
    ldarg y  callvirt instance bool class System.IEquatable`1<!T>::Equals(!0)
    ret
  plain:
    pop  ldarg x  box !T  ldarg y  box !T  call bool System.Object::Equals(object, object)
    ret
  }

  // The natural order, in which null comes first.
  .method assembly static int32 Compare(!T x, !T y)
  {
    .locals init (object left, object right)
    ldarg x  box !T  stloc left
    ldarg y  box !T  stloc right
    ldloc left
    brfalse lacking
    ldloc right
    brfalse lacking
    ldloc left  isinst class System.IComparable`1<!T>  dup
    brfalse untyped
    ldarg y  callvirt instance int32 class System.IComparable`1<!T>::CompareTo(!0)
    ret
  untyped:
    pop  ldloc left  isinst System.IComparable  dup
    brfalse reversed
    ldloc right  callvirt instance int32 System.IComparable::CompareTo(object)
    ret
  reversed:
    pop  ldloc right  isinst System.IComparable  dup
    brfalse unordered
    ldloc left  callvirt instance int32 System.IComparable::CompareTo(object)  neg
    ret
  lacking:
    ldloc left  ldnull  cgt.un  ldloc right  ldnull  cgt.un  sub
    ret
  unordered:
    pop  ldloc left  ldloc right
    bne.un fail
    ldc.i4.0
    ret
  fail:
    ldstr "At least one object must implement IComparable."
    newobj instance void System.ArgumentException::.ctor(string)
    throw
  }

  // After `depth` partitions it turns to heapsort.
  .method assembly instance void Sort(int32 low, int32 high, int32 depth)
  {
    .locals init (int32 pivot)
  again:
    ldarg high  ldarg low  sub
    switch (done, two, three)
    ldarg high  ldarg low  sub  ldc.i4 16
    blt few
    ldarg depth
    brfalse deep
    ldarg depth  ldc.i4.1  sub  starg depth
    ldarg.0  ldarg low  ldarg high  call instance int32 SORTER<!T>::Partition(int32, int32)  stloc pivot
    ldarg.0  ldloc pivot  ldc.i4.1  add  ldarg high  ldarg depth  call instance void SORTER<!T>::Sort(int32, int32, int32)
    ldloc pivot  ldc.i4.1  sub  starg high
    br again
  two:
    ldarg.0  ldarg low  ldarg high  ORDER
    ret
  three:
    ldarg.0  ldarg low  ldarg high  call instance int32 SORTER<!T>::Median(int32, int32)  pop
    ret
  few:
    ldarg.0  ldarg low  ldarg high  call instance void SORTER<!T>::InsertionSort(int32, int32)
    ret
  deep:
    ldarg.0  ldarg low  ldarg high  call instance void SORTER<!T>::HeapSort(int32, int32)
  done:
    ret
  }

  // Orders the two ends and the middle, and gives the middle.
  .method private instance int32 Median(int32 low, int32 high)
  {
    .locals init (int32 middle)
    ldarg low  ldarg high  add  ldc.i4.1  shr.un  stloc middle
    ldarg.0  ldarg low  ldloc middle  ORDER
    ldarg.0  ldarg low  ldarg high  ORDER
    ldarg.0  ldloc middle  ldarg high  ORDER
    ldloc middle
    ret
  }

  .method private instance int32 Partition(int32 low, int32 high)
  {
    .locals init (int32 pivot)
    ldarg high  ldc.i4.1  sub  stloc pivot
    ldarg.0  ldarg.0  ldarg low  ldarg high  call instance int32 SORTER<!T>::Median(int32, int32)  ldloc pivot  SWAP
    ldloc pivot  starg high
  rise:
    ldarg low  ldc.i4.1  add  starg low
    ldarg.0  ldarg low  ldloc pivot  IS_BEFORE
    brtrue rise
  fall:
    ldarg high  ldc.i4.1  sub  starg high
    ldarg.0  ldloc pivot  ldarg high  IS_BEFORE
    brtrue fall
    ldarg low  ldarg high
    bge met
    ldarg.0  ldarg low  ldarg high  SWAP
    br rise
  met:
    ldarg.0  ldarg low  ldloc pivot  SWAP
    ldarg low
    ret
  }

  .method private instance void InsertionSort(int32 low, int32 high)
  {
    .locals init (int32 sorted, int32 place)
    ldarg low  stloc sorted
    br test
  next:
    ldloc sorted  stloc place
    ldloc sorted  ldc.i4.1  add  stloc sorted
  sink:
    ldarg.0  ldloc place  ldc.i4.1  add  ldloc place  IS_BEFORE
    brfalse test
    ldarg.0  ldloc place  ldc.i4.1  add  ldloc place  SWAP
    ldloc place  ldc.i4.1  sub  dup  stloc place  ldarg low
    bge sink
  test:
    ldloc sorted  ldarg high
    blt next
    ret
  }

  .method private instance void HeapSort(int32 low, int32 high)
  {
    .locals init (int32 parent)
    ldarg low  ldarg high  add  ldc.i4.1  sub  ldc.i4.1  shr.un  stloc parent
  build:
    ldarg.0  ldloc parent  ldarg low  ldarg high  SIFT
    ldloc parent  ldc.i4.1  sub  dup  stloc parent  ldarg low
    bge build
  take:
    ldarg.0  ldarg low  ldarg high  SWAP
    ldarg high  ldc.i4.1  sub  starg high
    ldarg.0  ldarg low  ldarg low  ldarg high  SIFT
    ldarg high  ldarg low
    bgt take
    ret
  }

  .method private instance void Sift(int32 parent, int32 low, int32 high)
  {
    .locals init (int32 child)
  next:
    ldarg parent  ldarg parent  ldarg low  sub  add  ldc.i4.1  add  dup  stloc child  ldarg high
    bgt.un done
    ldloc child  ldarg high
    beq chosen
    ldarg.0  ldloc child  ldloc child  ldc.i4.1  add  IS_BEFORE  ldloc child  add  stloc child
  chosen:
    ldarg.0  ldarg parent  ldloc child  IS_BEFORE
    brfalse done
    ldarg.0  ldarg parent  ldloc child  SWAP
    ldloc child  starg parent
    br next
  done:
    ret
  }

  .method private instance void Order(int32 first, int32 second)
  {
    ldarg.0  ldarg first  ldarg second  call instance int32 SORTER<!T>::CompareAt(int32, int32)  ldc.i4.0
    ble done
    ldarg.0  ldarg first  ldarg second  SWAP
  done:
    ret
  }

  .method private instance bool IsBefore(int32 first, int32 second)
  {
    ldarg.0  ldarg first  ldarg second  call instance int32 SORTER<!T>::CompareAt(int32, int32)  ldc.i4.0  clt
    ret
  }

  .method private instance int32 CompareAt(int32 first, int32 second)
  {
    ldarg.0  ldfld COMPARISON<!0> SORTER<!T>::_comparison
    ITEMS  ldarg first  ldelem !T
    ITEMS  ldarg second  ldelem !T
    callvirt instance int32 COMPARISON<!T>::Invoke(!0, !0)
    ret
  }

  .method private instance void Swap(int32 first, int32 second)
  {
    ITEMS  ldarg first  ITEMS  ldarg second  ldelem !T
    ITEMS  ldarg second  ITEMS  ldarg first  ldelem !T
    stelem !T
    stelem !T
    ret
  }
}
