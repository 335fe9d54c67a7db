// Types as objects, arrays as `Array`, and enums.
.assembly extern mscorlib {}
.assembly library_objects {}

#define SHOW "call void [mscorlib]System.Console::WriteLine(object)"
#define SHOW_BOOL "call void [mscorlib]System.Console::WriteLine(bool)"
#define SHOW_INT "call void [mscorlib]System.Console::WriteLine(int32)"
#define SHOW_MESSAGE "callvirt instance string [mscorlib]System.Exception::get_Message()  call void [mscorlib]System.Console::WriteLine(object)"
#define ARRAY "class [mscorlib]System.Array"
#define TYPE "class [mscorlib]System.Type"

.class sealed Bits extends [mscorlib]System.Enum
{
  .custom instance void [mscorlib]System.FlagsAttribute::.ctor()
  .field specialname rtspecialname int16 value__
  .field public static literal valuetype Bits A = int16(1)
  .field public static literal valuetype Bits B = int16(4)
}

.class sealed Pair extends [mscorlib]System.ValueType
{
  .field public string name
  .method public specialname rtspecialname void .ctor() { ldarg.0  ldstr "made"  stfld string Pair::name  ret }
}

.class Fussy
{
  .method static specialname rtspecialname void .cctor() { ldstr "initialised"  SHOW  ret }
  .method public specialname rtspecialname void .ctor()
  {
    ldstr "no"  newobj instance void [mscorlib]System.ObjectDisposedException::.ctor(string)  throw
  }
}

.method static void Creation()
{
  call !!0 [mscorlib]System.Activator::CreateInstance<valuetype Pair>()  ldfld string Pair::name  SHOW
  call !!0 [mscorlib]System.Activator::CreateInstance<int32>()  SHOW_INT
  ldtoken Fussy  call void [mscorlib]System.Runtime.CompilerServices.RuntimeHelpers::RunClassConstructor(valuetype [mscorlib]System.RuntimeTypeHandle)
  .try { call !!0 [mscorlib]System.Activator::CreateInstance<class Fussy>()  leave next }
  catch [mscorlib]System.Reflection.TargetInvocationException
  {
    callvirt instance class [mscorlib]System.Exception [mscorlib]System.Exception::GetBaseException()  SHOW_MESSAGE
    leave next
  }
next:
  .try { call !!0 [mscorlib]System.Activator::CreateInstance<string>()  leave done }
  catch [mscorlib]System.MissingMethodException { SHOW_MESSAGE  leave done }
done:
  ret
}

.method static void Arrays()
{
  .locals init (ARRAY pairs, object[] boxes, int64[] longs)
  ldtoken Pair  call TYPE TYPE::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
  ldc.i4.2  call ARRAY ARRAY::CreateInstance(TYPE, int32)  stloc pairs
  ldloc pairs  newobj instance void Pair::.ctor()  box Pair  ldc.i4.0  callvirt instance void ARRAY::SetValue(object, int32)
  ldloc pairs  call void ARRAY::Reverse(ARRAY)
  ldloc pairs  ldc.i4.2  newarr object  dup  stloc boxes  ldc.i4.2  call void ARRAY::Copy(ARRAY, ARRAY, int32)
  ldloc boxes  ldc.i4.1  ldelem.ref  unbox.any Pair  ldfld string Pair::name  SHOW
  ldloc pairs  callvirt instance TYPE object::GetType()  callvirt instance TYPE TYPE::GetElementType()  SHOW

  ldloca longs  ldc.i4.1  call void ARRAY::Resize<int64>(!!0[]&, int32)
  ldloc longs  ldc.i4.m1  box int8  ldc.i4.0  callvirt instance void ARRAY::SetValue(object, int32)
  ldloc longs  ldc.i4.0  callvirt instance object ARRAY::GetValue(int32)  SHOW
  .try { ldloc boxes  ldloc longs  ldc.i4.1  call void ARRAY::Copy(ARRAY, ARRAY, int32)  leave done }
  catch [mscorlib]System.InvalidCastException { SHOW_MESSAGE  leave done }
done:
  ret
}

.method static void Main()
{
  .entrypoint
  call void Creation()
  call void Arrays()
  ldstr "{0} {0:D} {0:X}"  ldc.i4.5  box Bits  call string string::Format(string, object)  SHOW
  ldc.i4.5  box Bits  ldc.i4.4  box Bits  call instance bool [mscorlib]System.Enum::HasFlag(class [mscorlib]System.Enum)  SHOW_BOOL
  ret
}
