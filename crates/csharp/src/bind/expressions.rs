//! The ways into an expression, and the small kinds of expression.

use ilkit_diagnostic::Span;

use super::operand::{Meaning, Operand, OperandKind};
use super::writability::Write;
use super::{BINDING_STEPS, Binder, Env, Overflow};
use crate::bound::{BinaryOp, Conversion, Expr, ExprKind};
use crate::constant::Constant;
use crate::resolve::OMITTED_ARGUMENT;
use crate::symbols::{Known, Type};
use crate::syntax::tree::{self, ExprKind as Syntax, TypeSyntax, TypeSyntaxKind};
use crate::typing::{self, Cast, Standard};

impl<'a> Binder<'a> {
    /// An expression that is read, of its own type. That may be `void`.
    pub(super) fn value(&mut self, syntax: &'a tree::Expr<'a>) -> Expr<'a> {
        let operand = self.operand(syntax);
        self.natural(operand)
    }

    /// An expression that is read, converted to a type.
    pub(super) fn value_as(&mut self, syntax: &'a tree::Expr<'a>, ty: Type<'a>) -> Expr<'a> {
        let operand = self.operand(syntax);
        self.convert(operand, ty)
    }

    /// An expression that is read, whose type may yet be given to it.
    pub(super) fn operand(&mut self, syntax: &'a tree::Expr<'a>) -> Operand<'a> {
        let meaning = self.meaning(syntax, false);
        self.readable(meaning, syntax.span)
    }

    /// An operand in one of the few places where `throw` may stand for one.
    pub(super) fn operand_or_throw(&mut self, syntax: &'a tree::Expr<'a>) -> Operand<'a> {
        let Syntax::Throw(thrown) = syntax.kind else { return self.operand(syntax) };
        Operand::untyped(OperandKind::Throw(self.exception(thrown).boxed()), syntax.span)
    }

    pub(super) fn readable(&mut self, meaning: Meaning<'a>, span: Span) -> Operand<'a> {
        let operand = self.unread(meaning, span);
        operand.value().map_or(operand, |value| self.read(value).into())
    }

    /// Something that has a value, be it one that cannot be read.
    pub(super) fn unread(&mut self, meaning: Meaning<'a>, span: Span) -> Operand<'a> {
        match meaning {
            Meaning::Operand(operand)
                if operand.is_error()
                    && !self.env.in_nameof
                    && !self.symbols.has_errors_from(0) =>
            {
                self.fail(
                    "CS0012",
                    span,
                    "this uses a type that no reference defines, or that is not supported",
                )
            }
            Meaning::Operand(operand) => return operand,
            Meaning::Event(receiver, event, owner) => {
                self.event_field(receiver, event, owner, span)
            }
            Meaning::Type(ty) if ty.is_error() => self.at(span).error(),
            Meaning::Type(ty) => {
                self.fail("CS0119", span, format!("`{ty}` is a type, not a value"))
            }
            Meaning::Namespace(name) => {
                self.fail("CS0118", span, format!("`{name}` is a namespace, not a value"))
            }
        }
        .into()
    }

    pub(super) fn meaning(&mut self, syntax: &'a tree::Expr<'a>, is_invoked: bool) -> Meaning<'a> {
        match syntax.kind {
            _ if !self.is_in_task => {
                self.as_task(syntax.span, |binder| binder.meaning(syntax, is_invoked))
            }
            _ if !self.symbols.take_steps(BINDING_STEPS) => self.at(syntax.span).error().into(),
            Syntax::Name(name) => self.simple_name(name, is_invoked),
            Syntax::Member(left, name) => self.member_access(left, name, is_invoked, syntax.span),
            Syntax::Keyword(keyword) => Meaning::Type(self.ty(keyword.known())),
            Syntax::AliasQualified(alias, name) => {
                self.env.scope.resolve_aliased(alias, *name).into()
            }
            Syntax::NullForgiving(inner) => self.meaning(inner, is_invoked),
            Syntax::Parenthesized(inner) => {
                let meaning = self.meaning(inner, false);
                Meaning::Operand(self.unread(meaning, inner.span))
            }
            _ => Meaning::Operand(self.unnamed(syntax)),
        }
    }

    /// The expressions that may take their type from where they stand.
    fn unnamed(&mut self, syntax: &'a tree::Expr<'a>) -> Operand<'a> {
        let span = syntax.span;
        match syntax.kind {
            Syntax::Literal(Constant::Null) => Operand::untyped(OperandKind::Null, span),
            Syntax::Default(None) => Operand::untyped(OperandKind::Default, span),

            Syntax::Interpolated(parts) => self.interpolated(parts, span),
            Syntax::Tuple(elements) => self.tuple(elements, span),
            Syntax::Conditional(condition, then, otherwise) => {
                self.conditional(condition, [then, otherwise], span)
            }
            Syntax::Switch(input, arms) => self.switch_expression(input, arms, span),
            Syntax::New(new) => self.new_object(new, span),
            Syntax::Stackalloc(array) => self.stackalloc(array, span),
            Syntax::Collection(elements) => self.collection(elements, span),
            Syntax::Lambda(lambda) => self.lambda(lambda, &[], span),
            Syntax::Checked(inner) => self.with_overflow(Overflow::Checked, inner),
            Syntax::Unchecked(inner) => self.with_overflow(Overflow::Unchecked, inner),
            _ => self.typed(syntax).into(),
        }
    }

    fn typed(&mut self, syntax: &'a tree::Expr<'a>) -> Expr<'a> {
        let span = syntax.span;
        let build = self.at(span);
        match syntax.kind {
            Syntax::Literal(value) => build.constant(value, self.ty(value.known_type())),
            Syntax::Utf8(bytes) => build.expr(
                ExprKind::Utf8(bytes),
                self.symbols.generic(Known::ReadOnlySpan, &[self.ty(Known::Byte)]),
            ),
            Syntax::This => self.this(span),
            Syntax::Call(callee, args) => self.invocation(callee, args, span),
            Syntax::Index(receiver, args) => self.element_access(receiver, args, span),
            Syntax::ConditionalAccess(receiver, access) => {
                self.conditional_access(receiver, access, span)
            }
            Syntax::ConditionalReceiver => {
                self.env.conditional_receiver.copied().unwrap_or_else(|| build.error())
            }
            Syntax::Unary(op, operand) => self.unary(op, operand, span),
            Syntax::Increment(op, target) => self.increment(op, target, span),
            Syntax::FromEnd(offset) => self.index_from_end(offset, span),
            Syntax::Range(start, end) => self.range(start, end, span),
            Syntax::AddressOf(variable) => self.address_of(variable, span),
            Syntax::Dereference(pointer) => {
                let pointer = self.value(pointer);
                self.dereference(pointer, span)
            }
            Syntax::Binary(BinaryOp::Add, ..) => self.sum(syntax),
            Syntax::Binary(op, left, right) => {
                let operands = [self.operand(left), self.operand(right)];
                self.binary(op, operands, span)
            }
            Syntax::Logical(op, left, right) => self.logical(op, left, right, span),
            Syntax::Coalesce(left, right) => self.coalesce(left, right, span),
            Syntax::Assign(target, value) => self.assignment(target, value, span),
            Syntax::CompoundAssign(op, target, value) => {
                self.compound_assignment(op, target, value, span)
            }
            Syntax::CoalesceAssign(target, value) => self.coalesce_assignment(target, value, span),
            Syntax::Cast(ty, operand) => {
                let (ty, operand) = (self.resolve_type(ty), self.operand(operand));
                self.cast(Operand { span, ..operand }, ty)
            }
            Syntax::As(value, ty) => self.try_cast(value, ty, span),
            Syntax::Is(input, pattern) => self.is_pattern(input, pattern, span),
            Syntax::NewArray(array) => self.new_array(array, span),
            Syntax::NewAnonymous(members) => self.new_anonymous(members, span),
            Syntax::With(original, changes) => self.with(original, changes, span),
            Syntax::Query(clauses) => self.query(clauses, span),
            Syntax::Typeof(ty) => self.type_of(ty, span),
            Syntax::Sizeof(ty) => {
                let ty = self.resolve_type(ty);
                self.size_of(ty, span)
            }
            Syntax::Default(Some(ty)) => build.default(self.resolve_type(ty)),
            Syntax::Throw(_) => self.fail("CS8115", span, "`throw` cannot be an expression here"),
            Syntax::Base => self.fail("CS0175", span, "`base` must be followed by a member"),
            Syntax::Ref(_) => self.fail("CS1525", span, "`ref` is not allowed here"),
            Syntax::Declaration(..) => {
                self.fail("CS8185", span, "a variable cannot be declared here")
            }
            Syntax::ArrayInitializer(_) => {
                self.fail("CS0623", span, "braces here need `new` and a type before them")
            }
            _ => build.error(),
        }
    }

    /// The type of a value.
    pub(super) fn resolve_type(&self, syntax: &TypeSyntax<'a>) -> Type<'a> {
        let ty = self.env.scope.resolve_value_type(syntax);
        if ty.is_pointer() {
            self.require_unsafe(syntax.span);
        }
        ty
    }

    fn with_overflow(&mut self, overflow: Overflow, inner: &'a tree::Expr<'a>) -> Operand<'a> {
        self.within(Env { overflow, ..self.env }, |binder| binder.operand(inner))
    }

    pub(super) fn exception(&mut self, syntax: &'a tree::Expr<'a>) -> Expr<'a> {
        self.value_as(syntax, self.ty(Known::Exception))
    }

    /// A `bool`, or a value whose type has `operator true`.
    pub(super) fn condition(&mut self, syntax: &'a tree::Expr<'a>) -> Expr<'a> {
        let (operand, bool) = (self.operand(syntax), self.ty(Known::Boolean));
        let by_operator =
            (!self.can_convert(&operand, bool)).then(|| self.truth("op_True", operand));
        by_operator.flatten().unwrap_or_else(|| self.convert(operand, bool))
    }

    fn conditional(
        &mut self,
        condition: &'a tree::Expr<'a>,
        arms: [&'a tree::Expr<'a>; 2],
        span: Span,
    ) -> Operand<'a> {
        let (build, condition) = (self.at(span), self.condition(condition));
        if let [Syntax::Ref(then), Syntax::Ref(otherwise)] = arms.map(|arm| arm.kind) {
            let then = self.variable(then, Write::None);
            let otherwise = self.variable(otherwise, Write::None);
            let otherwise = self.same_variable_type(otherwise, then.ty);
            return build
                .conditional(condition, build.reference(then), build.reference(otherwise))
                .into();
        }
        let arms = self.symbols.alloc(arms.map(|arm| self.operand_or_throw(arm)));
        let choice = Operand {
            kind: OperandKind::Conditional(condition.boxed(), arms),
            ty: self.common_type(arms),
            span,
        };
        let is_constant = |arm: &Operand<'a>| {
            arm.is_null() || arm.value().is_some_and(|value| value.constant().is_some())
        };
        match (condition.constant(), choice.ty) {
            (Some(Constant::Bool(holds)), Some(ty)) if arms.iter().all(is_constant) => {
                self.convert(Operand { span, ..arms[usize::from(!holds)] }, ty).into()
            }
            _ => choice,
        }
    }

    /// The type of one of the operands that all of them convert to.
    pub(super) fn common_type(&mut self, operands: &[Operand<'a>]) -> Option<Type<'a>> {
        let mut types: Vec<_> = operands.iter().filter_map(|operand| operand.ty).collect();
        if types.is_empty() {
            types = operands.iter().filter_map(|operand| self.function_type(operand)).collect();
        }
        let best = typing::best_common_type(types.iter().copied());
        // `c ? 1 : unsigned` has a type only because the constant converts.
        let fallbacks = if operands.len() == 2 { &types[..] } else { &[] };
        let mut candidates = best.iter().chain(fallbacks).copied().filter(|ty| !ty.is_void());
        candidates.find(|&ty| operands.iter().all(|operand| self.can_convert(operand, ty)))
    }

    fn try_cast(&mut self, value: &'a tree::Expr<'a>, ty: &TypeSyntax<'a>, span: Span) -> Expr<'a> {
        let (operand, to) = (self.operand(value), self.resolve_type(ty));
        if operand.is_null() || operand.is_error() || to.is_error() {
            return self.convert(operand, to);
        }
        if !to.is_reference_type() && !to.is_nullable() {
            return self.fail(
                "CS0077",
                span,
                format!("`as` needs a type that can be null, and `{to}` cannot"),
            );
        }
        let value = self.natural(operand);
        let is_open = value.ty.mentions_params() || to.mentions_params();
        match typing::standard(value.ty, to, Cast::Explicit) {
            Some(Standard::Identity | Standard::Upcast) => self.cast(value.into(), to),
            Some(Standard::Nullable) if value.ty == to.without_nullable() => {
                self.convert(value.into(), to)
            }
            kind if kind == Some(Standard::Downcast) || is_open => {
                let reference = self.as_reference(value);
                self.at(span).convert(reference, Conversion::TryCast, to)
            }
            _ => self.fail(
                "CS0039",
                span,
                format!("a value of type `{}` can never be `{to}`", value.ty),
            ),
        }
    }

    fn type_of(&mut self, syntax: &TypeSyntax<'a>, span: Span) -> Expr<'a> {
        let (scope, is_unbound) = (self.env.scope, has_omitted_args(syntax));
        let resolve = |_: &mut Self| scope.resolve_type(syntax);
        let mut of = if is_unbound { self.allowing_unbound(resolve) } else { resolve(self) };
        if let Some(def) = of.def().filter(|_| is_unbound) {
            of = def.ty();
        }
        self.at(span).expr(ExprKind::Typeof { of, is_unbound }, self.ty(Known::Type))
    }

    fn allowing_unbound<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.symbols.diagnostic_count();
        let bound = bind(self);
        let found = self.symbols.take_diagnostics_from(count).into_iter();
        found.filter(|it| it.code != Some(OMITTED_ARGUMENT)).for_each(|it| self.symbols.report(it));
        bound
    }

    pub(super) fn size_of(&mut self, ty: Type<'a>, span: Span) -> Expr<'a> {
        if let Some(size) = ty.underlying().known().and_then(Known::size) {
            return self.at(span).int(size as i32);
        }
        self.require_unsafe(span);
        self.at(span).expr(ExprKind::Sizeof(ty), self.ty(Known::Int32))
    }

    fn address_of(&mut self, variable: &'a tree::Expr<'a>, span: Span) -> Expr<'a> {
        self.require_unsafe(span);
        let variable = self.variable(variable, Write::None);
        if !variable.is_error() && !cannot_move(&variable) {
            return self.fail(
                "CS0212",
                span,
                "this variable can move, so take its address in a `fixed` statement",
            );
        }
        self.at(span).expr(ExprKind::AddressOf(variable.boxed()), variable.ty.pointer())
    }

    pub(super) fn dereference(&self, pointer: Expr<'a>, span: Span) -> Expr<'a> {
        match pointer.ty.pointee() {
            Some(pointee) if !pointee.is_void() => {
                self.at(span).expr(ExprKind::Dereference(pointer.boxed()), pointee)
            }
            _ if pointer.is_error() => pointer,
            _ => self.fail("CS0193", span, format!("`{}` is not a pointer to a value", pointer.ty)),
        }
    }

    pub(super) fn name_of(&mut self, argument: &'a tree::Expr<'a>, span: Span) -> Expr<'a> {
        let (Syntax::Name(name) | Syntax::Member(_, name)) = argument.kind else {
            return self.fail("CS8081", argument.span, "this has no name");
        };
        // A local has its name before it has its value.
        if !matches!(argument.kind, Syntax::Name(_)) || self.find_local(name.ident.text).is_none() {
            self.within(Env { in_nameof: true, ..self.env }, |binder| {
                binder.allowing_unbound(|binder| binder.meaning(argument, false))
            });
        }
        self.at(span).string(name.ident.text)
    }
}

fn has_omitted_args(syntax: &TypeSyntax<'_>) -> bool {
    let omits = |args: &[TypeSyntax<'_>]| {
        args.iter().any(|arg| matches!(arg.kind, TypeSyntaxKind::Omitted))
    };
    match syntax.kind {
        TypeSyntaxKind::Name(name) | TypeSyntaxKind::AliasQualified(_, name) => {
            omits(name.type_args)
        }
        TypeSyntaxKind::Qualified(left, name) => omits(name.type_args) || has_omitted_args(left),
        _ => false,
    }
}

/// Whether the collector leaves a variable where it is.
fn cannot_move(variable: &Expr<'_>) -> bool {
    match variable.kind {
        ExprKind::Variable(local) => !local.ref_kind.is_ref(),
        ExprKind::Dereference(_) => true,
        ExprKind::Field(Some(holder), _) => holder.ty.is_value_type() && cannot_move(holder),
        _ => false,
    }
}
