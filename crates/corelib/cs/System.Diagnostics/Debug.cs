// The overloads here call each other.
#define DEBUG

namespace System.Diagnostics;

/// <summary>With no debugger, what it writes goes nowhere.</summary>
public static class Debug
{
    [Conditional("DEBUG"), OverloadResolutionPriority(-1)]
    public static void Assert(bool condition) => Assert(condition, "", "");

    [Conditional("DEBUG")]
    public static void Assert(bool condition, [CallerArgumentExpression("condition")] string message = null) =>
        Assert(condition, message, "");

    [Conditional("DEBUG")]
    public static void Assert(bool condition, string message, string detailMessage)
    {
        if (!condition) Fail(message, detailMessage);
    }

    [Conditional("DEBUG")]
    public static void Fail(string message) => Fail(message, "");

    [Conditional("DEBUG")]
    public static void Fail(string message, string detailMessage) =>
        GC.Abort($"Process terminated.\nAssertion failed.\n{message}\n{detailMessage}".TrimEnd());

    [Conditional("DEBUG")]
    public static void Write(string message) { }

    [Conditional("DEBUG")]
    public static void Write(object value) => value?.ToString();

    [Conditional("DEBUG")]
    public static void WriteLine(string message) { }

    [Conditional("DEBUG")]
    public static void WriteLine(object value) => value?.ToString();

    [Conditional("DEBUG")]
    public static void WriteLine(string message, string category) { }

    [Conditional("DEBUG")]
    public static void WriteLine(string format, params object[] args) => string.Format(format, args);

    [Conditional("DEBUG")]
    public static void Print(string message) { }
}
