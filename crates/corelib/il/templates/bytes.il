// Between a T and its bytes. READ is the method that reads one.
.class System.BitConverter
{
  .method STATIC uint8[] GetBytes(T 'value')
  {
    sizeof T
    newarr System.Byte
    dup
    ldc.i4.0
    ldelema System.Byte
    ldarg.0
    stobj T
    ret
  }
  .method STATIC T READ(uint8[] 'value', int32 startIndex)
  {
    ldarg.0
    ldarg.1
    sizeof T
    call uint8& System.BitConverter::BytesAt(uint8[], int32, int32)
    unaligned. 1
    ldobj T
    ret
  }
}
#undef T
#undef READ
