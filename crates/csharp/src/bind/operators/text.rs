//! Joining strings, which gives a constant where they are constants.

use ilkit_diagnostic::Span;
use smallvec::SmallVec;

use crate::bind::Binder;
use crate::bind::operand::Operand;
use crate::bound::{BinaryOp, Expr, ExprKind};
use crate::constant::Constant;
use crate::symbols::Known;
use crate::syntax::tree::{self, ExprKind as Syntax};

/// All the strings of an image must start within 16 MiB.
const MAX_CONSTANT_LENGTH: usize = 8_000_000;

fn constant_text<'a>(value: &Expr<'a>) -> Option<&'a [u16]> {
    match value.constant().filter(|_| value.ty.is(Known::String))? {
        Constant::String(text) => Some(text),
        _ => Some(&[]),
    }
}

impl<'a> Binder<'a> {
    /// `a + b + c`. The constant strings that it starts with are joined at once, since joining them
    /// in pairs would copy the first of them over and over.
    pub(in crate::bind) fn sum(&mut self, whole: &'a tree::Expr<'a>) -> Expr<'a> {
        let (mut first, mut additions) = (whole, SmallVec::<[_; 4]>::new());
        while let Syntax::Binary(BinaryOp::Add, left, right) = first.kind {
            additions.push((right, first.span));
            first = left;
        }
        let text_of = |operand: &Operand<'a>| constant_text(&operand.value()?);
        let (mut sum, mut texts) = (self.operand(first), Vec::new());
        texts.extend(text_of(&sum));
        for (right, span) in additions.into_iter().rev() {
            let right = self.operand(right);
            if let Some(text) = text_of(&right).filter(|_| !texts.is_empty()) {
                texts.push(text);
                sum.span = span;
                continue;
            }
            if !texts.is_empty() {
                sum = self.joined(&std::mem::take(&mut texts), sum.span).into();
            }
            sum = self.binary(BinaryOp::Add, [sum, right], span).into();
        }
        if texts.is_empty() { self.natural(sum) } else { self.joined(&texts, whole.span) }
    }

    /// Each part may be of any type.
    pub(in crate::bind) fn concat(&self, parts: &[Expr<'a>], span: Span) -> Expr<'a> {
        if let Some(texts) = parts.iter().map(constant_text).collect::<Option<Vec<_>>>() {
            return self.joined(&texts, span);
        }
        parts[1..].iter().fold(parts[0], |left, right| {
            let kind = ExprKind::Concat(left.boxed(), right.boxed());
            self.at(span).expr(kind, self.ty(Known::String))
        })
    }

    fn joined(&self, texts: &[&[u16]], span: Span) -> Expr<'a> {
        if texts.iter().map(|text| text.len()).sum::<usize>() > MAX_CONSTANT_LENGTH {
            let message = format!("this string has more than {MAX_CONSTANT_LENGTH} characters");
            return self.fail("CS8095", span, message);
        }
        self.at(span).utf16(self.symbols.slice(&texts.concat()))
    }
}
