//! Labels: new ones, and which jumps need one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::listing::Instruction;
use crate::model::visit::{Access, Visitor, walk_expression};
use crate::model::{Block, BlockKind, Expr, ExprKind, LoopKind};

/// Makes labels that are not in use.
pub(super) struct Labels {
    taken: FxHashSet<String>,
    counts: FxHashMap<&'static str, usize>,
}

impl Labels {
    pub(super) fn avoiding(lines: &[Instruction]) -> Self {
        Self {
            taken: lines.iter().filter_map(|line| line.hints.label.clone()).collect(),
            counts: FxHashMap::default(),
        }
    }

    pub(super) fn fresh(&mut self, stem: &'static str) -> String {
        let count = self.counts.entry(stem).or_default();
        loop {
            *count += 1;
            let label = if *count == 1 { format!("'{stem}") } else { format!("'{stem}_{count}") };
            if !self.taken.contains(&label) {
                return label;
            }
        }
    }
}

/// Rust wants a label on each `break` and `continue` that leaves a labelled block.
pub(super) fn label_crossings(body: &mut Block, labels: &mut Labels) {
    Crossings { labels, loop_label: None, is_in_block: false }.block(body);
}

struct Crossings<'a> {
    labels: &'a mut Labels,
    /// That of the innermost loop.
    loop_label: Option<String>,
    /// Whether a labelled block lies within that loop.
    is_in_block: bool,
}

impl Visitor for Crossings<'_> {
    fn expression(&mut self, expr: &mut Expr, access: Access) {
        let was_in_block = self.is_in_block;
        match &mut expr.kind {
            ExprKind::Break(label @ None, _) | ExprKind::Continue(label @ None)
                if self.is_in_block =>
            {
                *label =
                    Some(self.loop_label.get_or_insert_with(|| self.labels.fresh("outer")).clone());
            }
            ExprKind::Block(BlockKind::Labelled(_), _) => self.is_in_block = true,
            ExprKind::Loop(repeated) => {
                if let LoopKind::While(head) | LoopKind::For(_, head) = &mut repeated.kind {
                    self.expression(head, Access::Read);
                }
                let mut inner = Crossings {
                    labels: self.labels,
                    loop_label: repeated.label.take(),
                    is_in_block: false,
                };
                inner.block(&mut repeated.body);
                repeated.label = inner.loop_label;
                return;
            }
            _ => {}
        }
        walk_expression(self, expr, access);
        self.is_in_block = was_in_block;
    }
}
