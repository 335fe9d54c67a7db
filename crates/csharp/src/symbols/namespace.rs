//! Namespaces, which gather types from the source and from every reference.

use std::cell::{OnceCell, RefCell};

use bumpalo::Bump;
use ilkit_metadata::TypeDefId;

use super::{Assembly, Mark, MethodDef, NameIndex, Symbols, TypeDef, by_address};

pub(crate) struct Namespace<'a> {
    pub name: &'a str,
    /// With its parents': `System.Text`.
    pub full_name: &'a str,
    pub parent: Option<&'a Namespace<'a>>,
    /// The classes that might hold extension methods.
    static_classes: RefCell<bumpalo::collections::Vec<'a, TypeHandle<'a>>>,
    extension_methods: OnceCell<NameIndex<'a, &'a MethodDef<'a>>>,
}

by_address!(Namespace);

/// A type that need not have been read yet.
#[derive(Clone, Copy)]
pub(crate) enum TypeHandle<'a> {
    Source(&'a TypeDef<'a>),
    Imported(&'a Assembly<'a>, TypeDefId),
}

impl<'a> TypeHandle<'a> {
    fn get(self) -> Option<&'a TypeDef<'a>> {
        match self {
            TypeHandle::Source(def) => Some(def),
            TypeHandle::Imported(assembly, id) => assembly.type_def(id),
        }
    }
}

/// What a name stands for in a namespace.
#[derive(Clone, Copy, Default)]
pub(super) struct NamespaceEntry<'a> {
    namespace: Option<&'a Namespace<'a>>,
    types: Option<&'a TypeLink<'a>>,
}

struct TypeLink<'a> {
    handle: TypeHandle<'a>,
    arity: usize,
    earlier: Option<&'a TypeLink<'a>>,
}

impl<'a> Namespace<'a> {
    pub(super) fn new(
        arena: &'a Bump,
        name: &'a str,
        full_name: &'a str,
        parent: Option<&'a Namespace<'a>>,
    ) -> Self {
        let static_classes = RefCell::new(bumpalo::collections::Vec::new_in(arena));
        Self { name, full_name, parent, static_classes, extension_methods: OnceCell::new() }
    }
}

impl<'a> Symbols<'a> {
    fn entry(&self, namespace: &'a Namespace<'a>, name: &'a str) -> NamespaceEntry<'a> {
        self.namespace_entries.borrow().get(&(namespace, name)).copied().unwrap_or_default()
    }

    pub(crate) fn namespace_in(
        &self,
        parent: &'a Namespace<'a>,
        name: &'a str,
    ) -> Option<&'a Namespace<'a>> {
        self.entry(parent, name).namespace
    }

    /// The namespace of a dotted name.
    pub(crate) fn namespace(&self, full_name: &'a str) -> Option<&'a Namespace<'a>> {
        let mut parts = full_name.split_terminator('.');
        parts.try_fold(self.global, |parent, name| self.namespace_in(parent, name))
    }

    pub(crate) fn declare_namespace(
        &self,
        parent: &'a Namespace<'a>,
        name: &'a str,
    ) -> &'a Namespace<'a> {
        let mut entries = self.namespace_entries.borrow_mut();
        entries.entry((parent, name)).or_default().namespace.get_or_insert_with(|| {
            let full_name = match parent.parent {
                Some(_) => self.text(&format!("{}.{name}", parent.full_name)),
                None => name,
            };
            self.alloc(Namespace::new(self.arena, name, full_name, Some(parent)))
        })
    }

    /// Adds a type, which hides any earlier one of its name and arity.
    pub(crate) fn declare_type(
        &self,
        namespace: &'a Namespace<'a>,
        (name, arity): (&'a str, usize),
        is_static: bool,
        handle: TypeHandle<'a>,
    ) {
        let mut entries = self.namespace_entries.borrow_mut();
        let entry = entries.entry((namespace, name)).or_default();
        entry.types = Some(self.alloc(TypeLink { handle, arity, earlier: entry.types }));
        if is_static && arity == 0 {
            namespace.static_classes.borrow_mut().push(handle);
        }
    }

    fn links(
        &self,
        namespace: &'a Namespace<'a>,
        name: &'a str,
    ) -> impl Iterator<Item = &'a TypeLink<'a>> + use<'a> {
        std::iter::successors(self.entry(namespace, name).types, |link| link.earlier)
    }

    /// The types of one name and arity, those of the source first.
    pub(crate) fn types_in(
        &self,
        namespace: &'a Namespace<'a>,
        name: &'a str,
        arity: usize,
    ) -> impl Iterator<Item = &'a TypeDef<'a>> + use<'a> {
        let links = self.links(namespace, name).filter(move |link| link.arity == arity);
        links.filter_map(|link| link.handle.get())
    }

    /// Some type of this name, whatever its arity.
    pub(crate) fn any_type_in(
        &self,
        namespace: &'a Namespace<'a>,
        name: &'a str,
    ) -> Option<&'a TypeDef<'a>> {
        self.links(namespace, name).find_map(|link| link.handle.get())
    }

    /// Every type name with its namespace, in a fixed order. It is slow, and for suggestions.
    pub(crate) fn type_names(&self) -> Vec<(&'a Namespace<'a>, &'a str)> {
        let entries = self.namespace_entries.borrow();
        let types = entries.iter().filter(|(_, entry)| entry.types.is_some());
        let mut names: Vec<_> = types.map(|(&key, _)| key).collect();
        names.sort_by_key(|(namespace, name)| (namespace.full_name, *name));
        names
    }

    /// The methods of one name in the classes that may have extension methods. Only once every
    /// member is declared.
    pub(crate) fn extension_candidates(
        &self,
        namespace: &'a Namespace<'a>,
        name: &str,
    ) -> &'a [&'a MethodDef<'a>] {
        let index = namespace.extension_methods.get_or_init(|| {
            let handles = namespace.static_classes.borrow();
            let classes = handles.iter().filter_map(|handle| handle.get());
            let classes = classes.filter(|def| def.is_source() || def.marks().has(Mark::Extension));
            let methods: Vec<_> = classes.flat_map(TypeDef::methods).collect();
            NameIndex::new(self.arena, &methods, |method| method.name)
        });
        index.named(name)
    }
}
