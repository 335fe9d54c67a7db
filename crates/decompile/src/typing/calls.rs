//! The receivers and the arguments of calls.

use ilkit_metadata::flags::MethodFlags;
use ilkit_types::{Method, Type, TypeKind};

use super::{Typer, is_plain_receiver};
use crate::context::Passing;
use crate::ir::*;
use crate::operators::{self, Form};

impl Typer<'_> {
    pub(super) fn call(&mut self, node: &mut Expr) {
        let cx = self.cx;
        match node.kind {
            Kind::Call(target) | Kind::Property(target) => {
                let has_this = cx.signature(target.method).has_this;
                let is_chained =
                    cx.is_named(self.within, ".ctor") && has_this && self.is_this(&node.args[0]);
                if cx.method_name(target.method).starts_with('.') && !is_chained {
                    self.fail("it calls a constructor as a method");
                }
                if has_this {
                    self.receiver(node, target);
                }
                self.exact_arguments(target.method, &mut node.args[has_this.into()..]);
                match operators::of(cx, target.method).map(|symbol| symbol.form) {
                    Some(Form::Binary(_)) => self.relax_operands(target.method, &mut node.args),
                    Some(_) => {}
                    None => self.relax_arguments(node),
                }
            }
            Kind::New(method) => {
                self.exact_arguments(method, &mut node.args);
                if cx.nullable_underlying(node.ty).is_some() && node.args.len() == 1 {
                    node.kind = Kind::Cast(Overflow::Wraps);
                } else if !cx.is_anonymous(node.ty) && !cx.is_tuple(node.ty) {
                    self.relax_arguments(node);
                }
            }
            Kind::CallLocal(_, method) => {
                self.exact_arguments(method, &mut node.args);
                node.args.iter_mut().for_each(|argument| self.relax(argument));
            }
            _ => {
                let TypeKind::FunctionPointer(signature) = cx.kind(node.args[0].ty) else { return };
                node.args[1..]
                    .iter_mut()
                    .zip(&signature.parameters)
                    .for_each(|(argument, &ty)| self.loose(argument, ty));
            }
        }
    }

    fn exact_arguments(&mut self, method: Method, arguments: &mut [Expr]) {
        let cx = self.cx;
        for (index, (argument, &ty)) in
            arguments.iter_mut().zip(&cx.signature(method).parameters).enumerate()
        {
            self.exact(argument, ty);
            if matches!(cx.passing(method, index), Passing::Ref | Passing::Out) {
                self.make_writable(argument);
            }
        }
    }

    /// The operand that has the operator's own type is enough to find it.
    fn relax_operands(&mut self, method: Method, operands: &mut [Expr]) {
        let cx = self.cx;
        let owner = cx.method(method).owner;
        let is_only = cx.methods_named(owner, cx.method_name(method)).nth(1).is_none();
        if let [left, right] = operands
            && is_only
            && left.ty == owner
            && self
                .relaxed(right)
                .is_some_and(|it| it.kind == Kind::Null || cx.is_system(owner, "Decimal"))
        {
            self.relax(right);
        }
    }

    fn receiver(&mut self, node: &mut Expr, target: Target) {
        let cx = self.cx;
        let info = cx.method(target.method);
        let receiver = &mut node.args[0];
        let by_address = target.constrained.or(cx.is_value_type(info.owner).then_some(info.owner));
        if let Some(ty) = by_address.or(cx.referent(receiver.ty)) {
            self.exact(receiver, cx.by_ref_to(ty));
            let is_own_method = |found: Method| {
                cx.method(found).flags.is(MethodFlags::ACCESS_MASK, MethodFlags::PUBLIC)
                    && cx.method_name(found) == cx.method_name(target.method)
            };
            let is_explicit = cx.is_interface(info.owner)
                && !cx.is_parameter(ty)
                && !cx.resolve_virtual(ty, target.method).is_some_and(is_own_method);
            if cx.is_reference_type(ty) || is_explicit {
                if is_explicit
                    && cx.is_value_type(ty)
                    && !cx.keeps_receiver(ty, target.method)
                    && !cx.is_named(target.method, "Dispose")
                {
                    self.fail("it calls a method of an interface on a struct in place");
                }
                *receiver = Expr::new(Kind::Deref, ty, [receiver.take()]);
                self.exact(receiver, info.owner);
            }
            return;
        }
        let is_bound =
            !target.is_virtual && info.is_virtual() && !info.flags.contains(MethodFlags::FINAL);
        if is_bound
            && self.is_this(receiver)
            && cx.definition_of(info.owner) != cx.definition_of(cx.method(self.within).owner)
            && !cx.is_interface(info.owner)
        {
            *receiver =
                Expr::leaf(Kind::Base, cx.base(cx.method(self.within).owner).unwrap_or(info.owner));
            return;
        }
        if is_bound
            && !(cx.is_sealed(receiver.ty)
                && cx.resolve_virtual(receiver.ty, target.method) == Some(target.method))
            && !cx.is_sealed(info.owner)
        {
            self.fail("it calls a virtual method without dispatch");
        }
        if !cx.is_named(target.method, ".ctor") {
            self.object_receiver(node, info.owner, info.is_virtual());
        }
    }

    /// Whether it is `this`, or in a struct a box of it.
    fn is_this(&self, receiver: &Expr) -> bool {
        match receiver.kind {
            Kind::Var(var) => self.variables[var].origin == Origin::This,
            Kind::Cast(_) | Kind::Deref => self.is_this(&receiver.args[0]),
            _ => false,
        }
    }

    /// Casts a receiver, unless C# finds the member of `owner` on it as it is.
    pub(super) fn object_receiver(&mut self, node: &mut Expr, owner: Type, is_virtual: bool) {
        let cx = self.cx;
        let is_plain = is_plain_receiver(cx, self.within, node) && node.args[0].kind != Kind::Null;
        let (member, receiver) = (node.kind.clone(), &mut node.args[0]);
        let unboxed = self
            .relaxed(receiver)
            .filter(|_| receiver.ty == Type::OBJECT && matches!(receiver.kind, Kind::Cast(_)));
        // A box is a copy, which matters only to a method that can change it.
        let is_as_good = |it: &Expr| {
            !it.is_constant()
                && (cx.is_reference_type_in(self.within, it.ty)
                    && cx.is_parameter(it.ty)
                    && cx.lookup_order(self.within, it.ty).contains(&owner)
                    || owner == Type::OBJECT
                        && !is_virtual
                        && cx.nullable_underlying(it.ty).is_none())
        };
        if unboxed.is_some_and(is_as_good) {
            return receiver.become_operand(0);
        }
        if is_plain {
            return;
        }
        if let Some(base) = cx.base(receiver.ty).filter(|_| self.is_this(receiver) && !is_virtual)
            && is_plain_receiver(
                cx,
                self.within,
                &Expr::new(member, owner, [Expr::leaf(Kind::Base, base)]),
            )
        {
            *receiver = Expr::leaf(Kind::Base, base);
        } else {
            self.exact(receiver, owner);
        }
    }

    pub(super) fn delegate(&mut self, node: &mut Expr) {
        let cx = self.cx;
        let Kind::Delegate(target) = node.kind else { return };
        let Some(object) = node.args.first_mut() else { return };
        let signature = cx.signature(target.method);
        let owner = cx.method(target.method).owner;
        if object.as_var().is_some_and(|var| self.variables[var].origin == Origin::Function) {
            return;
        }
        if !signature.has_this {
            if !cx.is_method_marked(target.method, "ExtensionAttribute") {
                self.fail("it binds the first argument of a static method");
            }
            signature.parameters.iter().take(1).for_each(|&ty| self.exact(object, ty));
        } else if object.kind == Kind::Null {
            self.fail("it makes a delegate of an instance method and no object");
        } else if cx.is_value_type(owner)
            && matches!(object.kind, Kind::Cast(_))
            && object.args[0].ty == owner
        {
            object.become_operand(0);
        } else if cx.is_value_type(owner) {
            self.fail("it makes a delegate of a box that is shared");
        } else {
            self.receiver(node, target);
        }
    }
}
