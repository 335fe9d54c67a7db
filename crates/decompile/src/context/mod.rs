//! What one thread knows of the assemblies: a universe, and the facts that C# adds to it.

mod enums;
mod members;
mod outline;

use std::cell::RefCell;
use std::hash::Hash;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use ilkit_metadata::{HasCustomAttribute, NestedClassId, Primitive, TypeDefId};
use ilkit_types::{Definition, ModuleId, Type, TypeKind, Universe};
use rustc_hash::FxHashMap;

use self::enums::EnumMembers;
pub(crate) use self::members::Passing;
pub(crate) use self::outline::Accessor;
use self::outline::Outline;
use crate::Input;

/// The class in which compilers keep constant data and helpers.
pub(crate) const DETAILS: &str = "<PrivateImplementationDetails>";
/// How deeply types may nest.
pub(crate) const DEEPEST_TYPE: usize = 100;
pub(crate) const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";

pub(crate) struct Context<'a> {
    universe: Universe,
    pub(crate) input: &'a Input<'a>,
    pub(crate) module: ModuleId,
    outlines: Cache<Definition, Outline>,
    enums: Cache<Type, EnumMembers>,
    nestings: Cache<ModuleId, FxHashMap<TypeDefId, Vec<TypeDefId>>>,
    nested_names: Cache<Definition, NestedNames>,
}

/// The types that are nested directly in one, by name.
pub(crate) type NestedNames = FxHashMap<Box<str>, Definition>;

struct Cache<K, V>(RefCell<FxHashMap<K, Rc<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    fn get_or(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return Rc::clone(known);
        }
        let made = Rc::new(make());
        self.0.borrow_mut().insert(key, Rc::clone(&made));
        made
    }
}

impl Deref for Context<'_> {
    type Target = Universe;

    fn deref(&self) -> &Universe {
        &self.universe
    }
}

impl<'a> Context<'a> {
    pub(crate) fn new(input: &'a Input<'a>) -> Self {
        let universe = Universe::new(Arc::clone(&input.locator));
        let module = universe.add(Arc::clone(&input.assembly));
        let (outlines, enums, nestings, nested_names) = Default::default();
        Self { universe, input, module, outlines, enums, nestings, nested_names }
    }

    /// The number that a type is on the stack: itself, or that behind an enum.
    pub(crate) fn number(&self, ty: Type) -> Option<Primitive> {
        use Primitive::*;
        let primitive = ty.primitive().or_else(|| self.enum_underlying(ty)?.primitive())?;
        (!matches!(primitive, Void | String | Object | TypedRef)).then_some(primitive)
    }

    pub(crate) fn is_enum(&self, ty: Type) -> bool {
        ty.primitive().is_none() && self.enum_underlying(ty).is_some()
    }

    /// The `T` of `ref T`.
    pub(crate) fn referent(&self, ty: Type) -> Option<Type> {
        if let TypeKind::ByRef(target) = *self.kind(ty) { Some(target) } else { None }
    }

