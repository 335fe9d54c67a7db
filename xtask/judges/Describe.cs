// Describes an assembly with System.Reflection.Metadata, one fact to a line and with no tokens or
// addresses, so that two assemblies of the same meaning get the same text.

using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

using var pe = new PEReader(File.OpenRead(args[0]));
using var output = new StreamWriter(Console.OpenStandardOutput());
new Describer(pe, output).Module();

sealed class Describer(PEReader pe, TextWriter output)
{
    static readonly Dictionary<ushort, OpCode> Opcodes = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!)
        .ToDictionary(opcode => (ushort)opcode.Value);

    readonly MetadataReader md = pe.GetMetadataReader(MetadataReaderOptions.None);
    readonly Names names = new(pe.GetMetadataReader(MetadataReaderOptions.None));

    public void Module()
    {
        var module = md.GetModuleDefinition();
        var entryPoint = pe.PEHeaders.CorHeader!.EntryPointTokenOrRelativeVirtualAddress;
        Say("module", module.Name, md.MetadataVersion, MetadataTokens.EntityHandle(entryPoint));
        Attributes(module.GetCustomAttributes());
        if (md.IsAssembly)
        {
            var assembly = md.GetAssemblyDefinition();
            Say("assembly", assembly.Name, assembly.Version, assembly.Culture, assembly.PublicKey);
            Say(assembly.Flags, assembly.HashAlgorithm);
            Attributes(assembly.GetCustomAttributes());
            Security(assembly.GetDeclarativeSecurityAttributes());
        }
        foreach (var type in md.ExportedTypes.Select(md.GetExportedType))
            Say("exported", type.Namespace, type.Name, type.Attributes, type.Implementation);
        foreach (var resource in md.ManifestResources.Select(md.GetManifestResource))
            Resource(resource);
        foreach (var type in md.TypeDefinitions)
            Type(type);
    }

    void Resource(ManifestResource resource)
    {
        Say("resource", resource.Name, resource.Attributes, resource.Implementation);
        if (!resource.Implementation.IsNil)
            return;
        var start = pe.PEHeaders.CorHeader!.ResourcesDirectory.RelativeVirtualAddress;
        var reader = pe.GetSectionData(start + (int)resource.Offset).GetReader();
        Say(reader.ReadBytes(reader.ReadInt32()));
    }

    void Type(TypeDefinitionHandle handle)
    {
        var type = md.GetTypeDefinition(handle);
        var layout = type.GetLayout();
        Say("type", (EntityHandle)handle, type.Attributes, type.BaseType, layout.PackingSize, layout.Size);
        Attributes(type.GetCustomAttributes());
        Security(type.GetDeclarativeSecurityAttributes());
        Generics(type.GetGenericParameters());
        foreach (var implementation in type.GetInterfaceImplementations().Select(md.GetInterfaceImplementation))
        {
            Say("implements", implementation.Interface);
            Attributes(implementation.GetCustomAttributes());
        }
        var overrides = type.GetMethodImplementations().Select(md.GetMethodImplementation)
            .Select(pair => $"{names.Of(pair.MethodDeclaration)} with {names.Of(pair.MethodBody)}");
        foreach (var pair in overrides.Order(StringComparer.Ordinal))
            Say("override", pair);
        foreach (var field in type.GetFields())
            Field(field);
        foreach (var method in type.GetMethods())
            Method(method);
        foreach (var property in type.GetProperties().Select(md.GetPropertyDefinition))
        {
            var accessors = property.GetAccessors();
            Say("property", property.Name, property.Attributes, Names.Of(property.DecodeSignature(names, 0)));
            Say(property.GetDefaultValue(), (EntityHandle)accessors.Getter, (EntityHandle)accessors.Setter);
            Attributes(property.GetCustomAttributes());
        }
        foreach (var definition in type.GetEvents().Select(md.GetEventDefinition))
        {
            var accessors = definition.GetAccessors();
            Say("event", definition.Name, definition.Attributes, definition.Type);
            Say((EntityHandle)accessors.Adder, (EntityHandle)accessors.Remover, (EntityHandle)accessors.Raiser);
            Attributes(definition.GetCustomAttributes());
        }
    }

    void Field(FieldDefinitionHandle handle)
    {
        var field = md.GetFieldDefinition(handle);
        Say("field", (EntityHandle)handle, field.Attributes, field.GetOffset());
        Say(field.GetDefaultValue(), field.GetMarshallingDescriptor());
        if (field.GetRelativeVirtualAddress() is var address and not 0)
            Say(pe.GetSectionData(address).GetReader().ReadBytes(SizeOf(field)));
        Attributes(field.GetCustomAttributes());
    }

    int SizeOf(FieldDefinition field)
    {
        var signature = md.GetBlobReader(field.Signature);
        signature.ReadSignatureHeader();
        return signature.ReadSignatureTypeCode() switch
        {
            SignatureTypeCode.Int16 or SignatureTypeCode.UInt16 or SignatureTypeCode.Char => 2,
            SignatureTypeCode.Int32 or SignatureTypeCode.UInt32 or SignatureTypeCode.Single => 4,
            SignatureTypeCode.Int64 or SignatureTypeCode.UInt64 or SignatureTypeCode.Double => 8,
            SignatureTypeCode.TypeHandle when signature.ReadTypeHandle() is { Kind: HandleKind.TypeDefinition } type =>
                md.GetTypeDefinition((TypeDefinitionHandle)type).GetLayout().Size,
            _ => 1,
        };
    }

    void Method(MethodDefinitionHandle handle)
    {
        var method = md.GetMethodDefinition(handle);
        var import = method.GetImport();
        Say("method", (EntityHandle)handle, method.Attributes, method.ImplAttributes);
        Say(import.Name, import.Attributes, (EntityHandle)import.Module);
        Attributes(method.GetCustomAttributes());
        Security(method.GetDeclarativeSecurityAttributes());
        Generics(method.GetGenericParameters());
        foreach (var parameter in method.GetParameters().Select(md.GetParameter))
        {
            Say("parameter", parameter.SequenceNumber, parameter.Name, parameter.Attributes);
            Say(parameter.GetDefaultValue(), parameter.GetMarshallingDescriptor());
            Attributes(parameter.GetCustomAttributes());
        }
        if (method.RelativeVirtualAddress != 0)
            Body(pe.GetMethodBody(method.RelativeVirtualAddress));
    }

    void Body(MethodBodyBlock body)
    {
        Say("body", body.MaxStack, body.LocalVariablesInitialized, (EntityHandle)body.LocalSignature);
        foreach (var region in body.ExceptionRegions)
        {
            Say(region.Kind, region.TryOffset, region.TryLength, region.HandlerOffset, region.HandlerLength);
            Say(region.FilterOffset, region.CatchType);
        }
        for (var code = body.GetILReader(); code.RemainingBytes > 0;)
        {
            var first = code.ReadByte();
            var opcode = Opcodes[(ushort)(first == 0xFE ? first << 8 | code.ReadByte() : first)];
            Say(opcode.Name, Operand(opcode.OperandType, ref code));
        }
    }

    object Operand(OperandType kind, ref BlobReader code) => kind switch
    {
        OperandType.InlineNone => "",
        OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => code.ReadByte(),
        OperandType.InlineVar => code.ReadUInt16(),
        OperandType.InlineBrTarget or OperandType.InlineI or OperandType.ShortInlineR => code.ReadInt32(),
        OperandType.InlineI8 or OperandType.InlineR => code.ReadInt64(),
        OperandType.InlineSwitch => code.ReadBytes(4 * code.ReadInt32()),
        OperandType.InlineString => string.Join(
            ' ', md.GetUserString(MetadataTokens.UserStringHandle(code.ReadInt32())).Select(unit => (int)unit)),
        _ => MetadataTokens.EntityHandle(code.ReadInt32()),
    };

    void Generics(GenericParameterHandleCollection parameters)
    {
        foreach (var parameter in parameters.Select(md.GetGenericParameter))
        {
            Say("generic", parameter.Index, parameter.Name, parameter.Attributes);
            Attributes(parameter.GetCustomAttributes());
            foreach (var constraint in parameter.GetConstraints().Select(md.GetGenericParameterConstraint))
            {
                Say("constraint", constraint.Type);
                Attributes(constraint.GetCustomAttributes());
            }
        }
    }

    void Attributes(CustomAttributeHandleCollection attributes)
    {
        foreach (var attribute in attributes.Select(md.GetCustomAttribute))
            Say("attribute", attribute.Constructor, attribute.Value);
    }

    void Security(DeclarativeSecurityAttributeHandleCollection sets)
    {
        foreach (var set in sets.Select(md.GetDeclarativeSecurityAttribute))
            Say("security", set.Action, set.PermissionSet);
    }

    void Say(params object?[] facts) => output.WriteLine(string.Join(' ', facts.Select(Text)));

    string? Text(object? fact) => fact switch
    {
        StringHandle text => md.GetString(text),
        BlobHandle blob => Convert.ToHexString(md.GetBlobBytes(blob)),
        byte[] bytes => Convert.ToHexString(bytes),
        EntityHandle entity => names.Of(entity),
        ConstantHandle { IsNil: true } => "",
        ConstantHandle constant => $"{md.GetConstant(constant).TypeCode} {Text(md.GetConstant(constant).Value)}",
        Enum flags => flags.ToString("X"),
        _ => fact?.ToString(),
    };
}

