namespace System;

public class ArgumentException : SystemException
{
    private readonly string _paramName;

    public ArgumentException() : this(null, null, null) { }
    public ArgumentException(string message) : this(message, null, null) { }
    public ArgumentException(string message, Exception innerException) : this(message, null, innerException) { }
    public ArgumentException(string message, string paramName) : this(message, paramName, null) { }
    public ArgumentException(string message, string paramName, Exception innerException)
        : base(message ?? "Value does not fall within the expected range.", innerException) =>
        _paramName = paramName;

    public virtual string ParamName => _paramName;
    public override string Message => WithPart(base.Message, " (Parameter '", _paramName, "')");

    public static void ThrowIfNullOrEmpty(string argument,
        [CallerArgumentExpression("argument")] string paramName = null)
    {
        Check.NotNull(argument, paramName);
        if (argument.Length == 0) throw Errors.Argument("The value cannot be an empty string.", paramName);
    }

    public static void ThrowIfNullOrWhiteSpace(string argument,
        [CallerArgumentExpression("argument")] string paramName = null)
    {
        Check.NotNull(argument, paramName);
        if (string.IsNullOrWhiteSpace(argument))
            throw Errors.Argument("The value cannot be an empty string or composed entirely of whitespace.", paramName);
    }
}

public class ArgumentNullException : ArgumentException
{
    private const string Usual = "Value cannot be null.";

    public ArgumentNullException() : base(Usual) { }
    public ArgumentNullException(string paramName) : base(Usual, paramName) { }
    public ArgumentNullException(string paramName, string message) : base(message ?? Usual, paramName) { }
    public ArgumentNullException(string message, Exception innerException) : base(message ?? Usual, innerException) { }

    public static void ThrowIfNull(object argument, [CallerArgumentExpression("argument")] string paramName = null) =>
        Check.NotNull(argument, paramName);

    public static unsafe void ThrowIfNull(void* argument,
        [CallerArgumentExpression("argument")] string paramName = null)
    {
        if (argument == null) throw Errors.Null(paramName);
    }
}

public class ArgumentOutOfRangeException : ArgumentException
{
    private const string Usual = "Specified argument was out of the range of valid values.";
    private readonly object _actualValue;

    public ArgumentOutOfRangeException() : base(Usual) { }
    public ArgumentOutOfRangeException(string paramName) : base(Usual, paramName) { }
    public ArgumentOutOfRangeException(string paramName, string message) : base(message ?? Usual, paramName) { }
    public ArgumentOutOfRangeException(string message, Exception innerException)
        : base(message ?? Usual, innerException) { }
    public ArgumentOutOfRangeException(string paramName, object actualValue, string message)
        : this(paramName, message) =>
        _actualValue = actualValue;

    public virtual object ActualValue => _actualValue;
    public override string Message =>
        _actualValue is null ? base.Message : base.Message + "\nActual value was " + _actualValue + ".";

    public static void ThrowIfZero<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
        where T : INumberBase<T>
    {
        if (T.IsZero(value)) throw Errors.Must(paramName, value, "be a non-zero value");
    }

    public static void ThrowIfNegative<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
        where T : INumberBase<T>
    {
        if (T.IsNegative(value)) throw Errors.Must(paramName, value, "be a non-negative value");
    }

    public static void ThrowIfNegativeOrZero<T>(T value, [CallerArgumentExpression("value")] string paramName = null)
        where T : INumberBase<T>
    {
        if (T.IsNegative(value) || T.IsZero(value))
            throw Errors.Must(paramName, value, "be a non-negative and non-zero value");
    }

    public static void ThrowIfEqual<T>(T value, T other, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (Defaults.AreEqual(value, other)) throw Unmet(paramName, value, "not be equal to", other);
    }

    public static void ThrowIfNotEqual<T>(T value, T other, [CallerArgumentExpression("value")] string paramName = null)
    {
        if (!Defaults.AreEqual(value, other)) throw Unmet(paramName, value, "be equal to", other);
    }

    public static void ThrowIfGreaterThan<T>(T value, T other,
        [CallerArgumentExpression("value")] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) > 0) throw Unmet(paramName, value, "be less than or equal to", other);
    }

    public static void ThrowIfGreaterThanOrEqual<T>(T value, T other,
        [CallerArgumentExpression("value")] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) >= 0) throw Unmet(paramName, value, "be less than", other);
    }

    public static void ThrowIfLessThan<T>(T value, T other, [CallerArgumentExpression("value")] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) < 0) throw Unmet(paramName, value, "be greater than or equal to", other);
    }

    public static void ThrowIfLessThanOrEqual<T>(T value, T other,
        [CallerArgumentExpression("value")] string paramName = null)
        where T : IComparable<T>
    {
        if (value.CompareTo(other) <= 0) throw Unmet(paramName, value, "be greater than", other);
    }

    private static Exception Unmet(string name, object value, string relation, object other) =>
        Errors.Must(name, value, relation + " '" + (other ?? "null") + "'");
}