    /// The `T` of `T*`.
    pub(crate) fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(target) = *self.kind(ty) { Some(target) } else { None }
    }

    /// Whether it points to data or to a function.
    pub(crate) fn is_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::FunctionPointer(_))
    }

    pub(crate) fn is_parameter(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::TypeParameter(_) | TypeKind::MethodParameter(_))
    }

    /// The namespace and the name of a type's definition, even of one that is missing.
    pub(crate) fn name_of(&self, ty: Type) -> (&str, &str) {
        match self.kind(ty) {
            TypeKind::Named { definition, .. } => self.definition_name(*definition),
            TypeKind::Primitive(primitive) => ("System", primitive.type_name()),
            TypeKind::Missing(missing) => match missing.name.rsplit_once('/') {
                Some((_, nested)) => ("", nested),
                None => missing.name.rsplit_once('.').unwrap_or(("", &missing.name)),
            },
            _ => ("", ""),
        }
    }

    /// Whether a type has this name, in `System` or a namespace inside it.
    pub(crate) fn is_system(&self, ty: Type, name: &str) -> bool {
        let (namespace, own) = self.name_of(ty);
        own == name && namespace.split('.').next() == Some("System")
    }

    pub(crate) fn is_span(&self, ty: Type) -> bool {
        matches!(self.name_of(ty), ("System", "Span`1" | "ReadOnlySpan`1"))
    }

    /// Whether C# writes a type as `(A, B)`.
    pub(crate) fn is_tuple(&self, ty: Type) -> bool {
        let (namespace, name) = self.name_of(ty);
        namespace == "System"
            && name.starts_with("ValueTuple`")
            && (2..=7).contains(&self.type_arguments(ty).len())
    }

    /// Whether a compiler made a type, so that it is written only if some code still needs it.
    pub(crate) fn is_deferred_type(&self, definition: Definition) -> bool {
        let name = self.definition_name(definition).1;
        match self.enclosing(definition) {
            Some(_) => name.starts_with('<') || self.is_in_details(definition),
            None => name.starts_with("<>") || name.starts_with(DETAILS),
        }
    }

    /// Whether a type nests more than [`DEEPEST_TYPE`] deep, as one that is inside itself does.
    pub(crate) fn is_too_deep(&self, definition: Definition) -> bool {
        self.nesting(definition).nth(DEEPEST_TYPE).is_some()
    }

    /// Whether a type is [`DETAILS`], or is nested directly in it.
    pub(crate) fn is_in_details(&self, definition: Definition) -> bool {
        self.nesting(definition).take(2).any(|it| self.definition_name(it).1.starts_with(DETAILS))
    }

    /// The types that are nested directly in one, in the order of their rows.
    pub(crate) fn nested(&self, outer: Definition) -> Vec<Definition> {
        let info = self.definition(outer);
        let nesting = self.nestings.get_or(info.module, || {
            let (image, mut nesting) = (self.image(info.module), FxHashMap::<_, Vec<_>>::default());
            for row in image.ids::<NestedClassId>().flat_map(|id| image.row(id)) {
                nesting.entry(row.enclosing).or_default().push(row.nested);
            }
            nesting
        });
        let rows = nesting.get(&info.id).into_iter().flatten();
        let inner = rows.map(|&id| self.definition_at(info.module, id));
        inner.filter(|&inner| self.enclosing(inner) == Some(outer)).collect()
    }

    /// Of two with one name, this has the first.
    pub(crate) fn nested_names(&self, outer: Definition) -> Rc<NestedNames> {
        self.nested_names.get_or(outer, || {
            let nested = self.nested(outer).into_iter().rev();
            nested.map(|inner| (self.definition_name(inner).1.into(), inner)).collect()
        })
    }

    /// Whether a type is the closure of a lambda or a local function, by Roslyn or by Mono.
    pub(crate) fn is_closure(&self, ty: Type) -> bool {
        let name = self.name_of(ty).1;
        name.starts_with("<>c__DisplayClass")
            || name.starts_with('<') && name.contains(">c__AnonStorey")
    }

    pub(crate) fn is_anonymous(&self, ty: Type) -> bool {
        let name = self.name_of(ty).1;
        name.starts_with("<>f__AnonymousType") || name.starts_with("<>__AnonType")
    }

    /// Whether a row of the assembly in hand has an attribute of `System.Runtime.CompilerServices`.
    pub(crate) fn is_marked(&self, row: impl Into<HasCustomAttribute>, name: &str) -> bool {
        self.has_attribute(self.module, row, COMPILER_SERVICES, name)
    }

    pub(crate) fn is_type_marked(&self, ty: Type, name: &str) -> bool {
        let info = self.definition_of(ty).map(|definition| self.definition(definition));
        info.is_some_and(|info| self.has_attribute(info.module, info.id, COMPILER_SERVICES, name))
    }
}
