// Classes and their members, in the forms that only hand-written IL has.
.assembly extern System.Runtime { .publickeytoken = (B0 3F 5F 7F 11 D5 0A 3A) .ver 8:0:0:0 }
.assembly classes { }
.typelist { 'Odd space'.'Name.with.dots' Shapes.IShape`1 Shapes.Box`1/Lid Shapes.Box`1 }

.field static int32 counter
.method static void Reset() { ldc.i4.0  stsfld int32 counter  ret }

.namespace Shapes
{
  .class interface public IShape`1<+T>
  {
    .method public abstract virtual instance !T Get() { }
    .method public static abstract virtual void Make<byreflike (class Shapes.IShape`1<!!V>) U, V>() { }
  }
  .class public Box`1<class .ctor ([System.Runtime]System.IDisposable) T>
    implements class Shapes.IShape`1<!T>, [System.Runtime]System.IDisposable
  {
    .interfaceimpl type [System.Runtime]System.IDisposable
    .custom instance void Mark::.ctor()
    .param type T
    .custom instance void Mark::.ctor() = (01 00 00 00)
    .param constraint T, [System.Runtime]System.IDisposable
    .custom instance void Mark::.ctor() = { }
    .class nested famorassem explicit value Lid
    {
      .pack 4  .size 16
      .field [0] public int32 low
      .field [8] public int32& reference
    }
    .field private !T item
    .custom instance void Mark::.ctor()
    .method private final virtual instance !T Fetch()
    {
      .override method instance !0 class Shapes.IShape`1<!T>::Get()
      ldarg.0  ldfld !0 class .this<!T>::item  ret
    }
    .method public virtual instance void Close() { ret }
    .override [System.Runtime]System.IDisposable::Dispose with instance void Shapes.Box`1::Close()
    .property instance !T Item() { .get instance !T class Shapes.Box`1<!T>::Fetch() .other instance void Close() }
    .event specialname [System.Runtime]System.EventHandler Closed
    {
      .addon instance void Shapes.Box`1::Close()
      .removeon instance void Shapes.Box`1::Close()
    }
  }
}

.class Mark extends [System.Runtime]System.Attribute
{
  .method public instance void .ctor() runtime managed { }
}

.class enum 'Odd space'.'Name.with.dots'
{
  .field public unsigned int8 value__
}

.class ''.'a.b' { }
.class flags(0x00100020) 'not abstract' { }

// A later declaration adds to the first.
.class Mark
{
  .field static literal bool yes = bool(true)
  .field static literal bool other = bool(2)
  .field static literal char letter = char(0x41)
  .field static literal int8 small = int8(-1)
  .field static literal int64 large = int64(0x123456789)
  .field static literal float32 whole = float32(3.)
  .field static literal float32 bits = float32(3)
  .field static literal float64 zero = float64(-0.0)
  .field static literal float64 payload = float64(0x7FF0000000000001)
  .field static literal string text = "tab\t\"é\" \342\200\256"
  .field static literal string lone = bytearray (00 D8)
  .field static literal object none = nullref
  .field privatescope static int32 twin$PST04000001
  .field privatescope static int32 twin$PST04000002
  .field static int32[...] 'class'
  .field static int32[5, 1...3, -2..., ] bounds
  .field static int32[...4] 'size alone'
  .field static method unmanaged cdecl void* *(int32 modopt(Mark), ..., char) pointer
  .field static int32 modreq([System.Runtime]System.Runtime.CompilerServices.IsVolatile)* 'it\'s'
}
