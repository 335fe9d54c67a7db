// Every conversion from T. A `char` converts to and from integers only.
.class System.Convert
{
#ifndef IS_CHAR
  .method STATIC bool ToBoolean(T 'value') NATIVE
  .method STATIC float32 ToSingle(T 'value') NATIVE
  .method STATIC float64 ToDouble(T 'value') NATIVE
#endif
#ifndef IS_NO_INTEGER
  .method STATIC char ToChar(T 'value') NATIVE
#endif
  .method STATIC int8 ToSByte(T 'value') NATIVE
  .method STATIC uint8 ToByte(T 'value') NATIVE
  .method STATIC int16 ToInt16(T 'value') NATIVE
  .method STATIC uint16 ToUInt16(T 'value') NATIVE
  .method STATIC int32 ToInt32(T 'value') NATIVE
  .method STATIC uint32 ToUInt32(T 'value') NATIVE
  .method STATIC int64 ToInt64(T 'value') NATIVE
  .method STATIC uint64 ToUInt64(T 'value') NATIVE
#ifndef IS_REFERENCE
  .method STATIC string ToString(T 'value') NATIVE
  .method STATIC string ToString(T 'value', class System.IFormatProvider provider) NATIVE
#endif
}
#undef T
