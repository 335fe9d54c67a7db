namespace System.Diagnostics;

public class Stopwatch
{
    public static readonly long Frequency = 1_000_000_000;
    public static readonly bool IsHighResolution = true;

    private long _earlier, _start;

    public bool IsRunning { get; private set; }
    public long ElapsedTicks => IsRunning ? _earlier + GetTimestamp() - _start : _earlier;
    public TimeSpan Elapsed => GetElapsedTime(0, ElapsedTicks);
    public long ElapsedMilliseconds => ElapsedTicks / 1_000_000;

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern long GetTimestamp();

    public static TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());
    public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) =>
        new TimeSpan((endingTimestamp - startingTimestamp) / TimeSpan.NanosecondsPerTick);
    public static Stopwatch StartNew() => new Stopwatch { _start = GetTimestamp(), IsRunning = true };

    public void Start()
    {
        if (!IsRunning) (_start, IsRunning) = (GetTimestamp(), true);
    }

    public void Stop() => (_earlier, IsRunning) = (ElapsedTicks, false);
    public void Reset() => (_earlier, IsRunning) = (0, false);
    public void Restart() => (_earlier, _start, IsRunning) = (0, GetTimestamp(), true);
    public override string ToString() => Elapsed.ToString();
}
