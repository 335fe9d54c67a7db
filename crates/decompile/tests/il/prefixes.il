// Prefixes that C# has no syntax for.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

.class sealed sequential Cell extends [System.Runtime]System.ValueType {
    .field public int32 number
    .field public static char letter
    .field public static string text
    .field public static int32 modreq([System.Runtime]System.Runtime.CompilerServices.IsVolatile) marked
}

.method static int32 Ordered(valuetype Cell& cell) {
    ldarg.0  ldc.i4.2  volatile. stfld int32 Cell::number
    ldstr "abc"  volatile. stsfld string Cell::text
    ldc.i4.s 65  volatile. stsfld char Cell::letter
    ldc.i4.7  volatile. stsfld int32 modreq([System.Runtime]System.Runtime.CompilerServices.IsVolatile) Cell::marked
    ldarg.0  ldflda int32 Cell::number  volatile. ldind.i4
    volatile. ldsfld char Cell::letter  add
    volatile. ldsfld string Cell::text  callvirt instance int32 [System.Runtime]System.String::get_Length()  add
    ret
}

.method static int32 Unaligned(uint8* bytes, uint8& first) {
    ldarg.0  ldc.i4.1  add  ldc.i4 0x01020304  unaligned. 1 stind.i4
    ldarg.1  unaligned. 1 ldind.i2
    ldarg.0  ldc.i4.1  add  unaligned. 1 volatile. ldfld int32 Cell::number
    add  ret
}

// Far deeper than any stack.
.method static int32 Sum(int32 n, int32 total) {
    ldarg.0  brtrue.s more
    ldarg.1  ret
more:
    ldarg.0  ldc.i4.1  sub  ldarg.1  ldarg.0  add
    tail. call int32 Sum(int32, int32)
    ret
}

.method static int32 Start(int32 n) {
    ldarg.0  ldc.i4.0  tail. call int32 Sum(int32, int32)
    ret
}

.method static void Main() {
    .entrypoint
    .locals init (valuetype Cell cell, int64 bytes)
    ldloca cell  call int32 Ordered(valuetype Cell&)  call void [System.Console]System.Console::WriteLine(int32)
    ldloca bytes  conv.u  dup  call int32 Unaligned(uint8*, uint8&)  call void [System.Console]System.Console::WriteLine(int32)
    ldc.i4 30000000  call int32 Start(int32)  call void [System.Console]System.Console::WriteLine(int32)
    ret
}
