//! Converting a value from its type to another.

use super::convertible::{narrowed_constant, operator_for};
use crate::bind::operand::{Operand, Receiver};
use crate::bind::{Binder, Overflow};
use crate::bound::{Conversion, Dispatch, Expr, ExprKind};
use crate::constant::Constant;
use crate::symbols::{Known, Type};
use crate::typing::{self, Cast, Standard};

impl<'a> Binder<'a> {
    pub(super) fn convert_value(
        &mut self,
        value: Expr<'a>,
        to: Type<'a>,
        cast: Cast,
    ) -> Option<Expr<'a>> {
        if value.ty == to {
            return Some(self.same_type(value, to, cast));
        }
        let (build, value_type) = (self.at(value.span), to.without_nullable());
        if let Some(constant) =
            narrowed_constant(&value, value_type).filter(|_| value.ty != value_type)
        {
            return self.convert_value(build.constant(constant, value_type), to, Cast::Implicit);
        }
        let Some(standard) = typing::standard(value.ty, to, cast) else {
            return self.convert_by_operator(value.into(), to, cast);
        };
        Some(match standard {
            Standard::Identity => value,
            Standard::Numeric => self.numeric(value, to),
            Standard::Upcast | Standard::Downcast
                if value.constant() == Some(Constant::Null) && to.is_reference_type() =>
            {
                build.default(to)
            }
            Standard::Upcast if !to.is_param() => {
                let is_reference = value.ty.is_reference_type() && !value.ty.is_param();
                build.convert(
                    value,
                    if is_reference { Conversion::Retype } else { Conversion::Box },
                    to,
                )
            }
            Standard::Upcast | Standard::Downcast => {
                let is_reference = to.is_reference_type() && !to.is_param();
                build.convert(
                    self.as_reference(value),
                    if is_reference { Conversion::Cast } else { Conversion::Unbox },
                    to,
                )
            }
            Standard::Nullable => self.nullable_conversion(value, to, cast),
            Standard::Tuple => {
                let mut steps = build.steps();
                let elements = self.tuple_parts(steps.keep(value));
                let elements: Vec<_> = elements.into_iter().map(Operand::from).collect();
                steps.finish(self.tuple_as(&elements, to, cast, value.span))
            }
            Standard::Span => self.span_conversion(value, to),
        })
    }

    fn same_type(&self, value: Expr<'a>, to: Type<'a>, cast: Cast) -> Expr<'a> {
        let build = self.at(value.span);
        let is_cast = cast == Cast::Explicit && value.constant().is_none();
        if is_cast && value.is_variable() {
            build.expr(ExprKind::Copy(value.boxed()), to)
        } else if to.has_tuple_names() || value.ty.has_tuple_names() {
            Expr { ty: to, ..value }
        } else {
            value
        }
    }

    /// The value itself if it is a reference, and else its box.
    pub(in crate::bind) fn as_reference(&self, value: Expr<'a>) -> Expr<'a> {
        match value.ty.is_reference_type() && !value.ty.is_param() {
            true => value,
            false => self.at(value.span).convert(value, Conversion::Box, self.ty(Known::Object)),
        }
    }

    pub(in crate::bind) fn numeric(&mut self, value: Expr<'a>, to: Type<'a>) -> Expr<'a> {
        let (from, target) = (value.ty.underlying(), to.underlying());
        if value.ty == to {
            return value;
        }
        if let Some(folded) = value
            .constant()
            .zip(target.known())
            .and_then(|(constant, known)| self.fold_conversion(constant, known, &value, to))
        {
            return folded;
        }
        if from.is(Known::Decimal) || target.is(Known::Decimal) {
            return self.decimal_conversion(value, to);
        }
        self.at(value.span).convert(
            value,
            Conversion::Numeric { is_checked: self.is_checked() },
            to,
        )
    }

    fn fold_conversion(
        &self,
        constant: Constant<'a>,
        target: Known,
        value: &Expr<'a>,
        to: Type<'a>,
    ) -> Option<Expr<'a>> {
        let build = self.at(value.span);
        if let Some(converted) = constant.converted(target) {
            return Some(build.constant(converted, to));
        }
        // How much these hold is only known as the program runs.
        if matches!(target, Known::IntPtr | Known::UIntPtr)
            || value.ty.is(Known::IntPtr)
            || value.ty.is_pointer()
        {
            return None;
        }
        if self.env.overflow != Overflow::Unchecked
            || target == Known::Decimal
            || value.ty.is(Known::Decimal)
        {
            let text = self.compilation.source_text(value.span);
            return Some(self.fail(
                "CS0221",
                value.span,
                format!("the constant in `{text}` does not fit in `{to}`"),
            ));
        }
        Some(build.constant(Constant::wrapped(constant.integer().unwrap_or(0), target)?, to))
    }

    fn decimal_conversion(&mut self, value: Expr<'a>, to: Type<'a>) -> Expr<'a> {
        let operator_type = |ty: Type<'a>| match ty.known() {
            Some(Known::IntPtr) => self.ty(Known::Int64),
            Some(Known::UIntPtr) => self.ty(Known::UInt64),
            _ => ty.underlying(),
        };
        let (from, result) = (operator_type(value.ty), operator_type(to));
        let value = self.numeric(value, from);
        let converted = self.library_conversion(self.ty(Known::Decimal), value, result);
        self.numeric(converted, to)
    }

    /// By an operator of the library that stands for a conversion of the language.
    fn library_conversion(&self, holder: Type<'a>, value: Expr<'a>, to: Type<'a>) -> Expr<'a> {
        let mut operators = holder.methods("op_Implicit").chain(holder.methods("op_Explicit"));
        match operators.find(|method| method.result() == to && method.param_types().eq([value.ty]))
        {
            Some(method) => self.at(value.span).call(None, method, &[value]),
            None => self.fail(
                "CS0656",
                value.span,
                format!("`{holder}` has no operator from `{}` to `{to}`", value.ty),
            ),
        }
    }

    fn span_conversion(&mut self, value: Expr<'a>, to: Type<'a>) -> Expr<'a> {
        if value.ty.inline_array().is_some() {
            let span = self.inline_array_as_span(value);
            return self.convert(span.into(), to);
        }
        let Some(own) = value.ty.span_element() else {
            if value.ty.is(Known::String) {
                return self.call_static(
                    self.ty(Known::MemoryExtensions),
                    "AsSpan",
                    &[value],
                    value.span,
                );
            }
            let array = self.convert(value.into(), to.args()[0].array(1));
            return self.library_conversion(to, array, to);
        };
        let read_only = self.symbols.generic(Known::ReadOnlySpan, &[own]);
        let value = if value.ty == read_only {
            value
        } else {
            self.library_conversion(value.ty, value, read_only)
        };
        if read_only == to {
            value
        } else {
            self.call_named(Receiver::Type(to), "CastUp", &[value], value.span)
        }
    }

    fn nullable_conversion(&mut self, value: Expr<'a>, to: Type<'a>, cast: Cast) -> Expr<'a> {
        match (value.ty.is_nullable(), to.nullable_value()) {
            (true, Some(inner)) => {
                self.lift(value, to, |binder, value| binder.converted(value.into(), inner, cast))
            }
            (false, Some(inner)) => {
                let value = self.converted(value.into(), inner, cast);
                self.wrap(value, to)
            }
            (_, None) => {
                let value = self.get(value, "Value");
                self.converted(value.into(), to, cast)
            }
        }
    }

    pub(super) fn convert_by_operator(
        &mut self,
        operand: Operand<'a>,
        to: Type<'a>,
        cast: Cast,
    ) -> Option<Expr<'a>> {
        let user = operator_for(&operand, to, cast)?;
        let argument = self.converted(operand, user.from, cast);
        let implementer = [user.from, user.to].into_iter().find(|ty| ty.is_param());
        let dispatch = implementer.filter(|_| user.method.def.is_virtual());
        let dispatch = dispatch.map_or(Dispatch::Normal, Dispatch::Constrained);
        let call = |binder: &mut Self, value: Expr<'a>| {
            binder.call_operator(user.method, dispatch, &[value], value.span)
        };
        let result =
            if user.is_lifted { self.lift(argument, user.to, call) } else { call(self, argument) };
        self.convert_value(result, to, cast)
    }
}
