// `Math` for the integer type T.
.class System.Math
{
  .method STATIC T Clamp(T 'value', T min, T max) NATIVE
#ifdef IS_SIGNED
  .method STATIC T Max(T val1, T val2) { ldarg.0  ldarg.1  blt second  ldarg.0  ret  second: ldarg.1  ret }
  .method STATIC T Min(T val1, T val2) { ldarg.0  ldarg.1  bgt second  ldarg.0  ret  second: ldarg.1  ret }
  .method STATIC int32 Sign(T 'value')
  {
    ldarg.0  conv.i8  ldc.i8 0  cgt
    ldarg.0  conv.i8  ldc.i8 0  clt
    sub
    ret
  }
  .method STATIC T Abs(T 'value')
  {
    ldarg.0  conv.i8  ldc.i8 0  bge done
    ldarg.0
    neg
    starg 'value'
    ldarg.0  conv.i8  ldc.i8 0  bge done
    ldstr "Negating the minimum value of a twos complement number is invalid."
    newobj instance void System.OverflowException::.ctor(string)
    throw
  done:
    ldarg.0
    ret
  }
#else
  .method STATIC T Max(T val1, T val2) { ldarg.0  ldarg.1  blt.un second  ldarg.0  ret  second: ldarg.1  ret }
  .method STATIC T Min(T val1, T val2) { ldarg.0  ldarg.1  bgt.un second  ldarg.0  ret  second: ldarg.1  ret }
#endif
}
#undef T
