//! Adds the casts that make C# mean what the IL meant, and no others.
//!
//! Each operand is first made [exactly](Typer::exact) the type that its node needs. Where C# would
//! convert it by itself, to that very type, the cast is then [taken off](Typer::relax) again.

mod addresses;
mod arithmetic;
mod calls;
mod constants;
mod conversions;
mod inference;
mod overloads;

use ilkit_metadata::flags::FieldFlags;
use ilkit_types::{Member, Method, Type};

pub(crate) use self::addresses::elements_in;
use self::addresses::is_read_only_address;
pub(crate) use self::constants::overflows;
pub(crate) use self::overloads::is_plain_receiver;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::Width;
use crate::{Failure, Result};

const USES_DATA: &str = "it uses the bytes behind a field";

pub(crate) fn settle(
    cx: &Context,
    variables: &mut Variables,
    function: &mut Function,
) -> Result<()> {
    let mut typer = Typer {
        cx,
        within: function.method,
        variables,
        result: function.result,
        is_lambda: false,
        failure: None,
    };
    typer.list(&mut function.body);
    typer.failure.map_or(Ok(()), Err)
}

struct Typer<'t> {
    cx: &'t Context<'t>,
    within: Method,
    variables: &'t mut Variables,
    /// Of the function in hand.
    result: Type,
    /// What a lambda returns decides its type, and so stays exact.
    is_lambda: bool,
    /// The first thing that C# cannot say.
    failure: Option<Failure>,
}

