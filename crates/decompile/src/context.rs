//! What one thread knows of the assemblies: a universe, and the facts that C# adds to it.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use ilkit_metadata::flags::{ParamFlags, SemanticsFlags};
use ilkit_metadata::tables::MethodSemantics;
use ilkit_metadata::{
    HasCustomAttribute, HasSemantics, MethodDefId, NestedClassId, ParamId, Primitive, TypeDefId,
};
use ilkit_types::{
    Definition, Field, FieldOrigin, Method, MethodOrigin, ModuleId, Type, TypeKind, Universe,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Input;
use crate::ir::{Expr, Kind};

pub(crate) const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";

pub(crate) struct Context<'a> {
    universe: Universe,
    pub(crate) input: &'a Input<'a>,
    pub(crate) module: ModuleId,
    outlines: RefCell<FxHashMap<Definition, Rc<Outline>>>,
    nestings: RefCell<FxHashMap<ModuleId, FxHashMap<TypeDefId, Vec<TypeDefId>>>>,
}

impl Deref for Context<'_> {
    type Target = Universe;

    fn deref(&self) -> &Universe {
        &self.universe
    }
}

/// The members of a type, as C# sees them.
#[derive(Default)]
pub(crate) struct Outline {
    accessors: FxHashMap<MethodDefId, Accessor>,
    /// The names of its fields, properties and events.
    pub(crate) values: FxHashSet<Box<str>>,
}

/// What a method is to a property or an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Accessor {
    pub(crate) role: SemanticsFlags,
    pub(crate) module: ModuleId,
    /// None if only the name of the method says that it is an accessor.
    pub(crate) owner: Option<HasSemantics>,
    method: Option<Method>,
    pub(crate) is_indexer: bool,
}

/// How an argument is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Value,
    Ref,
    Out,
    In,
    RefReadonly,
}

/// The argument of an attribute that takes one string.
pub(crate) fn sole_string(value: &[u8]) -> Option<&str> {
    let mut bytes =
        ilkit_metadata::Reader::new(value.get(ilkit_keywords::serialized::PROLOG.len()..)?);
    let length = bytes.compressed_unsigned().ok()?;
    str::from_utf8(bytes.take(length as usize).ok()?.rest()).ok()
}

