//! Whether an operand would convert, with nothing made and nothing reported.

use crate::bind::Binder;
use crate::bind::operand::{Element, Operand, OperandKind};
use crate::bound::Expr;
use crate::constant::Constant;
use crate::symbols::{Known, Type};
use crate::typing::{self, Cast, Source, UserConversion};

/// A constant as the narrower type, or a zero as the enum, that it converts to implicitly.
pub(super) fn narrowed_constant<'a>(value: &Expr<'a>, to: Type<'a>) -> Option<Constant<'a>> {
    let (constant, target) = (value.constant()?, to.underlying().known()?);
    let is_allowed = match value.ty.known()? {
        Known::Char => false,
        from if to.is_enum() => {
            from.is_numeric() && constant.converted(Known::Double) == Some(Constant::F64(0.0))
        }
        Known::Int32 => target.is_integer() && target != Known::Char,
        Known::Int64 => target == Known::UInt64,
        _ => false,
    };
    is_allowed.then(|| constant.converted(target))?
}

/// By a standard conversion of the operand as it stands.
fn fits<'a>(operand: &Operand<'a>, to: Type<'a>) -> bool {
    operand.has_type(|from| typing::standard_implicit(from, to).is_some())
        || operand.is_null() && to.admits_null()
        || operand
            .value()
            .is_some_and(|value| narrowed_constant(&value, to.without_nullable()).is_some())
}

pub(super) fn operator_for<'a>(
    operand: &Operand<'a>,
    to: Type<'a>,
    cast: Cast,
) -> Option<UserConversion<'a>> {
    typing::user_conversion(&Source { ty: operand.ty, fits: &|ty| fits(operand, ty) }, to, cast)
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn can_convert(&mut self, operand: &Operand<'a>, to: Type<'a>) -> bool {
        if operand.ty == Some(to) || super::is_beyond_help(operand, to) {
            return true;
        }
        if !self.takes_shape(operand, to, Cast::Implicit) {
            return match operand.kind {
                OperandKind::Lambda(_) | OperandKind::Group(_) => {
                    typing::upcasts(self.ty(Known::MulticastDelegate), to)
                        && self.function_type(operand).is_some()
                }
                _ if operand.ty.is_none() && !operand.is_null() => false,
                _ => fits(operand, to) || operator_for(operand, to, Cast::Implicit).is_some(),
            };
        }
        match operand.kind {
            _ if !self.symbols.take_steps(1) => false,
            OperandKind::Lambda(lambda) => self.lambda_fits(lambda, to),
            OperandKind::Group(group) => self.method_for_delegate(group, to).is_some(),
            OperandKind::Tuple(elements) => {
                let types = to.without_nullable().tuple_elements().unwrap_or_default();
                elements.iter().zip(types).all(|(element, ty)| self.can_convert(element, ty))
            }
            OperandKind::Collection(elements) => typing::collection_element(to).is_some_and(|ty| {
                elements.iter().all(|element| match element {
                    Element::Single(value) => self.can_convert(value, ty),
                    Element::Spread(_, own) => {
                        own.is_error() || typing::converts_implicitly(*own, ty)
                    }
                })
            }),
            _ => operand.arms().into_iter().flatten().all(|arm| self.can_convert(arm, to)),
        }
    }
}
