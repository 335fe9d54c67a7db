// SELF: Boolean Char Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double

namespace System;

public static partial class BitConverter
{
    public static byte[] GetBytes(SELF value) => MemoryMarshal.AsBytes(new ReadOnlySpan<SELF>(in value)).ToArray();
    public static bool TryWriteBytes(Span<byte> destination, SELF value) =>
        MemoryMarshal.TryWrite(destination, in value);
    public static SELF ToSELF(byte[] value, int startIndex) => Read<SELF>(From(value, startIndex, sizeof(SELF)));
    public static SELF ToSELF(ReadOnlySpan<byte> value) => Read<SELF>(value);
}
