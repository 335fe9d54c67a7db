//! Making bound nodes.

use std::cell::Cell;

use ilkit_diagnostic::Span;

use super::{
    Argument, BinaryOp, Call, Conversion, Dispatch, Expr, ExprKind, LogicalOp, NewArray, Sequence,
    Stmt, StmtKind, UnaryOp, Variable, VariableKind,
};
use crate::constant::Constant;
use crate::symbols::{Field, Known, Method, RefKind, Symbols, Type};

/// Makes nodes that all have one span. It checks and converts nothing.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub symbols: &'a Symbols<'a>,
    pub span: Span,
}

impl<'a> Build<'a> {
    pub(crate) fn expr(self, kind: ExprKind<'a>, ty: Type<'a>) -> Expr<'a> {
        Expr { kind, ty, span: self.span }
    }

    fn of_known(self, kind: ExprKind<'a>, known: Known) -> Expr<'a> {
        self.expr(kind, self.symbols.ty(known))
    }

    pub(crate) fn stmt(self, kind: StmtKind<'a>) -> Stmt<'a> {
        Stmt { kind, span: self.span }
    }

    pub(crate) fn evaluate(self, value: Expr<'a>) -> Stmt<'a> {
        self.stmt(StmtKind::Expr(value.boxed()))
    }

    /// A block with no braces.
    pub(crate) fn block(
        self,
        locals: super::Locals<'a>,
        statements: &[Stmt<'a>],
    ) -> &'a super::Block<'a> {
        self.symbols.alloc(super::Block {
            locals,
            statements: self.symbols.slice(statements),
            braces: None,
        })
    }

    pub(crate) fn error(self) -> Expr<'a> {
        self.expr(ExprKind::Error, self.symbols.error_type())
    }

    pub(crate) fn constant(self, value: Constant<'a>, ty: Type<'a>) -> Expr<'a> {
        self.expr(ExprKind::Constant(value), ty)
    }

    pub(crate) fn int(self, value: i32) -> Expr<'a> {
        self.of_known(ExprKind::Constant(Constant::I32(value)), Known::Int32)
    }

    pub(crate) fn bool(self, value: bool) -> Expr<'a> {
        self.of_known(ExprKind::Constant(Constant::Bool(value)), Known::Boolean)
    }

    pub(crate) fn utf16(self, text: &'a [u16]) -> Expr<'a> {
        self.of_known(ExprKind::Constant(Constant::String(text)), Known::String)
    }

    pub(crate) fn string(self, text: &str) -> Expr<'a> {
        self.utf16(self.symbols.utf16(text))
    }

    /// `default(T)`, as a constant where the type has one.
    pub(crate) fn default(self, ty: Type<'a>) -> Expr<'a> {
        let zero = match ty.underlying().known() {
            Some(Known::Boolean) => Some(Constant::Bool(false)),
            Some(known) if known.is_numeric() => Constant::I32(0).converted(known),
            _ => (ty.is_reference_type() && !ty.is_param()).then_some(Constant::Null),
        };
        self.expr(zero.map_or(ExprKind::Default, ExprKind::Constant), ty)
    }

    /// An expression that does nothing.
    pub(crate) fn nothing(self) -> Expr<'a> {
        self.of_known(ExprKind::Default, Known::Void)
    }

    pub(crate) fn variable(
        self,
        name: &'a str,
        kind: VariableKind,
        ref_kind: RefKind,
        ty: Type<'a>,
    ) -> &'a Variable<'a> {
        self.symbols.alloc(Variable { name, kind, ty: Cell::new(ty), ref_kind, span: self.span })
    }

    pub(crate) fn temporary(self, ty: Type<'a>) -> &'a Variable<'a> {
        self.variable("", VariableKind::Temporary, RefKind::None, ty)
    }

    pub(crate) fn alias(self, ty: Type<'a>) -> &'a Variable<'a> {
        self.variable("", VariableKind::Alias, RefKind::None, ty)
    }

    pub(crate) fn read(self, variable: &'a Variable<'a>) -> Expr<'a> {
        self.expr(ExprKind::Variable(variable), variable.ty())
    }

    pub(crate) fn field(self, receiver: Option<Expr<'a>>, field: Field<'a>) -> Expr<'a> {
        self.expr(ExprKind::Field(receiver.map(Expr::boxed), field), field.ty())
    }

    pub(crate) fn assign(self, target: Expr<'a>, value: Expr<'a>) -> Expr<'a> {
        self.expr(ExprKind::Assign(target.boxed(), value.boxed()), target.ty)
    }

    pub(crate) fn reference(self, variable: Expr<'a>) -> Expr<'a> {
        self.expr(ExprKind::Ref(variable.boxed()), variable.ty)
    }

    /// Points `target` at `variable`.
    pub(crate) fn ref_assign(self, target: Expr<'a>, variable: Expr<'a>) -> Expr<'a> {
        self.expr(ExprKind::RefAssign(target.boxed(), self.reference(variable).boxed()), target.ty)
    }

    /// Gives a variable its first value, or points one that is a reference at `value`.
    pub(crate) fn initialize(
        self,
        target: Expr<'a>,
        ref_kind: RefKind,
        value: Expr<'a>,
    ) -> Stmt<'a> {
        self.evaluate(match ref_kind {
            RefKind::None => self.assign(target, value),
            _ => self.ref_assign(target, value),
        })
    }

    fn invocation(
        self,
        receiver: Option<Expr<'a>>,
        method: Method<'a>,
        args: &[Expr<'a>],
    ) -> &'a Call<'a> {
        let args = args.iter().enumerate().map(|(param, &value)| Argument { param, value });
        let args = self.symbols.collect(args);
        self.symbols.alloc(Call { receiver, method, dispatch: Dispatch::Normal, args })
    }

    pub(crate) fn call(
        self,
        receiver: Option<Expr<'a>>,
        method: Method<'a>,
        args: &[Expr<'a>],
    ) -> Expr<'a> {
        self.expr(ExprKind::Call(self.invocation(receiver, method, args)), method.result())
    }

    pub(crate) fn construct(self, constructor: Method<'a>, args: &[Expr<'a>]) -> Expr<'a> {
        self.expr(ExprKind::New(self.invocation(None, constructor, args)), constructor.owner)
    }

    pub(crate) fn array(self, element: Type<'a>, elements: &[Expr<'a>]) -> Expr<'a> {
        let sizes = self.symbols.slice(&[self.int(elements.len() as i32)]);
        let array = NewArray { sizes, elements: self.symbols.slice(elements) };
        self.expr(ExprKind::NewArray(self.symbols.alloc(array)), element.array(1))
    }

    pub(crate) fn convert(self, value: Expr<'a>, conversion: Conversion, ty: Type<'a>) -> Expr<'a> {
        self.expr(ExprKind::Convert(value.boxed(), conversion), ty)
    }

    pub(crate) fn not(self, operand: Expr<'a>) -> Expr<'a> {
        let kind =
            ExprKind::Unary { op: UnaryOp::Not, operand: operand.boxed(), is_checked: false };
        self.expr(kind, operand.ty)
    }

    /// An unchecked operator.
    pub(crate) fn binary(self, op: BinaryOp, left: Expr<'a>, right: Expr<'a>) -> Expr<'a> {
        let kind =
            ExprKind::Binary { op, left: left.boxed(), right: right.boxed(), is_checked: false };
        if op.is_comparison() {
            self.of_known(kind, Known::Boolean)
        } else {
            self.expr(kind, left.ty)
        }
    }

    pub(crate) fn logical(self, op: LogicalOp, left: Expr<'a>, right: Expr<'a>) -> Expr<'a> {
        self.expr(ExprKind::Logical(op, left.boxed(), right.boxed()), left.ty)
    }

    pub(crate) fn conditional(
        self,
        condition: Expr<'a>,
        then: Expr<'a>,
        otherwise: Expr<'a>,
    ) -> Expr<'a> {
        self.expr(
            ExprKind::Conditional(condition.boxed(), then.boxed(), otherwise.boxed()),
            then.ty,
        )
    }

    pub(crate) fn steps(self) -> Steps<'a> {
        Steps { build: self, temporaries: Vec::new(), effects: Vec::new() }
    }
}

