// What `ldtoken` gives, as NAME.
.class public sequential sealed beforefieldinit NAME extends System.ValueType
{
  .field assembly native int _handle
  .method GETTER native int get_Value() { ldarg.0  ldfld native int NAME::_handle  ret }
  .method INSTANCE bool Equals(valuetype NAME handle)
  {
    ldarg.0
    ldfld native int NAME::_handle
    ldarg.1
    ldfld native int NAME::_handle
    ceq
    ret
  }
}
#undef NAME
