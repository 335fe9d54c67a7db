//! What `System.Type` and `System.Activator` ask about a class.

use ilkit_metadata::flags::TypeFlags;
use ilkit_types::{Access, Type, TypeKind, Universe};

use super::bind::{Bindable, Native, allocated};
use super::strings::from_text;
use crate::class::ClassRef;
use crate::failure::{Failure, Result};
use crate::library::is_primitive;
use crate::object::{Array, HEADER_SIZE, Object, Str};
use crate::runtime::Runtime;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "DefinitionOf" => definition_of.bind(),
        "UnderlyingOf" => underlying_of.bind(),
        "IsPrimitive" => (|class: ClassRef| is_primitive(class.ty)).bind(),
        "BaseOf" => base_of.bind(),
        "ElementOf" => (|class: ClassRef| class.element.map_or(0, ClassRef::address)).bind(),
        "NameOf" => (|class: ClassRef| types().simple_name(class.ty)).bind(),
        "DisplayNameOf" => (|class: ClassRef| types().reflection_name(class.ty)).bind(),
        "FullNameOf" => full_name.bind(),
        "DefinitionNameOf" => definition_name.bind(),
        "IsValueType" => (|class: ClassRef| types().is_value_type(class.ty)).bind(),
        "IsInterface" => (|class: ClassRef| types().is_interface(class.ty)).bind(),
        "IsEnum" => (|class: ClassRef| types().enum_underlying(class.ty).is_some()).bind(),
        "IsArray" => (|class: ClassRef| types().element(class.ty).is_some()).bind(),
        "IsClass" => is_class.bind(),
        "IsSealed" => (|class| has_flag(class, TypeFlags::SEALED)).bind(),
        "IsAbstract" => (|class| has_flag(class, TypeFlags::ABSTRACT)).bind(),
        "IsGeneric" => {
            (|class: ClassRef| types().type_parameters(class.ty).next().is_some()).bind()
        }
        "NamespaceOf" => namespace_of.bind(),
        "ArgumentsOf" => arguments_of.bind(),
        "IsCastable" => (|from: ClassRef, to: ClassRef| types().is_castable(from.ty, to.ty)).bind(),
        "WaitingInitializerOf" => waiting_initializer.bind(),
        "DefaultConstructorOf" => default_constructor.bind(),
        "Allocate" => allocate.bind(),
        _ => return None,
    })
}

fn types() -> &'static Universe {
    &Runtime::current().types
}

/// The class that a `System.Type` stands for.
pub(super) fn class_of_type(ty: Object) -> ClassRef {
    // SAFETY: only the engine makes `Type`s, and their one field is a class.
    unsafe { *ty.field(HEADER_SIZE) }
}

fn definition_of(class: ClassRef) -> Result<usize> {
    let definition =
        types().definition_of(class.ty).map_or(class.ty, |found| types().bare_type(found));
    Ok(Runtime::current().class(definition)?.address())
}

/// Of an enum or a `Nullable`; 0 for any other type.
fn underlying_of(class: ClassRef) -> Result<usize> {
    let underlying = types().enum_underlying(class.ty).or(types().nullable_underlying(class.ty));
    underlying.map_or(Ok(0), |ty| Ok(Runtime::current().class(ty)?.address()))
}

fn is_class(class: ClassRef) -> bool {
    !types().is_interface(class.ty) && !types().is_value_type(class.ty)
}

fn has_flag(class: ClassRef, flag: TypeFlags) -> bool {
    match class.element {
        Some(_) => flag == TypeFlags::SEALED,
        None => types().type_flags(class.ty).contains(flag),
    }
}

/// The element of an array, a pointer or an address, however deep; any other type itself.
fn innermost(ty: Type) -> Type {
    match *types().kind(ty) {
        TypeKind::Pointer(inner) | TypeKind::ByRef(inner) => innermost(inner),
        _ => types().element(ty).map_or(ty, innermost),
    }
}

fn namespace_of(class: ClassRef) -> Result<Option<Str>> {
    let definition = types().definition_of(innermost(class.ty));
    let outermost = definition.and_then(|inner| types().nesting(inner).last());
    let namespace = outermost.map(|found| types().definition_name(found).0);
    let namespace = namespace.filter(|text| !text.is_empty());
    namespace.map(from_text).transpose()
}

fn arguments_of(class: ClassRef) -> Result<Array> {
    let ty = innermost(class.ty);
    match types().lacks_arguments(ty) {
        true => Err(Failure::not_supported("generic parameters as `Type`s")),
        false => type_array(types().type_arguments(ty)),
    }
}

fn type_array(elements: &[Type]) -> Result<Array> {
    let runtime = Runtime::current();
    let objects = elements.iter().map(|&ty| Ok(runtime.class(ty)?.type_object()));
    // SAFETY: each is a `Type`.
    unsafe { runtime.new_vector_of_objects(runtime.system_type("Type"), objects) }
}

/// .NET's full name of a generic instance has the full names of assemblies in it.
fn full_name(class: ClassRef) -> Result<String> {
    let types = types();
    let mut elements = std::iter::successors(Some(class.ty), |&ty| types.element(ty));
    match elements.any(|ty| !types.type_arguments(ty).is_empty()) {
        true => Err(Failure::not_supported("Type.FullName of a generic instance")),
        false if types.lacks_arguments(class.ty) => Ok(definition_name(class)),
        false => Ok(types.reflection_name(class.ty)),
    }
}

fn definition_name(class: ClassRef) -> String {
    let name = types().reflection_name(class.ty);
    name.split('[').next().unwrap_or_default().to_owned()
}

/// The runtime gives an interface a base, but reflection does not show it.
fn base_of(class: ClassRef) -> usize {
    class.base.filter(|_| !types().is_interface(class.ty)).map_or(0, ClassRef::address)
}

/// The state of a class's initialiser, or 0 if that has none, is running or has finished.
fn waiting_initializer(class: Option<ClassRef>) -> Result<usize> {
    let class = class.ok_or_else(|| {
        Failure::argument("ArgumentException", "type", "Handle is not initialized.")
    })?;
    Ok(Runtime::current().waiting_initializer(class.ty)?.unwrap_or(0))
}

/// The code of a class's public constructor with no parameters; 0 for a struct that needs none.
fn default_constructor(class: ClassRef) -> Result<usize> {
    let is_public = |&found: &_| Access::from(types().method(found).flags) == Access::Public;
    let reason = match types().find_method(class.ty, ".ctor", &[]).filter(is_public) {
        _ if types().is_interface(class.ty) => "Cannot create an instance of an interface.",
        _ if types().type_flags(class.ty).contains(TypeFlags::ABSTRACT) => {
            "Cannot create an abstract class."
        }
        _ if class.element.is_some() => "Type is not supported.",
        _ if class.ty == Type::STRING => "Uninitialized Strings cannot be created.",
        Some(constructor) => return Ok(Runtime::current().object_function_pointer(constructor)),
        None if types().is_value_type(class.ty) => return Ok(0),
        None => "No parameterless constructor defined.",
    };
    let name = types().reflection_name(class.ty);
    let message =
        format!("Cannot dynamically create an instance of type '{name}'. Reason: {reason}");
    Err(Failure::new("MissingMethodException", message))
}

/// An object of zeros. A `Nullable` of zeros boxes to null.
fn allocate(class: ClassRef) -> Result<Option<Object>> {
    match types().nullable_underlying(class.ty) {
        Some(_) => Ok(None),
        None => allocated(Runtime::current().new_object(class)).map(Some),
    }
}
