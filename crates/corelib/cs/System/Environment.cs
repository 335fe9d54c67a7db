namespace System;

public static class Environment
{
    public static string NewLine => "\n";
    public static bool Is64BitProcess => true;
    public static bool Is64BitOperatingSystem => true;
    public static int CurrentManagedThreadId => 1;
    public static long TickCount64 => Diagnostics.Stopwatch.GetTimestamp() / 1_000_000;
    public static int TickCount => (int)TickCount64;
    public static string CurrentDirectory => Files.CurrentDirectory();
    public static extern int ProcessId { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    public static extern int ProcessorCount { [MethodImpl(MethodImplOptions.InternalCall)] get; }

    public static extern int ExitCode
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        get;
        [MethodImpl(MethodImplOptions.InternalCall)]
        set;
    }

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Exit(int exitCode);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string[] GetCommandLineArgs();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string GetEnvironmentVariable(string variable);
}
