// Virtual, interface and generic virtual calls, delegates, and function pointers.
.assembly extern mscorlib {}
.assembly program {}
#define SAY "call void [mscorlib]System.Console::WriteLine"

.class interface abstract INamed
{
  .method public abstract virtual instance string Name() {}
  .method public virtual instance string Greeting() { ldstr "Hello, "  ldarg.0  callvirt instance string INamed::Name()  call string string::Concat(string, string)  ret }
  .method public abstract virtual static int32 Legs() {}
}
.class Animal implements INamed
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance string Name() { ldstr "animal"  ret }
  .method public virtual instance string Wrap<T>(!!T item) { ldstr "({0})"  ldarg.1  box !!T  call string string::Format(string, object)  ret }
  .method public static int32 Legs() { .override INamed::Legs  ldc.i4.4  ret }
}
.class Cat extends Animal
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance string Name() { ldstr "cat"  ret }
  .method public virtual instance string Wrap<T>(!!T item) { ldstr "<{0}>"  ldarg.1  box !!T  call string string::Format(string, object)  ret }
}
.class Stray extends Cat
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public newslot virtual instance string Name() { ldstr "stray"  ret }
}
.class sequential sealed Bird extends [mscorlib]System.ValueType implements INamed
{
  .field public string name
  .method public virtual instance string Name() { ldarg.0  ldfld string Bird::name  ret }
  .method public static int32 Legs() { .override INamed::Legs  ldc.i4.2  ret }
}

.class Counted`1<T>
{
  .field public static int32 count
  .method public static int32 Next() { ldsfld int32 class Counted`1<!T>::count  ldc.i4.1  add  dup  stsfld int32 class Counted`1<!T>::count  ret }
}
.class sequential sealed Nest`1<T> extends [mscorlib]System.ValueType { .field public !T inner  .field public uint8 mark }

.method static int32 LegsOf<(INamed) T>() { constrained. !!T  call int32 INamed::Legs()  ret }

// Each call is to a new instance.
.method static int32 SizeAfter<T>(int32 nestings)
{
  ldarg.0  brtrue deeper
  sizeof !!T  ret
deeper:
  ldarg.0  ldc.i4.1  sub  call int32 SizeAfter<valuetype Nest`1<!!T>>(int32)  ret
}

.method static string Shout(string text) { ldarg.0  ldstr "!"  call string string::Concat(string, string)  ret }

#define GIVER "class [mscorlib]System.Func`1<string>"
#define MAKE_GIVER "newobj instance void GIVER::.ctor(object, native int)"
#define GIVE "callvirt instance !0 GIVER::Invoke()  SAY(string)"
#define TAKER "class [mscorlib]System.Action`1<string>"
.method static void Main()
{
  .entrypoint
  .locals init (class Animal animal, valuetype Bird bird, native int pointer)
  newobj instance void Stray::.ctor()  stloc animal
  ldloca bird  ldstr "wren"  stfld string Bird::name
  ldloc animal  callvirt instance string Animal::Name()  SAY(string)
  ldloc animal  call instance string Animal::Name()  SAY(string)
  ldloc animal  castclass Stray  callvirt instance string Stray::Name()  SAY(string)
  ldloc animal  callvirt instance string INamed::Greeting()  SAY(string)
  ldloca bird  constrained. Bird  callvirt instance string INamed::Greeting()  SAY(string)
  ldloc animal  ldc.r8 2.5  callvirt instance string Animal::Wrap<float64>(!!0)  SAY(string)
  call int32 LegsOf<class Cat>()  SAY(int32)  call int32 LegsOf<valuetype Bird>()  SAY(int32)
  call int32 class Counted`1<string>::Next()  call int32 class Counted`1<string>::Next()  call int32 class Counted`1<object>::Next()
  add  add  SAY(int32)
  ldc.i4 20  call int32 SizeAfter<uint8>(int32)  SAY(int32)

  ldloc animal  dup  ldvirtftn instance string INamed::Name()  MAKE_GIVER  GIVE
  ldloc bird  box Bird  ldftn instance string Bird::Name()  MAKE_GIVER  GIVE
  ldloc bird  box Bird  dup  ldvirtftn instance string INamed::Name()  MAKE_GIVER  GIVE
  ldftn string Shout(string)  stloc pointer
  ldstr "closed"  ldloc pointer  MAKE_GIVER  GIVE
  ldstr "pointer"  ldloc pointer  calli string(string)  SAY(string)
  ldloca bird  ldftn instance string Bird::Name()  calli instance string()  SAY(string)
  ldnull  ldftn instance string string::ToUpperInvariant()  newobj instance void class [mscorlib]System.Func`2<string, string>::.ctor(object, native int)
  ldstr "open"  callvirt instance !1 class [mscorlib]System.Func`2<string, string>::Invoke(!0)  SAY(string)

  ldnull  ldftn void [mscorlib]System.Console::Write(string)  newobj instance void TAKER::.ctor(object, native int)
  ldnull  ldftn void [mscorlib]System.Console::WriteLine(string)  newobj instance void TAKER::.ctor(object, native int)
  call class [mscorlib]System.Delegate [mscorlib]System.Delegate::Combine(class [mscorlib]System.Delegate, class [mscorlib]System.Delegate)
  castclass TAKER  ldstr "twice"  callvirt instance void TAKER::Invoke(!0)
  ret
}
