// The overloads of everything that takes a format and then PARAMETERS, which LOADS pushes.
.class System.Console
{
  .method STATIC void Write(string format, PARAMETERS)
  {
    ldarg format
    LOADS
#ifdef IS_LIST
    call object[] System.Console::OrTwoNulls(object[])
#endif
    call string System.String::Format(string, PARAMETERS)
    call void System.Console::Write(string)
    ret
  }
  .method STATIC void WriteLine(string format, PARAMETERS)
  {
    ldarg format
    LOADS
#ifdef IS_LIST
    call object[] System.Console::OrTwoNulls(object[])
#endif
    call string System.String::Format(string, PARAMETERS)
    call void System.Console::WriteLine(string)
    ret
  }
}

.class System.String
{
  .method STATIC string Format(class System.IFormatProvider provider, string format, PARAMETERS)
  {
    ldarg format
    LOADS
    call string System.String::Format(string, PARAMETERS)
    ret
  }
}

.class System.IO.TextWriter
{
  .method VIRTUAL void Write(string format, PARAMETERS)
  {
    ldarg.0
    ldarg format
    LOADS
    call string System.String::Format(string, PARAMETERS)
    callvirt instance void System.IO.TextWriter::Write(string)
    ret
  }
  .method VIRTUAL void WriteLine(string format, PARAMETERS)
  {
    ldarg.0
    ldarg format
    LOADS
    call string System.String::Format(string, PARAMETERS)
    callvirt instance void System.IO.TextWriter::WriteLine(string)
    ret
  }
}

.class System.Text.StringBuilder
{
  .method INSTANCE class System.Text.StringBuilder AppendFormat(string format, PARAMETERS)
  {
    ldarg.0
    ldarg format
    LOADS
    call string System.String::Format(string, PARAMETERS)
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    ret
  }
}
#undef PARAMETERS
#undef LOADS
