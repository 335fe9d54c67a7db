// What the generated programs share: types to work on, and the checksum of all that they compute.

.assembly extern mscorlib {}
.assembly Random {}

// The first travels in registers, and the second in memory.
.class sequential sealed Small extends [mscorlib]System.ValueType {
    .field public int32 i
    .field public uint8 b
    .field public float64 d
}

.class sequential sealed Large extends [mscorlib]System.ValueType {
    .field public valuetype Small first
    .field public int64 l
    .field public valuetype Small second
}

.class Shape {
    .field public int32 i
    .field public int64 l
    .field public static int32 shared
    .field public static int64 checksum
    .method public specialname rtspecialname instance void .ctor() { ldarg.0  call instance void object::.ctor()  ret }
    .method public virtual instance int32 Apply(int32 x) { ldarg.0  ldfld int32 Shape::i  ldarg x  add  ret }
}

.class Divider extends Shape {
    .method public specialname rtspecialname instance void .ctor() { ldarg.0  call instance void Shape::.ctor()  ret }
    .method public virtual instance int32 Apply(int32 x) { ldc.i4 1000  ldarg x  div  ret }
}

.method static void Mix(int64 bits) {
    ldsfld int64 Shape::checksum  ldc.i8 1000003  mul  ldarg bits  xor  stsfld int64 Shape::checksum
    ret
}

// Adds the elements to the checksum, and makes them all different.
.method static void Stir(int32[] a) noinlining {
    .locals init (int32 i)
next: ldarg a  ldloc i  ldelem.i4  conv.i8  call void Mix(int64)
    ldarg a  ldloc i  ldsfld int64 Shape::checksum  conv.i4  stelem.i4
    ldloc i  ldc.i4.1  add  dup  stloc i  ldarg a  ldlen  conv.i4  blt next
    ret
}

.method static void Caught(object thrown) {
    ldarg thrown  callvirt instance class [mscorlib]System.Type object::GetType()
    callvirt instance string [mscorlib]System.Reflection.MemberInfo::get_Name()
    callvirt instance int32 string::get_Length()  conv.i8  call void Mix(int64)
    ret
}

.method static void Run(native int program) {
    .locals init (valuetype Large large, int32 turn)
    ldc.i8 0  stsfld int64 Shape::checksum  ldc.i4.0  stsfld int32 Shape::shared
next:
    .try {
        ldloc turn  ldloca large  ldfld valuetype Small Large::second  ldloca large  ldarg program
        calli int32(int32, valuetype Small, valuetype Large&)  conv.i8  call void Mix(int64)
        leave done
    } catch [mscorlib]System.Exception { call void Caught(object)  leave done }
done:
    ldloc turn  ldc.i4.1  add  dup  stloc turn  ldc.i4.6  blt next
    ldsfld int64 Shape::checksum  call void [mscorlib]System.Console::WriteLine(int64)
    ret
}
