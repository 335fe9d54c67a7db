namespace System;

public sealed unsafe partial class String
    : IComparable, IComparable<string>, IEquatable<string>, ICloneable, IEnumerable<char>, ISpanParsable<string>
{
    public static readonly string Empty = "";

    // The engine lays strings out to match.
    private readonly int _length;
    private char _first;

    // The engine calls the Create with the same parameters in place of each constructor.
    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern String(char c, int count);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern String(char[] value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern String(char[] value, int startIndex, int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern String(char* value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern String(char* value, int startIndex, int length);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern String(ReadOnlySpan<char> value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string Create(char c, int count);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string Create(ReadOnlySpan<char> value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string Create(char* value);

    private static string Create(char[] value) => Create(new ReadOnlySpan<char>(value));

    private static string Create(char[] value, int startIndex, int length)
    {
        Check.NotNull(value);
        Check.NotNegative(startIndex);
        Check.NotNegative(length);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(startIndex, value.Length - length);
        return Create(new ReadOnlySpan<char>(value, startIndex, length));
    }

    private static string Create(char* value, int startIndex, int length)
    {
        Check.NotNegative(length);
        Check.NotNegative(startIndex);
        return Create(new ReadOnlySpan<char>(value + startIndex, length));
    }

    public extern int Length { [MethodImpl(MethodImplOptions.InternalCall)] get; }

    [IndexerName("Chars")]
    public extern char this[int index] { [MethodImpl(MethodImplOptions.InternalCall)] get; }

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern implicit operator ReadOnlySpan<char>(string value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Copy(string str);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Intern(string str);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern bool IsNullOrWhiteSpace(string value);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public extern char[] ToCharArray();

    public static bool IsNullOrEmpty(string value) => value is null || value.Length == 0;

    public static string Create<TState>(int length, TState state, Buffers.SpanAction<char, TState> action)
    {
        Check.NotNull(action);
        Check.NotNegative(length);
        string text = Create('\0', length);
        if (length > 0) action(new Span<char>(ref text._first, length), state);
        return text;
    }

    public static string Create(IFormatProvider provider,
        [InterpolatedStringHandlerArgument("provider")] ref DefaultInterpolatedStringHandler handler) =>
        handler.ToStringAndClear();

    public ref readonly char GetPinnableReference() => ref _first;
    public override string ToString() => this;
    public string ToString(IFormatProvider provider) => this;
    public object Clone() => this;
    public TypeCode GetTypeCode() => TypeCode.String;
    public void CopyTo(Span<char> destination) => this.AsSpan().CopyTo(destination);
    public bool TryCopyTo(Span<char> destination) => this.AsSpan().TryCopyTo(destination);
    public CharEnumerator GetEnumerator() => new CharEnumerator(this);

    public char[] ToCharArray(int startIndex, int length)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)startIndex, (uint)Length, nameof(startIndex));
        ArgumentOutOfRangeException.ThrowIfGreaterThan(startIndex, Length - length);
        Check.NotNegative(length);
        return this.AsSpan(startIndex, length).ToArray();
    }

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
    {
        Check.NotNull(destination);
        Check.NotNegative(count);
        Check.NotNegative(sourceIndex);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(count, Length - sourceIndex, nameof(sourceIndex));
        ArgumentOutOfRangeException.ThrowIfGreaterThan(destinationIndex, destination.Length - count);
        Check.NotNegative(destinationIndex);
        this.AsSpan(sourceIndex, count).CopyTo(destination.AsSpan(destinationIndex));
    }

    IEnumerator<char> IEnumerable<char>.GetEnumerator() => new CharEnumerator(this);
    IEnumerator IEnumerable.GetEnumerator() => new CharEnumerator(this);
    static string IParsable<string>.Parse(string s, IFormatProvider provider) => s ?? throw Errors.Null(nameof(s));
    static bool IParsable<string>.TryParse(string s, IFormatProvider provider, out string result) =>
        (result = s) is not null;
    static string ISpanParsable<string>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Create(s);
    static bool ISpanParsable<string>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out string result) =>
        (result = Create(s)) is not null;

}

public sealed class CharEnumerator : IEnumerator<char>, ICloneable
{
    private readonly string _text;
    private int _index = -1;

    internal CharEnumerator(string text) => _text = text;

    public char Current =>
        (uint)_index < (uint)_text.Length
            ? _text[_index]
            : throw (_index < 0 ? Errors.NotStarted() : Errors.Finished());
    object IEnumerator.Current => Current;

    public bool MoveNext() => _index < _text.Length && ++_index < _text.Length;
    public void Reset() => _index = -1;
    public void Dispose() { }
    public object Clone() => MemberwiseClone();
}

public enum StringComparison
{
    CurrentCulture, CurrentCultureIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, Ordinal, OrdinalIgnoreCase,
}

[Flags]
public enum StringSplitOptions { None, RemoveEmptyEntries, TrimEntries }
