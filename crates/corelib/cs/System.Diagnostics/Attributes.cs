namespace System.Diagnostics;

[AttributeUsage(AttributeTargets.Method | AttributeTargets.Class, AllowMultiple = true)]
public sealed class ConditionalAttribute(string conditionString) : Attribute
{
    public string ConditionString { get; } = conditionString;
}

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class DebuggerDisplayAttribute(string value) : Attribute
{
    public string Value { get; } = value ?? "";
}

public sealed class DebuggerStepThroughAttribute : Attribute { }

public sealed class DebuggerHiddenAttribute : Attribute { }
