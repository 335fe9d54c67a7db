namespace System.Reflection;

public abstract class MemberInfo
{
    protected MemberInfo() { }

    public abstract string Name { get; }
}

public sealed class TargetInvocationException : ApplicationException
{
    public TargetInvocationException(Exception inner) : this(null, inner) { }
    public TargetInvocationException(string message, Exception inner)
        : base(message ?? "Exception has been thrown by the target of an invocation.", inner) { }
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Interface)]
public sealed class DefaultMemberAttribute : Attribute
{
    public DefaultMemberAttribute(string memberName) => MemberName = memberName;

    public string MemberName { get; }
}

[AttributeUsage(AttributeTargets.Assembly)]
public sealed class AssemblyVersionAttribute : Attribute
{
    public AssemblyVersionAttribute(string version) => Version = version;

    public string Version { get; }
}
