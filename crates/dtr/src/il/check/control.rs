//! Blocks, branches and loops.

use ilkit_diagnostic::{Diagnostic, Span};

use super::Checker;
use crate::Result;
use crate::il::declarations::is_compiled;
use crate::il::typed::{LabelId, Node, Op};
use crate::il::types::{Head, Ty};
use crate::model::{
    Arm, BinaryOp, Block, BlockKind, Expr, Loop, LoopKind, Operator, Pattern, RangeKind, Statement,
};
use crate::rust::read::Reader;

/// A loop or a labelled block around what is being checked.
pub(super) struct Target {
    name: Option<String>,
    /// Leaving this ends it.
    exit: LabelId,
    /// For a loop, leaving this ends the turn.
    turn: Option<LabelId>,
    ty: Ty,
    is_left: bool,
}

/// Whether any `cfg` among these attributes lets what they are on be compiled.
fn is_enabled_by(attributes: &str, span: Span) -> Result<bool> {
    is_compiled(&Reader::within(attributes, span).parse_with(syn::Attribute::parse_outer)?, span)
}

impl Checker<'_> {
    fn label(&mut self) -> LabelId {
        self.label_count += 1;
        self.label_count
    }

    /// The type that the branches of an expression are coerced to.
    fn result_type(&mut self, expected: Option<&Ty>) -> Ty {
        let expected = expected.filter(|it| self.program.inference.shallow(it).head().is_some());
        expected.cloned().unwrap_or_else(|| self.program.fresh())
    }

    fn never_ends(&self, node: &Node) -> bool {
        self.program.inference.shallow(&node.ty).is(Head::Never)
    }

    pub(super) fn block(
        &mut self,
        block: &Block,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        self.variables.enter();
        let (mut effects, mut value) = (Vec::new(), None);
        let mut statements = block.iter();
        while let Some(statement) = statements.next() {
            match statement {
                Statement::Expr { expr, has_semicolon: false } if statements.len() == 0 => {
                    value = Some(self.expression(expr, expected)?)
                }
                Statement::Expr { expr, .. } => effects.push(self.statement(expr)?),
                Statement::Let { pattern, value, otherwise, span } => {
                    self.reach(*span);
                    self.declaration(pattern, value.as_ref(), otherwise.as_ref(), &mut effects)?;
                }
                Statement::Attributes(text, span) if !text.starts_with("#!") => {
                    if !is_enabled_by(text, *span)? {
                        statements.next();
                    }
                }
                Statement::Attributes(..) | Statement::Item(_) => {}
            }
        }
        self.variables.leave();
        let value =
            value.unwrap_or_else(|| match effects.iter().any(|effect| self.never_ends(effect)) {
                true => Node::leaf(Op::Unmatched, Head::Never.ty(), span),
                false => Node::unit(span),
            });
        Ok(value.after(effects))
    }

    fn statement(&mut self, expr: &Expr) -> Result<Node> {
        let first_local = self.program.locals.len();
        let node = self.expression(expr, None)?;
        let ty = if self.never_ends(&node) { Head::Never.ty() } else { Ty::unit() };
        Ok(node.then(Op::Statement(first_local), ty))
    }

    fn coerced_block(&mut self, block: &Block, ty: &Ty, span: Span) -> Result<Node> {
        let value = self.block(block, Some(ty), span)?;
        self.coerce(value, ty)
    }

    fn declaration(
        &mut self,
        pattern: &Pattern,
        value: Option<&Expr>,
        otherwise: Option<&Block>,
        effects: &mut Vec<Node>,
    ) -> Result<()> {
        let (span, (pattern, ty)) = (self.env.span, pattern.split_type());
        let ty = ty.map(|ty| self.lower(ty)).transpose()?.unwrap_or_else(|| self.program.fresh());
        let value = value.map(|value| self.coerced(value, &ty)).transpose()?;
        if let Some(variable) = pattern.as_variable().filter(|_| otherwise.is_none()) {
            let local = self.local(&variable.name, ty);
            self.variables.bind(&variable.name, local);
            effects.extend(value.map(|value| {
                if self.never_ends(&value) {
                    value
                } else {
                    self.variable(local, span).assign(value)
                }
            }));
            return Ok(());
        }
        let Some(value) = value else {
            // Only its names are wanted.
            return self.matches(pattern, Node::leaf(Op::Unmatched, ty, span), None).map(drop);
        };
        let place = self.subject(value, [pattern].into_iter(), effects);
        effects.push(match otherwise {
            Some(otherwise) => {
                let otherwise = self.coerced_block(otherwise, &Head::Never.ty(), span)?;
                self.matches(pattern, place, None)?.choose(Node::unit(span), otherwise, Ty::unit())
            }
            None => self.destructure(pattern, place)?,
        });
        Ok(())
    }

    pub(super) fn any_block(
        &mut self,
        kind: &BlockKind,
        body: &Block,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let BlockKind::Labelled(name) = kind else {
            // `{ x }` is a copy of `x`, and no place.
            let value = self.block(body, expected, span)?;
            let ty = value.ty.clone();
            return Ok(if value.is_place() { value.then(Op::Sequence, ty) } else { value });
        };
        let (exit, ty) = (self.label(), self.result_type(expected));
        self.targets.push(Target {
            name: Some(name.clone()),
            exit,
            turn: None,
            ty: ty.clone(),
            is_left: false,
        });
        let body = self.coerced_block(body, &ty, span)?;
        let is_left = self.targets.pop().is_some_and(|target| target.is_left);
        Ok(if is_left { body.then(Op::Labelled(exit), ty) } else { body })
    }

    pub(super) fn choice(
        &mut self,
        condition: &Expr,
        then: &Block,
        otherwise: Option<&Block>,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let ty = if otherwise.is_some() { self.result_type(expected) } else { Ty::unit() };
        self.variables.enter();
        let condition = self.coerced(condition, &Head::Bool.ty())?;
        let then = self.coerced_block(then, &ty, span)?;
        self.variables.leave();
        let otherwise = otherwise
            .map_or_else(|| Ok(Node::unit(span)), |it| self.coerced_block(it, &ty, span))?;
        let ty = if self.never_ends(&then) && self.never_ends(&otherwise) {
            Head::Never.ty()
        } else {
            ty
        };
        Ok(condition.choose(then, otherwise, ty))
    }

    pub(super) fn arms(
        &mut self,
        value: &Expr,
        arms: &[Arm],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let exit = self.label();
        let ty = self.result_type(expected);
        let mut effects = Vec::new();
        let value = self.expression(value, None)?;
        let place = self.subject(value, arms.iter().map(|arm| &arm.pattern), &mut effects);
        let mut ends = false;
        for arm in arms {
            if is_enabled_by(&arm.attributes, span)? {
                self.variables.enter();
                let test = self.matches(&arm.pattern, place.clone(), arm.guard.as_ref())?;
                let body = self.coerced_block(&arm.body, &ty, span)?;
                self.variables.leave();
                ends |= !self.never_ends(&body);
                effects.push(test.choose(body.leave(exit), Node::unit(span), Ty::unit()));
            }
        }
        let tests = Node::leaf(Op::Unmatched, Head::Never.ty(), span).after(effects);
        Ok(tests.then(Op::Labelled(exit), if ends { ty } else { Head::Never.ty() }))
    }

    /// `value?`
    pub(super) fn attempt(&mut self, value: &Expr, span: Span) -> Result<Node> {
        let (value, mut effects) = (self.expression(value, None)?, Vec::new());
        let ty = self.structure(&value)?;
        let is = |name| ty.is(Head::Declared(self.program.declarations.standard(name)));
        let success = if is("Option") { "Some" } else { "Ok" };
        if !is("Option") && !is("Result") {
            return Err(Diagnostic::error(format!(
                "`?` needs an `Option` or a `Result`, not `{}`",
                self.program.show(&ty)
            ))
            .at(span)
            .into());
        }
        let (value, (_, variant)) = (
            self.stored("attempt", value, &mut effects),
            self.variant(&format!("std::{success}"))?,
        );
        let failure = self.call_standard("FromFailure::from_failure", vec![value.clone()], span)?;
        let failure =
            self.coerce(failure, &self.output.clone())?.then(Op::Return, Head::Never.ty());
        let inner = value.clone().then(Op::Field { variant, index: 0 }, ty.arguments()[0].clone());
        let ty = inner.ty.clone();
        Ok(value
            .then(Op::IsVariant(variant), Head::Bool.ty())
            .choose(inner, failure, ty)
            .after(effects))
    }

    pub(super) fn any_loop(
        &mut self,
        repeated: &Loop,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let (exit, turn) = (self.label(), self.label());
        let is_endless = matches!(repeated.kind, LoopKind::Endless);
        let ty = if is_endless { self.result_type(expected) } else { Ty::unit() };
        let (mut before, stop) = (Vec::new(), Node::unit(span).leave(exit));
        self.variables.enter();
        let mut around = match &repeated.kind {
            LoopKind::For(pattern, items) => self.iteration(pattern, items, &stop, &mut before)?,
            _ => Turn::default(),
        };
        self.targets.push(Target {
            name: repeated.label.clone(),
            exit,
            turn: Some(turn),
            ty: ty.clone(),
            is_left: !is_endless,
        });
        if let LoopKind::While(condition) = &repeated.kind {
            let holds = self.coerced(condition, &Head::Bool.ty())?;
            around.start.push(holds.choose(Node::unit(span), stop, Ty::unit()));
        }
        let body = self.coerced_block(&repeated.body, &Ty::unit(), span)?;
        self.variables.leave();
        let ty = if self.targets.pop().is_some_and(|target| target.is_left) {
            ty
        } else {
            Head::Never.ty()
        };
        let turn = body.after(around.start).then(Op::Labelled(turn), Ty::unit());
        let repeated = Node::unit(span)
            .after([turn].into_iter().chain(around.end).collect())
            .then(Op::Loop, Head::Never.ty());
        Ok(repeated.after(before).then(Op::Labelled(exit), ty))
    }

    /// A range that is written in place is counted through, and anything else is iterated.
    fn iteration(
        &mut self,
        pattern: &Pattern,
        items: &Expr,
        stop: &Node,
        before: &mut Vec<Node>,
    ) -> Result<Turn> {
        let (node, span) = (self.expression(items, None)?, stop.span);
        let stop_if = |test: Node| test.choose(stop.clone(), Node::unit(span), Ty::unit());
        if let Some((&Operator::Range(kind), [_, _])) = items.as_apply() {
            let mut bounds = node
                .children
                .into_iter()
                .zip(["counter", "end"])
                .map(|(it, name)| self.stored(name, it, before));
            let (counter, end) =
                bounds.next().zip(bounds.next()).expect("the range has both bounds");
            let is = |operator| counter.clone().compare(operator, end.clone());
            let step =
                counter.clone().assign(counter.clone().then(Op::Successor, counter.ty.clone()));
            let bind = self.destructure(pattern, counter.clone())?;
            if kind == RangeKind::HALF_OPEN {
                return Ok(Turn {
                    start: vec![stop_if(is(BinaryOp::GreaterOrEqual)), bind],
                    end: vec![step],
                });
            }
            before.push(stop_if(is(BinaryOp::Greater)));
            return Ok(Turn { start: vec![bind], end: vec![stop_if(is(BinaryOp::Equal)), step] });
        }
        let iterator = self.call_standard("IntoIterator::into_iter", vec![node], span)?;
        let iterator = self.stored("iterator", iterator, before);
        let next = self.call_standard("Iterator::next", vec![iterator.borrowed_mut()], span)?;
        let mut start = Vec::new();
        let next = self.stored("next", next, &mut start);
        let has_item = self.matches(&Pattern::variant("std::Some", pattern.clone()), next, None)?;
        start.push(has_item.choose(Node::unit(span), stop.clone(), Ty::unit()));
        Ok(Turn { start, end: Vec::new() })
    }

    fn target(&mut self, name: Option<&str>, span: Span) -> Result<&mut Target> {
        let is_meant = |target: &&mut Target| {
            if name.is_some() { target.name.as_deref() == name } else { target.turn.is_some() }
        };
        Ok(self
            .targets
            .iter_mut()
            .rfind(is_meant)
            .ok_or_else(|| Diagnostic::error("there is no such loop to leave").at(span))?)
    }

    pub(super) fn value_or_unit(
        &mut self,
        value: Option<&Expr>,
        ty: &Ty,
        span: Span,
    ) -> Result<Node> {
        match value {
            Some(value) => self.coerced(value, ty),
            None => self.coerce(Node::unit(span), ty),
        }
    }

    /// `break`
    pub(super) fn leave(
        &mut self,
        name: Option<&str>,
        value: Option<&Expr>,
        span: Span,
    ) -> Result<Node> {
        let target = self.target(name, span)?;
        target.is_left = true;
        let (exit, ty) = (target.exit, target.ty.clone());
        Ok(self.value_or_unit(value, &ty, span)?.leave(exit))
    }

    /// `continue`
    pub(super) fn repeat(&mut self, name: Option<&str>, span: Span) -> Result<Node> {
        let turn = self
            .target(name, span)?
            .turn
            .ok_or_else(|| Diagnostic::error("only a loop can be continued").at(span))?;
        Ok(Node::unit(span).leave(turn))
    }
}

/// What runs around the body of a loop, on each turn.
#[derive(Default)]
struct Turn {
    start: Vec<Node>,
    end: Vec<Node>,
}
