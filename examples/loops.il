// IL has no loops, only branches. These are the shapes that C# compilers give each kind.
.assembly extern mscorlib {}
.assembly loops {}

// while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; steps++; }
// The test is at the bottom, and the first jump goes to it.
.method static int32 CollatzSteps(int32 n)
{
  .locals init (int32 steps)
  br test
body:
  ldarg n  ldc.i4.2  rem
  brtrue odd
  ldarg n  ldc.i4.2  div
  br store
odd:
  ldc.i4.3  ldarg n  mul  ldc.i4.1  add
store:
  starg n
  ldloc steps  ldc.i4.1  add  stloc steps
test:
  ldarg n  ldc.i4.1
  bne.un body
  ldloc steps
  ret
}

// do { digits++; n /= 10; } while (n != 0);
// With no first jump, the body runs at least once.
.method static int32 CountDigits(int32 n)
{
  .locals init (int32 digits)
body:
  ldloc digits  ldc.i4.1  add  stloc digits
  ldarg n  ldc.i4.s 10  div  starg n
  ldarg n
  brtrue body
  ldloc digits
  ret
}

// for (int i = 0; i < text.Length; i++) if (text[i] == ' ') spaces++;
// It is a `while` with the step before the test. `foreach` over a string or an array is the same.
.method static int32 CountSpaces(string text)
{
  .locals init (int32 i, int32 spaces)
  br test
body:
  ldarg text  ldloc i  callvirt instance char [mscorlib]System.String::get_Chars(int32)
  ldc.i4.s 32
  bne.un step
  ldloc spaces  ldc.i4.1  add  stloc spaces
step:
  ldloc i  ldc.i4.1  add  stloc i
test:
  ldloc i  ldarg text  callvirt instance int32 [mscorlib]System.String::get_Length()
  blt body
  ldloc spaces
  ret
}

.method static void Main()
{
  .entrypoint
  ldc.i4 27  call int32 CollatzSteps(int32)
  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4.0  call int32 CountDigits(int32)
  call void [mscorlib]System.Console::WriteLine(int32)
  ldstr "loops are only branches"  call int32 CountSpaces(string)
  call void [mscorlib]System.Console::WriteLine(int32)
  ret
}
