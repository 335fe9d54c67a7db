//! Finds the distinct classes, and numbers them.
//!
//! Those that `.typelist` names come first. The rest are in the order that Roslyn uses, outermost
//! first and then level by level, so that most round trips keep every token with no list.

use ilkit_metadata::{TypeDefId, TypeDefOrRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Linker;
use crate::symbols::{Scope, Symbol, SymbolId, TypeName};
use crate::syntax::{Class, Members};

/// The class that holds global members, and its row.
pub(super) const MODULE_CLASS: (&str, TypeDefId) = ("<Module>", TypeDefId(1));

#[derive(Default)]
pub(super) struct Classes<'a> {
    /// By the row that encloses each, and its full name.
    rows: FxHashMap<(Option<TypeDefId>, &'a str), TypeDefId>,
    value_types: FxHashSet<TypeDefOrRef>,
}

impl<'a> Classes<'a> {
    pub(super) fn get(&self, enclosing: Option<TypeDefId>, name: &str) -> Option<TypeDefId> {
        self.rows.get(&(enclosing, name)).copied()
    }

    /// Whether this is a value type of this module.
    pub(super) fn is_value_type(&self, row: TypeDefOrRef) -> bool {
        self.value_types.contains(&row)
    }

    /// The names of the classes that `enclosing` holds, in order.
    pub(super) fn names_in(&self, enclosing: Option<TypeDefId>) -> Vec<&'a str> {
        let mut names: Vec<_> =
            self.rows.keys().filter(|key| key.0 == enclosing).map(|key| key.1).collect();
        names.sort();
        names
    }
}

/// A class, with all the declarations that add to it.
pub(super) struct Definition<'a> {
    pub(super) id: TypeDefId,
    pub(super) enclosing: Option<TypeDefId>,
    /// The first says what the class is. Only the module's class can have none.
    pub(super) declarations: Vec<&'a Class<'a>>,
    pub(super) members: Vec<&'a Members<'a>>,
    depth: usize,
}

impl<'a> Linker<'a> {
    /// The classes in the order of their rows.
    pub(super) fn number_classes(&mut self) -> Vec<Definition<'a>> {
        let mut definitions = self.gather_classes();
        let mut ranks = vec![usize::MAX; definitions.len()];
        let listed = self.units.iter().flat_map(|unit| &unit.type_order);
        let listed = listed.filter_map(|&symbol| self.local_class(symbol));
        for (rank, id) in [MODULE_CLASS.1].into_iter().chain(listed).enumerate() {
            ranks[index(id)] = ranks[index(id)].min(rank);
        }
        definitions.sort_by_key(|class| (ranks[index(class.id)], class.depth));

        let mut new_ids = vec![TypeDefId(0); definitions.len()];
        for (row, class) in (1..).zip(&definitions) {
            new_ids[index(class.id)] = TypeDefId(row);
        }
        let renumber = |id| new_ids[index(id)];
        for class in &mut definitions {
            (class.id, class.enclosing) = (renumber(class.id), class.enclosing.map(renumber));
            if class.declarations.first().is_some_and(|first| first.is_value_type) {
                self.classes.value_types.insert(class.id.into());
            }
        }
        let entries = self.classes.rows.drain();
        self.classes.rows = entries
            .map(|((outer, name), id)| ((outer.map(renumber), name), renumber(id)))
            .collect();
        definitions
    }

    /// Numbers them for now in the order of the text.
    fn gather_classes(&mut self) -> Vec<Definition<'a>> {
        let (name, id) = MODULE_CLASS;
        let members = self.units.iter().map(|unit| &unit.globals).collect();
        let mut definitions =
            vec![Definition { id, enclosing: None, declarations: Vec::new(), members, depth: 0 }];
        self.classes.rows.insert((None, name), id);

        for class in self.units.iter().flat_map(|unit| &unit.classes) {
            let (scope, name) = self.class_name(class);
            let enclosing =
                if let Scope::Within(outer) = scope { self.local_class(outer) } else { None };
            let id = *self.classes.rows.entry((enclosing, &name.full)).or_insert_with(|| {
                let id = TypeDefId(definitions.len() as u32 + 1);
                let depth = enclosing.map_or(0, |outer| definitions[index(outer)].depth + 1);
                definitions.push(Definition {
                    id,
                    enclosing,
                    declarations: Vec::new(),
                    members: Vec::new(),
                    depth,
                });
                id
            });
            definitions[index(id)].declarations.push(class);
            definitions[index(id)].members.push(&class.members);
        }
        definitions
    }

    pub(super) fn class_name(&self, class: &Class) -> (Scope, &'a TypeName<'a>) {
        match self.symbol(class.symbol).0 {
            Symbol::Class(scope, name) => (*scope, name),
            _ => unreachable!("a class is declared by its name"),
        }
    }

    /// The class of this module that a symbol names, if it names one.
    pub(super) fn local_class(&self, id: SymbolId) -> Option<TypeDefId> {
        let Symbol::Class(scope, name) = self.symbol(id).0 else { return None };
        let enclosing = match *scope {
            Scope::Here | Scope::Core => None,
            Scope::Within(outer) if self.is_this_module(outer) => None,
            Scope::Within(outer) => Some(self.local_class(outer)?),
            Scope::Exported => return None,
        };
        self.classes.get(enclosing, &name.full)
    }
}

pub(super) fn index(id: TypeDefId) -> usize {
    id.0 as usize - 1
}
