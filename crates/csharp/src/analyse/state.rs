//! What is certainly assigned at one point of a body.

use std::ops::Range;

use smallvec::SmallVec;

#[derive(Clone, Default, PartialEq)]
pub(super) struct State {
    /// Then everything counts as assigned.
    is_unreachable: bool,
    /// A bit for each slot.
    words: SmallVec<[u64; 2]>,
}

impl State {
    pub(super) const UNREACHABLE: State =
        State { is_unreachable: true, words: SmallVec::new_const() };

    pub(super) fn is_reachable(&self) -> bool {
        !self.is_unreachable
    }

    pub(super) fn has(&self, mut slots: Range<usize>) -> bool {
        self.is_unreachable
            || slots.all(|slot| {
                self.words.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
            })
    }

    pub(super) fn add(&mut self, slots: Range<usize>) {
        for slot in slots.filter(|_| !self.is_unreachable) {
            self.words.resize(self.words.len().max(slot / 64 + 1), 0);
            self.words[slot / 64] |= 1 << (slot % 64);
        }
    }

    /// Where two paths meet.
    pub(super) fn join(&mut self, other: &State) {
        if self.is_unreachable {
            self.clone_from(other);
        } else if other.is_reachable() {
            self.words.truncate(other.words.len());
            self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
        }
    }

    /// After both have happened.
    pub(super) fn include(&mut self, other: &State) {
        if self.is_unreachable || other.is_unreachable {
            *self = State::UNREACHABLE;
        } else {
            self.words.resize(self.words.len().max(other.words.len()), 0);
            self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
        }
    }
}
