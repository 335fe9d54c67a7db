// The four loops, as a compiler lays them out without optimising.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

.method static void While(int32 x) {
    .locals init (bool)
    br.s test
body:
    ldarg.0  ldc.i4.1  sub  starg.s x
test:
    ldarg.0  ldc.i4.0  clt  ldc.i4.0  ceq  stloc.0
    ldloc.0  brtrue.s body
    ldarg.0  call void [System.Console]System.Console::WriteLine(int32)
    ret
}

.method static void DoWhile(int32 x) {
body:
    ldarg.0  call void [System.Console]System.Console::WriteLine(int32)
    ldarg.0  ldc.i4.2  div  dup  starg.s x
    brtrue.s body
    ret
}

.method static void ForWithContinue() {
    .locals init (int32 i)
    ldc.i4.0  stloc i
    br.s test
body:
    ldloc i  ldc.i4.1  and  brtrue.s print
    ldstr "even"  call void [System.Console]System.Console::WriteLine(string)
    ldloc i  ldc.i4.2  beq.s step
print:
    ldloc i  call void [System.Console]System.Console::WriteLine(int32)
step:
    ldloc i  ldc.i4.1  add  stloc i
test:
    ldloc i  ldc.i4.4  blt.s body
    ret
}

.method static void OverArray(int32[] numbers) {
    .locals init (int32[], int32, int32 number)
    ldarg.0  stloc.0
    ldc.i4.0  stloc.1
    br.s test
body:
    ldloc.0  ldloc.1  ldelem.i4  stloc number
    ldloc number  call void [System.Console]System.Console::WriteLine(int32)
    ldloc.1  ldc.i4.1  add  stloc.1
test:
    ldloc.1  ldloc.0  ldlen  conv.i4  blt.s body
    ret
}

.method static void OverSequence(class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32> numbers) {
    .locals init (class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32>)
    ldarg.0
    callvirt instance class [System.Runtime]System.Collections.Generic.IEnumerator`1<!0> class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32>::GetEnumerator()
    stloc.0
    .try {
        br.s test
    body:
        ldloc.0  callvirt instance !0 class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32>::get_Current()
        call void [System.Console]System.Console::WriteLine(int32)
    test:
        ldloc.0  callvirt instance bool [System.Runtime]System.Collections.IEnumerator::MoveNext()
        brtrue.s body
        leave.s done
    } finally {
        ldloc.0  brfalse.s end
        ldloc.0  callvirt instance void [System.Runtime]System.IDisposable::Dispose()
    end:
        endfinally
    }
done:
    ret
}

.method static void main() {
    .entrypoint
    ldc.i4.3  call void While(int32)
    ldc.i4.5  call void DoWhile(int32)
    call void ForWithContinue()
    ldc.i4.2  newarr int32  dup  ldc.i4.1  ldc.i4.7  stelem.i4  dup
    call void OverArray(int32[])
    call void OverSequence(class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32>)
    ret
}
