// The process and its heap.

.class public abstract sealed beforefieldinit System.Environment
{
  .method specialname STATIC string get_NewLine() { ldstr "\n"  ret }
  .method specialname STATIC int32 get_ExitCode() { call int32 Internal.Runtime::GetExitCode()  ret }
  .method specialname STATIC void set_ExitCode(int32 'value') { ldarg.0  call void Internal.Runtime::SetExitCode(int32)  ret }
  .method STATIC void Exit(int32 exitCode) { ldarg.0  call void Internal.Runtime::Exit(int32)  ret }
}

.class public abstract sealed beforefieldinit System.GC
{
  .method STATIC void Collect() { call void Internal.Runtime::Collect()  ret }
  .method STATIC void SuppressFinalize(object obj) { ldarg.0  ldstr "obj"  call void Internal.Runtime::RequireArgument(object, string)  ret }
  .method STATIC void KeepAlive(object obj) { ldarg.0  call void Internal.Runtime::KeepAlive(object)  ret }
}
