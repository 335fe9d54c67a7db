// Sorting, searching, filling and joining vectors.
.assembly extern mscorlib {}
.assembly library_sorting {}

#define ARRAY "[mscorlib]System.Array"
#define COMPARISON "class [mscorlib]System.Comparison`1"
#define SHOW "call void [mscorlib]System.Console::WriteLine"

.field static int32[] values
.field static int32 last

.method static void Show<T>(!!T[] items)
{
  ldstr " "  ldarg.0
  call string [mscorlib]System.String::Join<!!T>(string, class [mscorlib]System.Collections.Generic.IEnumerable`1<!!0>)
  SHOW(string)
  ret
}

.method static int32[] Shuffled(int32 length)
{
  .locals init (int32[] items)
  ldarg length  newarr int32  stloc items
next:
  ldarg length  ldc.i4.1  sub  starg length
  ldloc items  ldarg length  dup  ldc.i4 37  mul  ldc.i4 11  add  ldc.i4 101  rem  stelem.i4
  ldarg length
  brtrue next
  ldloc items
  ret
}

.method static int32 ByLastDigit(int32 x, int32 y) { ldarg x  ldc.i4 10  rem  ldarg y  ldc.i4 10  rem  sub  ret }

// Gives an element its value only when it must, so that every pivot is bad and heapsort is reached.
.method static int32 Adversary(int32 x, int32 y)
{
  ldsfld int32[] values  ldarg x  ldelem.i4  ldsfld int32[] values  ldarg y  ldelem.i4  or
  brtrue compare
  ldsfld int32 last  ldc.i4.1  add  stsfld int32 last
  ldsfld int32[] values  ldarg y  ldsfld int32 last  stelem.i4
compare:
  ldsfld int32[] values  ldarg y  ldelem.i4  ldc.i4.1  sub  ldc.i4 255  and
  ldsfld int32[] values  ldarg x  ldelem.i4  ldc.i4.1  sub  ldc.i4 255  and
  sub  neg
  ret
}

.method static void SortBy(int32 length, native int comparison)
{
  ldarg length  call int32[] Shuffled(int32)  dup
  ldnull  ldarg comparison  newobj instance void COMPARISON<int32>::.ctor(object, native int)
  call void ARRAY::Sort<int32>(!!0[], COMPARISON<!!0>)
  call void Show<int32>(!!0[])
  ret
}

.method static void Main()
{
  .entrypoint
  ldc.i4.0  newarr int32  dup  call void ARRAY::Sort<int32>(!!0[])  call void Show<int32>(!!0[])
  ldc.i4.3  call int32[] Shuffled(int32)  dup  call void ARRAY::Reverse(class ARRAY)
  dup  call void ARRAY::Sort(class ARRAY)  call void Show<int32>(!!0[])
  ldc.i4 20  call int32[] Shuffled(int32)  dup  call void ARRAY::Sort<int32>(!!0[])
  dup  call void Show<int32>(!!0[])  ldc.i4 48  call int32 ARRAY::IndexOf<int32>(!!0[], !!0)  SHOW(int32)
  ldc.i4 16  ldftn int32 ByLastDigit(int32, int32)  call void SortBy(int32, native int)
  ldc.i4 90  ldftn int32 ByLastDigit(int32, int32)  call void SortBy(int32, native int)
  ldc.i4 101  newarr int32  stsfld int32[] values
  ldc.i4 100  ldftn int32 Adversary(int32, int32)  call void SortBy(int32, native int)

  ldc.i4.3  newarr string  dup  ldstr "b"  call void ARRAY::Fill<string>(!!0[], !!0)
  dup  ldc.i4.2  ldnull  stelem.ref  dup  call void ARRAY::Sort<string>(!!0[])
  dup  call void Show<string>(!!0[])  ldnull  call int32 ARRAY::IndexOf<string>(!!0[], !!0)  SHOW(int32)
  .try
  {
    ldc.i4.2  newarr object  dup  ldc.i4.1  box int32  call void ARRAY::Fill<object>(!!0[], !!0)
    dup  ldc.i4.1  ldstr "x"  stelem.ref  call void ARRAY::Sort<object>(!!0[])
    leave done
  }
  catch [mscorlib]System.InvalidOperationException
  {
    callvirt instance string [mscorlib]System.Exception::get_Message()  SHOW(string)
    leave done
  }
done:
  ret
}
