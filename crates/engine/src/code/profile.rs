//! What quick code finds out as it runs: how hot it is, and where its calls go.

use std::cell::Cell;

use elsa::FrozenMap;
use ilkit_types::Method;
use rustc_hash::FxBuildHasher;

use super::Tiering;

/// About where the time lost in quick code reaches the cost of compiling it well.
const CALLS_BEFORE_OPTIMISING: i64 = 4000;
const TURNS_BEFORE_OPTIMISING: i64 = 100_000;
/// How many more calls, and turns of the loops around it, a hot loop allows. They show the rest.
const GRACE: i64 = 4;
/// A target is worth testing for if it has had one call in this many.
const RAREST_GUESS: u32 = 7;

/// A place in a method: the offset of a call, or the index of a loop's first instruction.
type Place = (Method, usize);

pub(crate) struct Profile {
    /// Whether next to nothing is enough to be hot.
    is_hasty: bool,
    /// Compiled code counts these down.
    calls: FrozenMap<Method, Box<Cell<i64>>, FxBuildHasher>,
    turns: FrozenMap<Place, Box<Cell<i64>>, FxBuildHasher>,
    targets: FrozenMap<Place, Box<Targets>, FxBuildHasher>,
}

/// The first few classes or delegates' methods that one call has seen, and how often.
#[derive(Default)]
pub(crate) struct Targets {
    seen: [(Cell<usize>, Cell<u32>); 6],
    total: Cell<u32>,
}

impl Profile {
    pub(super) fn new(tiering: Tiering) -> Self {
        let (calls, turns, targets) = Default::default();
        Self { is_hasty: tiering == Tiering::Early, calls, turns, targets }
    }

    fn counter(&self, usual: i64) -> Box<Cell<i64>> {
        Box::new(Cell::new(if self.is_hasty { GRACE } else { usual }))
    }

    pub(crate) fn calls_left(&self, method: Method) -> &Cell<i64> {
        let start = || self.calls.insert(method, self.counter(CALLS_BEFORE_OPTIMISING));
        self.calls.get(&method).unwrap_or_else(start)
    }

    pub(crate) fn turns_left(&self, place: Place) -> &Cell<i64> {
        let start = || self.turns.insert(place, self.counter(TURNS_BEFORE_OPTIMISING));
        self.turns.get(&place).unwrap_or_else(start)
    }

    /// Brings forward the optimising of what is around a hot loop.
    pub(crate) fn hasten(&self, method: Method, outer_loops: impl Iterator<Item = usize>) {
        let turns = outer_loops.map(|start| self.turns_left((method, start)));
        for left in turns.chain([self.calls_left(method)]) {
            left.set(left.get().min(GRACE));
        }
    }

    /// Whether the method has run as quick code.
    pub(crate) fn has_watched(&self, method: Method) -> bool {
        self.calls.get(&method).is_some()
    }

    pub(crate) fn is_hot(&self, method: Method) -> bool {
        self.calls.get(&method).is_some_and(|left| left.get() < CALLS_BEFORE_OPTIMISING * 3 / 4)
    }

    pub(crate) fn targets(&self, place: Place) -> &Targets {
        self.targets.get(&place).unwrap_or_else(|| self.targets.insert(place, Box::default()))
    }
}

impl Targets {
    pub(crate) extern "C" fn note(&self, target: usize) {
        self.total.set(self.total.get().saturating_add(1));
        if let Some((key, count)) =
            self.seen.iter().find(|(key, _)| [target, 0].contains(&key.get()))
        {
            key.set(target);
            count.set(count.get().saturating_add(1));
        }
    }

    /// The common targets, the commonest first.
    pub(crate) fn likely(&self) -> Vec<usize> {
        let mut seen = self.seen.each_ref().map(|(key, count)| (key.get(), count.get()));
        seen.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let is_common = |&(_, count): &(usize, u32)| count > self.total.get() / RAREST_GUESS;
        seen.into_iter().filter(is_common).map(|(key, _)| key).collect()
    }
}
