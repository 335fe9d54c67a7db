//! `new`, initialisers and `with`.

mod anonymous;
mod arrays;
mod collections;

use std::cell::LazyCell;

use ilkit_diagnostic::Span;
use rustc_hash::FxHashSet;

use super::Binder;
use super::calls::{Arg, Overload, Request};
use super::operand::{Operand, OperandKind, Receiver};
use super::writability::Write;
use crate::bound::{Call, Conversion, Dispatch, Expr, ExprKind, Steps};
use crate::symbols::{
    CLONE, CONSTRUCTOR, ConstraintFlags, Known, Mark, MemberDef, Method, Modifiers, Type, error,
};
use crate::syntax::tree::{
    self, Ident, Initializer, InitializerTarget, InitializerValue, MemberInitializer,
};
use crate::typing;

impl<'a> Binder<'a> {
    pub(super) fn new_object(&mut self, new: &'a tree::New<'a>, span: Span) -> Operand<'a> {
        let ty = new.ty.map(|ty| self.env.scope.resolve_type(&ty));
        let args = self.arguments(new.args);
        match ty {
            Some(ty) => self.construct(ty, &args, new.initializer, span).into(),
            None => Operand::untyped(
                OperandKind::New(
                    self.symbols.slice(&args),
                    new.initializer,
                    self.symbols.alloc(self.env),
                ),
                span,
            ),
        }
    }

    pub(super) fn construct(
        &mut self,
        ty: Type<'a>,
        args: &[Arg<'a>],
        initializer: Option<Initializer<'a>>,
        span: Span,
    ) -> Expr<'a> {
        let object = self.instantiate(ty, args, span);
        if object.is_error() {
            return object;
        }
        self.check_required_members(&object, initializer);
        let Some(initializer) = initializer else { return object };
        let mut steps = self.at(span).steps();
        let kept = steps.temporary(ty);
        steps.effects.push(self.at(span).assign(kept, object));
        self.initialize(kept, initializer, &mut steps);
        steps.finish(self.at(span).expr(ExprKind::Copy(kept.boxed()), ty))
    }

    fn instantiate(&mut self, ty: Type<'a>, args: &[Arg<'a>], span: Span) -> Expr<'a> {
        let build = self.at(span);
        if let Some(param) = ty.param() {
            if !param.has(ConstraintFlags::NEW) && !ty.is_value_type() {
                return self.fail(
                    "CS0304",
                    span,
                    format!("`{ty}` cannot be made without the constraint `new()`"),
                );
            }
            return self.call_with(
                Receiver::Type(self.ty(Known::Activator)),
                "CreateInstance",
                self.symbols.slice(&[ty]),
                args,
                span,
            );
        }
        match (ty.def(), args) {
            _ if ty.is_error() => build.error(),
            (Some(def), _) if def.is_static() => self.fail(
                "CS0712",
                span,
                format!("`{ty}` is a static class, so it has no instances"),
            ),
            (Some(def), _) if def.is_abstract() => {
                let what = if def.is_interface() { "an interface" } else { "abstract" };
                self.fail(
                    "CS0144",
                    span,
                    format!("cannot make an instance of `{ty}`, which is {what}"),
                )
            }
            (_, [function]) if ty.is_delegate() => self.new_delegate(ty, function.value),
            _ if ty.is_delegate() => {
                self.fail("CS0149", span, format!("`{ty}` is made from one method"))
            }
            (_, []) if ty.is_value_type() && ty.method(CONSTRUCTOR, &[]).is_none() => {
                build.default(ty)
            }
            _ => self.call_constructor(ty, None, args, span),
        }
    }

    fn new_delegate(&mut self, ty: Type<'a>, function: Operand<'a>) -> Expr<'a> {
        let Some(other) = function.value().filter(|value| value.ty.is_delegate()) else {
            return self.convert(function, ty);
        };
        let span = other.span;
        let invoke = self.member_of(
            Receiver::Value(other),
            Ident { text: "Invoke", span },
            &[],
            false,
            span,
        );
        let invoke = self.readable(invoke, span);
        self.convert(invoke, ty)
    }

    /// Makes a `ty`, or with `this` runs its constructor on that.
    pub(super) fn call_constructor(
        &mut self,
        ty: Type<'a>,
        mut this: Option<Expr<'a>>,
        args: &[Arg<'a>],
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        let through = this.map_or(ty, |this| this.ty);
        let usable = self.constructors(ty, through);
        let found =
            self.resolve_with(usable.likely_for(args), args.into(), |_| usable.all.to_vec());
        let candidate = match found {
            Ok(candidate) => candidate,
            Err(failure) => {
                let all: Vec<_> = ty.methods(CONSTRUCTOR).map(Overload::from).collect();
                match self.resolve(&all, Request::from(args)) {
                    Ok(hidden) => self.symbols.error(
                        "CS0122",
                        span,
                        format!("`{}` is not accessible here", hidden.method),
                    ),
                    Err(_) if all.is_empty() => {
                        let missing =
                            error("CS1729", span, format!("`{ty}` has no such constructor"));
                        self.symbols.report(self.symbols.note_missing_member(missing, ty));
                    }
                    Err(_) => self.report_failure(
                        failure,
                        Request::from(args),
                        Ident { text: self.symbols.text(&ty.to_string()), span },
                        span,
                    ),
                }
                return build.error();
            }
        };
        let mut steps = build.steps();
        let args = self.pass_arguments(&candidate, args, &mut this, &mut steps, span);
        let call = self.symbols.alloc(Call {
            receiver: this,
            method: candidate.method,
            dispatch: Dispatch::Exact,
            args,
        });
        steps.finish(match this {
            Some(_) => build.expr(ExprKind::Call(call), self.ty(Known::Void)),
            None => build.expr(ExprKind::New(call), ty),
        })
    }

    fn check_required_members(&self, object: &Expr<'a>, initializer: Option<Initializer<'a>>) {
        let sets_them = |method: Method<'a>| method.def.marks().has(Mark::SetsRequiredMembers);
        if matches!(object.kind, ExprKind::New(call) if sets_them(call.method)) {
            return;
        }
        let given =
            if let Some(Initializer::Object(members)) = initializer { members } else { &[] };
        let names = given.iter().filter_map(|one| match one.target {
            InitializerTarget::Member(name) => Some(name.text),
            InitializerTarget::Index(_) => None,
        });
        let names = LazyCell::new(|| names.collect::<FxHashSet<_>>());
        let holders = object
            .ty
            .and_bases()
            .filter_map(Type::def)
            .filter(|def| def.marks().has(Mark::RequiredMember));
        for member in holders.flat_map(|def| def.members().all) {
            let header = member.header();
            if header.has(Modifiers::REQUIRED)
                && !matches!(member, MemberDef::Method(_))
                && !names.contains(header.name)
            {
                self.symbols.error(
                    "CS9035",
                    object.span,
                    format!("`{member}` is `required`, so the initialiser must set it"),
                );
            }
        }
    }

    /// `object` is evaluated anew for each member or element.
    fn initialize(
        &mut self,
        object: Expr<'a>,
        initializer: Initializer<'a>,
        steps: &mut Steps<'a>,
    ) {
        match initializer {
            Initializer::Object(members) => {
                members.iter().for_each(|member| self.initialize_member(object, member, steps))
            }
            Initializer::Collection(elements) => {
                if !object.is_error()
                    && !typing::converts_implicitly(object.ty, self.ty(Known::IEnumerable))
                {
                    let message = format!(
                        "`{}` takes no list of elements, because it is not an `IEnumerable`",
                        object.ty
                    );
                    return self.symbols.error("CS1922", object.span, message);
                }
                for element in elements {
                    let values = if let tree::ExprKind::ArrayInitializer(values) = element.kind {
                        values
                    } else {
                        std::slice::from_ref(element)
                    };
                    let args: Vec<_> =
                        values.iter().map(|value| self.operand(value).into()).collect();
                    steps.effects.push(self.call_with(
                        Receiver::Value(object),
                        "Add",
                        &[],
                        &args,
                        element.span,
                    ));
                }
            }
        }
    }

    fn initialize_member(
        &mut self,
        object: Expr<'a>,
        member: &'a MemberInitializer<'a>,
        steps: &mut Steps<'a>,
    ) {
        let span = member.span;
        let target = match member.target {
            InitializerTarget::Member(name) if self.lacks_member(object.ty, name) => {
                self.refuse(self.no_such_member(object.ty, name, true), name.span)
            }
            InitializerTarget::Member(name) => {
                let meaning = self.member_of(Receiver::Value(object), name, &[], false, name.span);
                let operand = self.unread(meaning, name.span);
                self.natural(operand)
            }
            InitializerTarget::Index(args) => {
                let mut args = self.arguments(args);
                for arg in
                    args.iter_mut().filter(|_| matches!(member.value, InitializerValue::Nested(_)))
                {
                    arg.value =
                        arg.value.value().map_or(arg.value, |value| steps.keep(value).into());
                }
                self.index(Receiver::Value(object), &args, span)
            }
        };
        match member.value {
            InitializerValue::Expr(value) => {
                let target = self.writable(target, Write::Initialize);
                steps.effects.push(self.at(span).assign(target, self.value_as(value, target.ty)));
            }
            InitializerValue::Nested(inner) => self.initialize(self.read(target), inner, steps),
        }
    }

    pub(super) fn with(
        &mut self,
        original: &'a tree::Expr<'a>,
        changes: &'a [MemberInitializer<'a>],
        span: Span,
    ) -> Expr<'a> {
        let (build, original) = (self.at(span), self.value(original));
        let ty = original.ty;
        let clone = ty.and_bases().find_map(|holder| holder.methods(CLONE).next());
        let copy = match clone {
            _ if ty.is_value_type() || ty.is_error() => original,
            Some(clone) if clone.result() == ty => build.call(Some(original), clone, &[]),
            Some(clone) => {
                let conversion = if ty.is_param() { Conversion::Unbox } else { Conversion::Cast };
                build.convert(build.call(Some(original), clone, &[]), conversion, ty)
            }
            None if ty.def().is_some_and(|def| def.is_anonymous()) => {
                return self.anonymous_with(original, changes, span);
            }
            None => {
                return self.fail(
                    "CS8858",
                    original.span,
                    format!("`with` needs a record or a struct, and `{ty}` is neither"),
                );
            }
        };
        let mut steps = build.steps();
        let kept = steps.temporary(ty);
        steps.effects.push(build.assign(kept, copy));
        self.initialize(kept, Initializer::Object(changes), &mut steps);
        steps.finish(build.expr(ExprKind::Copy(kept.boxed()), ty))
    }
}
