//! Arguments: as they are written, and as the chosen method takes them.

use ilkit_diagnostic::Span;

use super::Candidate;
use crate::bind::Binder;
use crate::bind::operand::{Element, Operand, OperandKind};
use crate::bind::writability::Write;
use crate::bound::{Argument, Expr, ExprKind, Steps, VariableKind};
use crate::constant::Constant;
use crate::symbols::{Mark, MarkArg, Param, RefKind, Type};
use crate::syntax::tree::{self, Designation, ExprKind as Syntax, Ident, TypeSyntax};

#[derive(Clone, Copy)]
pub(in crate::bind) struct Arg<'a> {
    pub name: Option<Ident<'a>>,
    pub ref_kind: RefKind,
    pub value: Operand<'a>,
}

impl<'a> From<Operand<'a>> for Arg<'a> {
    fn from(value: Operand<'a>) -> Self {
        Self { name: None, ref_kind: RefKind::None, value }
    }
}

impl<'a> From<Expr<'a>> for Arg<'a> {
    fn from(value: Expr<'a>) -> Self {
        Operand::from(value).into()
    }
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn arguments(&mut self, args: &'a [tree::Argument<'a>]) -> Vec<Arg<'a>> {
        args.iter()
            .map(|arg| Arg { name: arg.name, ref_kind: arg.ref_kind, value: self.argument(arg) })
            .collect()
    }

    fn argument(&mut self, arg: &'a tree::Argument<'a>) -> Operand<'a> {
        let syntax = &arg.value;
        match (arg.ref_kind, syntax.kind) {
            (RefKind::None, _) => self.operand(syntax),
            (RefKind::Out, Syntax::Declaration(ty, designation)) => {
                self.out_variable(ty, designation, syntax.span)
            }
            (RefKind::Out, _) if self.is_discard(syntax) => {
                Operand::untyped(OperandKind::Untyped(None), syntax.span)
            }
            (ref_kind, _) => self.referent(syntax, ref_kind).into(),
        }
    }

    fn out_variable(
        &mut self,
        ty: &TypeSyntax<'a>,
        designation: Designation<'a>,
        span: Span,
    ) -> Operand<'a> {
        let ty = self.declared_type(ty);
        let variable = match designation {
            Designation::Name(name) => {
                let ty = ty.unwrap_or_else(|| self.symbols.error_type());
                Some(self.declare_local(name, VariableKind::Local, RefKind::None, ty))
            }
            Designation::Discard | Designation::Tuple(..) => None,
        };
        let build = self.at(span);
        match (ty, variable) {
            (None, _) => Operand::untyped(OperandKind::Untyped(variable), span),
            (Some(_), Some(variable)) => build.read(variable).into(),
            (Some(ty), None) => {
                let mut steps = build.steps();
                let unused = steps.temporary(ty);
                steps.finish(unused).into()
            }
        }
    }

    /// The type that a declaration gives, or none for `var`.
    pub(in crate::bind) fn declared_type(&self, syntax: &TypeSyntax<'a>) -> Option<Type<'a>> {
        (!self.env.scope.is_contextual(syntax, "var")).then(|| self.resolve_type(syntax))
    }

    /// One argument for each parameter. What must be evaluated beforehand goes into `steps`.
    pub(in crate::bind) fn pass_arguments(
        &mut self,
        candidate: &Candidate<'a>,
        args: &[Arg<'a>],
        receiver: &mut Option<Expr<'a>>,
        steps: &mut Steps<'a>,
        span: Span,
    ) -> &'a [Argument<'a>] {
        if let Some([reason, MarkArg::Integer(1), ..]) =
            candidate.method.def.marks().get(Mark::Obsolete)
            && !candidate.method.def.owner.marks().has(Mark::RequiredMember)
        {
            let message = format!(
                "`{}` is obsolete: {}",
                candidate.method,
                reason.text().unwrap_or_default()
            );
            self.symbols.error("CS0619", span, message);
        }
        let mut passed = Vec::<Argument<'a>>::new();
        let mut elements = Vec::new();
        for ((arg, &param), &ty) in args.iter().zip(&candidate.mapping).zip(&candidate.types) {
            if candidate.is_element(param) {
                elements.push(Element::Single(arg.value));
                continue;
            }
            let declared = &candidate.params[param];
            let value = match (
                arg.value.kind,
                declared.marks.get().get(Mark::InterpolatedStringHandlerArgument),
            ) {
                (OperandKind::Interpolated(pieces), Some(names)) => {
                    let shared =
                        self.share_with_handler(names, candidate, receiver, &mut passed, steps);
                    let handler = self.interpolation_as(pieces, ty, &shared, arg.value.span);
                    self.by_ref_kind(handler, declared.ref_kind)
                }
                _ => self.pass_argument(arg, declared.ref_kind, ty, steps),
            };
            passed.push(Argument { param, value });
        }
        for (param, declared) in candidate.params.iter().enumerate() {
            let ty = candidate.method.apply(declared.ty);
            let value = match candidate.is_element(param) {
                true => self.collection_as(&elements, ty, span),
                false if candidate.mapping.contains(&param) => continue,
                false => self.default_argument(declared, ty, (candidate, args), span),
            };
            passed.push(Argument { param, value: self.by_ref_kind(value, declared.ref_kind) });
        }
        self.symbols.slice(&passed)
    }

    fn by_ref_kind(&self, value: Expr<'a>, ref_kind: RefKind) -> Expr<'a> {
        if ref_kind.is_ref() { self.at(value.span).reference(value) } else { value }
    }

    fn pass_argument(
        &mut self,
        arg: &Arg<'a>,
        wanted: RefKind,
        ty: Type<'a>,
        steps: &mut Steps<'a>,
    ) -> Expr<'a> {
        let value = match arg.value.kind {
            OperandKind::Untyped(None) => steps.temporary(ty),
            OperandKind::Untyped(Some(variable)) => {
                variable.ty.set(ty);
                self.at(arg.value.span).read(variable)
            }
            // The receiver of a `ref this` extension method.
            OperandKind::Value(value) if wanted == RefKind::Ref && !arg.ref_kind.is_ref() => {
                self.writable(value, Write::ByReference)
            }
            OperandKind::Value(value) if arg.ref_kind.is_ref() => value,
            _ => self.convert(arg.value, ty),
        };
        self.by_ref_kind(value, wanted)
    }

    /// The receiver and earlier arguments that an interpolation handler's constructor takes too.
    /// All that come before it move into `steps`, to be evaluated once and in order.
    fn share_with_handler(
        &mut self,
        names: &[MarkArg<'a>],
        candidate: &Candidate<'a>,
        receiver: &mut Option<Expr<'a>>,
        passed: &mut [Argument<'a>],
        steps: &mut Steps<'a>,
    ) -> Vec<Expr<'a>> {
        *receiver = receiver.map(|instance| self.keep_receiver(steps, instance));
        let mut values = Vec::new();
        for Argument { param, value } in passed {
            let kept = match value.kind {
                ExprKind::Ref(variable) if variable.is_variable() => {
                    steps.keep_reference(*variable)
                }
                ExprKind::Ref(operand) => steps.keep(*operand),
                _ => steps.keep(*value),
            };
            values.push((candidate.params[*param].name, kept));
            *value = self.by_ref_kind(kept, candidate.params[*param].ref_kind);
        }
        values.extend(receiver.map(|instance| ("", instance)));
        let named =
            |name: &MarkArg<'a>| Some(values.iter().find(|(own, _)| Some(*own) == name.text())?.1);
        names.iter().filter_map(named).collect()
    }

    /// Evaluates a receiver now, so that methods can be called on it later.
    pub(in crate::bind) fn keep_receiver(
        &self,
        steps: &mut Steps<'a>,
        instance: Expr<'a>,
    ) -> Expr<'a> {
        match !instance.ty.is_reference_type() && self.may_mutate(&instance) {
            true => steps.keep_reference(instance),
            false => steps.keep(instance),
        }
    }

    fn default_argument(
        &mut self,
        param: &Param<'a>,
        ty: Type<'a>,
        call: (&Candidate<'a>, &[Arg<'a>]),
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        let value = self.caller_information(param, call, span).unwrap_or_else(|| {
            match param.default.get() {
                Constant::Null => build.default(ty),
                constant if ty.without_nullable().is_enum() => {
                    build.constant(constant, ty.without_nullable())
                }
                constant => build.constant(constant, self.ty(constant.known_type())),
            }
        });
        self.convert(value.into(), ty)
    }

    fn caller_information(
        &self,
        param: &Param<'a>,
        (candidate, args): (&Candidate<'a>, &[Arg<'a>]),
        span: Span,
    ) -> Option<Expr<'a>> {
        let (build, sources) = (self.at(span), self.compilation.sources);
        param.marks.get().0.iter().find_map(|&(mark, mark_args)| match mark {
            Mark::CallerLineNumber => {
                Some(build.int(sources.line(span.file, span.start).cast_signed()))
            }
            Mark::CallerFilePath => Some(build.string(sources.name(span.file))),
            Mark::CallerMemberName => Some(build.string(self.member_name)),
            Mark::CallerArgumentExpression => {
                let name = mark_args.first()?.text()?;
                let position = candidate
                    .mapping
                    .iter()
                    .position(|&param| candidate.params[param].name == name)?;
                Some(build.string(self.compilation.source_text(args[position].value.span)))
            }
            _ => None,
        })
    }
}
