// What compilers make of events and of `lock`.
.assembly extern mscorlib {}
.assembly library_events {}

#define SHOW "call void [mscorlib]System.Console::WriteLine(object)"
#define SHOW_BOOL "call void [mscorlib]System.Console::WriteLine(bool)"
#define SHOW_INT "call void [mscorlib]System.Console::WriteLine(int32)"
#define SHOW_MESSAGE "callvirt instance string [mscorlib]System.Exception::get_Message()  call void [mscorlib]System.Console::WriteLine(object)"
#define DELEGATE "class [mscorlib]System.Delegate"
#define HANDLER "class [mscorlib]System.EventHandler"
#define MONITOR "[mscorlib]System.Threading.Monitor"

.field static HANDLER changed

.method static void First(object sender, class [mscorlib]System.EventArgs) { ldstr "first"  SHOW  ret }
.method static void Second(object sender, class [mscorlib]System.EventArgs) { ldarg sender  SHOW  ret }

.method static void Subscribe(native int code)
{
  ldsflda HANDLER changed
  ldsfld HANDLER changed  ldnull  ldarg code  newobj instance void HANDLER::.ctor(object, native int)
  call DELEGATE DELEGATE::Combine(DELEGATE, DELEGATE)  castclass HANDLER
  ldsfld HANDLER changed
  call !!0 [mscorlib]System.Threading.Interlocked::CompareExchange<HANDLER>(!!0&, !!0, !!0)
  ldnull  ceq  SHOW_BOOL
  ret
}

.method static void Raise(HANDLER handler)
{
  ldarg handler  ldstr "sender"  ldsfld class [mscorlib]System.EventArgs [mscorlib]System.EventArgs::Empty
  callvirt instance void HANDLER::Invoke(object, class [mscorlib]System.EventArgs)
  ret
}

.method static void Main()
{
  .entrypoint
  .locals init (bool taken)
  ldftn void First(object, class [mscorlib]System.EventArgs)  call void Subscribe(native int)
  ldftn void Second(object, class [mscorlib]System.EventArgs)  call void Subscribe(native int)
  ldsfld HANDLER changed  call void Raise(HANDLER)
  ldsfld HANDLER changed  callvirt instance DELEGATE[] DELEGATE::GetInvocationList()
  dup  ldlen  conv.i4  SHOW_INT
  ldc.i4.1  ldelem.ref  castclass HANDLER  call void Raise(HANDLER)

  ldstr "a"  ldloca taken  call void MONITOR::Enter(object, bool&)
  ldstr "b"  call void MONITOR::Enter(object)
  ldstr "a"  call void MONITOR::Exit(object)
  ldloc taken  SHOW_BOOL
  .try { ldstr "a"  call void MONITOR::Exit(object)  leave done }
  catch [mscorlib]System.Threading.SynchronizationLockException { SHOW_MESSAGE  leave done }
done:
  ldstr "b"  call void MONITOR::Exit(object)
  ret
}
