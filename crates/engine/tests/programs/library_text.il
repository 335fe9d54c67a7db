// Strings, builders and formats, and which results are the same object.
.assembly extern mscorlib {}
.assembly library_text {}

#define SHOW "call void [mscorlib]System.Console::WriteLine(object)"
#define SHOW_BOOL "call void [mscorlib]System.Console::WriteLine(bool)"
#define SHOW_INT "call void [mscorlib]System.Console::WriteLine(int32)"
#define SHOW_MESSAGE "callvirt instance string [mscorlib]System.Exception::get_Message()  call void [mscorlib]System.Console::WriteLine(object)"
#define BUILDER "class [mscorlib]System.Text.StringBuilder"

// One number that depends on the case and the class of every character.
.method static int32 DigestOfCharacters()
{
  .locals init (int32 unit, int32 digest)
next:
  ldloc digest  ldc.i4 31  mul
  ldloc unit  call char char::ToUpperInvariant(char)  xor  ldc.i4 31  mul
  ldloc unit  call char char::ToLowerInvariant(char)  xor  ldc.i4 31  mul
  ldloc unit  call bool char::IsLetter(char)  xor  ldc.i4 31  mul
  ldloc unit  call bool char::IsWhiteSpace(char)  xor
  stloc digest
  ldloc unit  ldc.i4.1  add  dup  stloc unit
  ldc.i4 0x10000
  blt next
  ldloc digest
  ret
}

.method static void Main()
{
  .entrypoint
  call int32 DigestOfCharacters()  SHOW_INT
  ldstr "|"
  ldstr " a, b ,,c"  ldc.i4 0x2C  ldc.i4.3  call instance string[] string::Split(char, valuetype [mscorlib]System.StringSplitOptions)
  call string string::Join(string, string[])  SHOW
  ldstr "xxaxbx"  ldc.i4 0x78  call instance string string::Trim(char)
  ldc.i4.1  ldstr "--"  call instance string string::Insert(int32, string)
  ldc.i4.3  ldc.i4.1  call instance string string::Remove(int32, int32)
  call instance string string::ToUpperInvariant()  SHOW
  ldstr "ab"  ldstr "a"  call int32 string::CompareOrdinal(string, string)  SHOW_INT
  ldstr "[{0,-6:X2}|{1,8:F2}]"  ldc.i4 10  box int32  ldc.r8 2.675  box float64
  call string string::Format(string, object, object)  SHOW
  ldc.i4 258  call uint8[] [mscorlib]System.BitConverter::GetBytes(int32)
  call string [mscorlib]System.BitConverter::ToString(uint8[])  SHOW

  ldstr "a"  ldstr ""  call string string::Concat(string, string)  ldstr "a"  ceq  SHOW_BOOL
  ldstr "a"  ldstr "b"  call string string::Concat(string, string)  dup  ldstr "ab"  ceq  SHOW_BOOL
  call string string::Intern(string)  ldstr "ab"  ceq  SHOW_BOOL
  ldstr "a"  call string string::Copy(string)  ldstr "a"  ceq  SHOW_BOOL
  ldstr "a"  ldc.i4.1  call instance string string::Substring(int32)  ldsfld string string::Empty  ceq  SHOW_BOOL

  // The halves of one character, one at a time.
  ldc.i4 0xD83D  call void [mscorlib]System.Console::Write(char)
  ldc.i4 0xDE00  call void [mscorlib]System.Console::WriteLine(char)
  ldstr "long enough to grow twice over, "  newobj instance void BUILDER::.ctor(string)
  ldc.i4 0xD83D  callvirt instance BUILDER BUILDER::Append(char)
  ldc.i4 0xDE00  callvirt instance BUILDER BUILDER::Append(char)
  ldc.i4.0  ldc.i4.5  callvirt instance BUILDER BUILDER::Remove(int32, int32)
  ldc.i4.0  ldstr "just "  callvirt instance BUILDER BUILDER::Insert(int32, string)  SHOW

  .try { ldstr "{0"  ldnull  call string string::Format(string, object)  leave next }
  catch [mscorlib]System.FormatException { SHOW_MESSAGE  leave next }
next:
  .try { ldstr "abc"  ldc.i4.2  ldc.i4.2  call instance string string::Remove(int32, int32)  leave done }
  catch [mscorlib]System.ArgumentOutOfRangeException { SHOW_MESSAGE  leave done }
done:
  ldstr "abc"  dup  ldstr "x"  ldstr "y"  call instance string string::Replace(string, string)  ceq  SHOW_BOOL
  ldc.i4 0x2603  ldc.i4.3  newobj instance void string::.ctor(char, int32)
  dup  call string string::Intern(string)  ceq  SHOW_BOOL
  ret
}
