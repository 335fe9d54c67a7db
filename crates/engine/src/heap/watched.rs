//! The objects that something is to be done about when they die: those with finalizers, and the
//! targets of weak references. Each kind is kept by age, so a young collection skips the old.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Heap;
use super::collect::Depth;
use super::mark::Marker;
use crate::object::{HEADER_SIZE, Object};

#[derive(Default)]
pub(super) struct Watched {
    young: Generation,
    old: Generation,
    /// Dead objects that wait for their finalizers, and so are roots.
    pub(super) doomed: VecDeque<usize>,
}

#[derive(Default)]
struct Generation {
    finalizable: BTreeSet<usize>,
    /// Each weak reference, and whether it keeps a target that is only doomed.
    weak: BTreeMap<usize, bool>,
}

/// Where a weak reference has its target, which the collector does not follow.
fn target_of(holder: usize) -> *mut usize {
    (holder + HEADER_SIZE as usize) as *mut usize
}

impl Watched {
    /// Called when all that is reachable is marked.
    pub(super) fn settle(&mut self, depth: Depth, marker: &mut Marker<'_>) {
        let Generation { mut finalizable, mut weak } = std::mem::take(&mut self.young);
        if depth == Depth::Full {
            finalizable.append(&mut self.old.finalizable);
            weak.append(&mut self.old.weak);
        }
        let clear_dead = |marker: &Marker<'_>, is_late| {
            for (&holder, _) in weak.iter().filter(|&(_, &tracks)| tracks == is_late) {
                // SAFETY: even a dead holder has not been swept yet.
                let target = unsafe { &mut *target_of(holder) };
                if marker.is_dead(*target) {
                    *target = 0;
                }
            }
        };
        clear_dead(marker, false);
        let (dead, alive): (Vec<usize>, Vec<usize>) =
            finalizable.into_iter().partition(|&it| marker.is_dead(it));
        dead.iter().for_each(|&object| marker.mark(object));
        marker.finish();
        clear_dead(marker, true);

        self.doomed.extend(dead);
        self.old.finalizable.extend(alive);
        self.old.weak.extend(weak.into_iter().filter(|&(holder, _)| !marker.is_dead(holder)));
    }
}

impl Heap {
    pub(crate) fn set_finalizable(&self, object: Object, is_finalizable: bool) {
        let watched = &mut self.state.borrow_mut().watched;
        let address = object.address();
        if is_finalizable {
            watched.young.finalizable.insert(address);
        } else if !(watched.young.finalizable.remove(&address)
            | watched.old.finalizable.remove(&address))
        {
            watched.doomed.retain(|&doomed| doomed != address);
        }
    }

    pub(crate) fn next_to_finalize(&self) -> Option<Object> {
        let address = self.state.borrow_mut().watched.doomed.pop_front()?;
        // SAFETY: the queue has kept the object alive.
        Some(unsafe { Object::at(address) })
    }

    /// # Safety
    /// The holder's first field must be a word that is kept for this.
    pub(crate) unsafe fn set_weak_target(
        &self,
        holder: Object,
        target: Option<Object>,
        tracks_resurrection: bool,
    ) {
        // SAFETY: the caller's promise.
        unsafe { *target_of(holder.address()) = target.map_or(0, Object::address) };
        self.state.borrow_mut().watched.young.weak.insert(holder.address(), tracks_resurrection);
    }
}
