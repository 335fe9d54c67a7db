namespace Internal;

/// <summary>Checks of arguments, with .NET's messages. What fails is kept out of line.</summary>
internal static class Check
{
    public static void NotNull(object value, [CallerArgumentExpression("value")] string name = null)
    {
        if (value is null) throw Errors.Null(name);
    }

    /// <summary>The message has the value in it.</summary>
    public static void NotNegative(int value, [CallerArgumentExpression("value")] string name = null)
    {
        if (value < 0) throw Errors.Negative(name, value);
    }

    /// <summary>Like <see cref="NotNegative"/>, with the older message.</summary>
    public static void Count(int value, [CallerArgumentExpression("value")] string name = null)
    {
        if (value < 0) throw Errors.NeedsNonNegative(name);
    }

    public static void Index(int index, int length, [CallerArgumentExpression("index")] string name = null)
    {
        if ((uint)index >= (uint)length) throw Errors.Index(name);
    }

    /// <summary>An index that may also be the end.</summary>
    public static void Position(int index, int length, [CallerArgumentExpression("index")] string name = null)
    {
        if ((uint)index > (uint)length) throw Errors.Position(name);
    }

    public static void Range(int index, int count, int length,
        [CallerArgumentExpression("index")] string indexName = null,
        [CallerArgumentExpression("count")] string countName = null)
    {
        Count(index, indexName);
        Count(count, countName);
        if (length - index < count) throw Errors.OffsetAndLength();
    }

    /// <summary>The part of a sequence that a search covers.</summary>
    public static void Search(int startIndex, int count, int length)
    {
        Position(startIndex, length);
        if ((uint)count > (uint)(length - startIndex)) throw Errors.Count();
    }

    /// <summary>A search from <paramref name="startIndex"/> down.</summary>
    public static void BackwardSearch(int startIndex, int count, int length)
    {
        Index(startIndex, length);
        if (count < 0 || startIndex - count + 1 < 0) throw Errors.Count();
    }

    public static void Slice(int start, int count, int length)
    {
        if ((ulong)(uint)start + (uint)count > (uint)length) throw Errors.OutOfRange(null);
    }

    /// <summary>The arguments of a reader's or writer's method.</summary>
    public static Span<T> Buffer<T>(T[] buffer, int index, int count)
    {
        NotNull(buffer);
        NotNegative(index);
        NotNegative(count);
        if (buffer.Length - index < count) throw Errors.OffsetAndLength();
        return new Span<T>(buffer, index, count);
    }

    public static void Unchanged(int version, int current)
    {
        if (version != current) throw Errors.Modified();
    }
}
