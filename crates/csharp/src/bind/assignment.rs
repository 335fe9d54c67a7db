//! `=`, `+=` and `++`.

use ilkit_diagnostic::Span;

use super::Binder;
use super::operand::{Meaning, Operand, Receiver};
use super::writability::Write;
use crate::bound::{Argument, BinaryOp, Call, Expr, ExprKind, Update, UpdateKind};
use crate::symbols::{EventDef, MemberDef, RefKind, Type};
use crate::syntax::tree::{self, ExprKind as Syntax, IncrementOp};
use crate::typing::{self, Cast};

impl<'a> Binder<'a> {
    pub(super) fn assignment(
        &mut self,
        target: &'a tree::Expr<'a>,
        value: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        if matches!(target.kind, Syntax::Tuple(_) | Syntax::Declaration(..)) {
            return self.deconstruction_value(target, value, span);
        }
        if self.is_discard(target) {
            let value = self.value(value);
            return self.non_void(value, "CS8209");
        }
        if let Syntax::Ref(variable) = value.kind {
            return self.ref_assignment(target, variable, span);
        }
        let target = self.variable(target, Write::Assign);
        build.assign(target, self.value_as(value, target.ty))
    }

    pub(super) fn is_discard(&mut self, syntax: &tree::Expr<'a>) -> bool {
        matches!(syntax.kind, Syntax::Name(name) if name.ident.text == "_" && !self.is_declared(name.ident))
    }

    pub(super) fn non_void(&self, value: Expr<'a>, code: &'static str) -> Expr<'a> {
        if value.ty.is_void() { self.fail(code, value.span, "this gives no value") } else { value }
    }

    fn ref_assignment(
        &mut self,
        target: &'a tree::Expr<'a>,
        variable: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let target = self.variable(target, Write::None);
        let ref_kind = match target.kind {
            ExprKind::Variable(local) => local.ref_kind,
            ExprKind::Field(_, field) => field.def.ref_kind(),
            _ => RefKind::None,
        };
        if !ref_kind.is_ref() && !target.is_error() {
            return self.fail(
                "CS8373",
                target.span,
                "only a `ref` variable can be pointed at another variable",
            );
        }
        let variable = self.referent(variable, ref_kind);
        self.at(span).ref_assign(target, self.same_variable_type(variable, target.ty))
    }

    /// The variable after `ref`, for a reference of the given kind.
    pub(super) fn referent(&mut self, syntax: &'a tree::Expr<'a>, ref_kind: RefKind) -> Expr<'a> {
        self.variable(syntax, if ref_kind.is_readonly() { Write::None } else { Write::ByReference })
    }

    /// A target that is read as well as written.
    pub(super) fn updatable(&mut self, meaning: Meaning<'a>, span: Span) -> Expr<'a> {
        let operand = self.unread(meaning, span);
        let target = self.natural(operand);
        if self.read(target).is_error() {
            self.at(span).error()
        } else {
            self.writable(target, Write::Assign)
        }
    }

    pub(super) fn compound_assignment(
        &mut self,
        op: BinaryOp,
        target: &'a tree::Expr<'a>,
        value: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let meaning = self.meaning(target, false);
        if let (Meaning::Event(receiver, event, owner), BinaryOp::Add | BinaryOp::Subtract) =
            (meaning, op)
        {
            let handler = self.value_as(value, owner.apply(event.ty()));
            return self.subscription(op, receiver, (event, owner), handler, span);
        }
        let target = self.updatable(meaning, target.span);
        let right = self.operand(value);
        self.update(target, UpdateKind::Compound, span, |binder, old| {
            let result = binder.binary(op, [old.into(), right], span);
            // `b += 1` narrows its sum again, but only if `b = 1` would do.
            let is_predefined = typing::operator_holders(result.ty).is_empty();
            let may_narrow =
                is_predefined && (op.is_shift() || binder.can_convert(&right, target.ty));
            binder.converted(
                result.into(),
                target.ty,
                if may_narrow { Cast::Explicit } else { Cast::Implicit },
            )
        })
    }

    fn subscription(
        &mut self,
        op: BinaryOp,
        receiver: Receiver<'a>,
        (event, owner): (&'a EventDef<'a>, Type<'a>),
        handler: Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (receiver, dispatch) = self.target(receiver, MemberDef::Event(event), span);
        let method = if op == BinaryOp::Add { event.adder } else { event.remover }.on(owner);
        let args = self.symbols.slice(&[Argument { param: 0, value: handler }]);
        self.at(span).expr(
            ExprKind::Call(self.symbols.alloc(Call { receiver, method, dispatch, args })),
            method.result(),
        )
    }

    pub(super) fn increment(
        &mut self,
        op: IncrementOp,
        target: &'a tree::Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let meaning = self.meaning(target, false);
        let target = self.updatable(meaning, target.span);
        let (name, symbol, step) = match op {
            IncrementOp::PreIncrement | IncrementOp::PostIncrement => {
                ("op_Increment", "++", BinaryOp::Add)
            }
            IncrementOp::PreDecrement | IncrementOp::PostDecrement => {
                ("op_Decrement", "--", BinaryOp::Subtract)
            }
        };
        let is_prefix = matches!(op, IncrementOp::PreIncrement | IncrementOp::PreDecrement);
        let kind = if is_prefix { UpdateKind::Prefix } else { UpdateKind::Postfix };
        self.update(target, kind, span, |binder, old| {
            if let Some(result) = binder.user_unary(name, old.into(), span) {
                return binder.convert(result.into(), target.ty);
            }
            let ty = target.ty.without_nullable();
            if !(ty.is_numeric() || ty.is_enum() || ty.is_pointer() || ty.is_error()) {
                return binder.fail(
                    "CS0023",
                    span,
                    format!("`{symbol}` cannot be applied to `{}`", target.ty),
                );
            }
            let one = Operand::from(binder.at(span).int(1));
            let result = binder.binary(step, [old.into(), one], span);
            binder.cast(result.into(), target.ty)
        })
    }

    fn update(
        &mut self,
        target: Expr<'a>,
        kind: UpdateKind,
        span: Span,
        new_value: impl FnOnce(&mut Self, Expr<'a>) -> Expr<'a>,
    ) -> Expr<'a> {
        let build = self.at(span);
        let old = build.alias(target.ty);
        let value = new_value(self, self.at(target.span).read(old));
        build.expr(
            ExprKind::Update(self.symbols.alloc(Update { target, old, value, kind })),
            target.ty,
        )
    }
}
