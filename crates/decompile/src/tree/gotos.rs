//! Turns each jump that `break` and `continue` cannot make into a `goto` and its label.

use super::jumps::{Nearest, for_each_leaf};
use crate::ir::*;

pub(crate) fn make_explicit(body: &mut Vec<Stmt>) {
    let mut targets = Vec::new();
    let mut convert = |list: &mut [Stmt]| {
        for_each_leaf(list, Nearest::default(), &mut |jump, around| {
            let target = match (around.far(jump), &*jump) {
                (Some(label), Stmt::Continue(_)) => next_turn(label),
                (Some(label), Stmt::Break(_) | Stmt::Goto(_)) => label,
                _ => return,
            };
            *jump = Stmt::Goto(*targets.push_mut(target));
        });
    };
    convert(body);
    rewrite_exprs(body, &mut |node| {
        if let Kind::Lambda(function) = &mut node.kind {
            convert(&mut function.body);
        }
    });
    targets.sort_unstable();
    let mark = |label| {
        targets.binary_search(&label).is_ok().then_some(Stmt::Label(label, Direction::Forward))
    };
    rewrite_lists(body, &mut |list| {
        for index in (0..list.len()).rev() {
            match &mut list[index] {
                Stmt::Block { label, body } => {
                    let spliced: Vec<Stmt> = body.drain(..).chain(mark(*label)).collect();
                    list.splice(index..=index, spliced);
                }
                Stmt::Loop { label, body, .. } => {
                    body.extend(mark(next_turn(*label)));
                    let after = mark(*label);
                    list.splice(index + 1..index + 1, after);
                }
                &mut Stmt::Switch { label, .. } => {
                    _ = list.splice(index + 1..index + 1, mark(label))
                }
                &mut Stmt::Label(label, _) if mark(label).is_none() => _ = list.remove(index),
                _ => {}
            }
        }
    });
}

/// The label for the end of a loop's body. Those of statements count up from 0.
fn next_turn(label: Label) -> Label {
    Label(!label.0)
}
