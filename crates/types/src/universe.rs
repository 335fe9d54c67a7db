//! The assemblies in play, and the tables of everything that has been made from them.

use std::cell::OnceCell;
use std::sync::Arc;

use elsa::FrozenVec;
use ilkit_metadata::{AssemblyRefId, BlobId, Image, Primitive, Result, RowMap, StringId, Token};

use crate::intern::{Interner, Memo, id};
use crate::signature::Declared;
use crate::tokens::Resolved;
use crate::ty::TypeInfo;
use crate::{Assembly, DefinitionInfo, FieldInfo, Locator, Method, MethodInfo, Type, TypeKind};

/// The names that references to the core library go by.
pub const CORE_LIBRARY_NAMES: [&str; 4] =
    ["System.Private.CoreLib", "System.Runtime", "mscorlib", "netstandard"];

id! {
    /// An assembly in a [`Universe`].
    ModuleId
}

/// A set of assemblies, with their types and members. Each thread needs its own.
pub struct Universe {
    locator: Box<dyn Locator>,
    modules: FrozenVec<Box<Module>>,
    /// By name in lower case.
    located: Memo<String, Option<ModuleId>>,
    core: OnceCell<Option<ModuleId>>,
    pub(crate) definitions: Interner<DefinitionInfo>,
    pub(crate) types: Interner<TypeInfo>,
    pub(crate) methods: Interner<MethodInfo>,
    pub(crate) fields: Interner<FieldInfo>,
    pub(crate) signatures: Interner<((ModuleId, BlobId), Result<Declared>)>,
    pub(crate) core_types: Memo<(&'static str, &'static str), Type>,
    /// Whether one assembly has an attribute that names another.
    pub(crate) grants: Memo<(ModuleId, &'static str, ModuleId), bool>,
    pub(crate) casts: Memo<(Type, Type), bool>,
    pub(crate) dispatches: Memo<(Type, Method), Option<Method>>,
}

struct Module {
    assembly: Arc<Assembly>,
    rows: RowMap<RowFacts>,
}

/// What has been made of one row.
#[derive(Default)]
pub(crate) struct RowFacts {
    /// What its token names, before any generic arguments are put in.
    pub(crate) resolved: OnceCell<Result<Resolved>>,
    first_entry: OnceCell<u32>,
}

impl Universe {
    /// A universe with no assemblies yet.
    pub fn new(locator: impl Locator + 'static) -> Self {
        let universe = Self {
            locator: Box::new(locator),
            modules: FrozenVec::new(),
            located: Memo::default(),
            core: OnceCell::new(),
            definitions: Interner::default(),
            types: Interner::default(),
            methods: Interner::default(),
            fields: Interner::default(),
            signatures: Interner::default(),
            core_types: Memo::default(),
            grants: Memo::default(),
            casts: Memo::default(),
            dispatches: Memo::default(),
        };
        for &primitive in Primitive::ALL {
            let ty = universe.intern_type(TypeKind::Primitive(primitive));
            debug_assert_eq!(ty, Type::of(primitive));
        }
        universe
    }

    /// Adds an assembly, unless it is here already. The first one decides the core library.
    pub fn add(&self, assembly: Arc<Assembly>) -> ModuleId {
        let known = self.modules().find(|&module| std::ptr::eq(self.assembly(module), &*assembly));
        known.unwrap_or_else(|| {
            let rows = RowMap::new(assembly.image());
            self.modules.push(Box::new(Module { assembly, rows }));
            ModuleId(self.modules.len() as u32 - 1)
        })
    }

    /// The assemblies added or located so far.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> + use<> {
        (0..self.modules.len() as u32).map(ModuleId)
    }

    /// The assembly behind an id.
    pub fn assembly(&self, module: ModuleId) -> &Assembly {
        &self.modules[module.index()].assembly
    }

    /// The image behind an id.
    pub fn image(&self, module: ModuleId) -> &Image<'_> {
        self.assembly(module).image()
    }

    /// The assembly with this simple name: one that is here already, or else the locator's.
    pub fn locate(&self, name: &str) -> Option<ModuleId> {
        self.located.get_or(name.to_ascii_lowercase(), || {
            let has_name = |&module: &_| self.assembly(module).name().eq_ignore_ascii_case(name);
            self.modules().find(has_name).or_else(|| Some(self.add(self.locator.locate(name)?)))
        })
    }

    /// The assembly that defines `System.Object`.
    pub fn core_library(&self) -> Option<ModuleId> {
        *self.core.get_or_init(|| {
            let first = self.modules().next();
            let (likely, unlikely): (Vec<_>, Vec<_>) = first
                .into_iter()
                .flat_map(|module| self.references(module))
                .partition(|name| CORE_LIBRARY_NAMES.contains(name));
            let names = likely.into_iter().chain(unlikely).chain(CORE_LIBRARY_NAMES);
            let mut candidates =
                first.into_iter().chain(names.filter_map(|name| self.locate(name)));
            candidates.find_map(|module| {
                let object = self.find_definition(module, "System", "Object").ok()?;
                let home = self.definition(object).module;
                self.assembly(home).is_core_library().then_some(home)
            })
        })
    }

    #[inline]
    pub(crate) fn row_facts(&self, module: ModuleId, row: Token) -> Option<&RowFacts> {
        self.modules[module.index()].rows.get(row)
    }

    /// Where to keep the id of the first definition, method or field that is made from a row.
    #[inline]
    pub(crate) fn first_entry(&self, module: ModuleId, row: Token) -> Option<&OnceCell<u32>> {
        self.row_facts(module, row).map(|facts| &facts.first_entry)
    }

    fn references(&self, module: ModuleId) -> impl Iterator<Item = &str> {
        let image = self.image(module);
        image.ids::<AssemblyRefId>().filter_map(|id| image.string(image.row(id).ok()?.name).ok())
    }

    /// A name from a module's heap. One that cannot be read is empty, and so matches nothing.
    pub(crate) fn string(&self, module: ModuleId, id: StringId) -> &str {
        self.image(module).string(id).unwrap_or_default()
    }
}
