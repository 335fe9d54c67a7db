// Value types: layout, copying, passing, boxing, and Nullable.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class sequential sealed Mixed extends [mscorlib]System.ValueType { .field public uint8 a  .field public int64 b  .field public int16 c }
.class auto sealed Reordered extends [mscorlib]System.ValueType { .field public uint8 a  .field public int64 b  .field public int16 c }
.class auto sealed Three extends [mscorlib]System.ValueType { .field public uint8 a  .field public uint8 b  .field public uint8 c }
.class sequential sealed Packed extends [mscorlib]System.ValueType { .pack 1  .field public uint8 a  .field public int64 b }
.class sequential sealed Padded extends [mscorlib]System.ValueType { .size 13  .field public int32 a }
.class sequential sealed Empty extends [mscorlib]System.ValueType {}
.class sequential sealed Named extends [mscorlib]System.ValueType { .field public uint8 a  .field public string name  .field public uint8 b }
.class explicit sealed Union extends [mscorlib]System.ValueType { .field [0] public float32 real  .field [0] public int32 bits  .field [3] public int8 top }
.class sequential sealed Large extends [mscorlib]System.ValueType
{
  .field public valuetype Named first  .field public valuetype Mixed second  .field public valuetype Named third
}
.class sealed Colour extends [mscorlib]System.Enum { .field public specialname rtspecialname uint8 value__  .field public static literal valuetype Colour Red = uint8(1) }

.class sequential sealed Tally extends [mscorlib]System.ValueType implements [mscorlib]System.IDisposable
{
  .field public int32 count
  .method public virtual final instance void Dispose() { ldarg.0  dup  ldfld int32 Tally::count  ldc.i4.1  add  stfld int32 Tally::count  ret }
  .method public virtual instance string ToString() { ldarg.0  ldflda int32 Tally::count  call instance string int32::ToString()  ret }
}

.method static valuetype Large Renamed(valuetype Large large, string name)
{
  ldarga large  ldflda valuetype Named Large::third  ldarg name  stfld string Named::name
  ldarg large
  ret
}

.method static valuetype Mixed Sum(valuetype Mixed x, valuetype Mixed y, valuetype Mixed z)
{
  ldarga x  ldarg x  ldfld uint8 Mixed::a  ldarg y  ldfld uint8 Mixed::a  add  ldarg z  ldfld uint8 Mixed::a  add  stfld uint8 Mixed::a
  ldarga x  ldarg z  ldfld int16 Mixed::c  stfld int16 Mixed::c
  ldarg x
  ret
}

.method static void Dispose<([mscorlib]System.IDisposable) T>(!!T& target)
{
  ldarg.0  constrained. !!T  callvirt instance void [mscorlib]System.IDisposable::Dispose()  ret
}

.method static void Main()
{
  .entrypoint
  .locals init (valuetype Large large, valuetype Mixed mixed, valuetype Union union, valuetype Tally tally, object boxed,
                valuetype [mscorlib]System.Nullable`1<int32> maybe)
  sizeof Mixed SAY(int32)  sizeof Reordered SAY(int32)  sizeof Three SAY(int32)  sizeof Packed SAY(int32)
  sizeof Padded SAY(int32)  sizeof Empty SAY(int32)  sizeof Named SAY(int32)  sizeof Union SAY(int32)  sizeof Large SAY(int32)

  ldloca union  ldc.r4 -2.0  stfld float32 Union::real
  ldloc union  ldfld int32 Union::bits  SAY(int32)
  ldloc union  ldfld int8 Union::top  SAY(int32)

  // What is on the stack is a copy, whatever happens to its source afterwards.
  ldloc large  ldstr "copy"  call valuetype Large Renamed(valuetype Large, string)
  dup  stloc large
  ldloca large  initobj Large
  ldc.i4.1  brtrue across  across:
  ldfld valuetype Named Large::third  ldfld string Named::name  SAY(string)
  ldloc large  ldfld valuetype Named Large::third  ldfld string Named::name  ldnull  ceq  SAY(bool)

  ldloca mixed  ldc.i4 200  stfld uint8 Mixed::a  ldloca mixed  ldc.i4 40000  stfld int16 Mixed::c
  ldloc mixed  dup  dup  call valuetype Mixed Sum(valuetype Mixed, valuetype Mixed, valuetype Mixed)
  dup  ldfld uint8 Mixed::a  SAY(int32)  ldfld int16 Mixed::c  SAY(int32)

  ldloca tally  call void Dispose<valuetype Tally>(!!0&)
  ldloc tally  box Tally  stloc boxed
  ldloc boxed  callvirt instance void [mscorlib]System.IDisposable::Dispose()
  ldloc boxed  unbox Tally  call instance void Tally::Dispose()
  ldloc boxed  SAY(object)
  ldloca tally  constrained. Tally  callvirt instance string object::ToString()  SAY(string)
  ldloca mixed  constrained. Mixed  callvirt instance string object::ToString()  SAY(string)

  ldc.i4 257  box Colour  dup  SAY(object)  unbox.any uint8  SAY(int32)
  ldloc maybe  box valuetype [mscorlib]System.Nullable`1<int32>  ldnull  ceq  SAY(bool)
  ldc.i4.4  box int32  unbox.any valuetype [mscorlib]System.Nullable`1<int32>
  box valuetype [mscorlib]System.Nullable`1<int32>  isinst valuetype [mscorlib]System.Nullable`1<int32>  SAY(object)

  ldloca tally  mkrefany Tally  dup  refanyval Tally  ldfld int32 Tally::count  SAY(int32)
  refanytype  call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
  SAY(object)
  ret
}
