// Operands, locals and exception clauses.
.assembly extern mscorlib { }
.assembly code { }

.class abstract sealed Code
{
  .method static void Operands(int32 'value', [out] string&, [opt] int32 count) async
  {
    .param [3] = int32(7)
    .locals init ([1] object pinned, [0] int64 total)
    ldc.i4 010  ldc.i4.s -5  ldc.i8 -1  ldc.i4.M1
    ldc.r4 0.1  ldc.r4 float32(0x7FA00001)  ldc.r8 3  ldc.r8 -nan(ind)  ldc.r8 1e300
    ldc.r4 float32(0x15AE43FD)
    ldarg 'value'  ldarga.s 1  ldloc total
    { .locals (int32 total)  stloc total }
    ldstr "a" + "b"  ldstr bytearray (41 00 00 00)
    ldtoken int32[]  ldtoken field string [mscorlib]System.String::Empty
    ldtoken method void Code::Generic<[1]>(!!0)  ldtoken method void *(int32)
    call void Code::Generic<string>(!!0)
    call vararg void Code::Any(int32, ..., float64)
    call instance int32 int32[,]::Get(int32, int32)
    calli unmanaged void*(int32)
    no. 1  unaligned. 2  volatile.  ldind.u8
  top:
    switch (top, end, 1)
    brnull.s top
    br -3
  end:
  }
  .method static void Generic<T>(!!T item) { .zeroinit .maxstack 1  sizeof !!T  pop  ret }
  .method static vararg void Any(int32) { ret }

  .method static void Blocks()
  {
    .try
    {
      .try { leave.s done }
      catch [mscorlib]System.Exception { pop  leave.s done }
      filter { pop  ldc.i4.1  endfilter } { pop  leave.s done }
    }
    finally { .try { leave.s last } fault { endfault }  last: endfinally }
  done:
    ret
  }

  // The table's order is not that of the code, so blocks would change it.
  .method static void Labels()
  {
  body:   leave.s done
  second: pop  leave.s done
  first:  pop  leave.s done
  done:   ret
    .try body to second catch [mscorlib]System.Exception handler first to done
    .try body to second catch object handler second to first
  }
}
