// What Roslyn makes of an iterator, a closure, a switch on strings and `?.`.
.assembly extern System.Runtime
{
}
.assembly extern System.Console
{
}
.assembly program
{
  .permissionset reqmin = (
      2E 01 80 8B 53 79 73 74 65 6D 2E 53 65 63 75 72  // ....System.Secur
      69 74 79 2E 50 65 72 6D 69 73 73 69 6F 6E 73 2E  // ity.Permissions.
      53 65 63 75 72 69 74 79 50 65 72 6D 69 73 73 69  // SecurityPermissi
      6F 6E 41 74 74 72 69 62 75 74 65 2C 20 53 79 73  // onAttribute,.Sys
      74 65 6D 2E 52 75 6E 74 69 6D 65 2C 20 56 65 72  // tem.Runtime,.Ver
      73 69 6F 6E 3D 31 30 2E 30 2E 30 2E 30 2C 20 43  // sion=10.0.0.0,.C
      75 6C 74 75 72 65 3D 6E 65 75 74 72 61 6C 2C 20  // ulture=neutral,.
      50 75 62 6C 69 63 4B 65 79 54 6F 6B 65 6E 3D 62  // PublicKeyToken=b
      30 33 66 35 66 37 66 31 31 64 35 30 61 33 61 15  // 03f5f7f11d50a3a.
      01 54 02 10 53 6B 69 70 56 65 72 69 66 69 63 61  // .T..SkipVerifica
      74 69 6F 6E 01                                   // tion.
  )
}
.module program.exe
.class private abstract auto ansi sealed beforefieldinit Program
       extends [System.Runtime]System.Object
{
  .class auto ansi sealed nested private beforefieldinit '<>c__DisplayClass2_0'
         extends [System.Runtime]System.Object
  {
    .field public int32 total
    .method public hidebysig specialname rtspecialname
            instance void  .ctor() cil managed
    {
      IL_0000:  ldarg.0
      IL_0001:  call       instance void [System.Runtime]System.Object::.ctor()
      IL_0006:  ret
    }
  }
  .class auto ansi sealed nested private beforefieldinit '<>c__DisplayClass2_1'
         extends [System.Runtime]System.Object
  {
    .field public int32 n
    .field public class Program/'<>c__DisplayClass2_0' 'CS$<>8__locals1'
    .method public hidebysig specialname rtspecialname
            instance void  .ctor() cil managed
    {
      IL_0000:  ldarg.0
      IL_0001:  call       instance void [System.Runtime]System.Object::.ctor()
      IL_0006:  ret
    }
    .method assembly hidebysig instance int32  '<Main>b__0'(int32 x) cil managed
    {
      IL_0000:  ldarg.1
      IL_0001:  ldarg.0
      IL_0002:  ldfld      int32 Program/'<>c__DisplayClass2_1'::n
      IL_0007:  mul
      IL_0008:  ldarg.0
      IL_0009:  ldfld      class Program/'<>c__DisplayClass2_0' Program/'<>c__DisplayClass2_1'::'CS$<>8__locals1'
      IL_000e:  ldfld      int32 Program/'<>c__DisplayClass2_0'::total
      IL_0013:  add
      IL_0014:  ret
    }
  }
  .class auto ansi sealed nested private beforefieldinit '<Count>d__0'
         extends [System.Runtime]System.Object
         implements class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32>,
                    [System.Runtime]System.Collections.IEnumerable,
                    class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32>,
                    [System.Runtime]System.Collections.IEnumerator,
                    [System.Runtime]System.IDisposable
  {
    .field private int32 '<>1__state'
    .field private int32 '<>2__current'
    .field private int32 '<>l__initialThreadId'
    .field private int32 limit
    .field public int32 '<>3__limit'
    .field private int32 '<i>5__2'
    .method public hidebysig specialname rtspecialname
            instance void  .ctor(int32 '<>1__state') cil managed
    {
      IL_0000:  ldarg.0
      IL_0001:  call       instance void [System.Runtime]System.Object::.ctor()
      IL_0006:  ldarg.0
      IL_0007:  ldarg.1
      IL_0008:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
      IL_000d:  ldarg.0
      IL_000e:  call       int32 [System.Runtime]System.Environment::get_CurrentManagedThreadId()
      IL_0013:  stfld      int32 Program/'<Count>d__0'::'<>l__initialThreadId'
      IL_0018:  ret
    }
    .method private hidebysig newslot virtual final
            instance void  System.IDisposable.Dispose() cil managed
    {
      .override [System.Runtime]System.IDisposable::Dispose
      .locals init (int32 V_0)
      IL_0000:  ldarg.0
      IL_0001:  ldfld      int32 Program/'<Count>d__0'::'<>1__state'
      IL_0006:  stloc.0
      IL_0007:  ldloc.0
      IL_0008:  ldc.i4.s   -3
      IL_000a:  beq.s      IL_0010
      IL_000c:  ldloc.0
      IL_000d:  ldc.i4.1
      IL_000e:  bne.un.s   IL_001a
      IL_0010:  nop
      .try
      {
        IL_0011:  leave.s    IL_001a
      }  // end .try
      finally
      {
        IL_0013:  ldarg.0
        IL_0014:  call       instance void Program/'<Count>d__0'::'<>m__Finally1'()
        IL_0019:  endfinally
      }  // end handler
      IL_001a:  ldarg.0
      IL_001b:  ldc.i4.s   -2
      IL_001d:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
      IL_0022:  ret
    }
    .method private hidebysig newslot virtual final
            instance bool  MoveNext() cil managed
    {
      .override [System.Runtime]System.Collections.IEnumerator::MoveNext
      .locals init (bool V_0,
                    int32 V_1,
                    int32 V_2)
      .try
      {
        IL_0000:  ldarg.0
        IL_0001:  ldfld      int32 Program/'<Count>d__0'::'<>1__state'
        IL_0006:  stloc.1
        IL_0007:  ldloc.1
        IL_0008:  brfalse.s  IL_0012
        IL_000a:  ldloc.1
        IL_000b:  ldc.i4.1
        IL_000c:  beq.s      IL_0041
        IL_000e:  ldc.i4.0
        IL_000f:  stloc.0
        IL_0010:  leave.s    IL_0078
        IL_0012:  ldarg.0
        IL_0013:  ldc.i4.m1
        IL_0014:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
        IL_0019:  ldarg.0
        IL_001a:  ldc.i4.s   -3
        IL_001c:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
        IL_0021:  ldarg.0
        IL_0022:  ldc.i4.0
        IL_0023:  stfld      int32 Program/'<Count>d__0'::'<i>5__2'
        IL_0028:  br.s       IL_0059
        IL_002a:  ldarg.0
        IL_002b:  ldarg.0
        IL_002c:  ldfld      int32 Program/'<Count>d__0'::'<i>5__2'
        IL_0031:  stfld      int32 Program/'<Count>d__0'::'<>2__current'
        IL_0036:  ldarg.0
        IL_0037:  ldc.i4.1
        IL_0038:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
        IL_003d:  ldc.i4.1
        IL_003e:  stloc.0
        IL_003f:  leave.s    IL_0078
        IL_0041:  ldarg.0
        IL_0042:  ldc.i4.s   -3
        IL_0044:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
        IL_0049:  ldarg.0
        IL_004a:  ldfld      int32 Program/'<Count>d__0'::'<i>5__2'
        IL_004f:  stloc.2
        IL_0050:  ldarg.0
        IL_0051:  ldloc.2
        IL_0052:  ldc.i4.1
        IL_0053:  add
        IL_0054:  stfld      int32 Program/'<Count>d__0'::'<i>5__2'
        IL_0059:  ldarg.0
        IL_005a:  ldfld      int32 Program/'<Count>d__0'::'<i>5__2'
        IL_005f:  ldarg.0
        IL_0060:  ldfld      int32 Program/'<Count>d__0'::limit
        IL_0065:  blt.s      IL_002a
        IL_0067:  ldarg.0
        IL_0068:  call       instance void Program/'<Count>d__0'::'<>m__Finally1'()
        IL_006d:  ldc.i4.0
        IL_006e:  stloc.0
        IL_006f:  leave.s    IL_0078
      }  // end .try
      fault
      {
        IL_0071:  ldarg.0
        IL_0072:  call       instance void Program/'<Count>d__0'::System.IDisposable.Dispose()
        IL_0077:  endfinally
      }  // end handler
      IL_0078:  ldloc.0
      IL_0079:  ret
    }
    .method private hidebysig instance void  '<>m__Finally1'() cil managed
    {
      IL_0000:  ldarg.0
      IL_0001:  ldc.i4.m1
      IL_0002:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
      IL_0007:  ldstr      "done"
      IL_000c:  call       void [System.Console]System.Console::WriteLine(string)
      IL_0011:  ret
    }
    .method private hidebysig newslot specialname virtual final
            instance int32  'System.Collections.Generic.IEnumerator<System.Int32>.get_Current'() cil managed
    {
      .override method instance !0 class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32>::get_Current()
      IL_0000:  ldarg.0
      IL_0001:  ldfld      int32 Program/'<Count>d__0'::'<>2__current'
      IL_0006:  ret
    }
    .method private hidebysig newslot virtual final
            instance void  System.Collections.IEnumerator.Reset() cil managed
    {
      .override [System.Runtime]System.Collections.IEnumerator::Reset
      IL_0000:  newobj     instance void [System.Runtime]System.NotSupportedException::.ctor()
      IL_0005:  throw
    }
    .method private hidebysig newslot specialname virtual final
            instance object  System.Collections.IEnumerator.get_Current() cil managed
    {
      .override [System.Runtime]System.Collections.IEnumerator::get_Current
      IL_0000:  ldarg.0
      IL_0001:  ldfld      int32 Program/'<Count>d__0'::'<>2__current'
      IL_0006:  box        [System.Runtime]System.Int32
      IL_000b:  ret
    }
    .method private hidebysig newslot virtual final
            instance class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32>  'System.Collections.Generic.IEnumerable<System.Int32>.GetEnumerator'() cil managed
    {
      .param [0]
      .override method instance class [System.Runtime]System.Collections.Generic.IEnumerator`1<!0> class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32>::GetEnumerator()
      .locals init (class Program/'<Count>d__0' V_0)
      IL_0000:  ldarg.0
      IL_0001:  ldfld      int32 Program/'<Count>d__0'::'<>1__state'
      IL_0006:  ldc.i4.s   -2
      IL_0008:  bne.un.s   IL_0022
      IL_000a:  ldarg.0
      IL_000b:  ldfld      int32 Program/'<Count>d__0'::'<>l__initialThreadId'
      IL_0010:  call       int32 [System.Runtime]System.Environment::get_CurrentManagedThreadId()
      IL_0015:  bne.un.s   IL_0022
      IL_0017:  ldarg.0
      IL_0018:  ldc.i4.0
      IL_0019:  stfld      int32 Program/'<Count>d__0'::'<>1__state'
      IL_001e:  ldarg.0
      IL_001f:  stloc.0
      IL_0020:  br.s       IL_0029
      IL_0022:  ldc.i4.0
      IL_0023:  newobj     instance void Program/'<Count>d__0'::.ctor(int32)
      IL_0028:  stloc.0
      IL_0029:  ldloc.0
      IL_002a:  ldarg.0
      IL_002b:  ldfld      int32 Program/'<Count>d__0'::'<>3__limit'
      IL_0030:  stfld      int32 Program/'<Count>d__0'::limit
      IL_0035:  ldloc.0
      IL_0036:  ret
    }
    .method private hidebysig newslot virtual final
            instance class [System.Runtime]System.Collections.IEnumerator  System.Collections.IEnumerable.GetEnumerator() cil managed
    {
      .param [0]
      .override [System.Runtime]System.Collections.IEnumerable::GetEnumerator
      IL_0000:  ldarg.0
      IL_0001:  call       instance class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32> Program/'<Count>d__0'::'System.Collections.Generic.IEnumerable<System.Int32>.GetEnumerator'()
      IL_0006:  ret
    }
    .property instance int32 'System.Collections.Generic.IEnumerator<System.Int32>.Current'()
    {
      .get instance int32 Program/'<Count>d__0'::'System.Collections.Generic.IEnumerator<System.Int32>.get_Current'()
    }
    .property instance object System.Collections.IEnumerator.Current()
    {
      .get instance object Program/'<Count>d__0'::System.Collections.IEnumerator.get_Current()
    }
  }
  .method private hidebysig static class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32>  Count(int32 limit) cil managed
  {
    IL_0000:  ldc.i4.s   -2
    IL_0002:  newobj     instance void Program/'<Count>d__0'::.ctor(int32)
    IL_0007:  dup
    IL_0008:  ldarg.0
    IL_0009:  stfld      int32 Program/'<Count>d__0'::'<>3__limit'
    IL_000e:  ret
  }
  .method private hidebysig static int32  Value(string word) cil managed
  {
    .zeroinit
    IL_0000:  ldarg.0
    IL_0001:  ldstr      "one"
    IL_0006:  call       bool [System.Runtime]System.String::op_Equality(string, string)
    IL_000b:  brtrue.s   IL_0036
    IL_000d:  ldarg.0
    IL_000e:  ldstr      "un"
    IL_0013:  call       bool [System.Runtime]System.String::op_Equality(string, string)
    IL_0018:  brtrue.s   IL_0036
    IL_001a:  ldarg.0
    IL_001b:  ldstr      "two"
    IL_0020:  call       bool [System.Runtime]System.String::op_Equality(string, string)
    IL_0025:  brtrue.s   IL_0038
    IL_0027:  ldarg.0
    IL_0028:  ldstr      "three"
    IL_002d:  call       bool [System.Runtime]System.String::op_Equality(string, string)
    IL_0032:  brtrue.s   IL_003a
    IL_0034:  br.s       IL_003c
    IL_0036:  ldc.i4.1
    IL_0037:  ret
    IL_0038:  ldc.i4.2
    IL_0039:  ret
    IL_003a:  ldc.i4.3
    IL_003b:  ret
    IL_003c:  ldarg.0
    IL_003d:  brtrue.s   IL_0041
    IL_003f:  ldc.i4.0
    IL_0040:  ret
    IL_0041:  ldarg.0
    IL_0042:  call       instance int32 [System.Runtime]System.String::get_Length()
    IL_0047:  ret
  }
  .method private hidebysig static void  Main() cil managed
  {
    .entrypoint
    .locals init (class Program/'<>c__DisplayClass2_0' V_0,
                  class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32> V_1,
                  class Program/'<>c__DisplayClass2_1' V_2,
                  class [System.Runtime]System.Func`2<int32,int32> V_3)
    IL_0000:  newobj     instance void Program/'<>c__DisplayClass2_0'::.ctor()
    IL_0005:  stloc.0
    IL_0006:  ldloc.0
    IL_0007:  ldc.i4.0
    IL_0008:  stfld      int32 Program/'<>c__DisplayClass2_0'::total
    IL_000d:  ldc.i4.3
    IL_000e:  call       class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32> Program::Count(int32)
    IL_0013:  callvirt   instance class [System.Runtime]System.Collections.Generic.IEnumerator`1<!0> class [System.Runtime]System.Collections.Generic.IEnumerable`1<int32>::GetEnumerator()
    IL_0018:  stloc.1
    .try
    {
      IL_0019:  br.s       IL_0068
      IL_001b:  newobj     instance void Program/'<>c__DisplayClass2_1'::.ctor()
      IL_0020:  stloc.2
      IL_0021:  ldloc.2
      IL_0022:  ldloc.0
      IL_0023:  stfld      class Program/'<>c__DisplayClass2_0' Program/'<>c__DisplayClass2_1'::'CS$<>8__locals1'
      IL_0028:  ldloc.2
      IL_0029:  ldloc.1
      IL_002a:  callvirt   instance !0 class [System.Runtime]System.Collections.Generic.IEnumerator`1<int32>::get_Current()
      IL_002f:  stfld      int32 Program/'<>c__DisplayClass2_1'::n
      IL_0034:  ldloc.2
      IL_0035:  ldftn      instance int32 Program/'<>c__DisplayClass2_1'::'<Main>b__0'(int32)
      IL_003b:  newobj     instance void class [System.Runtime]System.Func`2<int32,int32>::.ctor(object, native int)
      IL_0040:  stloc.3
      IL_0041:  ldloc.2
      IL_0042:  ldfld      class Program/'<>c__DisplayClass2_0' Program/'<>c__DisplayClass2_1'::'CS$<>8__locals1'
      IL_0047:  ldloc.2
      IL_0048:  ldfld      class Program/'<>c__DisplayClass2_0' Program/'<>c__DisplayClass2_1'::'CS$<>8__locals1'
      IL_004d:  ldfld      int32 Program/'<>c__DisplayClass2_0'::total
      IL_0052:  ldloc.3
      IL_0053:  ldstr      "two"
      IL_0058:  call       int32 Program::Value(string)
      IL_005d:  callvirt   instance !1 class [System.Runtime]System.Func`2<int32,int32>::Invoke(!0)
      IL_0062:  add
      IL_0063:  stfld      int32 Program/'<>c__DisplayClass2_0'::total
      IL_0068:  ldloc.1
      IL_0069:  callvirt   instance bool [System.Runtime]System.Collections.IEnumerator::MoveNext()
      IL_006e:  brtrue.s   IL_001b
      IL_0070:  leave.s    IL_007c
    }  // end .try
    finally
    {
      IL_0072:  ldloc.1
      IL_0073:  brfalse.s  IL_007b
      IL_0075:  ldloc.1
      IL_0076:  callvirt   instance void [System.Runtime]System.IDisposable::Dispose()
      IL_007b:  endfinally
    }  // end handler
    IL_007c:  ldloc.0
    IL_007d:  ldfld      int32 Program/'<>c__DisplayClass2_0'::total
    IL_0082:  call       void [System.Console]System.Console::WriteLine(int32)
    IL_0087:  ret
  }
}
