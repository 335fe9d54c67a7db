//! Why a call fits no overload, told from the one that comes closest.

use ilkit_diagnostic::{Diagnostic, Span};

use super::{Overload, Request};
use crate::bind::Binder;
use crate::bind::operand::OperandKind;
use crate::symbols::{Method, MethodKind, RefKind, Type, error};
use crate::syntax::tree::Ident;
use crate::typing;

#[derive(Clone, Copy)]
pub(in crate::bind) enum Failure<'a> {
    NoOverloads,
    Unfit(Overload<'a>, Reason<'a>),
    Ambiguous(Method<'a>, Method<'a>),
}

#[derive(Clone, Copy)]
pub(in crate::bind) enum Reason<'a> {
    /// An extension method is for another type.
    Receiver,
    TypeArity,
    Count,
    Missing(&'a str),
    UnknownName(Ident<'a>),
    GivenTwice(Ident<'a>),
    Inference,
    RefKind(usize, RefKind),
    Argument(usize, Type<'a>),
    Constraint(Method<'a>),
}

impl<'a> Failure<'a> {
    fn closeness(&self) -> (u8, usize) {
        match *self {
            Failure::NoOverloads => (0, 0),
            Failure::Unfit(_, reason) => match reason {
                Reason::Receiver => (1, 0),
                Reason::TypeArity => (2, 0),
                Reason::Count => (3, 0),
                Reason::Missing(_) => (4, 0),
                Reason::UnknownName(_) | Reason::GivenTwice(_) => (5, 0),
                Reason::Inference => (6, 0),
                Reason::RefKind(position, _) | Reason::Argument(position, _) => (7, position),
                Reason::Constraint(_) => (8, 0),
            },
            Failure::Ambiguous(..) => (9, 0),
        }
    }

    pub(super) fn is_closer_than(&self, other: &Self) -> bool {
        self.closeness() > other.closeness()
    }

    pub(super) fn or_closer(self, other: Self) -> Self {
        if other.is_closer_than(&self) { other } else { self }
    }

    pub(super) fn is_ambiguity(&self) -> bool {
        matches!(self, Failure::Ambiguous(..))
    }

    /// Nothing of that name has to do with the receiver.
    pub(super) fn is_no_match(&self) -> bool {
        matches!(self, Failure::NoOverloads | Failure::Unfit(_, Reason::Receiver))
    }
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn report_failure(
        &mut self,
        failure: Failure<'a>,
        request: Request<'_, 'a>,
        name: Ident<'a>,
        span: Span,
    ) {
        if request.args.iter().any(|arg| arg.value.is_error()) {
            return;
        }
        let diagnostic = match failure {
            Failure::NoOverloads => {
                error("CS0122", name.span, format!("`{}` is not accessible here", name.text))
            }
            Failure::Ambiguous(one, other) => {
                error("CS0121", name.span, format!("this call could mean `{one}` or `{other}`"))
            }
            Failure::Unfit(overload, reason) => {
                let Some(unfit) = self.explain(overload, reason, request, name) else { return };
                let declared = overload.method.def.origin.span().filter(|declared| {
                    declared.file != span.file || !span.range().contains(&declared.range().start)
                });
                declared
                    .into_iter()
                    .fold(unfit, |error, declared| error.with_related(declared, "declared here"))
            }
        };
        self.symbols.report(diagnostic);
    }

    fn explain(
        &mut self,
        overload: Overload<'a>,
        reason: Reason<'a>,
        request: Request<'_, 'a>,
        name: Ident<'a>,
    ) -> Option<Diagnostic> {
        let method = overload.method;
        let count = request.args.len() - usize::from(request.is_extension);
        let (code, span, message) = match reason {
            Reason::TypeArity => match method.def.type_params().len() {
                0 => ("CS0308", name.span, format!("`{method}` takes no type arguments")),
                wanted => (
                    "CS0305",
                    name.span,
                    format!("`{method}` takes {}", counted(wanted, "type argument")),
                ),
            },
            Reason::Count | Reason::Receiver if method.def.kind == MethodKind::Constructor => (
                "CS1729",
                name.span,
                format!(
                    "`{}` has no constructor that takes {}",
                    method.owner,
                    counted(count, "argument")
                ),
            ),
            Reason::Count | Reason::Receiver => (
                "CS1501",
                name.span,
                format!("no overload of `{}` takes {}", name.text, counted(count, "argument")),
            ),
            Reason::Missing(param) => {
                ("CS7036", name.span, format!("`{method}` needs an argument for `{param}`"))
            }
            Reason::UnknownName(param) => {
                ("CS1739", param.span, format!("`{method}` has no parameter `{}`", param.text))
            }
            Reason::GivenTwice(param) => {
                ("CS1744", param.span, format!("`{}` has an argument already", param.text))
            }
            Reason::Inference => (
                "CS0411",
                name.span,
                format!("cannot infer the type arguments of `{method}`; write them out"),
            ),
            Reason::RefKind(position, RefKind::None) => {
                let arg = &request.args[position];
                (
                    "CS1615",
                    arg.value.span,
                    format!(
                        "`{method}` does not take this with `{}`",
                        arg.ref_kind.prefix().trim_end()
                    ),
                )
            }
            Reason::RefKind(position, wanted) => (
                "CS1620",
                request.args[position].value.span,
                format!("`{method}` takes this with `{}` before it", wanted.prefix().trim_end()),
            ),
            Reason::Argument(position, ty) => {
                let value = request.args[position].value;
                if matches!(value.kind, OperandKind::Lambda(_) | OperandKind::Collection(_)) {
                    // It knows best what is wrong within it.
                    self.convert(value, ty);
                    return None;
                }
                (
                    "CS1503",
                    value.span,
                    format!("`{method}` expects `{ty}` here, found {}", value.describe()),
                )
            }
            Reason::Constraint(method) => {
                let (code, message) =
                    typing::unmet_constraint(method.def.type_params(), method.type_args, |ty| {
                        method.apply(ty)
                    })?;
                (code, name.span, message)
            }
        };
        let refusal = error(code, span, message);
        let lacks_overload = matches!(code, "CS1501" | "CS1503" | "CS1729");
        Some(if lacks_overload {
            self.symbols.note_missing_member(refusal, method.owner)
        } else {
            refusal
        })
    }
}

pub(in crate::bind) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
