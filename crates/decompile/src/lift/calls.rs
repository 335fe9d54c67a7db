//! Calls, and what C# writes in their place: properties, elements and delegates.

use ilkit_metadata::flags::SemanticsFlags;
use ilkit_metadata::{CallingConvention, Operation, Token};
use ilkit_types::{ArrayMethod, Member, Method, MethodOrigin, Type};

use super::Lifter;
use super::prefixes::Prefixes;
use crate::ir::*;
use crate::{Failure, Result};

/// How far ahead the call to `Concat` is sought that a span of one character is for.
const LONGEST_CONCAT: isize = 64;

impl Lifter<'_> {
    pub(super) fn call(&mut self, token: Token, is_virtual: bool) -> Result<()> {
        let cx = self.cx;
        let method = cx.resolve_method(self.method, token)?;
        if self.jump_within_cycle(method, is_virtual)? {
            return Ok(());
        }
        let Prefixes { constrained, is_tail, .. } = self.prefixes;
        let target = Target { constrained, is_tail, ..Target::new(method, is_virtual) };
        let (info, signature) = (cx.method(method), cx.signature(method));
        // `constrained.` reads an object from its address only when the arguments have been computed.
        let object =
            target.constrained.filter(|&ty| signature.has_this && cx.is_reference_type(ty));
        if object.is_some() {
            self.spill();
        }
        let mut args = self.arguments_for(method, token, signature.has_this)?;
        let target = match (object, args.first_mut()) {
            (Some(ty), Some(receiver)) => {
                *receiver = self.place_at(receiver.take(), ty);
                Target { constrained: None, ..target }
            }
            _ => target,
        };

        let role = cx.accessor(method).map(|accessor| accessor.role);
        let call = match info.origin {
            MethodOrigin::Array(ArrayMethod::Get) => {
                Expr::new(Kind::Element, signature.returns, args)
            }
            MethodOrigin::Array(ArrayMethod::Address) => self.address_of(Expr::new(
                Kind::Element,
                cx.element(info.owner).unwrap_or(Type::OBJECT),
                args,
            )),
            MethodOrigin::Array(ArrayMethod::Set) => {
                store(Kind::Element, args, &signature.parameters)
            }
            _ if role == Some(SemanticsFlags::SETTER) => {
                store(Kind::Property(target), args, &signature.parameters)
            }
            _ if role == Some(SemanticsFlags::GETTER) => {
                Expr::new(Kind::Property(target), signature.returns, args)
            }
            _ if signature.has_this
                && cx.is_value_type(info.owner)
                && cx.is_named(method, ".ctor") =>
            {
                let place = self.place_at(args.remove(0), info.owner);
                Expr::assign(place, Expr::new(Kind::New(method), info.owner, args))
            }
            _ => self
                .as_type_of(method, &mut args)
                .unwrap_or_else(|| Expr::new(Kind::Call(target), signature.returns, args)),
        };
        if signature.returns == Type::VOID {
            self.emit(call)
        } else {
            self.push(call)
        }
        Ok(())
    }

    /// `typeof` or `__reftype`, if that is what a call stands for.
    fn as_type_of(&self, method: Method, args: &mut [Expr]) -> Option<Expr> {
        let handle =
            args.first_mut().filter(|_| self.cx.is_method(method, "Type", "GetTypeFromHandle"))?;
        let returns = self.cx.signature(method).returns;
        match handle.kind {
            Kind::Handle(Member::Type(ty)) => Some(Expr::leaf(Kind::TypeOf(ty), returns)),
            Kind::Keyword("__reftype", _) => Some(Expr { ty: returns, ..handle.take() }),
            _ => None,
        }
    }

    fn arguments_for(&mut self, method: Method, token: Token, has_this: bool) -> Result<Vec<Expr>> {
        let signature = self.cx.signature(method);
        let count = signature.parameters.len() + usize::from(has_this);
        if signature.convention != CallingConvention::VARARG {
            return Ok(self.pop_many(count));
        }
        let extra = self.cx.resolve_extra_arguments(self.method, token)?;
        self.apply(Kind::Keyword("__arglist", Some(Type::VOID)), Type::OBJECT, extra.len());
        Ok(self.pop_many(count + 1))
    }

    pub(super) fn new_object(&mut self, token: Token) -> Result<()> {
        let cx = self.cx;
        let method = cx.resolve_method(self.method, token)?;
        let ty = cx.method(method).owner;
        let mut args = self.arguments_for(method, token, false)?;
        let made = match (cx.method(method).origin, &mut args[..]) {
            (MethodOrigin::Array(_), _) => Expr::new(Kind::NewArray, ty, args),
            (_, [object, Expr { kind: Kind::MethodPointer(target), args: receiver, .. }])
                if cx.is_delegate(ty) || cx.as_missing(ty).is_some() =>
            {
                if receiver.first().is_some_and(|receiver| receiver != object) {
                    return Err(Failure::new(
                        "a delegate's method is looked up on another object than its own",
                    ));
                }
                let is_unbound = object.kind == Kind::Null && !cx.signature(target.method).has_this;
                Expr::new(
                    Kind::Delegate(*target),
                    ty,
                    Vec::from_iter((!is_unbound).then(|| object.take())),
                )
            }
            (_, [address]) if address.ty == cx.by_ref_to(Type::CHAR) && cx.is_span(ty) => self
                .character_to_join(address, ty)
                .unwrap_or_else(|| Expr::new(Kind::New(method), ty, args)),
            _ => Expr::new(Kind::New(method), ty, args),
        };
        self.push(made);
        Ok(())
    }

    /// For `text + c`, Roslyn makes a span over a copy of `c`. A span of its string is as good, and
    /// takes no address.
    fn character_to_join(&self, address: &Expr, span: Type) -> Option<Expr> {
        let cx = self.cx;
        let (Operation::Store(stored), Operation::LoadAddress(addressed)) =
            (self.nearby(-2)?, self.nearby(-1)?)
        else {
            return None;
        };
        let is_concat = |operation| match operation {
            Operation::Call(token) => cx
                .resolve_method(self.method, token)
                .is_ok_and(|it| cx.is_method(it, "String", "Concat")),
            _ => false,
        };
        let may_change = |&it: &Operation| {
            it == Operation::Store(stored) || it == Operation::LoadAddress(stored)
        };
        let mut ahead = (1..LONGEST_CONCAT)
            .map_while(|distance| self.nearby(distance))
            .take_while(|it| !may_change(it));
        let is_kept = matches!(self.nearby(1)?, Operation::Store(_) | Operation::Duplicate);
        if stored != addressed || is_kept || address.kind != Kind::Address || !ahead.any(is_concat)
        {
            return None;
        }
        let to_string = Target::new(cx.find_method(Type::CHAR, "ToString", &[])?, false);
        let to_span =
            Target::new(cx.find_method(Type::STRING, "op_Implicit", &[Type::STRING])?, false);
        let text = Expr::new(Kind::Call(to_string), Type::STRING, [address.clone()]);
        Some(Expr::new(Kind::Call(to_span), span, [text]))
    }

    pub(super) fn method_pointer(&mut self, token: Token, is_virtual: bool) -> Result<()> {
        let method = self.cx.resolve_method(self.method, token)?;
        let target =
            Target { constrained: self.prefixes.constrained, ..Target::new(method, is_virtual) };
        self.apply(Kind::MethodPointer(target), Type::NATIVE_INT, is_virtual.into());
        Ok(())
    }

    pub(super) fn call_pointer(&mut self, token: Token) -> Result<()> {
        let mut signature = self.cx.resolve_signature(self.method, token)?;
        // To the runtime, `this` is only a first argument.
        if std::mem::take(&mut signature.has_this) {
            let depth = self.stack.len().checked_sub(signature.parameters.len() + 2);
            signature
                .parameters
                .insert(0, depth.map_or(Type::OBJECT, |depth| self.stack[depth].ty));
        }
        let (count, returns) = (signature.parameters.len(), signature.returns);
        // C# evaluates the pointer first, and IL last.
        self.spill();
        let pointer = self.pop().cast(self.cx.function_pointer(signature));
        let mut args = self.pop_many(count);
        args.insert(0, pointer);
        self.finish(Expr::new(Kind::CallPointer { is_tail: self.prefixes.is_tail }, returns, args));
        Ok(())
    }
}

/// An assignment of the last of `args` to the place that the others name.
fn store(place: Kind, mut args: Vec<Expr>, parameters: &[Type]) -> Expr {
    let value = args.pop().unwrap_or_else(Expr::null);
    Expr::assign(Expr::new(place, parameters.last().copied().unwrap_or(value.ty), args), value)
}
