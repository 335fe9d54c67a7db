//! Turns the declarations of loose variables into assignments.

use std::mem::take;

use ilkit_diagnostic::Span;
use rustc_hash::FxHashMap;

use super::Loose;
use crate::listing::raise::rename::Renamer;
use crate::listing::raise::shapes;
use crate::model::visit::{Access, Visitor, walk_expression};
use crate::model::{Block, Expr, ExprKind, LoopKind, Pattern, Statement};

pub(super) fn demote(body: &mut Block, loose: &mut FxHashMap<String, Loose>) {
    Demoter { loose }.block(body);
}

struct Demoter<'a> {
    loose: &'a mut FxHashMap<String, Loose>,
}

impl Demoter<'_> {
    /// The new name for each loose variable that `pattern` binds.
    fn stand_ins(&self, pattern: &mut Pattern) -> FxHashMap<String, String> {
        let mut stand_ins = FxHashMap::default();
        pattern.for_each_binding(&mut |binding| {
            if self.loose.contains_key(&binding.name) {
                stand_ins.insert(binding.name.clone(), format!("{}_bound", binding.name));
            }
        });
        stand_ins
    }

    /// Makes `pattern` bind stand-ins, and starts `body` by assigning them to the loose variables.
    fn rebind(&self, pattern: &mut Pattern, body: &mut Block, span: Span) {
        let stand_ins = self.stand_ins(pattern);
        Renamer(&stand_ins).bind(pattern);
        let assign = |(name, stand_in): (String, String)| {
            Expr::name(name, span).assign(None, Expr::name(stand_in, span))
        };
        body.splice(0..0, stand_ins.into_iter().map(assign));
    }

    fn declaration(&mut self, block: &mut Block, mut statement: Statement) {
        let mut after = Vec::new();
        if let Statement::Let { pattern, value, otherwise, span } = &mut statement {
            let (inner, ty) = pattern.split_type();
            if let Some(binding) = inner.as_variable().filter(|_| otherwise.is_none())
                && let Some(loose) = self.loose.get_mut(&binding.name)
            {
                loose.is_mut |= binding.is_mut;
                loose.ty = loose.ty.take().or(ty.map(str::to_owned));
                return block.extend(
                    value.take().map(|value| Expr::name(&binding.name, *span).assign(None, value)),
                );
            }
            self.rebind(pattern, &mut after, *span);
        }
        block.push(statement);
        block.append(&mut after);
    }

    fn condition(&self, condition: &mut Expr, body: &mut Block) {
        if let ExprKind::Matches(pattern, _) = &mut condition.kind {
            self.rebind(pattern, body, condition.span);
        }
    }
}

impl Visitor for Demoter<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut statement in take(block) {
            self.statement(&mut statement);
            self.declaration(block, statement);
        }
    }

    fn expression(&mut self, expr: &mut Expr, access: Access) {
        let span = expr.span;
        if let ExprKind::Matches(pattern, _) = &mut expr.kind
            && !self.stand_ins(pattern).is_empty()
        {
            // A link of a longer condition has no block of its own to assign in.
            *expr = shapes::as_boolean(expr.take());
        }
        match &mut expr.kind {
            ExprKind::If { condition, then, .. } => self.condition(condition, then),
            ExprKind::Loop(repeated) => match &mut repeated.kind {
                LoopKind::While(condition) => self.condition(condition, &mut repeated.body),
                LoopKind::For(pattern, _) => self.rebind(pattern, &mut repeated.body, span),
                LoopKind::Endless => {}
            },
            ExprKind::Match(_, arms) => {
                for arm in arms {
                    if let Some(guard) = &mut arm.guard {
                        Renamer(&self.stand_ins(&mut arm.pattern)).expression(guard, Access::Read);
                    }
                    self.rebind(&mut arm.pattern, &mut arm.body, span);
                }
            }
            ExprKind::Closure(closure) => {
                for parameter in closure.parameters.iter_mut().flatten() {
                    self.rebind(parameter, &mut closure.body, span);
                }
            }
            _ => {}
        }
        walk_expression(self, expr, access);
    }
}
