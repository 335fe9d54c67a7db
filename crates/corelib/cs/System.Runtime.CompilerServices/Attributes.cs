// What compilers put on their output, and what steers them. The engine knows those that it heeds by name.

namespace System.Runtime.CompilerServices;

public static class IsVolatile { }

public static class IsExternalInit { }

public sealed class CompilerGeneratedAttribute : Attribute { }

public sealed class ExtensionAttribute : Attribute { }

public sealed class IsByRefLikeAttribute : Attribute { }

public sealed class IsReadOnlyAttribute : Attribute { }

public sealed class IsUnmanagedAttribute : Attribute { }

public sealed class ParamCollectionAttribute : Attribute { }

public sealed class PreserveBaseOverridesAttribute : Attribute { }

public sealed class RequiredMemberAttribute : Attribute { }

public sealed class RequiresLocationAttribute : Attribute { }

public sealed class ScopedRefAttribute : Attribute { }

public sealed class SkipLocalsInitAttribute : Attribute { }

public sealed class UnsafeValueTypeAttribute : Attribute { }

public sealed class InterpolatedStringHandlerAttribute : Attribute { }

public sealed class CallerFilePathAttribute : Attribute { }

public sealed class CallerLineNumberAttribute : Attribute { }

public sealed class CallerMemberNameAttribute : Attribute { }

public sealed class CallerArgumentExpressionAttribute : Attribute
{
    public CallerArgumentExpressionAttribute(string parameterName) => ParameterName = parameterName;

    public string ParameterName { get; }
}

public sealed class InterpolatedStringHandlerArgumentAttribute : Attribute
{
    public InterpolatedStringHandlerArgumentAttribute(string argument) => Arguments = new[] { argument };
    public InterpolatedStringHandlerArgumentAttribute(params string[] arguments) => Arguments = arguments;

    public string[] Arguments { get; }
}

public sealed class CompilerFeatureRequiredAttribute : Attribute
{
    public CompilerFeatureRequiredAttribute(string featureName) => FeatureName = featureName;

    public string FeatureName { get; }
}

public sealed class DecimalConstantAttribute : Attribute
{
    public DecimalConstantAttribute(byte scale, byte sign, uint hi, uint mid, uint low)
        : this(scale, sign, (int)hi, (int)mid, (int)low) { }
    public DecimalConstantAttribute(byte scale, byte sign, int hi, int mid, int low) =>
        Value = new decimal(low, mid, hi, sign != 0, scale);

    public decimal Value { get; }
}

public sealed class IndexerNameAttribute : Attribute
{
    public IndexerNameAttribute(string indexerName) { }
}

public sealed class InlineArrayAttribute : Attribute
{
    public InlineArrayAttribute(int length) => Length = length;

    public int Length { get; }
}

public sealed class OverloadResolutionPriorityAttribute : Attribute
{
    public OverloadResolutionPriorityAttribute(int priority) => Priority = priority;

    public int Priority { get; }
}

public sealed class RuntimeCompatibilityAttribute : Attribute
{
    public bool WrapNonExceptionThrows { get; set; }
}

public sealed class TupleElementNamesAttribute : Attribute
{
    public TupleElementNamesAttribute(string[] transformNames) =>
        TransformNames = transformNames ?? throw Errors.Null(nameof(transformNames));

    public IList<string> TransformNames { get; }
}

public sealed class MethodImplAttribute : Attribute
{
    public MethodImplAttribute() { }
    public MethodImplAttribute(short value) => Value = (MethodImplOptions)value;
    public MethodImplAttribute(MethodImplOptions methodImplOptions) => Value = methodImplOptions;

    public MethodImplOptions Value { get; }
}

[Flags]
public enum MethodImplOptions
{
    Unmanaged = 4, NoInlining = 8, ForwardRef = 0x10, Synchronized = 0x20, NoOptimization = 0x40,
    PreserveSig = 0x80, AggressiveInlining = 0x100, AggressiveOptimization = 0x200, InternalCall = 0x1000,
}

/// <summary>Compilers look here for what the runtime can do.</summary>
public static class RuntimeFeature
{
    public const string ByRefFields = nameof(ByRefFields);
    public const string ByRefLikeGenerics = nameof(ByRefLikeGenerics);
    public const string CovariantReturnsOfClasses = nameof(CovariantReturnsOfClasses);
    public const string DefaultImplementationsOfInterfaces = nameof(DefaultImplementationsOfInterfaces);
    public const string NumericIntPtr = nameof(NumericIntPtr);
    public const string PortablePdb = nameof(PortablePdb);
    public const string VirtualStaticsInInterfaces = nameof(VirtualStaticsInInterfaces);
}
