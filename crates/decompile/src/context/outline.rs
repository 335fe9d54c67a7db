//! The members of a type as C# sees them, with properties and events in place of accessors.

use std::rc::Rc;

use ilkit_metadata::flags::SemanticsFlags;
use ilkit_metadata::tables::MethodSemantics;
use ilkit_metadata::{HasSemantics, MethodDefId};
use ilkit_types::{Definition, Method, MethodOrigin, ModuleId, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;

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

impl Context<'_> {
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
            outline.accessors.get(&id).copied().filter(|it| self.suits(method, it.role))
        }
    }

    /// Whether a method has a result, or takes a value, as its role needs.
    fn suits(&self, method: Method, role: SemanticsFlags) -> bool {
        let signature = self.signature(method);
        match role {
            SemanticsFlags::GETTER => signature.returns != Type::VOID,
            _ => signature.returns == Type::VOID && !signature.parameters.is_empty(),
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
        let module = self.method(method).module()?;
        let signature = self.signature(method);
        let is_indexer = signature.parameters.len().checked_sub(values)? > 0;
        let can_be_written =
            self.suits(method, role) && (!is_indexer || matches!(name, "Item" | "Chars"));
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
        self.outlines.get_or(definition, || self.read_outline(definition))
    }

    fn read_outline(&self, definition: Definition) -> Outline {
        let info = self.definition(definition);
        let (module, image) = (info.module, self.image(info.module));
        let mut outline = Outline::default();
        let fields = image.fields(info.id).into_iter().flatten().flat_map(|id| image.row(id));
        outline.values.extend(fields.flat_map(|row| image.string(row.name)).map(Box::from));

        let mut marks = self.attribute_strings(
            module,
            info.id.into(),
            "System.Reflection",
            "DefaultMemberAttribute",
        );
        let default_member = marks.next();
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
