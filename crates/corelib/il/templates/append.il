// Appends a T.
.class System.Text.StringBuilder
{
  .method INSTANCE class System.Text.StringBuilder Append(T 'value')
  {
    ldarg.0
    ldarg.1
    call string System.Convert::ToString(T)
    call instance class System.Text.StringBuilder System.Text.StringBuilder::Append(string)
    ret
  }
}
#undef T
