//! `(a, b) = value` and `var (a, b) = value` (ECMA-334 12.7).

use ilkit_diagnostic::Span;

use super::Binder;
use super::calls::{Arg, counted};
use super::operand::{Operand, OperandKind, Receiver};
use super::writability::Write;
use crate::bound::{Expr, ExprKind, Steps, Variable, VariableKind};
use crate::symbols::{RefKind, Type, Types};
use crate::syntax::tree::{self, Designation, ExprKind as Syntax};
use crate::typing::Cast;

pub(super) enum Target<'a> {
    Place(Expr<'a>),
    /// `var x`, whose type is its value's.
    Inferred(&'a Variable<'a>),
    Discard(Option<Type<'a>>),
    Nested(Vec<Target<'a>>),
}

struct Deconstruction<'a> {
    steps: Steps<'a>,
    /// The calls of `Deconstruct`, which wait for every part of the value that was written.
    calls: Steps<'a>,
    /// Of the parts that were taken from a value, which wait for every `Deconstruct`.
    conversions: Steps<'a>,
    /// Targets whose receivers and indices are evaluated before the value is, with their aliases.
    held: Vec<(Expr<'a>, &'a Variable<'a>)>,
    assignments: Vec<Expr<'a>>,
}

impl<'a> Binder<'a> {
    /// As an expression, whose value is the tuple of what was assigned.
    pub(super) fn deconstruction_value(
        &mut self,
        target: &'a tree::Expr<'a>,
        value: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let target = self.deconstruction_target(target, VariableKind::Local);
        let value = self.operand(value);
        self.deconstruct_into(&target, value, span, |binder, tuple| binder.natural(tuple))
    }

    /// As a statement.
    pub(super) fn deconstruct(
        &mut self,
        target: &Target<'a>,
        value: Operand<'a>,
        span: Span,
    ) -> Expr<'a> {
        self.deconstruct_into(target, value, span, |binder, _| binder.at(span).nothing())
    }

    fn deconstruct_into(
        &mut self,
        target: &Target<'a>,
        value: Operand<'a>,
        span: Span,
        result: impl FnOnce(&mut Self, Operand<'a>) -> Expr<'a>,
    ) -> Expr<'a> {
        let build = self.at(span);
        let mut state = Deconstruction {
            steps: build.steps(),
            calls: build.steps(),
            conversions: build.steps(),
            held: Vec::new(),
            assignments: Vec::new(),
        };
        let assigned = self.distribute(target, value, false, &mut state);
        for later in [state.calls, state.conversions] {
            state.steps.temporaries.extend(later.temporaries);
            state.steps.effects.extend(later.effects);
        }
        state.steps.effects.append(&mut state.assignments);
        let body = state.steps.finish(result(self, assigned));
        state.held.into_iter().rfold(body, |body, (target, alias)| {
            build
                .expr(ExprKind::Hold { target: target.boxed(), alias, body: body.boxed() }, body.ty)
        })
    }

    pub(super) fn deconstruction_target(
        &mut self,
        syntax: &'a tree::Expr<'a>,
        kind: VariableKind,
    ) -> Target<'a> {
        match syntax.kind {
            Syntax::Tuple(elements) => Target::Nested(
                elements
                    .iter()
                    .map(|element| self.deconstruction_target(&element.value, kind))
                    .collect(),
            ),
            Syntax::Declaration(ty, designation) => {
                let ty = self.declared_type(ty);
                self.designated(designation, ty, kind)
            }
            _ if self.is_discard(syntax) => Target::Discard(None),
            _ => Target::Place(self.variable(syntax, Write::Assign)),
        }
    }

    fn designated(
        &mut self,
        designation: Designation<'a>,
        ty: Option<Type<'a>>,
        kind: VariableKind,
    ) -> Target<'a> {
        match designation {
            Designation::Discard => Target::Discard(ty),
            Designation::Tuple(parts, _) => {
                Target::Nested(parts.iter().map(|&part| self.designated(part, ty, kind)).collect())
            }
            Designation::Name(name) => {
                let variable = self.declare_local(
                    name,
                    kind,
                    RefKind::None,
                    ty.unwrap_or_else(|| self.symbols.error_type()),
                );
                if ty.is_some() {
                    Target::Place(self.at(name.span).read(variable))
                } else {
                    Target::Inferred(variable)
                }
            }
        }
    }

    /// Evaluates the part of the value that each target gets, and gives those parts as a tuple.
    fn distribute(
        &mut self,
        target: &Target<'a>,
        value: Operand<'a>,
        is_taken_apart: bool,
        state: &mut Deconstruction<'a>,
    ) -> Operand<'a> {
        let build = self.at(value.span);
        let (place, value) = match *target {
            Target::Nested(ref targets) => {
                let parts = self.parts_of(value, targets.len(), is_taken_apart, state);
                let is_taken_apart = !matches!(value.kind, OperandKind::Tuple(_));
                let kept: Vec<_> = targets
                    .iter()
                    .zip(parts)
                    .map(|(target, part)| self.distribute(target, part, is_taken_apart, state))
                    .collect();
                let types: Option<Types<'a>> = kept.iter().map(|part| part.ty).collect();
                let ty = types.map(|types| self.symbols.tuple(&types, &[]));
                return Operand {
                    kind: OperandKind::Tuple(self.symbols.slice(&kept)),
                    ty,
                    span: value.span,
                };
            }
            Target::Discard(None) => (None, self.natural(value)),
            Target::Discard(Some(ty)) => (None, self.convert(value, ty)),
            Target::Inferred(variable) => {
                let value = self.natural(value);
                variable.ty.set(value.ty);
                (Some(self.at(variable.span).read(variable)), value)
            }
            Target::Place(place)
                if matches!(place.kind, ExprKind::Variable(_)) || is_field_of_this(&place) =>
            {
                (Some(place), self.convert(value, place.ty))
            }
            Target::Place(place) => {
                let alias = build.alias(place.ty);
                state.held.push((place, alias));
                (Some(build.read(alias)), self.converted(value, place.ty, Cast::Implicit))
            }
        };
        let steps = if is_taken_apart { &mut state.conversions } else { &mut state.steps };
        let kept = steps.keep(self.non_void(value, "CS8210"));
        state.assignments.extend(place.map(|place| build.assign(place, kept)));
        kept.into()
    }

    /// Just `count` parts, be they errors.
    fn parts_of(
        &mut self,
        value: Operand<'a>,
        count: usize,
        is_taken_apart: bool,
        state: &mut Deconstruction<'a>,
    ) -> Vec<Operand<'a>> {
        let parts = match value.kind {
            OperandKind::Tuple(elements) => elements.to_vec(),
            _ => {
                let value = self.natural(value);
                let value = if is_taken_apart { value } else { state.steps.keep(value) };
                let parts = match value.ty.tuple_elements() {
                    Some(_) => self.tuple_parts(value),
                    None => self.call_deconstruct(value, count, &mut state.calls),
                };
                parts.into_iter().map(Operand::from).collect()
            }
        };
        if parts.len() == count {
            return parts;
        }
        let message = format!(
            "a tuple of {} cannot fill {}",
            counted(parts.len(), "element"),
            counted(count, "variable")
        );
        vec![self.fail("CS8132", value.span, message).into(); count]
    }

    /// Calls `Deconstruct`, and gives the temporaries that it fills.
    pub(super) fn call_deconstruct(
        &mut self,
        value: Expr<'a>,
        count: usize,
        steps: &mut Steps<'a>,
    ) -> Vec<Expr<'a>> {
        let build = self.at(value.span);
        let results: Vec<_> =
            (0..count).map(|_| build.temporary(self.symbols.error_type())).collect();
        let out = |&result| Arg {
            name: None,
            ref_kind: RefKind::Out,
            value: Operand::untyped(OperandKind::Untyped(Some(result)), value.span),
        };
        let args: Vec<_> = results.iter().map(out).collect();
        let call = self.attempt(|binder| {
            binder.call_with(Receiver::Value(value), "Deconstruct", &[], &args, value.span)
        });
        steps.effects.push(call.unwrap_or_else(|| {
            self.fail(
                "CS8129",
                value.span,
                format!(
                    "`{}` has no `Deconstruct` with {}",
                    value.ty,
                    counted(count, "`out` parameter")
                ),
            )
        }));
        steps.temporaries.extend(&results);
        results.into_iter().map(|result| build.read(result)).collect()
    }
}

fn is_field_of_this(place: &Expr<'_>) -> bool {
    matches!(place.kind, ExprKind::Field(None | Some(Expr { kind: ExprKind::This, .. }), _))
}
