namespace System;

public sealed partial class String
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Concat(string str0, string str1);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Concat(string str0, string str1, string str2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Concat(string str0, string str1, string str2, string str3);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Concat(params string[] values);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1);

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2);

    [MethodImpl(MethodImplOptions.InternalCall)]
    private static extern string JoinStrings(ReadOnlySpan<char> separator, ReadOnlySpan<string> values);

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2,
        ReadOnlySpan<char> str3) =>
        Concat(Concat(str0, str1), str2, str3);

    public static string Concat(params ReadOnlySpan<string> values) => JoinStrings(default, values);
    public static string Concat(object arg0) => arg0?.ToString() ?? "";
    public static string Concat(object arg0, object arg1) => Concat(arg0?.ToString(), arg1?.ToString());
    public static string Concat(object arg0, object arg1, object arg2) =>
        Concat(arg0?.ToString(), arg1?.ToString(), arg2?.ToString());
    public static string Concat(params object[] args) => JoinObjects(default, Listed(args));
    public static string Concat(params ReadOnlySpan<object> args) => JoinObjects(default, args);
    public static string Concat(IEnumerable<string> values) => JoinAll(default, values);
    public static string Concat<T>(IEnumerable<T> values) => JoinAll(default, values);

    public static string Join(string separator, params string[] value) => JoinStrings(separator, Listed(value));
    public static string Join(string separator, params ReadOnlySpan<string> value) => JoinStrings(separator, value);
    public static string Join(string separator, params object[] values) => JoinObjects(separator, Listed(values));
    public static string Join(string separator, params ReadOnlySpan<object> values) => JoinObjects(separator, values);
    public static string Join(string separator, IEnumerable<string> values) => JoinAll(separator, values);
    public static string Join<T>(string separator, IEnumerable<T> values) => JoinAll(separator, values);
    public static string Join(char separator, params string[] value) => Join(separator.ToString(), value);
    public static string Join(char separator, params ReadOnlySpan<string> value) => Join(separator.ToString(), value);
    public static string Join(char separator, params object[] values) => Join(separator.ToString(), values);
    public static string Join(char separator, params ReadOnlySpan<object> values) => Join(separator.ToString(), values);
    public static string Join<T>(char separator, IEnumerable<T> values) => JoinAll(separator.ToString(), values);
    public static string Join(char separator, string[] value, int startIndex, int count) =>
        Join(separator.ToString(), value, startIndex, count);

    public static string Join(string separator, string[] value, int startIndex, int count)
    {
        Check.NotNull(value);
        Check.NotNegative(startIndex);
        Check.NotNegative(count);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(startIndex, value.Length - count);
        return JoinStrings(separator, new ReadOnlySpan<string>(value, startIndex, count));
    }

    public static string Format(string format, object arg0) => Format(null, format, new ReadOnlySpan<object>(in arg0));
    public static string Format(string format, object arg0, object arg1) =>
        Format((IFormatProvider)null, format, arg0, arg1);
    public static string Format(string format, object arg0, object arg1, object arg2) =>
        Format(null, format, new[] { arg0, arg1, arg2 });
    public static string Format(string format, params object[] args) => Format(null, format, args);
    public static string Format(string format, params ReadOnlySpan<object> args) => Format(null, format, args);
    public static string Format(IFormatProvider provider, string format, object arg0) =>
        Format(provider, format, new ReadOnlySpan<object>(in arg0));
    public static string Format(IFormatProvider provider, string format, object arg0, object arg1) =>
        Format(provider, format, new[] { arg0, arg1 });
    public static string Format(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
        Format(provider, format, new[] { arg0, arg1, arg2 });
    public static string Format(IFormatProvider provider, string format, params object[] args) =>
        Format(provider, format, Arguments(format, args));

    public static string Format(IFormatProvider provider, string format, params ReadOnlySpan<object> args)
    {
        TextBuffer text = default;
        text.AppendFormat(provider, format, args);
        return text.Finish();
    }

    internal static ReadOnlySpan<object> Arguments(string format, object[] args) =>
        args ?? throw Errors.Null(format is null ? nameof(format) : nameof(args));

    private static ReadOnlySpan<T> Listed<T>(T[] array, [CallerArgumentExpression("array")] string name = null) =>
        array ?? throw Errors.Null(name);

    private static string JoinObjects(ReadOnlySpan<char> separator, ReadOnlySpan<object> values)
    {
        TextBuffer text = default;
        text.AppendJoin(separator, values);
        return text.Finish();
    }

    private static string JoinAll<T>(ReadOnlySpan<char> separator, IEnumerable<T> values)
    {
        TextBuffer text = default;
        text.AppendJoin(separator, values);
        return text.Finish();
    }
}
