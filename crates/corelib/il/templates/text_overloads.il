// The overloads for one T of everything that writes a value as text.
.class System.Console
{
  .method STATIC void Write(T 'value') NATIVE
  .method STATIC void WriteLine(T 'value') NATIVE
}

.class System.IO.TextWriter
{
  .method VIRTUAL void Write(T 'value')
  {
    ldarg.0
    ldarg.1
    call string System.Convert::ToString(T)
    callvirt instance void System.IO.TextWriter::Write(string)
    ret
  }
  .method VIRTUAL void WriteLine(T 'value')
  {
    ldarg.0
    ldarg.1
    callvirt instance void System.IO.TextWriter::Write(T)
    ldarg.0
    callvirt instance void System.IO.TextWriter::WriteLine()
    ret
  }
}
#undef T
