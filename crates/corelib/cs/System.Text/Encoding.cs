namespace System.Text;

public abstract class Encoding
{
    private const int Utf8 = 65001, Utf16 = 1200, Utf16BigEndian = 1201;

    private readonly int _codePage;
    private readonly bool _hasMark;

    private protected Encoding(int codePage, bool hasMark) => (_codePage, _hasMark) = (codePage, hasMark);

    public static Encoding UTF8 { get; } = new UTF8Encoding(true);
    public static Encoding Default { get; } = new UTF8Encoding(false);
    public static Encoding Unicode { get; } = new UnicodeEncoding(false, true);
    public static Encoding BigEndianUnicode { get; } = new UnicodeEncoding(true, true);
    public static Encoding ASCII { get; } = new ASCIIEncoding();
    public static Encoding Latin1 { get; } = new Latin1Encoding();
    public virtual int CodePage => _codePage;
    public virtual ReadOnlySpan<byte> Preamble => GetPreamble();

    public virtual string WebName => _codePage switch
    {
        Utf8 => "utf-8",
        Utf16 => "utf-16",
        Utf16BigEndian => "utf-16BE",
        _ => this is ASCIIEncoding ? "us-ascii" : "iso-8859-1",
    };

    private bool IsUtf16 => _codePage is Utf16 or Utf16BigEndian;

    public virtual byte[] GetPreamble() => GetBytes(_hasMark ? "\uFEFF" : "");
    public virtual byte[] GetBytes(string s) => Encode(_codePage, Numbers.Given(s));
    public virtual byte[] GetBytes(char[] chars) => Encode(_codePage, chars ?? throw Errors.Null(nameof(chars)));
    public virtual byte[] GetBytes(char[] chars, int index, int count) =>
        Encode(_codePage, Part(chars, index, count, nameof(chars)));

    public byte[] GetBytes(string s, int index, int count)
    {
        Check.NotNull(s);
        Check.NotNegative(index);
        Check.NotNegative(count);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(index, s.Length - count);
        return Encode(_codePage, s.AsSpan(index, count));
    }

    public virtual int GetByteCount(string s) => GetBytes(s ?? throw Errors.Null(IsUtf16 ? nameof(s) : "chars")).Length;
    public virtual int GetByteCount(char[] chars) => GetBytes(chars).Length;
    public virtual int GetByteCount(ReadOnlySpan<char> chars) => Encode(_codePage, chars).Length;
    public virtual string GetString(byte[] bytes) => Decode(_codePage, bytes ?? throw Errors.Null(nameof(bytes)));
    public virtual string GetString(byte[] bytes, int index, int count) =>
        Decode(_codePage, this is ASCIIEncoding
            ? Part(bytes, index, count, nameof(bytes), "byteIndex", "byteCount")
            : Part(bytes, index, count, nameof(bytes)));
    public string GetString(ReadOnlySpan<byte> bytes) => Decode(_codePage, bytes);
    public virtual char[] GetChars(byte[] bytes) => GetString(bytes).ToCharArray();
    public virtual char[] GetChars(byte[] bytes, int index, int count) =>
        Decode(_codePage, Part(bytes, index, count, nameof(bytes))).ToCharArray();
    public virtual int GetCharCount(byte[] bytes) => GetString(bytes).Length;

    public virtual int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes)
    {
        byte[] encoded = Encode(_codePage, chars);
        if (encoded.AsSpan().TryCopyTo(bytes)) return encoded.Length;
        throw Errors.Argument(
            $"The output byte buffer is too small to contain the encoded data, encoding codepage '{_codePage}' "
                + "and fallback 'System.Text.EncoderReplacementFallback'.",
            nameof(bytes));
    }

    /// <summary>How many bytes at the end are the start of a character that goes on.</summary>
    internal int IncompleteLength(ReadOnlySpan<byte> bytes)
    {
        if (IsUtf16)
        {
            int odd = bytes.Length % 2, high = bytes.Length - odd - (_codePage == Utf16 ? 1 : 2);
            return high >= 0 && char.IsHighSurrogate((char)(bytes[high] << 8)) ? odd + 2 : odd;
        }
        for (int length = 1; _codePage == Utf8 && length <= Math.Min(3, bytes.Length); length++)
        {
            int leadingOnes = byte.LeadingZeroCount((byte)~bytes[bytes.Length - length]);
            if (leadingOnes != 1) return leadingOnes > length ? length : 0;
        }
        return 0;
    }

    private ReadOnlySpan<T> Part<T>(T[] array, int index, int count, string name, string indexName = "index",
        string countName = "count")
    {
        if (array is null) throw new ArgumentNullException(name, IsUtf16 ? null : "Array cannot be null.");
        if (index < 0) throw IsUtf16 ? Errors.Negative(indexName, index) : Errors.NeedsNonNegative(indexName);
        if (count < 0) throw IsUtf16 ? Errors.Negative(countName, count) : Errors.NeedsNonNegative(countName);
        if (array.Length - index < count)
            throw Errors.OutOfRange(name, "Index and count must refer to a location within the buffer.");
        return new ReadOnlySpan<T>(array, index, count);
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern byte[] Encode(int codePage, ReadOnlySpan<char> text);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string Decode(int codePage, ReadOnlySpan<byte> bytes);

    private sealed class Latin1Encoding() : Encoding(28591, false) { }
}

public class UTF8Encoding : Encoding
{
    public UTF8Encoding() : this(false) { }
    public UTF8Encoding(bool encoderShouldEmitUTF8Identifier) : base(65001, encoderShouldEmitUTF8Identifier) { }
}

public class UnicodeEncoding : Encoding
{
    public UnicodeEncoding() : this(false, true) { }
    public UnicodeEncoding(bool bigEndian, bool byteOrderMark) : base(bigEndian ? 1201 : 1200, byteOrderMark) { }
}

public class ASCIIEncoding : Encoding
{
    public ASCIIEncoding() : base(20127, false) { }
}
