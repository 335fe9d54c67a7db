// A bool is a byte, and can hold any.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

.method static bool Bool(int32 n) { ldarg.0  ret }
.method static int32 Number(bool b) { ldarg.0  ret }
.method static int32 Next(bool b) { ldarg.0  ldc.i4.1  add  ret }
.method static bool IsOne(bool b) { ldarg.0  ldc.i4.1  ceq  ret }
.method static bool Odd(bool b) { ldarg.0  ldc.i4.1  and  ret }
.method static bool Normal(bool b) { ldarg.0  ldc.i4.0  cgt.un  ret }

// As compilers write them.
.method static int32 Count(bool b) { ldarg.0  ldc.i4.0  cgt.un  ret }
.method static bool Both(bool a, bool b) { ldarg.0  ldarg.1  and  ret }

.method static void Main() {
    .entrypoint
    .locals init (bool six)
    ldc.i4 0x106  call bool Bool(int32)  stloc six
    ldloc six  call int32 Number(bool)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc six  call int32 Next(bool)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc six  call bool IsOne(bool)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc six  call bool Odd(bool)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc six  call bool Normal(bool)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc six  call int32 Count(bool)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc six  ldc.i4.3  call bool Both(bool, bool)  call void [System.Console]System.Console::WriteLine(int32)
    ret
}
