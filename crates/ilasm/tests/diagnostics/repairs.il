.assembly repairs { }
.field int32 global                             // warning: a global field must be static
.method void Global() { ret }                   // warning: a global method must be static
.method static void Slot() { .vtentry 1:1 ret } // warning: so it is ignored
.class Point extends System.ValueType           // warning: `sealed` is assumed
{
  .class public Inner { }                       // warning: `nested public` is assumed
  .method static instance void Both() { ret }   // warning: it is taken as static
  .field static literal int8 big = int8(300)    // warning: only the low 8 bits
  .field static literal int64 huge = int64(0x10000000000000001) // warning: only the low 64 bits
}