impl<'a> Expr<'a> {
    pub(crate) fn boxed(self) -> &'a Expr<'a> {
        self.ty.symbols().alloc(self)
    }
}

impl BinaryOp {
    pub(crate) fn is_equality(self) -> bool {
        matches!(self, BinaryOp::Equal | BinaryOp::NotEqual)
    }

    pub(crate) fn is_comparison(self) -> bool {
        use BinaryOp::*;
        self.is_equality() || matches!(self, Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    pub(crate) fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight | BinaryOp::UnsignedShiftRight)
    }

    pub(crate) fn is_bitwise(self) -> bool {
        matches!(self, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
    }
}

/// A [`Sequence`] in the making.
pub(crate) struct Steps<'a> {
    pub build: Build<'a>,
    pub temporaries: Vec<&'a Variable<'a>>,
    pub effects: Vec<Expr<'a>>,
}

impl<'a> Steps<'a> {
    /// A temporary that is not yet assigned.
    pub(crate) fn temporary(&mut self, ty: Type<'a>) -> Expr<'a> {
        let temporary = self.build.temporary(ty);
        self.temporaries.push(temporary);
        self.build.read(temporary)
    }

    /// Evaluates a value now, and gives what reads it later.
    pub(crate) fn keep(&mut self, value: Expr<'a>) -> Expr<'a> {
        if value.constant().is_some() {
            return value;
        }
        let temporary = self.temporary(value.ty);
        self.effects.push(self.build.assign(temporary, value));
        temporary
    }

    /// Finds a variable now, and gives what stands for it later.
    pub(crate) fn keep_reference(&mut self, variable: Expr<'a>) -> Expr<'a> {
        let temporary = self.build.variable("", VariableKind::Temporary, RefKind::Ref, variable.ty);
        self.temporaries.push(temporary);
        self.effects.push(self.build.ref_assign(self.build.read(temporary), variable));
        self.build.read(temporary)
    }

    pub(crate) fn finish(self, value: Expr<'a>) -> Expr<'a> {
        if self.temporaries.is_empty() && self.effects.is_empty() {
            return value;
        }
        let symbols = self.build.symbols;
        let temporaries = symbols.slice(&self.temporaries);
        let effects = symbols.slice(&self.effects);
        let sequence = symbols.alloc(Sequence { temporaries, effects, value });
        self.build.expr(ExprKind::Sequence(sequence), value.ty)
    }
}
