//! Giving an operand a type.

mod convertible;
mod delegates;
mod function_types;
mod values;

use super::Binder;
use super::operand::{Operand, OperandKind};
use crate::bound::{Expr, ExprKind, SwitchArm};
use crate::constant::Constant;
use crate::symbols::{Known, Type, error};
use crate::typing::{self, Cast};

/// Whether a fault has been reported that makes the conversion moot. A lambda may itself be why its
/// delegate type has an error in it, and has then yet to report that.
fn is_beyond_help(operand: &Operand<'_>, to: Type<'_>) -> bool {
    let is_lambda = matches!(operand.kind, OperandKind::Lambda(_)) && to.is_delegate();
    operand.is_error() || to.is_error() && !is_lambda
}

impl<'a> Binder<'a> {
    pub(super) fn convert(&mut self, operand: Operand<'a>, to: Type<'a>) -> Expr<'a> {
        self.converted(operand, to, Cast::Implicit)
    }

    pub(super) fn cast(&mut self, operand: Operand<'a>, to: Type<'a>) -> Expr<'a> {
        self.converted(operand, to, Cast::Explicit)
    }

    /// The operand as the type that it has by itself.
    pub(super) fn natural(&mut self, operand: Operand<'a>) -> Expr<'a> {
        if let Some(value) = operand.value() {
            return value;
        }
        if let Some(ty) = operand.ty.or_else(|| self.function_type(&operand)) {
            return self.shaped(operand, ty, Cast::Implicit);
        }
        let (code, message) = match operand.kind {
            OperandKind::Conditional(_, [then, otherwise]) => (
                "CS0173",
                format!("{} and {} have no type in common", then.describe(), otherwise.describe()),
            ),
            OperandKind::Switch(..) => {
                ("CS8506", "the arms of this `switch` have no type in common".to_owned())
            }
            OperandKind::Group(group) if group.overloads.all.is_empty() => {
                ("CS0119", format!("`{}` is a method, so it needs `()` after it", group.name.text))
            }
            OperandKind::Lambda(_) | OperandKind::Group(_) => {
                ("CS8917", format!("cannot infer a delegate type for {}", operand.describe()))
            }
            OperandKind::Throw(_) => ("CS8115", "`throw` cannot be an expression here".to_owned()),
            OperandKind::Collection(_) => {
                ("CS9176", "there is no type here for the collection to take".to_owned())
            }
            OperandKind::New(..) => {
                ("CS8754", "there is no type here for `new()` to take".to_owned())
            }
            _ => ("CS0815", format!("{} has no type of its own", operand.describe())),
        };
        self.fail(code, operand.span, message)
    }

    pub(super) fn converted(&mut self, operand: Operand<'a>, to: Type<'a>, cast: Cast) -> Expr<'a> {
        if is_beyond_help(&operand, to) {
            return self.at(operand.span).error();
        }
        if let Some(value) = operand.value() {
            let value = Expr { span: operand.span, ..value };
            return self
                .convert_value(value, to, cast)
                .unwrap_or_else(|| self.mismatch(&operand, to, cast));
        }
        if self.takes_shape(&operand, to, cast) {
            return self.shaped(operand, to, cast);
        }
        if operand.is_null() {
            return self
                .convert_by_operator(operand, to, cast)
                .unwrap_or_else(|| self.mismatch(&operand, to, cast));
        }
        let is_function = matches!(operand.kind, OperandKind::Lambda(_) | OperandKind::Group(_));
        if operand.ty.is_none()
            && !(is_function && typing::upcasts(self.ty(Known::MulticastDelegate), to))
        {
            return self.mismatch(&operand, to, cast);
        }
        let value = self.natural(operand);
        self.converted(value.into(), to, cast)
    }

    /// Whether the operand is made as a `to` at once, and not as its own type first. Its parts may
    /// still be at fault.
    fn takes_shape(&mut self, operand: &Operand<'a>, to: Type<'a>, cast: Cast) -> bool {
        match operand.kind {
            OperandKind::Value(_) => false,
            OperandKind::Null => to.admits_null(),
            OperandKind::Default
            | OperandKind::Throw(_)
            | OperandKind::New(..)
            | OperandKind::Untyped(_) => true,
            OperandKind::Lambda(_) | OperandKind::Group(_) => {
                to.is_delegate() || to.is(Known::Expression)
            }
            OperandKind::Tuple(elements) => to
                .without_nullable()
                .tuple_elements()
                .is_some_and(|types| types.len() == elements.len()),
            OperandKind::Collection(_) => typing::collection_element(to).is_some(),
            OperandKind::Conditional(..) | OperandKind::Switch(..) => {
                !operand.has_type(|natural| typing::converts(natural, to, cast))
            }
            OperandKind::Interpolated(_) => Self::takes_interpolation(to),
            OperandKind::Stackalloc(element, ..) => {
                to.pointee().is_some_and(|pointee| pointee == element || pointee.is_void())
            }
        }
    }

    fn shaped(&mut self, operand: Operand<'a>, to: Type<'a>, cast: Cast) -> Expr<'a> {
        let (span, build) = (operand.span, self.at(operand.span));
        let value_type = to.without_nullable();
        let made = match operand.kind {
            OperandKind::Value(value) => value,
            OperandKind::Null if to.is_nullable() || to.is_param() => build.default(to),
            OperandKind::Null => build.constant(Constant::Null, to),
            OperandKind::Default | OperandKind::Untyped(_) => build.default(to),
            OperandKind::Throw(exception) => build.expr(ExprKind::Throw(exception), to),
            OperandKind::Lambda(lambda) => self.lambda_as(lambda, to),
            OperandKind::Group(group) => self.delegate_of(group, to, span),
            OperandKind::Tuple(elements) => self.tuple_as(elements, value_type, cast, span),
            OperandKind::New(args, initializer, env) => {
                self.within(*env, |binder| binder.construct(value_type, args, initializer, span))
            }
            OperandKind::Collection(elements) => self.collection_as(elements, value_type, span),
            OperandKind::Conditional(condition, arms) => {
                let [then, otherwise] = arms.map(|arm| self.convert(arm, to));
                build.expr(ExprKind::Conditional(condition, then.boxed(), otherwise.boxed()), to)
            }
            OperandKind::Switch(input, tests, values) => {
                let arms = tests.iter().zip(values);
                let arms: Vec<_> = arms
                    .map(|(&(pattern, guard), &value)| SwitchArm {
                        pattern,
                        guard,
                        value: self.convert(value, to),
                    })
                    .collect();
                build.expr(ExprKind::Switch(input, self.symbols.slice(&arms)), to)
            }
            OperandKind::Interpolated(pieces) => self.interpolation_as(pieces, to, &[], span),
            OperandKind::Stackalloc(element, count, elements) => {
                let own = if to.is_pointer() { element.pointer() } else { to };
                build.expr(ExprKind::Stackalloc(count, elements), own)
            }
        };
        if made.ty == to { made } else { self.convert(made.into(), to) }
    }

    fn mismatch(&mut self, operand: &Operand<'a>, to: Type<'a>, cast: Cast) -> Expr<'a> {
        let (span, found) = (operand.span, operand.describe());
        let constant = operand.value().and_then(|value| value.constant());
        let expected = |code| error(code, span, format!("expected `{to}`, found {found}"));
        let diagnostic = match (operand.kind, constant) {
            (OperandKind::Null, _) if to.is_param() => {
                expected("CS0403").with_help("write `default`")
            }
            (OperandKind::Null, _) => error("CS0037", span, format!("`{to}` cannot be null")),
            (OperandKind::Lambda(_), _) => expected("CS1660"),
            (OperandKind::Group(_), _) => expected("CS0428").with_help("to call it, add `()`"),
            (OperandKind::Collection(_), _) => expected("CS9174"),
            _ if cast == Cast::Explicit => {
                error("CS0030", span, format!("cannot cast {found} to `{to}`"))
            }
            (_, Some(Constant::I32(value)))
                if to.is_integer() && !to.is(Known::Char) && operand.has_type(Type::is_integer) =>
            {
                error("CS0031", span, format!("{value} does not fit in `{to}`"))
            }
            (_, Some(Constant::F64(_))) if to.is(Known::Single) => {
                expected("CS0664").with_help("end the number with `f`")
            }
            (_, Some(Constant::F64(_))) if to.is(Known::Decimal) => {
                expected("CS0664").with_help("end the number with `m`")
            }
            _ if operand.has_type(|from| typing::converts(from, to, Cast::Explicit)) => {
                expected("CS0266").with_help(format!("if that is meant, cast it: `({to})`"))
            }
            _ => expected("CS0029"),
        };
        self.refuse(diagnostic, span)
    }
}
