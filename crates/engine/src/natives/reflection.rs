//! What `System.Type` and `System.Activator` ask about a class.

use ilkit_metadata::flags::TypeFlags;
use ilkit_types::{Access, Type, TypeKind, Universe};

use super::bind::{Bindable, Native, allocated};
use crate::class::ClassRef;
use crate::failure::{Failure, Result};
use crate::object::{Array, Object, Str};
use crate::runtime::Runtime;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "TypeOf(native int)" => type_of.bind(),
        "BaseOf(native int)" => base_of.bind(),
        "ElementOf(native int)" => {
            (|class: ClassRef| class.element.map_or(0, ClassRef::address)).bind()
        }
        "NameOf(native int)" => (|class: ClassRef| types().simple_name(class.ty)).bind(),
        "DisplayNameOf(native int)" => (|class: ClassRef| types().reflection_name(class.ty)).bind(),
        "FullNameOf(native int)" => full_name.bind(),
        "DefinitionNameOf(native int)" => definition_name.bind(),
        "IsValueType(native int)" => (|class: ClassRef| types().is_value_type(class.ty)).bind(),
        "IsInterface(native int)" => (|class: ClassRef| types().is_interface(class.ty)).bind(),
        "IsEnum(native int)" => {
            (|class: ClassRef| types().enum_underlying(class.ty).is_some()).bind()
        }
        "IsArray(native int)" => (|class: ClassRef| types().element(class.ty).is_some()).bind(),
        "IsClass(native int)" => is_class.bind(),
        "IsSealed(native int)" => (|class| has_flag(class, TypeFlags::SEALED)).bind(),
        "IsAbstract(native int)" => (|class| has_flag(class, TypeFlags::ABSTRACT)).bind(),
        "IsGeneric(native int)" => {
            (|class: ClassRef| types().type_parameters(class.ty).next().is_some()).bind()
        }
        "NamespaceOf(native int)" => namespace_of.bind(),
        "ArgumentsOf(native int)" => arguments_of.bind(),
        "IsCastable(native int, native int)" => {
            (|from: ClassRef, to: ClassRef| types().is_castable(from.ty, to.ty)).bind()
        }
        "WaitingInitializerOf(native int)" => waiting_initializer.bind(),
        "DefaultConstructorOf(native int)" => default_constructor.bind(),
        "Allocate(native int)" => allocate.bind(),
        _ => return None,
    })
}

fn types() -> &'static Universe {
    &Runtime::current().types
}

/// The class that a `System.Type` stands for.
pub(super) fn class_of_type(ty: Object) -> Result<ClassRef> {
    let runtime = Runtime::current();
    let handle = runtime.library_field(runtime.system_type("RuntimeType"), "_handle")?;
    // SAFETY: only the engine makes `Type`s, and it puts a class in this field.
    Ok(unsafe { *ty.field(handle) })
}

fn type_of(class: Option<ClassRef>) -> Result<Option<Object>> {
    let (runtime, Some(class)) = (Runtime::current(), class) else { return Ok(None) };
    if class.type_object.get().is_none() {
        let ty = runtime.system_type("RuntimeType");
        let (own_class, handle) = (runtime.class(ty)?, runtime.library_field(ty, "_handle")?);
        // SAFETY: the memory is new and has the right size, and the field holds a handle.
        unsafe {
            let object =
                Object::create(runtime.allocate_permanent(own_class.base_size as usize), own_class);
            *object.field(handle) = class;
            class.type_object.set(Some(object));
        }
    }
    Ok(class.type_object.get())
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
    namespace.map(|text| allocated(Runtime::current().new_string(text))).transpose()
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
    let array = allocated(runtime.new_vector_of(runtime.system_type("Type"), elements.len()))?;
    for (cell, &ty) in array.cells().iter().zip(elements) {
        let element = type_of(Some(runtime.class(ty)?))?;
        // SAFETY: the cell is an element of an array of `Type`s.
        unsafe { runtime.store_reference(cell.as_ptr(), element) };
    }
    Ok(array)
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
