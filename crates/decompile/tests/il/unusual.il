// What no C# compiler writes, and C# can still say.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

// A cycle with two ways in.
.method static int32 Tangled(int32 n) {
    ldarg.0  ldc.i4.1  and  brtrue.s odd
even:
    ldarg.0  ldc.i4.3  add  starg.s n
odd:
    ldarg.0  ldc.i4.2  mul  starg.s n
    ldarg.0  ldc.i4.s 50  blt.s even
    ldarg.0  ret
}

// The sum never leaves the stack.
.method static int32 Carried(int32 n) {
    ldc.i4.0
again:
    ldarg.0  add
    ldarg.0  ldc.i4.1  sub  dup  starg.s n
    brtrue.s again
    ret
}

// The old value is read before the store, and used after it.
.method static int32 Stale(int32 a, int32 b) {
    ldarg.0  ldarg.1  starg.s a  ldarg.0  sub  ret
}

// A local that is read before any store keeps its value from one turn to the next.
.method static int32 Remembered() {
    .locals init (int32 total, int32 turn)
again:
    ldloc total  ldc.i4.5  add  dup  stloc total  call void [System.Console]System.Console::WriteLine(int32)
    ldloc turn  ldc.i4.1  add  dup  stloc turn  ldc.i4.2  blt.s again
    ldloc turn  ret
}

.method static bool Signs(int32 a, uint32 b, float64 c) {
    .locals init (int8 narrow)
    ldarg.0  ldarg.1  div.un  call void [System.Console]System.Console::WriteLine(int32)
    ldarg.1  conv.i8  call void [System.Console]System.Console::WriteLine(int64)
    ldarg.1  stloc narrow  ldloc narrow  call void [System.Console]System.Console::WriteLine(int32)
    ldc.i4 0x7FFFFFFF  ldc.i4.1  add  call void [System.Console]System.Console::WriteLine(int32)
    ldarg.2  ldc.r8 1.0  clt.un  ret
}

.method static void Faulty(bool 'throw') {
    .try {
        .try {
            ldarg.0  brfalse.s fine
            newobj instance void [System.Runtime]System.Exception::.ctor()  throw
        fine:
            leave.s done
        } fault {
            ldstr "fault"  call void [System.Console]System.Console::WriteLine(string)
            endfault
        }
    } catch [System.Runtime]System.Exception {
        pop  leave.s done
    }
done:
    ret
}

.method static void 'a b'() {
    .entrypoint
    ldc.i4.3  call int32 Tangled(int32)  call void [System.Console]System.Console::WriteLine(int32)
    ldc.i4.4  call int32 Carried(int32)  call void [System.Console]System.Console::WriteLine(int32)
    ldc.i4.7  ldc.i4.2  call int32 Stale(int32, int32)  call void [System.Console]System.Console::WriteLine(int32)
    call int32 Remembered()  pop
    ldc.i4.m1  ldc.i4 0x800000F0  ldc.r8 (00 00 00 00 00 00 F8 7F)
    call bool Signs(int32, uint32, float64)  call void [System.Console]System.Console::WriteLine(bool)
    ldc.i4.0  call void Faulty(bool)
    ldc.i4.1  call void Faulty(bool)
    ret
}
