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
