// The initialiser of a beforefieldinit class runs when a field is used, and not for a call.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

.class beforefieldinit Lazy {
    .field public static int32 count
    .method private static void .cctor() {
        ldc.i4.2  call void [System.Console]System.Console::WriteLine(int32)
        ldc.i4.3  stsfld int32 Lazy::count
        ret
    }
    .method public static void First() { ldc.i4.1  call void [System.Console]System.Console::WriteLine(int32)  ret }
}

// Only a constructor or an initialiser can set these fields.
.class beforefieldinit Constant {
    .field public static initonly int32 count
    .field private static initonly int32 '<Size>k__BackingField'
    .property int32 Size() { .get int32 Constant::get_Size() }
    .method public specialname static int32 get_Size() {
        .custom instance void [System.Runtime]System.Runtime.CompilerServices.CompilerGeneratedAttribute::.ctor()
        ldsfld int32 Constant::'<Size>k__BackingField'  ret
    }
    .method private static void .cctor() {
        ldc.i4.4  call void [System.Console]System.Console::WriteLine(int32)
        ldc.i4.5  stsfld int32 Constant::count
        ldc.i4.7  stsfld int32 Constant::'<Size>k__BackingField'
        ldsfld int32 Lazy::count  brtrue.s more
        ret
    more:
        ldc.i4.6  call void [System.Console]System.Console::WriteLine(int32)
        ret
    }
    .method public static void First() { ldc.i4.0  call void [System.Console]System.Console::WriteLine(int32)  ret }
}

.method static void Main() {
    .entrypoint
    call void Lazy::First()
    call void Constant::First()
    ldsfld int32 Lazy::count  call void [System.Console]System.Console::WriteLine(int32)
    ldsfld int32 Constant::count  call void [System.Console]System.Console::WriteLine(int32)
    ret
}
