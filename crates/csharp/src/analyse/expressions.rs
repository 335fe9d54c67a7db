//! The flow through expressions.

use std::ops::Range;

use super::{Flow, State};
use crate::bound::{
    Argument, Call, Expr, ExprKind, LogicalOp, Pattern, SwitchArm, UnaryOp, Variable,
};
use crate::constant::Constant;
use crate::symbols::{MethodKind, RefKind};

/// A part of a variable that is followed. With no variable, it is part of `this`.
type Place<'a> = (Option<&'a Variable<'a>>, Range<usize>);

impl<'a> Flow<'a> {
    fn place(&mut self, expr: &Expr<'a>) -> Option<Place<'a>> {
        match expr.kind {
            ExprKind::Variable(variable) => Some((Some(variable), self.slots.of(variable)?)),
            ExprKind::This => Some((None, self.this.clone()?)),
            ExprKind::Field(Some(holder), field) if holder.ty.is_value_type() => {
                let (variable, slots) = self.place(holder)?;
                Some((variable, self.slots.of_field(slots, field)))
            }
            _ => None,
        }
    }

    pub(super) fn assign_variable(&mut self, variable: &'a Variable<'a>) {
        self.slots.of(variable).into_iter().for_each(|slots| self.state.add(slots));
    }

    /// Evaluates the operands of a target, and gives the slots that assigning it fills.
    fn target(&mut self, target: &Expr<'a>) -> Range<usize> {
        let place = self.place(target);
        if place.is_none() {
            self.value(target);
        }
        place.map_or(0..0, |(_, slots)| slots)
    }

    /// Through a pointer anything may be assigned.
    pub(super) fn take_address(&mut self, variable: &Expr<'a>) {
        let slots = self.target(variable);
        self.state.add(slots);
    }

    fn values(&mut self, values: &[Expr<'a>]) {
        values.iter().for_each(|value| self.value(value));
    }

    pub(super) fn value(&mut self, expr: &Expr<'a>) {
        match self.place(expr) {
            Some((Some(variable), slots)) => {
                let is_field = matches!(expr.kind, ExprKind::Field(..));
                self.read(variable, slots, is_field, expr.span);
            }
            Some((None, slots)) => self.needs_zeroing |= !self.state.has(slots),
            None => self.operands(expr),
        }
    }

    fn operands(&mut self, expr: &Expr<'a>) {
        use ExprKind::*;
        match expr.kind {
            Constant(_)
            | Default
            | Utf8(_)
            | Variable(_)
            | This
            | Field(None, _)
            | Typeof { .. }
            | Sizeof(_)
            | Error => {}
            Field(Some(inner), _)
            | Length(inner)
            | Dereference(inner)
            | Ref(inner)
            | Copy(inner)
            | Convert(inner, _) => self.value(inner),
            Unary { operand, .. } => self.value(operand),
            Element(first, rest) | Stackalloc(first, rest) => {
                self.value(first);
                self.values(rest);
            }
            // What follows `?.` counts as done, for `a?.Try(out var b) == true` to give `b` a value.
            Binary { left, right, .. }
            | Concat(left, right)
            | ConditionalAccess { receiver: left, access: right, .. } => {
                self.value(left);
                self.value(right);
            }
            Property(access) => {
                access
                    .receiver
                    .iter()
                    .chain(access.args.iter().map(|arg| &arg.value))
                    .for_each(|operand| self.value(operand));
            }
            Call(call) | New(call) => self.call(call, expr),
            Delegate(call) if call.method.def.kind == MethodKind::LocalFunction => {
                drop(self.use_function(call.method.def, expr.span))
            }
            Delegate(call) => self.values(call.receiver.as_slice()),
            NewArray(array) => {
                [array.sizes, array.elements].into_iter().for_each(|values| self.values(values))
            }
            Lambda(function) => {
                let outer = self.state.clone();
                self.function(function);
                self.state = outer;
            }
            AddressOf(variable) => self.take_address(variable),
            Logical(..) | Conditional(..) | Is(..) | Switch(..) => {
                let failed = self.assume(expr);
                self.state.join(&failed);
            }
            Coalesce(left, right) => {
                self.value(left);
                let skipped = self.state.clone();
                self.value(right);
                self.state = skipped;
            }
            Assign(target, value) | RefAssign(target, value) => {
                let slots = self.target(target);
                self.value(value);
                self.state.add(slots);
            }
            Update(update) => self.values(&[update.target, update.value]),
            Hold { target, body, .. } => {
                let slots = self.target(target);
                self.value(body);
                self.state.add(slots);
            }
            Sequence(sequence) => {
                self.values(sequence.effects);
                self.value(&sequence.value);
            }
            Throw(exception) => {
                self.value(exception);
                self.state = State::UNREACHABLE;
            }
        }
    }

    fn call(&mut self, call: &Call<'a>, expr: &Expr<'a>) {
        let def = call.method.def;
        let mut written = Vec::new();
        match &call.receiver {
            Some(this) if def.kind == MethodKind::Constructor => written.push(self.target(this)),
            receiver => self.values(receiver.as_slice()),
        }
        for Argument { param, value } in call.args {
            match value.kind {
                ExprKind::Ref(variable) if def.params()[*param].ref_kind == RefKind::Out => {
                    written.push(self.target(variable))
                }
                _ => self.value(value),
            }
        }
        if def.kind == MethodKind::LocalFunction {
            // That a function never returns does not make what follows its call unreachable.
            let writes = self.use_function(def, expr.span);
            if writes.is_reachable() {
                self.state.include(&writes);
            }
        }
        written.into_iter().for_each(|slots| self.state.add(slots));
    }

    /// Goes on where a condition holds, and gives the state where it does not. For a value that is
    /// no `bool` the two are alike.
    pub(super) fn assume(&mut self, condition: &Expr<'a>) -> State {
        match condition.kind {
            ExprKind::Constant(Constant::Bool(true)) => State::UNREACHABLE,
            ExprKind::Constant(Constant::Bool(false)) => {
                std::mem::replace(&mut self.state, State::UNREACHABLE)
            }
            ExprKind::Unary { op: UnaryOp::Not, operand, .. } => self.deny(operand),
            ExprKind::Logical(LogicalOp::And, left, right) => {
                let mut failed = self.assume(left);
                failed.join(&self.assume(right));
                failed
            }
            ExprKind::Logical(LogicalOp::Or, left, right) => {
                let held = self.deny(left);
                let failed = self.assume(right);
                self.state.join(&held);
                failed
            }
            ExprKind::Conditional(test, then, otherwise) => {
                let other = self.assume(test);
                let mut failed = self.assume(then);
                let held = std::mem::replace(&mut self.state, other);
                failed.join(&self.assume(otherwise));
                self.state.join(&held);
                failed
            }
            ExprKind::Is(input, pattern) => self.assume_match(input, pattern),
            ExprKind::Switch(input, arms) => self.assume_switch(input, arms),
            _ => {
                self.value(condition);
                self.state.clone()
            }
        }
    }

    /// The reverse of `assume`.
    fn deny(&mut self, condition: &Expr<'a>) -> State {
        let failed = self.assume(condition);
        std::mem::replace(&mut self.state, failed)
    }

    fn assume_match(&mut self, input: &Expr<'a>, pattern: &Pattern<'a>) -> State {
        self.value(input);
        let before = self.state.clone();
        self.bind_pattern(pattern, pattern.matches_all());
        let failed = std::mem::replace(&mut self.state, before);
        self.bind_pattern(pattern, true);
        failed
    }

    fn assume_switch(&mut self, input: &Expr<'a>, arms: &[SwitchArm<'a>]) -> State {
        self.value(input);
        let before = self.state.clone();
        let mut held = State::UNREACHABLE;
        let mut failed = State::UNREACHABLE;
        for arm in arms {
            self.bind_pattern(&arm.pattern, true);
            arm.guard.iter().for_each(|guard| drop(self.assume(guard)));
            failed.join(&self.assume(&arm.value));
            held.join(&std::mem::replace(&mut self.state, before.clone()));
        }
        if !arms.is_empty() {
            self.state = held;
        }
        failed
    }

    /// Assigns the variables that have a value when the pattern's outcome is `matched`.
    pub(super) fn bind_pattern(&mut self, pattern: &Pattern<'a>, matched: bool) {
        match *pattern {
            Pattern::Not(inner) => self.bind_pattern(inner, !matched),
            Pattern::Bind(variable) if matched => self.assign_variable(variable),
            Pattern::Type(_, inner) if matched => self.bind_pattern(inner, true),
            Pattern::Parts(parts) if matched => {
                parts.parts.iter().for_each(|(_, part)| self.bind_pattern(part, true))
            }
            Pattern::And(left, right) if matched => {
                [left, right].into_iter().for_each(|side| self.bind_pattern(side, true))
            }
            _ => {}
        }
    }
}
