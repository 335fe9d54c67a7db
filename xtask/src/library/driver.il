// What the generated calls share: types to make samples of, and the printing of answers.

.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly extern System.Threading {}
.assembly Library {}

.class sealed Small extends [System.Runtime]System.Enum
{
  .field specialname rtspecialname int8 value__
  .field public static literal valuetype Small Below = int8(-1)
  .field public static literal valuetype Small Five = int8(5)
}

.class sealed Bits extends [System.Runtime]System.Enum
{
  .custom instance void [System.Runtime]System.FlagsAttribute::.ctor()
  .field specialname rtspecialname int32 value__
  .field public static literal valuetype Bits A = int32(1)
  .field public static literal valuetype Bits B = int32(4)
}

// `ask` makes the call with the combination of samples that a number stands for.
.method static void Run(string label, native int ask, int32 combinations, int32 count)
{
  .locals init (int32 turn, int32 combination)
next:
  // A prime stride spreads the turns over all the combinations.
  ldloc turn  conv.i8  ldc.i8 1000003  mul  ldarg combinations  conv.i8  rem  conv.i4  stloc combination
  ldarg label  call void Show(object)
  .try
  {
    ldloc combination  ldarg ask  calli void(int32)
    leave answered
  }
  catch [System.Runtime]System.Exception
  {
    call void Show(object)
    leave answered
  }
answered:
  ldstr "¶"  call void [System.Console]System.Console::WriteLine(string)
  ldloc turn  ldc.i4.1  add  dup  stloc turn
  ldarg count
  blt next
  ret
}

.method static void Show(object shown)
{
  .locals init (class [System.Runtime]System.Collections.IEnumerator elements)
  ldarg shown  isinst [System.Runtime]System.Array
  brtrue list
  ldstr "<{0}> "  ldarg shown  call string Describe(object)
  call void [System.Console]System.Console::Write(string, object)
  ret
list:
  ldstr "[ "  call void [System.Console]System.Console::Write(string)
  ldarg shown  callvirt instance class [System.Runtime]System.Collections.IEnumerator [System.Runtime]System.Collections.IEnumerable::GetEnumerator()
  stloc elements
  br test
element:
  ldloc elements  callvirt instance object [System.Runtime]System.Collections.IEnumerator::get_Current()
  call void Show(object)
test:
  ldloc elements  callvirt instance bool [System.Runtime]System.Collections.IEnumerator::MoveNext()
  brtrue element
  ldstr "] "  call void [System.Console]System.Console::Write(string)
  ret
}

// On one line, and without the stack trace of an exception.
.method static string Describe(object shown)
{
  ldarg shown
  brtrue some
  ldstr "null"
  ret
some:
  ldarg shown  isinst [System.Runtime]System.Exception
  brfalse plain
  ldarg shown  callvirt instance class [System.Runtime]System.Type object::GetType()
  ldstr ": "
  ldarg shown  callvirt instance string [System.Runtime]System.Exception::get_Message()
  call string string::Concat(object, object, object)
  starg shown
plain:
  ldarg shown  callvirt instance string object::ToString()
  ldstr "\n"  ldstr "\\n"  call instance string string::Replace(string, string)
  ret
}
