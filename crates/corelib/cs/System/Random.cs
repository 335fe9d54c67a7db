namespace System;

/// <summary>Knuth's subtractive generator, which .NET keeps for a seed.</summary>
public class Random
{
    private const int Lag = 55;

    private static Random s_shared;

    /// <summary>From 1 on.</summary>
    private readonly int[] _state = new int[Lag + 1];
    private int _near, _far = 21;

    public Random() : this(Entropy()) { }
    public Random(int Seed) => Scramble(_state, Seed);

    public static Random Shared => s_shared ??= new Random();

    public virtual int Next() => Step();
    public virtual double NextDouble() => Sample();
    protected virtual double Sample() => Step() * (1.0 / int.MaxValue);

    public virtual int Next(int maxValue)
    {
        Check.NotNegative(maxValue);
        return (int)(Sample() * maxValue);
    }

    public virtual int Next(int minValue, int maxValue)
    {
        if (minValue > maxValue) throw MinAboveMax();
        long range = (long)maxValue - minValue;
        return (int)((long)((range <= int.MaxValue ? Sample() : WideSample()) * range) + minValue);
    }

    public virtual long NextInt64()
    {
        while (true)
        {
            long value = (long)(NextBits() >> 1);
            if (value != long.MaxValue) return value;
        }
    }

    public virtual long NextInt64(long maxValue)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(maxValue);
        return NextInt64(0, maxValue);
    }

    public virtual long NextInt64(long minValue, long maxValue)
    {
        if (minValue > maxValue) throw MinAboveMax();
        ulong range = (ulong)(maxValue - minValue);
        while (range > 1)
        {
            ulong value = NextBits() >> BitOperations.LeadingZeroCount(range - 1);
            if (value < range) return (long)value + minValue;
        }
        return minValue;
    }

    public virtual float NextSingle()
    {
        while (true)
        {
            var value = (float)Sample();
            if (value < 1) return value;
        }
    }

    public virtual void NextBytes(byte[] buffer) => NextBytes((buffer ?? throw Errors.Null(nameof(buffer))).AsSpan());

    public virtual void NextBytes(Span<byte> buffer)
    {
        for (int i = 0; i < buffer.Length; i++) buffer[i] = (byte)Step();
    }

    public void Shuffle<T>(T[] values) =>
        Shuffle(Spans.Over(values ?? throw Errors.Null(nameof(values)), 0, values.Length));

    public void Shuffle<T>(Span<T> values)
    {
        for (int i = 0; i < values.Length - 1; i++)
        {
            int other = Next(i, values.Length);
            (values[i], values[other]) = (values[other], values[i]);
        }
    }

    public string GetString(ReadOnlySpan<char> choices, int length) =>
        choices.IsEmpty ? throw Errors.EmptySpan(nameof(choices)) : new string(GetItems(choices, length));

    public T[] GetItems<T>(T[] choices, int length) =>
        GetItems(new ReadOnlySpan<T>(choices ?? throw Errors.Null(nameof(choices))), length);

    public T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
    {
        Check.NotNegative(length);
        var items = new T[length];
        GetItems(choices, items.AsSpan());
        return items;
    }

    public void GetItems<T>(ReadOnlySpan<T> choices, Span<T> destination)
    {
        if (choices.IsEmpty) throw Errors.Argument("Span may not be empty.", nameof(choices));
        for (int i = 0; i < destination.Length; i++) destination[i] = choices[Next(choices.Length)];
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern int Entropy();

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern void Scramble(int[] state, int seed);

    private static Exception MinAboveMax() =>
        Errors.OutOfRange("minValue", "'minValue' cannot be greater than maxValue.");

    private ulong NextBits() =>
        (uint)Next(1 << 22) | (ulong)(uint)Next(1 << 22) << 22 | (ulong)(uint)Next(1 << 20) << 44;

    private double WideSample()
    {
        int magnitude = Step();
        return ((Step() % 2 == 0 ? -magnitude : magnitude) + (int.MaxValue - 1.0)) / (2.0 * int.MaxValue - 1);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int Step()
    {
        _near = _near == Lag ? 1 : _near + 1;
        _far = _far == Lag ? 1 : _far + 1;
        int value = _state[_near] - _state[_far];
        if (value == int.MaxValue) value--;
        return _state[_near] = value + (value >> 31 & int.MaxValue);
    }
}