/// <summary>Spells out whatever a token stands for.</summary>
sealed class Names(MetadataReader md) : ISignatureTypeProvider<string, int>
{
    public string Of(EntityHandle handle) => handle.IsNil ? "" : handle.Kind switch
    {
        HandleKind.TypeDefinition => Of(md.GetTypeDefinition((TypeDefinitionHandle)handle)),
        HandleKind.TypeReference => Of(md.GetTypeReference((TypeReferenceHandle)handle)),
        HandleKind.TypeSpecification =>
            md.GetTypeSpecification((TypeSpecificationHandle)handle).DecodeSignature(this, 0),
        HandleKind.FieldDefinition => Of(md.GetFieldDefinition((FieldDefinitionHandle)handle)),
        HandleKind.MethodDefinition => Of(md.GetMethodDefinition((MethodDefinitionHandle)handle)),
        HandleKind.MemberReference => Of(md.GetMemberReference((MemberReferenceHandle)handle)),
        HandleKind.MethodSpecification => Of(md.GetMethodSpecification((MethodSpecificationHandle)handle)),
        HandleKind.StandaloneSignature => Of(md.GetStandaloneSignature((StandaloneSignatureHandle)handle)),
        HandleKind.AssemblyReference => Of(md.GetAssemblyReference((AssemblyReferenceHandle)handle)),
        HandleKind.ModuleReference => md.GetString(md.GetModuleReference((ModuleReferenceHandle)handle).Name),
        HandleKind.AssemblyFile => md.GetString(md.GetAssemblyFile((AssemblyFileHandle)handle).Name),
        HandleKind.ExportedType => md.GetString(md.GetExportedType((ExportedTypeHandle)handle).Name),
        HandleKind.ModuleDefinition => "",
        _ => throw new BadImageFormatException($"a {handle.Kind} token has no place here"),
    };

