// What both integers of a pointer's size have. NAME is the struct, and T its keyword.

.class NAME
{
  .field public static initonly T Zero

  .method specialname STATIC int32 get_Size() { sizeof T  ret }
  .method specialname STATIC bool op_Equality(T value1, T value2) { ldarg.0  ldarg.1  ceq  ret }
  .method specialname STATIC bool op_Inequality(T value1, T value2) { ldarg.0  ldarg.1  ceq  ldc.i4.0  ceq  ret }
}

#undef NAME
#undef T
