//! Patterns, as tests in the order that they are written.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::library::needs_box;
use super::variables::Temporaries;
use super::walk::read;
use crate::bound::*;
use crate::code::Label;
use crate::constant::Constant;
use crate::symbols::{Known, Type};

/// Whether a pattern looks at its input just once, and first of all.
fn reads_once<'a>(pattern: &Pattern<'a>, input: Type<'a>) -> bool {
    match *pattern {
        Pattern::Bind(_) | Pattern::Null | Pattern::Equal(_) | Pattern::Relational(..) => true,
        Pattern::Not(inner) => reads_once(inner, input),
        Pattern::Type(ty, inner) => {
            !input.is_value_type()
                && (matches!(inner, Pattern::Any) || (!needs_box(ty) && ty != input))
        }
        _ => false,
    }
}

impl<'a> Lowering<'_, 'a> {
    /// Goes to `label` if whether the value matches is `sense`.
    pub(super) fn branch_on_pattern(
        &mut self,
        value: &Expr<'a>,
        pattern: &Pattern<'a>,
        sense: bool,
        label: Label,
    ) {
        let mut owned = Temporaries::new();
        let is_stable = reads_once(pattern, value.ty) || self.is_slot(value);
        let input = if is_stable { *value } else { self.keep(value, &mut owned) };
        self.test(&input, pattern, sense, label);
        self.free(&owned);
    }

    /// `input` may be read many times.
    pub(super) fn test(
        &mut self,
        input: &Expr<'a>,
        pattern: &Pattern<'a>,
        sense: bool,
        label: Label,
    ) {
        match *pattern {
            Pattern::Any if sense => self.code.jump(label),
            Pattern::Any => {}
            Pattern::Bind(variable) => {
                self.assign(&read(variable), input, false);
                self.test(input, &Pattern::Any, sense, label);
            }
            Pattern::Null => self.branch_on_null(input, sense, label),
            Pattern::Equal(value) => {
                self.branch(&self.comparison(BinaryOp::Equal, *input, value), sense, label)
            }
            Pattern::Relational(op, value) => {
                self.branch(&self.comparison(op, *input, value), sense, label)
            }
            Pattern::Not(inner) => self.test(input, inner, !sense, label),
            Pattern::Type(ty, Pattern::Any) if !input.ty.is_value_type() => {
                self.reference_value(input);
                if ty != input.ty {
                    self.code.typed(Opcode::Isinst, ty);
                }
                self.code.branch_if(sense, label);
            }
            Pattern::Type(ty, inner) => self.all_of(sense, label, |this, failed| {
                let mut owned = Temporaries::new();
                let narrowed = this.narrow(input, ty, failed, &mut owned);
                this.branch_on_pattern(&narrowed, inner, false, failed);
                this.free(&owned);
            }),
            Pattern::Parts(parts) => {
                self.all_of(sense, label, |this, failed| this.test_parts(input, parts, failed))
            }
            Pattern::And(left, right) => self.all_of(sense, label, |this, failed| {
                this.test(input, left, false, failed);
                this.test(input, right, false, failed);
            }),
            Pattern::Or(left, right) => self.all_of(!sense, label, |this, matched| {
                this.test(input, left, true, matched);
                this.test(input, right, true, matched);
            }),
        }
    }

    /// Goes to `label` if whether all pass is `sense`. `tests` go to the label that they are given
    /// when one fails.
    fn all_of(&mut self, sense: bool, label: Label, tests: impl FnOnce(&mut Self, Label)) {
        if !sense {
            return tests(self, label);
        }
        let failed = self.code.label();
        tests(self, failed);
        self.code.jump(label);
        self.code.mark(failed);
    }

    fn test_parts(&mut self, input: &Expr<'a>, parts: &Parts<'a>, failed: Label) {
        let mut owned = Temporaries::new();
        self.alias(parts.input, *input);
        self.declare_temporaries(parts.temporaries, input.ty, &mut owned);
        parts.setup.iter().for_each(|setup| self.effect(setup));
        for (part, pattern) in
            parts.parts.iter().filter(|(_, pattern)| !matches!(pattern, Pattern::Any))
        {
            self.branch_on_pattern(part, pattern, false, failed);
        }
        self.free(&owned);
    }

    /// Goes to `failed` unless the input is of a type, and gives it as that type.
    fn narrow(
        &mut self,
        input: &Expr<'a>,
        ty: Type<'a>,
        failed: Label,
        owned: &mut Temporaries<'a>,
    ) -> Expr<'a> {
        if input.ty.without_nullable() == ty {
            if !ty.is_value_type() || input.ty.is_nullable() {
                self.branch_on_null(input, true, failed);
            }
            return if input.ty == ty {
                *input
            } else {
                self.call_on(*input, "GetValueOrDefault", &[])
            };
        }
        if !needs_box(ty) {
            let cast = self.keep(&self.build.convert(*input, Conversion::TryCast, ty), owned);
            self.branch_on_null(&cast, true, failed);
            return cast;
        }
        self.reference_value(input);
        self.code.typed(Opcode::Isinst, ty);
        self.code.branch_if(false, failed);
        self.build.convert(*input, Conversion::Unbox, ty)
    }

    fn comparison(&self, op: BinaryOp, input: Expr<'a>, value: Constant<'a>) -> Expr<'a> {
        let (build, ty) = (self.build, input.ty);
        match value {
            Constant::String(text) if ty.span_element().is_some() => self.span_equals(input, text),
            Constant::String(text) => {
                self.call_static(ty, "op_Equality", &[input, build.utf16(text)])
            }
            Constant::Decimal(_) => {
                let order = self.call_static(ty, "Compare", &[input, build.constant(value, ty)]);
                build.binary(op, order, build.int(0))
            }
            _ if value.float().is_some_and(f64::is_nan) => self.call_static(ty, "IsNaN", &[input]),
            _ => build.binary(op, input, build.constant(value, ty)),
        }
    }

    fn span_equals(&self, span: Expr<'a>, text: &'a [u16]) -> Expr<'a> {
        let extensions = self.ty(Known::MemoryExtensions);
        let char = self.ty(Known::Char);
        let other = self.call_static(extensions, "AsSpan", &[self.build.utf16(text)]);
        let candidates = extensions
            .methods("SequenceEqual")
            .filter(|method| method.def.type_params().len() == 1);
        let method = candidates
            .map(|method| method.with_type_args(&[char]))
            .find(|method| method.param_types().eq([span.ty, other.ty]));
        match method {
            Some(method) => self.build.call(None, method, &[span, other]),
            None => self.call_static(extensions, "SequenceEqual", &[span, other]),
        }
    }
}
