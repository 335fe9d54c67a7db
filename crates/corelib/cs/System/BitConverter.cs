namespace System;

public static partial class BitConverter
{
    public static readonly bool IsLittleEndian = true;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long DoubleToInt64Bits(double value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern ulong DoubleToUInt64Bits(double value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double Int64BitsToDouble(long value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern double UInt64BitsToDouble(ulong value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int SingleToInt32Bits(float value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern uint SingleToUInt32Bits(float value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float Int32BitsToSingle(int value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern float UInt32BitsToSingle(uint value);

    public static string ToString(byte[] value) => ToString(value, 0);
    public static string ToString(byte[] value, int startIndex) =>
        ToString(value, startIndex, (value?.Length ?? 0) - startIndex);

    public static string ToString(byte[] value, int startIndex, int length)
    {
        Check.NotNull(value);
        if (startIndex != 0) Check.Index(startIndex, value.Length);
        Check.NotNegative(length);
        if (startIndex > value.Length - length) throw TooShort();
        TextBuffer text = default;
        foreach (byte next in value.AsSpan(startIndex, length))
        {
            if (text.Length > 0) text.Append('-');
            text.AppendValue(next, "X2", null);
        }
        return text.Finish();
    }

    private static ReadOnlySpan<byte> From(byte[] value, int startIndex, int size)
    {
        Check.NotNull(value);
        Check.Index(startIndex, value.Length);
        return startIndex <= value.Length - size ? value.AsSpan(startIndex) : throw TooShort();
    }

    private static T Read<T>(ReadOnlySpan<byte> value) where T : struct
    {
        if (value.Length < Unsafe.SizeOf<T>()) throw Errors.OutOfRange(nameof(value));
        return Traits.AreSame<T, bool>() ? Unsafe.BitCast<bool, T>(value[0] != 0) : MemoryMarshal.Read<T>(value);
    }

    private static Exception TooShort() =>
        Errors.Argument(
            "The array starting from the specified index is not long enough to read a value of the specified type.",
            "value");
}

public static unsafe class Buffer
{
    public static int ByteLength(Array array) => BytesOf(array, nameof(array)).Length;
    public static byte GetByte(Array array, int index) =>
        (uint)index < ByteLength(array) ? BytesOf(array, null)[index] : throw Errors.OutOfRange(nameof(index));

    public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
    {
        Check.NotNull(src);
        Check.NotNull(dst);
        Span<byte> from = BytesOf(src, nameof(src)), to = BytesOf(dst, nameof(dst));
        Check.NotNegative(srcOffset);
        Check.NotNegative(dstOffset);
        Check.NotNegative(count);
        if (from.Length - srcOffset < count || to.Length - dstOffset < count) throw Errors.OffsetAndLength();
        from.Slice(srcOffset, count).CopyTo(to.Slice(dstOffset));
    }

    private static Span<byte> BytesOf(Array array, string name)
    {
        Check.NotNull(array, name);
        Type element = array.GetType().GetElementType();
        if (!element.IsPrimitive && !element.IsEnum)
            throw Errors.Argument("Object must be an array of primitives.", name);
        void* start = array.Elements(out int size);
        return new Span<byte>(start, checked(size * array.Length));
    }
}
