//! An assembly as a tree of namespaces, types and methods. Only the types are listed ahead.

use ilkit_listing::parameter_list;
use ilkit_metadata::{MethodDefId, TypeDefId};
use ilkit_types::{ModuleId, Universe};
use serde::Serialize;

use crate::Loaded;

const MOST_FOUND: usize = 200;

pub(crate) struct Browser {
    pub loaded: Loaded,
    /// By row, from the first.
    types: Vec<TypeEntry>,
}

#[derive(Serialize)]
struct TypeEntry {
    row: u32,
    namespace: String,
    /// With those of the types around it.
    name: String,
}

#[derive(Serialize)]
pub(crate) struct Outline<'b> {
    name: &'b str,
    types: Vec<&'b TypeEntry>,
}

#[derive(Serialize)]
pub(crate) struct MethodEntry<'b> {
    row: u32,
    /// With its parameters.
    name: String,
    owner: &'b TypeEntry,
}

#[derive(Serialize)]
pub(crate) struct Found<'b> {
    types: Vec<&'b TypeEntry>,
    methods: Vec<MethodEntry<'b>>,
}

impl Loaded {
    pub(crate) fn universe(&self) -> (Universe, ModuleId) {
        let types = Universe::new(self.locator.clone());
        let module = types.add(self.assembly.clone());
        (types, module)
    }
}

impl Browser {
    pub(crate) fn new(loaded: Loaded) -> Self {
        let (universe, module) = loaded.universe();
        let entry = |id: TypeDefId| {
            let mut path: Vec<_> = universe
                .nesting(universe.definition_at(module, id))
                .map(|part| universe.definition_name(part))
                .collect();
            path.reverse();
            let names: Vec<_> = path.iter().map(|(_, name)| *name).collect();
            TypeEntry {
                row: id.0,
                namespace: path.first().map_or("", |(namespace, _)| namespace).to_owned(),
                name: names.join("."),
            }
        };
        Self { types: loaded.assembly.image().ids().map(entry).collect(), loaded }
    }

    pub(crate) fn outline(&self) -> Outline<'_> {
        let has_methods = |entry: &&TypeEntry| self.methods_of(entry).next().is_some();
        let mut types: Vec<_> =
            self.types.iter().filter(|entry| entry.row > 1 || has_methods(entry)).collect();
        // What compilers generate starts with `<`, and goes last.
        types.sort_by_key(|entry| (&entry.namespace, entry.name.contains('<'), &entry.name));
        Outline { name: self.loaded.assembly.name(), types }
    }

    fn methods_of(&self, owner: &TypeEntry) -> impl Iterator<Item = MethodDefId> + use<> {
        self.loaded.assembly.image().methods(TypeDefId(owner.row)).into_iter().flatten()
    }

    fn entries<'b>(
        &'b self,
        methods: impl Iterator<Item = (&'b TypeEntry, MethodDefId)>,
    ) -> Vec<MethodEntry<'b>> {
        let (types, module) = self.loaded.universe();
        let entry = |(owner, id): (_, MethodDefId)| {
            let method = types.method_at(module, id).ok()?;
            let name = format!("{}{}", types.method_name(method), parameter_list(&types, method));
            Some(MethodEntry { row: id.0, name, owner })
        };
        methods.filter_map(entry).collect()
    }

    pub(crate) fn members(&self, row: usize) -> Vec<MethodEntry<'_>> {
        let owner = row.checked_sub(1).and_then(|index| self.types.get(index));
        self.entries(
            owner.into_iter().flat_map(|owner| self.methods_of(owner).map(move |id| (owner, id))),
        )
    }

    /// `split` finds types and methods; `string.split` finds methods by their type too. Whole
    /// names come first.
    pub(crate) fn search(&self, query: &str) -> Found<'_> {
        let query = query.trim().to_lowercase().replace("::", ".");
        let (wanted_type, wanted_method) = query.rsplit_once('.').unwrap_or(("", &query));
        let full_name =
            |entry: &TypeEntry| format!("{}.{}", entry.namespace, entry.name).to_lowercase();
        let is_wanted = |entry: &&TypeEntry| {
            full_name(entry).contains(&query) && entry.name.to_lowercase().contains(wanted_method)
        };
        let mut types: Vec<_> = self.types.iter().filter(is_wanted).collect();
        types.sort_by_key(|entry| entry.name.len());
        types.truncate(MOST_FOUND);

        let image = self.loaded.assembly.image();
        let name_of = |id: MethodDefId| {
            image.row(id).and_then(|row| image.string(row.name)).unwrap_or_default()
        };
        let owners = self.types.iter().filter(|entry| full_name(entry).contains(wanted_type));
        let all = owners.flat_map(|owner| self.methods_of(owner).map(move |id| (owner, id)));
        let mut methods: Vec<_> =
            all.filter(|&(_, id)| name_of(id).to_lowercase().contains(wanted_method)).collect();
        methods.sort_by_cached_key(|&(owner, id)| (name_of(id).len(), owner.name.len()));
        Found { types, methods: self.entries(methods.into_iter().take(MOST_FOUND)) }
    }
}
