//! Finds the methods that have the same name and parameters as another, among thousands if need be.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{MemberDef, Method, Type};

/// Fewer overloads than this are quicker to go through than to index.
const MANY: usize = 32;

type ByParams<'a> = FxHashMap<Vec<Type<'a>>, Vec<MemberDef<'a>>>;

/// By a type, a name, and how many members had it, since a record is given more as it is declared.
#[derive(Default)]
pub(super) struct Namesakes<'a>(RefCell<FxHashMap<(Type<'a>, &'a str, usize), ByParams<'a>>>);

impl<'a> Method<'a> {
    /// The same for any two methods of which one [has the parameters of](Self::has_params_of) the other.
    pub(crate) fn params_key(self) -> Vec<Type<'a>> {
        self.param_types().filter(|_| self.def.type_params().is_empty()).collect()
    }
}

impl<'a> Type<'a> {
    /// Its own methods that are called `name`, and have the parameters of `method`.
    pub(crate) fn methods_like(
        self,
        name: &'a str,
        method: Method<'a>,
    ) -> impl Iterator<Item = Method<'a>> {
        let mut members = self.members(name);
        if members.len() >= MANY {
            let mut indexes = self.symbols().namesakes.0.borrow_mut();
            let index = indexes.entry((self, name, members.len())).or_insert_with(|| {
                let mut index = ByParams::default();
                for own in self.methods(name) {
                    index.entry(own.params_key()).or_default().push(MemberDef::Method(own.def));
                }
                index
            });
            members =
                index.get(&method.params_key()).map_or(&[], |alike| self.symbols().slice(alike));
        }
        let methods = members.iter().filter_map(move |member| Some(member.method()?.on(self)));
        methods.filter(move |own| own.has_params_of(method))
    }
}
