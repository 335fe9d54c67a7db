namespace System;

public readonly struct Index : IEquatable<Index>
{
    /// <summary>The complement, for one from the end.</summary>
    private readonly int _value;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Index(int value, bool fromEnd = false)
    {
        Check.Count(value);
        _value = fromEnd ? ~value : value;
    }

    public static Index Start => new Index(0);
    public static Index End => new Index(0, true);
    public int Value => _value < 0 ? ~_value : _value;
    public bool IsFromEnd => _value < 0;

    public static Index FromStart(int value) => new Index(value);
    public static Index FromEnd(int value) => new Index(value, true);
    public int GetOffset(int length) => _value < 0 ? length + _value + 1 : _value;
    public bool Equals(Index other) => _value == other._value;
    public override bool Equals(object value) => value is Index other && Equals(other);
    public override int GetHashCode() => _value;
    public override string ToString() => (IsFromEnd ? "^" : "") + Value.ToString();

    public static implicit operator Index(int value) => new Index(value);
}

public readonly struct Range : IEquatable<Range>
{
    public Range(Index start, Index end)
    {
        Start = start;
        End = end;
    }

    public Index Start { get; }
    public Index End { get; }
    public static Range All => new Range(Index.Start, Index.End);

    public static Range StartAt(Index start) => new Range(start, Index.End);
    public static Range EndAt(Index end) => new Range(Index.Start, end);
    public bool Equals(Range other) => Start.Equals(other.Start) && End.Equals(other.End);
    public override bool Equals(object value) => value is Range other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(Start, End);
    public override string ToString() => Start.ToString() + ".." + End.ToString();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public (int Offset, int Length) GetOffsetAndLength(int length)
    {
        int start = Start.GetOffset(length), end = End.GetOffset(length);
        if ((uint)end > (uint)length || (uint)start > (uint)end) throw Errors.OutOfRange(nameof(length));
        return (start, end - start);
    }
}
