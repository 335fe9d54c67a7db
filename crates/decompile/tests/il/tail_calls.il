// Tail calls that recur. Those that become loops go far deeper than any stack.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

.method static bool IsEven(int32 n) {
    ldarg.0  brtrue.s more
    ldc.i4.1  ret
more:
    ldarg.0  ldc.i4.1  sub  tail. call bool Other::IsOdd(int32)
    ret
}

.class Other {
    .method public static bool IsOdd(int32 n) {
        ldarg.0  brtrue.s more
        ldc.i4.0  ret
    more:
        ldarg.0  ldc.i4.1  sub  starg.s n
        jmp bool IsEven(int32)
    }
}

// Each turn starts with its locals cleared.
.method static !!T Count<T>(int32 n, int32& total, !!T result) {
    .locals init (int32 step)
    ldarg.0  brtrue.s more
    ldarg.2  ret
more:
    ldloc.0  ldc.i4.1  add  stloc.0
    ldarg.1  ldarg.1  ldind.i4  ldloc.0  add  stind.i4
    ldarg.0  ldc.i4.1  sub  ldarg.1  ldarg.2  tail. call !!0 Count<!!T>(int32, int32&, !!0)
    ret
}

.class Node {
    .field public class Node next
    .field public int32 turns
    .method public instance void .ctor() { ldarg.0  call instance void [System.Runtime]System.Object::.ctor()  ret }

    .method public instance int32 Spin(int32 n) {
        ldarg.1  brtrue.s more
        ldarg.0  ldfld int32 Node::turns  ret
    more:
        ldarg.0  ldarg.0  ldfld int32 Node::turns  ldc.i4.1  add  stfld int32 Node::turns
        ldarg.0  ldarg.1  ldc.i4.1  sub  tail. callvirt instance int32 Node::Spin(int32)
        ret
    }

    .method public instance int32 Walk(int32 n) {
        ldarg.1  brtrue.s more
        ldarg.0  ldfld int32 Node::turns  ret
    more:
        ldarg.0  ldfld class Node Node::next  ldarg.1  ldc.i4.1  sub  tail. callvirt instance int32 Node::Walk(int32)
        ret
    }

    // Only the running program knows where this leads.
    .method public virtual instance int32 Ask(int32 n) {
        ldarg.1  brtrue.s more
        ldc.i4.7  ret
    more:
        ldarg.0  ldarg.1  ldc.i4.1  sub  tail. callvirt instance int32 Node::Ask(int32)
        ret
    }
}

.method static void Main() {
    .entrypoint
    .locals init (int32 total, class Node node)
    ldc.i4 10000001  call bool IsEven(int32)  call void [System.Console]System.Console::WriteLine(bool)
    ldc.i4 10000001  call bool Other::IsOdd(int32)  call void [System.Console]System.Console::WriteLine(bool)
    ldc.i4 10000000  ldloca total  ldstr "done"  call !!0 Count<string>(int32, int32&, !!0)
    call void [System.Console]System.Console::WriteLine(string)
    ldloc total  call void [System.Console]System.Console::WriteLine(int32)
    newobj instance void Node::.ctor()  stloc node
    ldloc node  ldloc node  stfld class Node Node::next
    ldloc node  ldc.i4 10000000  callvirt instance int32 Node::Spin(int32)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc node  ldc.i4 10000000  callvirt instance int32 Node::Walk(int32)  call void [System.Console]System.Console::WriteLine(int32)
    ldloc node  ldc.i4 100  callvirt instance int32 Node::Ask(int32)  call void [System.Console]System.Console::WriteLine(int32)
    ret
}