    public static string Of(MethodSignature<string> method) =>
        $"{method.Header.RawValue} {method.ReturnType}<{method.GenericParameterCount}>"
        + $"({string.Join(',', method.ParameterTypes)}) {method.RequiredParameterCount}";

    string Of(AssemblyReference assembly) =>
        $"[{md.GetString(assembly.Name)} {assembly.Version} {md.GetString(assembly.Culture)} {assembly.Flags}"
        + $" {Convert.ToHexString(md.GetBlobBytes(assembly.PublicKeyOrToken))}]";

    string Of(TypeDefinition type) => Type(type.GetDeclaringType(), type.Namespace, type.Name);

    string Of(TypeReference type) => Type(type.ResolutionScope, type.Namespace, type.Name);

    string Of(FieldDefinition field) => Member(field.GetDeclaringType(), field.Name, field.DecodeSignature(this, 0));

    string Of(MethodDefinition method) =>
        Member(method.GetDeclaringType(), method.Name, Of(method.DecodeSignature(this, 0)));

    string Of(MemberReference member) => Member(
        member.Parent,
        member.Name,
        member.GetKind() == MemberReferenceKind.Field
            ? member.DecodeFieldSignature(this, 0)
            : Of(member.DecodeMethodSignature(this, 0)));

    string Of(MethodSpecification method) =>
        GetGenericInstantiation(Of(method.Method), method.DecodeSignature(this, 0));

    string Of(StandaloneSignature signature) => signature.GetKind() == StandaloneSignatureKind.Method
        ? Of(signature.DecodeMethodSignature(this, 0))
        : string.Join(',', signature.DecodeLocalSignature(this, 0));

    string Type(EntityHandle scope, StringHandle space, StringHandle name) =>
        $"{Of(scope)}/{md.GetString(space)}|{md.GetString(name)}";

    string Member(EntityHandle owner, StringHandle name, string signature) =>
        $"{Of(owner)}::{md.GetString(name)} {signature}";

    public string GetTypeFromDefinition(MetadataReader _, TypeDefinitionHandle type, byte kind) => kind + Of(type);

    public string GetTypeFromReference(MetadataReader _, TypeReferenceHandle type, byte kind) => kind + Of(type);

    public string GetTypeFromSpecification(MetadataReader _, int context, TypeSpecificationHandle type, byte kind) =>
        Of(type);

    public string GetArrayType(string element, ArrayShape shape) =>
        $"{element}[{shape.Rank};{string.Join(',', shape.Sizes)};{string.Join(',', shape.LowerBounds)}]";

    public string GetGenericInstantiation(string generic, ImmutableArray<string> arguments) =>
        $"{generic}<{string.Join(',', arguments)}>";

    public string GetModifiedType(string modifier, string type, bool isRequired) => $"{type} {isRequired}({modifier})";

    public string GetPrimitiveType(PrimitiveTypeCode code) => code.ToString();

    public string GetSZArrayType(string element) => $"{element}[]";

    public string GetByReferenceType(string element) => $"{element}&";

    public string GetPointerType(string element) => $"{element}*";

    public string GetPinnedType(string element) => $"{element} pinned";

    public string GetFunctionPointerType(MethodSignature<string> signature) => $"*({Of(signature)})";

    public string GetGenericTypeParameter(int context, int index) => $"!{index}";

    public string GetGenericMethodParameter(int context, int index) => $"!!{index}";
}