impl Typer<'_> {
    fn fail(&mut self, reason: &str) {
        self.failure.get_or_insert_with(|| Failure::new(reason));
    }

    fn function(&mut self, function: &mut Function, is_lambda: bool) {
        let outer = (self.result, self.is_lambda);
        (self.result, self.is_lambda) = (function.result, is_lambda);
        self.list(&mut function.body);
        (self.result, self.is_lambda) = outer;
    }

    fn list(&mut self, list: &mut [Stmt]) {
        for statement in list {
            if let Stmt::Function(_, function) = statement {
                self.function(function, false);
                continue;
            }
            statement.parts_mut(|part| match part {
                Part::Expr(expr) => self.expr(expr),
                Part::Body(body) => self.list(body),
            });
            match statement {
                Stmt::If { condition, .. } => self.exact(condition, Type::BOOL),
                Stmt::Switch { value, .. } => self.switched(value),
                Stmt::Guarded { guard: Guard::Lock, resource, .. }
                    if !self.cx.is_reference_type(resource.ty) =>
                {
                    self.exact(resource, Type::OBJECT)
                }
                _ => {}
            }
        }
    }

    fn switched(&mut self, value: &mut Expr) {
        let is_whole = self.cx.number(value.ty).is_some_and(|it| Width::of(it) != Width::Native);
        if value.ty != Type::STRING && (!is_whole || value.ty == Type::BOOL) {
            self.exact(value, Type::INT32);
        }
    }

    /// Makes an operand that has been typed into one that C# takes for a `ty`.
    fn loose(&mut self, operand: &mut Expr, ty: Type) {
        self.exact(operand, ty);
        self.relax(operand);
    }

    fn all_loose(&mut self, operands: &mut [Expr], ty: Type) {
        operands.iter_mut().for_each(|operand| self.loose(operand, ty));
    }

    fn expr(&mut self, node: &mut Expr) {
        let cx = self.cx;
        match node.kind {
            Kind::Binary(_) if cx.pointee(node.ty).is_some() => {
                return self.pointer_arithmetic(node);
            }
            Kind::Return | Kind::Yield | Kind::Switch(_) | Kind::Conditional => {
                let ty = if node.ty == Type::VOID { self.result } else { node.ty };
                let is_untyped =
                    |it: &&mut Expr| matches!(it.kind, Kind::Switch(_)) && it.ty == Type::VOID;
                node.args.iter_mut().filter(is_untyped).for_each(|switch| switch.ty = ty);
            }
            _ => {}
        }
        node.args.iter_mut().for_each(|operand| self.expr(operand));
        let ty = node.ty;
        let has_data = |field| cx.field(field).flags.contains(FieldFlags::HAS_RVA);
        match &mut node.kind {
            Kind::Lambda(function) => {
                self.function(function, true);
                *node = node.take().cast(ty);
            }
            &mut Kind::Field(field) => {
                if has_data(field) && cx.number(ty).is_none() {
                    self.fail(USES_DATA);
                }
                self.field_owner(node, cx.field(field).owner);
            }
            Kind::Address if matches!(node.args[0].kind, Kind::Field(field) if has_data(field)) => {
                self.fail(USES_DATA)
            }
            &mut Kind::Handle(Member::Field(field)) if has_data(field) => self.fail(USES_DATA),
            Kind::Element => self.element(node),
            Kind::Deref => self.deref(node),
            Kind::Assign => self.assign(node),
            Kind::Binary(_) => self.binary(node),
            Kind::Negate | Kind::Complement => self.promote(&mut node.args[0], ty),
            Kind::Not | Kind::Test => self.exact(&mut node.args[0], Type::BOOL),
            Kind::And | Kind::Or => {
                node.args.iter_mut().for_each(|operand| self.exact(operand, ty))
            }
            Kind::Compare(..) => self.compare(node),
            Kind::Conditional => {
                self.exact(&mut node.args[0], Type::BOOL);
                self.alternatives(&mut node.args[1..], ty);
            }
            Kind::Switch(_) => {
                self.switched(&mut node.args[0]);
                self.alternatives(&mut node.args[1..], ty);
            }
            Kind::Coalesce => self.coalesce(node),
            Kind::IfNotNull => self.if_not_null(node),
            Kind::Concat => node
                .args
                .iter_mut()
                .filter(|it| it.kind == Kind::Null)
                .for_each(|it| self.exact(it, Type::STRING)),
            Kind::Convert(..) => self.convert(node),
            &mut Kind::Box(boxed) => {
                node.become_operand(0);
                self.exact(node, boxed);
                self.exact(node, ty);
            }
            Kind::Cast(_) => self.checked_cast(node),
            &mut Kind::As(tested) | &mut Kind::Is(tested) => self.type_test(node, tested),
            &mut Kind::Match(var) => self.type_test(node, self.variables[var].ty),
            Kind::Call(_)
            | Kind::Property(_)
            | Kind::New(_)
            | Kind::CallLocal(..)
            | Kind::CallPointer { .. } => self.call(node),
            Kind::Delegate(_) => self.delegate(node),
            Kind::MethodPointer(_) => self.method_pointer(node),
            Kind::Helper(..) => self.helper(node),
            Kind::With => self.with(node),
            Kind::NewArray | Kind::StackAlloc(_) => self.lengths(node),
            Kind::ArrayOf(_) => {
                self.all_loose(&mut node.args, cx.element(ty).unwrap_or(Type::OBJECT))
            }
            Kind::Collection => {
                self.all_loose(
                    &mut node.args,
                    cx.type_arguments(ty).first().copied().unwrap_or(Type::OBJECT),
                );
                *node = node.take().cast(ty);
            }
            Kind::Length if cx.element(node.args[0].ty).is_none() => {
                self.exact(&mut node.args[0], cx.core_type("System", "Array"))
            }
            Kind::Hole(..) if ty == Type::OBJECT && node.args[0].kind != Kind::Null => {
                self.loose(&mut node.args[0], ty)
            }
            Kind::Hole(..) => self.exact(&mut node.args[0], ty),
            Kind::Pin => self.pin(node),
            Kind::Return if self.is_lambda => {
                node.args.iter_mut().for_each(|it| self.exact(it, self.result))
            }
            Kind::Return | Kind::Yield => self.all_loose(&mut node.args, self.result),
            Kind::Throw => self.all_loose(&mut node.args, cx.core_type("System", "Exception")),
            _ => {}
        }
        constants::defer_to_run_time(cx, node);
    }

    fn assign(&mut self, node: &mut Expr) {
        let [place, value] = &mut node.args[..] else { return };
        if !matches!(value.kind, Kind::Pin) {
            self.loose(value, place.ty);
        }
        if let Some(var) = place.variable().filter(|_| self.cx.referent(place.ty).is_some()) {
            let is_local = self.variables[var].origin != Origin::Parameter;
            self.variables[var].is_read_only |=
                is_local && is_read_only_address(self.cx, self.within, self.variables, value);
        }
    }

    /// The results of a choice. One of them has to say what type the choice has.
    fn alternatives(&mut self, results: &mut [Expr], ty: Type) {
        results.iter_mut().for_each(|result| self.exact(result, ty));
        let is_model = |it: &Expr| {
            it.ty == ty && !it.is_constant() && self.relaxed(it).is_none()
                || matches!(it.kind, Kind::Text(_))
        };
        if results.iter().any(is_model) {
            // With `c ? b : 0` for a byte `b`, and with two types that convert both ways, C# would choose otherwise.
            let can_relax = |it: &&mut Expr| matches!(it.kind, Kind::Cast(_));
            results.iter_mut().filter(can_relax).for_each(|result| self.relax(result));
        }
    }

    fn coalesce(&mut self, node: &mut Expr) {
        let [left, right] = &mut node.args[..] else { return };
        if self.cx.nullable_underlying(left.ty) != Some(node.ty) {
            self.exact(left, node.ty);
        }
        self.exact(right, node.ty);
        match self.relaxed(right) {
            Some(_) if matches!(right.kind, Kind::Cast(_)) => self.relax(right),
            None if self
                .relaxed(left)
                .is_some_and(|it| self.cx.is_reference_type(it.ty) && it.kind != Kind::Null)
                && right.ty == node.ty =>
            {
                self.relax(left)
            }
            _ => {}
        }
    }

    fn if_not_null(&mut self, node: &mut Expr) {
        let mut subject = &node.args[1];
        while let Some(first) = subject.args.first() {
            subject = first;
        }
        let ty = subject.ty;
        if self.cx.is_reference_type(ty) {
            self.exact(&mut node.args[0], ty);
        }
    }

    fn with(&mut self, node: &mut Expr) {
        let original = &mut node.args[0];
        if matches!(original.kind, Kind::Cast(_))
            && self.cx.receiver_of(&original.args[0], "<Clone>$").is_some()
        {
            original.become_operand(0);
        }
        if self.cx.receiver_of(original, "<Clone>$").is_some() {
            original.become_operand(0);
            if matches!(original.kind, Kind::Cast(_)) && original.args[0].ty == node.ty {
                original.become_operand(0);
            }
        }
        self.exact(original, node.ty);
    }
}
