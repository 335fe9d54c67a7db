// What only floats have. NAME is the struct, and T its keyword.
.class NAME
{
  .method STATIC bool IsNaN(T d) { ldarg.0  ldarg.0  ceq  ldc.i4.0  ceq  ret }
  .method STATIC bool IsNegative(T d) NATIVE
  .method STATIC bool IsPositiveInfinity(T d) { ldarg.0  ldc.r4 float32(0x7F800000)  ceq  ret }
  .method STATIC bool IsNegativeInfinity(T d) { ldarg.0  ldc.r4 float32(0xFF800000)  ceq  ret }
  .method STATIC bool IsInfinity(T d) { ldarg.0  call T System.Math::Abs(T)  ldc.r4 float32(0x7F800000)  ceq  ret }
  .method STATIC bool IsFinite(T d) { ldarg.0  call T System.Math::Abs(T)  ldc.r4 float32(0x7F800000)  clt  ret }
}
#undef NAME
#undef T