impl<'a> Context<'a> {
    pub(crate) fn new(input: &'a Input<'a>) -> Self {
        let universe = Universe::new(Arc::clone(&input.locator));
        let module = universe.add(Arc::clone(&input.assembly));
        Self { universe, input, module, outlines: RefCell::default(), nestings: RefCell::default() }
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

    /// Whether a method has this name, in a type of `System` with that name.
    pub(crate) fn is_method(&self, method: Method, owner: &str, name: &str) -> bool {
        self.is_named(method, name) && self.is_system(self.method(method).owner, owner)
    }

    /// The arguments of a call to such a method.
    pub(crate) fn call_to<'e>(
        &self,
        expr: &'e Expr,
        owner: &str,
        name: &str,
    ) -> Option<&'e [Expr]> {
        let (Kind::Call(target) | Kind::Property(target)) = expr.kind else { return None };
        self.is_method(target.method, owner, name).then_some(&expr.args)
    }

    /// The arguments of a call to a method of any type, or of the read of a property by its getter.
    pub(crate) fn call_named<'e>(&self, expr: &'e Expr, name: &str) -> Option<&'e [Expr]> {
        let (Kind::Call(target) | Kind::Property(target)) = expr.kind else { return None };
        self.is_named(target.method, name).then_some(&expr.args)
    }

    /// The row of a method of the assembly in hand.
    pub(crate) fn own_row(&self, method: Method) -> Option<MethodDefId> {
        match self.method(method).origin {
            MethodOrigin::Defined(module, id) if module == self.module => Some(id),
            _ => None,
        }
    }

    /// Whether a row of the assembly in hand has an attribute of `System.Runtime.CompilerServices`.
    pub(crate) fn is_marked(&self, row: impl Into<HasCustomAttribute>, name: &str) -> bool {
        self.has_attribute(self.module, row, COMPILER_SERVICES, name)
    }

    pub(crate) fn is_method_marked(&self, method: Method, name: &str) -> bool {
        matches!(self.method(method).origin, MethodOrigin::Defined(module, id)
            if self.has_attribute(module, id, COMPILER_SERVICES, name))
    }

    pub(crate) fn is_field_marked(&self, field: Field, name: &str) -> bool {
        matches!(self.field(field).origin, FieldOrigin::Defined(module, id)
            if self.has_attribute(module, id, COMPILER_SERVICES, name))
    }

    pub(crate) fn is_type_marked(&self, ty: Type, name: &str) -> bool {
        let info = self.definition_of(ty).map(|definition| self.definition(definition));
        info.is_some_and(|info| self.has_attribute(info.module, info.id, COMPILER_SERVICES, name))
    }

    /// Whether calling a method on a struct cannot change it.
    pub(crate) fn keeps_receiver(&self, receiver: Type, method: Method) -> bool {
        self.number(receiver).is_some()
            || self.is_system(receiver, "Nullable`1") && !self.method(method).is_virtual()
            || self.is_reference_type(receiver)
            || self.is_type_marked(receiver, "IsReadOnlyAttribute")
            || self.is_method_marked(method, "IsReadOnlyAttribute")
    }

    /// The row of a parameter, counting from 1; the result is 0.
    pub(crate) fn parameter_row(
        &self,
        method: Method,
        sequence: usize,
    ) -> Option<(ModuleId, ParamId)> {
        let MethodOrigin::Defined(module, id) = self.method(method).origin else { return None };
        let image = self.image(module);
        let is_wanted =
            |&id: &ParamId| image.row(id).is_ok_and(|it| usize::from(it.sequence) == sequence);
        Some((module, image.params(id).ok()?.find(is_wanted)?))
    }

    pub(crate) fn parameter_flags(&self, method: Method, index: usize) -> ParamFlags {
        let row = self.parameter_row(method, index + 1);
        row.and_then(|(module, id)| self.image(module).row(id).ok())
            .map_or_else(Default::default, |row| row.flags)
    }

    pub(crate) fn passing(&self, method: Method, index: usize) -> Passing {
        let ty = self.signature(method).parameters.get(index);
        if ty.is_none_or(|&ty| self.referent(ty).is_none()) {
            return Passing::Value;
        }
        let Some((module, id)) = self.parameter_row(method, index + 1) else { return Passing::Ref };
        let is_marked = |name| self.has_attribute(module, id, COMPILER_SERVICES, name);
        match self.parameter_flags(method, index) & (ParamFlags::IN | ParamFlags::OUT) {
            ParamFlags::OUT => Passing::Out,
            _ if is_marked("IsReadOnlyAttribute") => Passing::In,
            _ if is_marked("RequiresLocationAttribute") => Passing::RefReadonly,
            _ => Passing::Ref,
        }
    }

    /// Whether a method's last parameter is `params`.
    pub(crate) fn has_params(&self, method: Method) -> bool {
        let count = self.signature(method).parameters.len();
        self.parameter_row(method, count).filter(|_| count > 0).is_some_and(|(module, id)| {
            self.has_attribute(module, id, "System", "ParamArrayAttribute")
                || self.has_attribute(module, id, COMPILER_SERVICES, "ParamCollectionAttribute")
        })
    }

    /// How the operand at `index` of a call or a `new` is passed. A receiver counts as a value.
    pub(crate) fn passing_in(&self, call: &Expr, index: usize) -> Passing {
        let (method, receivers) = match call.kind {
            Kind::Call(target) | Kind::Property(target) => {
                (target.method, self.signature(target.method).has_this.into())
            }
            Kind::New(method) | Kind::CallLocal(_, method) => (method, 0),
            _ if self.referent(call.args[index].ty).is_some() => return Passing::Ref,
            _ => return Passing::Value,
        };
        index.checked_sub(receivers).map_or(Passing::Value, |index| self.passing(method, index))
    }

    /// What a method is to a property or an event that C# can express.
    pub(crate) fn accessor(&self, method: Method) -> Option<Accessor> {
        let info = self.method(method);
        let MethodOrigin::Defined(module, id) = info.origin else {
            return self.accessor_by_name(method);
        };
        let outline = self.outline(self.definition_of(info.owner)?);
        // A stand-in for a library may declare no properties.
        let is_undeclared = module != self.module && outline.accessors.is_empty();
        if is_undeclared {
            self.accessor_by_name(method)
        } else {
            outline.accessors.get(&id).copied()
        }
    }

    fn accessor_by_name(&self, method: Method) -> Option<Accessor> {
        let (prefix, name) = self.method_name(method).split_once('_')?;
        let (role, values) = match prefix {
            "get" => (SemanticsFlags::GETTER, 0),
            "set" => (SemanticsFlags::SETTER, 1),
            "add" => (SemanticsFlags::ADD_ON, 1),
            "remove" => (SemanticsFlags::REMOVE_ON, 1),
            _ => return None,
        };
        let (module, signature) = (self.method(method).module()?, self.signature(method));
        let is_indexer = signature.parameters.len().checked_sub(values)? > 0;
        let can_be_written = (signature.returns == Type::VOID) == (values == 1)
            && (!is_indexer || matches!(name, "Item" | "Chars"));
        can_be_written.then_some(Accessor {
            role,
            module,
            owner: None,
            method: Some(method),
            is_indexer,
        })
    }

    /// The name of the property or event.
    pub(crate) fn accessed_name(&self, accessor: Accessor) -> &str {
        let image = self.image(accessor.module);
        let name = match accessor.owner {
            Some(HasSemantics::Event(id)) => image.row(id).map(|row| row.name),
            Some(HasSemantics::Property(id)) => image.row(id).map(|row| row.name),
            None => {
                return accessor
                    .method
                    .and_then(|it| self.method_name(it).split_once('_'))
                    .map_or("", |it| it.1);
            }
        };
        name.and_then(|name| image.string(name)).unwrap_or_default()
    }

    pub(crate) fn outline(&self, definition: Definition) -> Rc<Outline> {
        if let Some(known) = self.outlines.borrow().get(&definition) {
            return Rc::clone(known);
        }
        let outline = Rc::new(self.read_outline(definition));
        self.outlines.borrow_mut().insert(definition, Rc::clone(&outline));
        outline
    }

    fn read_outline(&self, definition: Definition) -> Outline {
        let info = self.definition(definition);
        let (module, image) = (info.module, self.image(info.module));
        let mut outline = Outline::default();
        let fields = image.fields(info.id).into_iter().flatten().flat_map(|id| image.row(id));
        outline.values.extend(fields.flat_map(|row| image.string(row.name)).map(Box::from));

        let mut marks = self.attribute_values(
            module,
            info.id.into(),
            "System.Reflection",
            "DefaultMemberAttribute",
        );
        let default_member = marks.next().and_then(sole_string);
        let properties = image.properties(info.id).into_iter().flatten().map(HasSemantics::from);
        let events = image.events(info.id).into_iter().flatten().map(HasSemantics::from);
        for owner in properties.chain(events) {
            let is_indexer = matches!(owner, HasSemantics::Property(id) if image
                .row(id)
                .and_then(|row| image.method_signature(row.signature))
                .is_ok_and(|signature| !signature.parameters.is_empty()));
            let accessor = Accessor {
                role: SemanticsFlags::OTHER,
                module,
                owner: Some(owner),
                method: None,
                is_indexer,
            };
            let name = self.accessed_name(accessor);
            // Any other property with parameters is a pair of plain methods to C#.
            if is_indexer && default_member != Some(name) && !name.contains('.') {
                continue;
            }
            if !is_indexer {
                outline.values.insert(name.into());
            }
            let rows = image.find::<MethodSemantics>(owner).flat_map(|id| image.row(id));
            let rows = rows.filter(|row| {
                !row.semantics.intersects(SemanticsFlags::OTHER | SemanticsFlags::FIRE)
            });
            outline
                .accessors
                .extend(rows.map(|row| (row.method, Accessor { role: row.semantics, ..accessor })));
        }
        outline
    }

    /// The types that are nested directly in one, in the order of their rows.
    pub(crate) fn nested(&self, outer: Definition) -> Vec<Definition> {
        let info = self.definition(outer);
        let mut nestings = self.nestings.borrow_mut();
        let nesting = nestings.entry(info.module).or_insert_with(|| {
            let (image, mut nesting) = (self.image(info.module), FxHashMap::<_, Vec<_>>::default());
            let rows = image.ids::<NestedClassId>().flat_map(|id| image.row(id));
            rows.for_each(|row| nesting.entry(row.enclosing).or_default().push(row.nested));
            nesting
        });
        let inner = nesting
            .get(&info.id)
            .into_iter()
            .flatten()
            .map(|&id| self.definition_at(info.module, id));
        inner.filter(|&inner| self.enclosing(inner) == Some(outer)).collect()
    }

    /// Whether a type itself declares a field, property, event or method of this name.
    pub(crate) fn declares(&self, ty: Type, name: &str) -> bool {
        self.definition_of(ty).is_some_and(|it| self.outline(it).values.contains(name))
            || self.methods_named(ty, name).next().is_some()
    }

    /// The types in which C# looks for a member of a value of this type, nearest first.
    pub(crate) fn lookup_order(&self, within: Method, ty: Type) -> Vec<Type> {
        let constraints = self.generic_parameter(within, ty).map(|parameter| parameter.constraints);
        let mut order = Vec::new();
        for &start in constraints.as_deref().unwrap_or(&[ty]) {
            order.extend(self.ancestry(start).filter(|&base| base != Type::OBJECT));
            if self.is_interface(start) {
                order.extend(self.interfaces(start).iter().rev());
            }
        }
        order.push(Type::OBJECT);
        order
    }
}
