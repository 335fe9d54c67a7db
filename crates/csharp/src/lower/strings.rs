//! Joining strings.

use super::function::Lowering;
use crate::bound::{Expr, ExprKind};
use crate::constant::Constant;
use crate::symbols::Known;

/// `string.Concat` takes no more without an array.
const MOST_OPERANDS: usize = 4;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn concatenate(&mut self, whole: &Expr<'a>) {
        let (string, mut parts) = (self.ty(Known::String), Vec::new());
        self.collect_parts(whole, &mut parts);
        let runs = parts.chunk_by(|one, next| one.constant().and(next.constant()).is_some());
        let parts: Vec<_> = runs.map(|run| self.merged(run)).collect();
        let empty = self.build.string("");
        let joined = match parts[..] {
            [] => empty,
            [only] => self.build.expr(ExprKind::Coalesce(only.boxed(), empty.boxed()), string),
            _ if parts.len() <= MOST_OPERANDS => self.call_static(string, "Concat", &parts),
            _ => self.call_static(string, "Concat", &[self.build.array(string, &parts)]),
        };
        self.value(&joined);
    }

    fn collect_parts(&self, expr: &Expr<'a>, parts: &mut Vec<Expr<'a>>) {
        match expr.kind {
            ExprKind::Concat(left, right) => {
                self.collect_parts(left, parts);
                self.collect_parts(right, parts);
            }
            ExprKind::Constant(Constant::Null | Constant::String([])) => {}
            ExprKind::Constant(Constant::String(text)) => parts.push(self.build.utf16(text)),
            ExprKind::Constant(Constant::Char(unit)) => {
                parts.push(self.build.utf16(self.symbols.slice(&[unit])))
            }
            _ => parts.push(self.text_of(*expr)),
        }
    }

    /// Neighbouring constants as one, or else the one part that is no constant.
    fn merged(&self, run: &[Expr<'a>]) -> Expr<'a> {
        if let [only] = run {
            return *only;
        }
        let texts = run.iter().filter_map(|part| match part.constant()? {
            Constant::String(text) => Some(text),
            _ => None,
        });
        self.build.utf16(self.symbols.collect(texts.flatten().copied()))
    }

    /// `value?.ToString()`, on a copy.
    pub(super) fn text_of(&self, value: Expr<'a>) -> Expr<'a> {
        let (build, string) = (self.build, self.ty(Known::String));
        if value.ty == string {
            return value;
        }
        let is_unchanged = super::places::is_scalar(value.ty);
        let value =
            if is_unchanged { value } else { build.expr(ExprKind::Copy(value.boxed()), value.ty) };
        if value.ty.is_value_type() {
            return self.call_on(value, "ToString", &[]);
        }
        let alias = build.alias(value.ty);
        let Some(method) = self.library_method(self.ty(Known::Object), "ToString", &[]) else {
            return build.error();
        };
        let access = build.call(Some(build.read(alias)), method, &[]).boxed();
        build.expr(ExprKind::ConditionalAccess { receiver: value.boxed(), alias, access }, string)
    }
}
