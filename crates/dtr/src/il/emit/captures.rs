//! What a closure captures, and how.
//!
//! A variable that it only reads is copied, since nothing can change it while the closure lives.
//! One that it changes is pointed to, unless the closure is `move` and so changes its own copy.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Emitter;
use crate::il::program::{Fields, Program};
use crate::il::typed::{LocalId, Node, Op};
use crate::il::types::{Head, Ty};

pub(super) struct Captures {
    /// In the order of the closure's fields.
    pub(super) variables: Vec<(LocalId, Capture)>,
    /// Whether a call changes the closure itself.
    pub(super) is_stateful: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Capture {
    Shared,
    Exclusive,
    Moved,
}

impl Capture {
    /// What the closure holds of `variable`.
    pub(super) fn of(self, variable: Node) -> Node {
        match self {
            Self::Shared => variable.borrowed(),
            Self::Exclusive => variable.borrowed_mut(),
            Self::Moved => variable,
        }
    }
}

impl Captures {
    /// The type of the first parameter of the closure's method.
    pub(super) fn receiver(&self, number: usize) -> Ty {
        let ty = Head::Closure(number).ty();
        if self.is_stateful { ty.exclusive() } else { ty.shared() }
    }

    pub(super) fn fields(&self, program: &Program) -> Fields {
        let field = |&(id, capture): &(LocalId, Capture)| {
            let local = &program.locals[id];
            let ty = match capture {
                Capture::Shared => local.ty.clone().shared(),
                Capture::Exclusive => local.ty.clone().exclusive(),
                Capture::Moved => local.ty.clone(),
            };
            (format!("{}_{id}", local.name), ty)
        };
        self.variables.iter().map(field).collect()
    }
}

impl Emitter<'_> {
    pub(super) fn captures(&mut self, number: usize) -> Rc<Captures> {
        if let Some(known) = self.captures.get(&number) {
            return known.clone();
        }
        let closure = self.program.closures[number].clone();
        let mut uses = BTreeMap::new();
        self.find_uses(&closure.body.value, false, &mut uses);
        uses.retain(|&local, _| local < closure.first_local);
        let capture = |(&local, &is_changed): (&LocalId, &bool)| match (closure.is_move, is_changed)
        {
            (true, _) => (local, Capture::Moved),
            (false, true) => (local, Capture::Exclusive),
            (false, false) => (local, Capture::Shared),
        };
        let is_stateful = closure.is_move && uses.values().any(|&is_changed| is_changed);
        let captures =
            Rc::new(Captures { variables: uses.iter().map(capture).collect(), is_stateful });
        self.captures.insert(number, captures.clone());
        captures
    }

    /// Notes each variable in `node`, and whether it is changed.
    fn find_uses(&mut self, node: &Node, is_changed: bool, uses: &mut BTreeMap<LocalId, bool>) {
        let changes_first = match node.op {
            Op::Local(local) => return *uses.entry(local).or_default() |= is_changed,
            Op::Closure(number) => {
                let inner = self.captures(number);
                return inner.variables.iter().for_each(|&(local, how)| {
                    *uses.entry(local).or_default() |= how == Capture::Exclusive
                });
            }
            Op::Field { .. } | Op::Overloaded => is_changed,
            Op::BorrowMut | Op::Assign(_) => true,
            Op::CallClosure if let Some(Head::Closure(called)) = node.children[0].ty.head() => {
                self.captures(called).is_stateful
            }
            _ => false,
        };
        for (position, child) in node.children.iter().enumerate() {
            self.find_uses(child, changes_first && position == 0, uses);
        }
    }
}
