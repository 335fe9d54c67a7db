// What programs tell the compiler about null, and about required members.

namespace System.Diagnostics.CodeAnalysis;

public sealed class AllowNullAttribute : Attribute { }

public sealed class DisallowNullAttribute : Attribute { }

public sealed class MaybeNullAttribute : Attribute { }

public sealed class NotNullAttribute : Attribute { }

public sealed class DoesNotReturnAttribute : Attribute { }

public sealed class SetsRequiredMembersAttribute : Attribute { }

public sealed class UnscopedRefAttribute : Attribute { }

public sealed class NotNullWhenAttribute(bool returnValue) : Attribute
{
    public bool ReturnValue { get; } = returnValue;
}

public sealed class MaybeNullWhenAttribute(bool returnValue) : Attribute
{
    public bool ReturnValue { get; } = returnValue;
}

public sealed class NotNullIfNotNullAttribute(string parameterName) : Attribute
{
    public string ParameterName { get; } = parameterName;
}

[AttributeUsage(AttributeTargets.Method | AttributeTargets.Property, AllowMultiple = true)]
public sealed class MemberNotNullAttribute(params string[] members) : Attribute
{
    public MemberNotNullAttribute(string member) : this([member]) { }

    public string[] Members { get; } = members;
}

[AttributeUsage(AttributeTargets.Method | AttributeTargets.Property, AllowMultiple = true)]
public sealed class MemberNotNullWhenAttribute(bool returnValue, params string[] members) : Attribute
{
    public MemberNotNullWhenAttribute(bool returnValue, string member) : this(returnValue, [member]) { }

    public bool ReturnValue { get; } = returnValue;
    public string[] Members { get; } = members;
}

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class SuppressMessageAttribute(string category, string checkId) : Attribute
{
    public string Category { get; } = category;
    public string CheckId { get; } = checkId;
    public string Justification { get; set; }
}
