// Each check throws what .NET throws, both outside a `try`, where it traps, and inside one.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class Holder { .field public int32 near  .field public valuetype Big big  .field public int32 far
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance void Touch() { ret } }
.class sequential sealed Big extends [mscorlib]System.ValueType { .size 100000  .field public int32 first }

#define CASE ".method static void"
CASE NearField() { ldnull  ldfld int32 Holder::near  pop  ret }
CASE FarField() { ldnull  ldc.i4.1  stfld int32 Holder::far  ret }
CASE FieldAddress() { ldnull  ldflda valuetype Big Holder::big  pop  ret }
CASE Virtual() { ldnull  callvirt instance void Holder::Touch()  ret }
CASE Interface() { ldnull  callvirt instance void [mscorlib]System.IDisposable::Dispose()  ret }
CASE Pointer() { ldc.i4.0  conv.u  ldind.i4  SAY(int32)  ret }
CASE Length() { ldnull  ldlen  pop  ret }
CASE Block() { ldc.i4.0  conv.u  ldc.i4.0  ldc.i4.1  initblk  ret }
CASE Unbox() { ldnull  unbox.any int32  pop  ret }
CASE Below() { ldc.i4.1  newarr int32  ldc.i4.m1  ldelem.i4  pop  ret }
CASE Above() { ldc.i4.1  newarr int32  ldc.i8 0x100000000  conv.i  ldelem.i4  pop  ret }
CASE Negative() { ldc.i4.m1  newarr int32  pop  ret }
CASE Huge() { ldc.i4 0x7FFFFFFF  newarr int32  pop  ret }
CASE Covariant() { ldc.i4.1  newarr string  ldc.i4.0  newobj instance void Holder::.ctor()  stelem.ref  ret }
CASE ElementAddress() { ldc.i4.1  newarr string  ldc.i4.0  ldelema object  pop  ret }
CASE Cast() { ldstr ""  castclass Holder  pop  ret }
CASE WrongBox() { ldc.i4.1  box int32  unbox.any uint32  pop  ret }
CASE Divide() { ldc.i4.1  ldc.i4.0  rem.un  SAY(int32)  ret }
CASE Least() { ldc.i4 0x80000000  ldc.i4.m1  div  SAY(int32)  ret }
CASE Typed() { .locals init (int32 x)  ldloca x  mkrefany int32  refanyval int64  pop  ret }

.class Vault { .field private static int32 secret  .method private static void Open(int32 code) { ret } }
.class Burglar
{
  .method public static void Peek() { ldsfld int32 Vault::secret  SAY(int32)  ret }
  .method public static void Force() { ldc.i4.0  call void Vault::Open(int32)  ret }
}

.method static void Try(native int code)
{
  .try { ldarg.0  calli void()  ldstr "nothing thrown" SAY(string)  leave done }
  catch [mscorlib]System.Exception { call void Show(class [mscorlib]System.Exception)  leave done }
done: ret
}

.method static void Show(class [mscorlib]System.Exception e)
{
  ldstr "{0}: {1}"
  ldarg.0  callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
  ldarg.0  callvirt instance string [mscorlib]System.Exception::get_Message()
  SAY(string, object, object)
  ret
}

.method static void Protected(class Holder holder, int32[] numbers, int32 zero)
{
  .locals init (int32 progress)
  .try { ldc.i4.1  stloc progress  ldarg holder  ldfld int32 Holder::near  stloc progress  leave second }
  catch [mscorlib]System.NullReferenceException { pop  ldloc progress  SAY(int32)  leave second }
second:
  .try { ldc.i4.2  stloc progress  ldarg numbers  ldc.i4.1  ldelem.i4  stloc progress  leave third }
  catch [mscorlib]System.IndexOutOfRangeException { pop  ldloc progress  SAY(int32)  leave third }
third:
  .try { ldc.i4.3  stloc progress  ldloc progress  ldarg zero  div  stloc progress  leave done }
  catch [mscorlib]System.DivideByZeroException { pop  ldloc progress  SAY(int32)  leave done }
done: ret
}

#define TRY "call void Try(native int)"
.method static void Main()
{
  .entrypoint
  ldftn void NearField() TRY  ldftn void FarField() TRY  ldftn void FieldAddress() TRY
  ldftn void Virtual() TRY  ldftn void Interface() TRY  ldftn void Pointer() TRY  ldftn void Length() TRY
  ldftn void Block() TRY  ldftn void Unbox() TRY  ldftn void Below() TRY  ldftn void Above() TRY
  ldftn void Negative() TRY  ldftn void Huge() TRY  ldftn void Covariant() TRY  ldftn void ElementAddress() TRY
  ldftn void Cast() TRY  ldftn void WrongBox() TRY  ldftn void Divide() TRY  ldftn void Least() TRY
  ldftn void Typed() TRY  ldftn void Burglar::Peek() TRY  ldftn void Burglar::Force() TRY
  ldnull  ldc.i4.1  newarr int32  ldc.i4.0  call void Protected(class Holder, int32[], int32)
  ret
}
