//! The parameters and the local variables of one method.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::il::typed::LocalId;

/// What IL can number.
const MOST_SLOTS: usize = 65_535;

/// Up to here each variable has a slot of its own, which reads and optimises best.
const MOST_UNSHARED: usize = 1000;

#[derive(Clone)]
pub(super) struct Slot {
    name: String,
    /// `arg` or `loc`.
    kind: &'static str,
}

impl Slot {
    pub(super) fn load(&self) -> String {
        format!("ld{} {}", self.kind, self.name)
    }

    pub(super) fn address(&self) -> String {
        format!("ld{}a {}", self.kind, self.name)
    }

    pub(super) fn store(&self) -> String {
        format!("st{} {}", self.kind, self.name)
    }
}

/// The IL type of a slot, and the name that was wanted for it.
type Purpose = (String, String);

#[derive(Default)]
pub(super) struct Slots {
    /// As the method declares them.
    pub(super) parameters: Vec<String>,
    pub(super) locals: Vec<String>,
    names: FxHashSet<String>,
    variables: FxHashMap<LocalId, Slot>,
    /// The local slots that are in use, in the order that they were taken, with any variable.
    taken: Vec<(Slot, Purpose, Option<LocalId>)>,
    free: FxHashMap<Purpose, Vec<Slot>>,
}

impl Slots {
    pub(super) fn fit_in_il(&self) -> bool {
        self.parameters.len().max(self.locals.len()) <= MOST_SLOTS
    }

    pub(super) fn of(&self, variable: LocalId) -> Option<Slot> {
        self.variables.get(&variable).cloned()
    }

    pub(super) fn add_parameter(&mut self, variable: LocalId, ty: &str, name: &str) {
        let slot = self.named(name, "arg");
        self.parameters.push(format!("{ty} {}", slot.name));
        self.variables.insert(variable, slot);
    }

    /// With no variable, it is a temporary.
    pub(super) fn take(&mut self, variable: Option<LocalId>, ty: &str, name: &str) -> Slot {
        let purpose = (ty.to_owned(), name.to_owned());
        let slot = self.free.get_mut(&purpose).and_then(Vec::pop).unwrap_or_else(|| {
            let slot = self.named(name, "loc");
            self.locals.push(format!("{ty} {}", slot.name));
            slot
        });
        self.variables.extend(variable.map(|variable| (variable, slot.clone())));
        self.taken.push((slot.clone(), purpose, variable));
        slot
    }

    pub(super) fn mark(&self) -> usize {
        self.taken.len()
    }

    /// Frees the one slot that was taken at `mark`.
    pub(super) fn release_at(&mut self, mark: usize) {
        let (slot, purpose, _) = self.taken.swap_remove(mark);
        self.free.entry(purpose).or_default().push(slot);
    }

    /// Ends the slots that were taken since `mark`, but for those of variables before `first`.
    pub(super) fn release_since(&mut self, mark: usize, first: LocalId) {
        let is_over =
            |(.., variable): &mut (_, _, Option<LocalId>)| variable.is_none_or(|it| it >= first);
        for (slot, purpose, variable) in self.taken.extract_if(mark.., is_over) {
            if self.locals.len() > MOST_UNSHARED {
                variable.and_then(|variable| self.variables.remove(&variable));
                self.free.entry(purpose).or_default().push(slot);
            }
        }
    }

    fn named(&mut self, wanted: &str, kind: &'static str) -> Slot {
        let name = match self.names.contains(wanted) {
            true => format!("{wanted}#{}", self.names.len()),
            false => wanted.to_owned(),
        };
        let slot = Slot { name: format!("'{name}'"), kind };
        self.names.insert(name);
        slot
    }
}
