//! Calls: choosing a method, and passing it its arguments.

mod arguments;
mod betterness;
mod failures;
mod inference;
mod overload_sets;
mod overloads;

pub(super) use arguments::Arg;
pub(super) use betterness::best;
use failures::Failure;
pub(super) use failures::counted;
use ilkit_diagnostic::Span;
pub(crate) use overload_sets::OverloadSets;
pub(super) use overload_sets::{OverloadSet, Place, Search, is_seen_alike};
pub(super) use overloads::{Candidate, Form, Overload, Request};

use super::Binder;
use super::operand::{Meaning, MethodGroup, OperandKind, Receiver};
use crate::bound::{Call, Dispatch, Expr, ExprKind};
use crate::symbols::{
    Mark, MarkArg, MemberDef, Method, MethodKind, Modifiers, RefKind, Type, error,
};
use crate::syntax::tree::{self, ExprKind as Syntax, Ident};

pub(super) struct Chosen<'a> {
    pub candidate: Candidate<'a>,
    /// For an extension method, the instance that is its first argument.
    pub extended: Option<Expr<'a>>,
}

impl<'a> Binder<'a> {
    pub(super) fn invocation(
        &mut self,
        callee: &'a tree::Expr<'a>,
        args: &'a [tree::Argument<'a>],
        span: Span,
    ) -> Expr<'a> {
        if let (Syntax::Name(name), [argument]) = (callee.kind, args)
            && name.ident.text == "nameof"
            && !self.is_declared(name.ident)
        {
            return self.name_of(&argument.value, span);
        }
        let meaning = self.meaning(callee, true);
        let args = self.arguments(args);
        if let Meaning::Type(ty) = meaning
            && !ty.is_error()
        {
            let not_a_method =
                error("CS1955", callee.span, format!("`{ty}` is a type, not a method"));
            return self.refuse(not_a_method.with_help("to make one, write `new` before it"), span);
        }
        self.invoke(meaning, &args, callee.span, span)
    }

    fn invoke(
        &mut self,
        callee: Meaning<'a>,
        args: &[Arg<'a>],
        callee_span: Span,
        span: Span,
    ) -> Expr<'a> {
        let operand = self.readable(callee, callee_span);
        if let OperandKind::Group(group) = operand.kind {
            return self.call_group(group, args, span);
        }
        let delegate = self.natural(operand);
        match delegate.ty.invoke_method() {
            Some(invoke) => {
                let name =
                    Ident { text: self.compilation.source_text(callee_span), span: callee_span };
                let overloads = OverloadSet::unindexed(self.symbols, &[invoke.into()]);
                self.call_group(
                    &MethodGroup {
                        receiver: Receiver::Value(delegate),
                        name,
                        type_args: &[],
                        overloads,
                    },
                    args,
                    span,
                )
            }
            None if delegate.is_error() => self.at(span).error(),
            None => self.fail(
                "CS0149",
                callee_span,
                format!("a value of type `{}` cannot be called", delegate.ty),
            ),
        }
    }

    /// Calls a method that the language knows by its name, as if the call were written.
    pub(super) fn call_with(
        &mut self,
        receiver: Receiver<'a>,
        name: &'a str,
        type_args: &'a [Type<'a>],
        args: &[Arg<'a>],
        span: Span,
    ) -> Expr<'a> {
        let callee = self.member_of(receiver, Ident { text: name, span }, type_args, true, span);
        self.invoke(callee, args, span, span)
    }

    pub(super) fn call_named(
        &mut self,
        receiver: Receiver<'a>,
        name: &'a str,
        args: &[Expr<'a>],
        span: Span,
    ) -> Expr<'a> {
        let args: Vec<_> = args.iter().map(|&value| Arg::from(value)).collect();
        self.call_with(receiver, name, &[], &args, span)
    }

    pub(super) fn call_static(
        &mut self,
        class: Type<'a>,
        name: &'a str,
        args: &[Expr<'a>],
        span: Span,
    ) -> Expr<'a> {
        self.call_named(Receiver::Type(class), name, args, span)
    }

    fn call_group(&mut self, group: &MethodGroup<'a>, args: &[Arg<'a>], span: Span) -> Expr<'a> {
        let build = self.at(span);
        let Some(Chosen { candidate, extended }) = self.choose_method(group, args, Form::Any, span)
        else {
            return build.error();
        };
        let (method, mut steps) = (candidate.method, build.steps());
        let (mut receiver, dispatch, args) = match extended {
            Some(instance) => (None, Dispatch::Normal, with_receiver(instance, args)),
            None => {
                let (instance, dispatch) =
                    self.target(group.receiver, MemberDef::Method(method.def), group.name.span);
                (instance.map(|instance| self.protect(instance, method)), dispatch, args.to_vec())
            }
        };
        let args =
            self.pass_arguments(&candidate, &args, &mut receiver, &mut steps, group.name.span);
        if self.is_omitted(method, span) {
            return build.nothing();
        }
        let call = self.symbols.alloc(Call { receiver, method, dispatch, args });
        steps.finish(build.expr(ExprKind::Call(call), method.result()))
    }

    /// A `partial` method with no body, or a `[Conditional]` one whose symbol is not defined.
    fn is_omitted(&self, method: Method<'a>, span: Span) -> bool {
        let mut conditions = method
            .def
            .marks()
            .all(Mark::Conditional)
            .flatten()
            .filter_map(MarkArg::text)
            .peekable();
        method.def.has(Modifiers::PARTIAL)
            || conditions.peek().is_some()
                && !conditions.any(|symbol| self.compilation.is_defined(symbol, span))
    }

    /// Reports why, if no method will do.
    pub(super) fn choose_method(
        &mut self,
        group: &MethodGroup<'a>,
        args: &[Arg<'a>],
        form: Form,
        span: Span,
    ) -> Option<Chosen<'a>> {
        let request = Request { args, type_args: group.type_args, form, is_extension: false };
        let mut likely = group.overloads.likely_for(args);
        likely.iter_mut().for_each(|it| it.retain(|overload| self.suits_receiver(group, overload)));
        let own = self.resolve_with(likely, request, |binder| binder.fitting_receiver(group));
        let mut failure = match own {
            Ok(candidate) => return Some(Chosen { candidate, extended: None }),
            Err(failure) => failure,
        };
        let may_extend = !failure.is_ambiguity() && !matches!(group.receiver, Receiver::Base(_));
        let instance = may_extend.then(|| self.written_instance(group.receiver)).flatten();
        let extended_args =
            instance.map(|instance| with_receiver(instance, args)).unwrap_or_default();
        let extending = Request { args: &extended_args, is_extension: true, ..request };
        let mut failed = request;
        for level in self.env.scope.chain().filter(|_| instance.is_some()) {
            let extensions = self.extensions_at(level, group.name.text);
            let likely = extensions.likely_for(extending.args);
            match self.resolve_with(likely, extending, |_| extensions.all.to_vec()) {
                Ok(candidate) => return Some(Chosen { candidate, extended: instance }),
                Err(other) if other.is_closer_than(&failure) => {
                    (failure, failed) = (other, extending)
                }
                Err(_) => {}
            }
        }
        match instance.filter(|_| failure.is_no_match()) {
            Some(instance) => {
                self.symbols.report(self.no_such_member(instance.ty, group.name, false))
            }
            None => self.report_failure(failure, failed, group.name, span),
        }
        None
    }

    /// Tries the `likely` overloads, and asks for `all` only to learn why none of them will do.
    pub(super) fn resolve_with(
        &mut self,
        likely: Option<Vec<Overload<'a>>>,
        request: Request<'_, 'a>,
        all: impl FnOnce(&Self) -> Vec<Overload<'a>>,
    ) -> Result<Candidate<'a>, Failure<'a>> {
        match likely.and_then(|likely| self.resolve(&likely, request).ok()) {
            Some(candidate) => Ok(candidate),
            None => self.resolve(&all(self), request),
        }
    }

    /// Whether an overload is static or not as the receiver asks.
    fn suits_receiver(&self, group: &MethodGroup<'a>, overload: &Overload<'a>) -> bool {
        let wants_static = match group.receiver {
            Receiver::Value(_) | Receiver::Base(_) => Some(false),
            Receiver::Type(_) | Receiver::None => Some(true),
            Receiver::Implied => (self.env.this != super::This::Available).then_some(true),
            Receiver::TypeOrValue(..) => None,
        };
        let def = overload.method.def;
        def.kind == MethodKind::LocalFunction
            || wants_static.is_none_or(|wanted| def.is_static() == wanted)
    }

    /// The overloads that suit the receiver; all, if none do.
    fn fitting_receiver(&self, group: &MethodGroup<'a>) -> Vec<Overload<'a>> {
        let all = group.overloads.all;
        let fitting: Vec<_> =
            all.iter().copied().filter(|overload| self.suits_receiver(group, overload)).collect();
        let may_extend = matches!(group.receiver, Receiver::Value(_))
            && fitting.is_empty()
            && self.has_extension(group.name.text);
        if fitting.is_empty() && !may_extend { all.to_vec() } else { fitting }
    }
}

fn with_receiver<'a>(instance: Expr<'a>, args: &[Arg<'a>]) -> Vec<Arg<'a>> {
    let receiver = Arg { name: None, ref_kind: RefKind::None, value: instance.into() };
    [receiver].iter().chain(args).copied().collect()
}
