//! `as`.

use ilkit_diagnostic::{Diagnostic, Span};

use super::arithmetic::as_integer;
use super::layout::unshared;
use super::method::MethodWriter;
use crate::Result;
use crate::il::typed::Node;
use crate::il::types::{Head, IntegerType, Ty};

impl MethodWriter<'_, '_> {
    pub(super) fn cast(&mut self, value: &Node, to: &Ty, span: Span) -> Result<()> {
        if value.ty != *to && self.emitter.program.is_enum(&value.ty) {
            self.load_tag(value)?;
            return self.convert(&Ty::named("i64"), to, span);
        }
        self.value(value)?;
        self.convert(&value.ty, to, span)
    }

    /// Converts the top of the stack.
    pub(super) fn convert(&mut self, from: &Ty, to: &Ty, span: Span) -> Result<()> {
        let from = unshared(from);
        let is_float = |ty: &Ty| ty.head().is_some_and(Head::is_float);
        let to_float = if to.is(Head::F32) { "conv.r4" } else { "conv.r8" };
        match (as_integer(from), as_integer(to).filter(|_| !(self.is_users && to.is(Head::Bool)))) {
            _ if from == to => {}
            (Some(from), Some(to)) => self.convert_integer(from, to, span)?,
            (Some(integer), None) if is_float(to) && integer.is_wide() => {
                self.call_function("wide_to_float", &[from.clone(), to.clone()], span)?;
            }
            (Some(integer), None) if is_float(to) && integer.is_signed => self.line(to_float),
            (Some(_), None) if is_float(to) => self.lines(&format!("conv.r.un; {to_float}")),
            (None, Some(integer)) if is_float(from) => {
                self.line("conv.r8");
                self.call_function(
                    if integer.is_wide() { "wide_from_float" } else { "from_float" },
                    std::slice::from_ref(to),
                    span,
                )?;
            }
            _ if is_float(from) && is_float(to) => self.line(to_float),
            _ => {
                let [from, to] = [from, to].map(|ty| self.emitter.program.show(ty));
                return Err(Diagnostic::error(format!("`{from}` cannot be cast to `{to}`"))
                    .at(span)
                    .into());
            }
        }
        Ok(())
    }

    fn convert_integer(
        &mut self,
        mut from: IntegerType,
        to: IntegerType,
        span: Span,
    ) -> Result<()> {
        if from.is_wide() && !to.is_wide() {
            let halves = self.layout(&Head::Integer(from).ty(), span)?;
            self.line(format_args!("ldfld {}", halves.variants[0].fields[1].reference));
            from.bits = 64;
        }
        // What is added on the left depends on the sign of the source alone.
        if from.bits <= 32 && to.bits > 32 {
            self.line(if from.is_signed { "conv.i8" } else { "conv.u8" });
        } else if to.bits < 32 || (from.bits == 64 && to.bits == 32) {
            self.line(format_args!("conv.{}", to.suffix()));
        }
        if to.is_wide() && !from.is_wide() {
            self.call_function(
                if from.is_signed { "halves_of_signed" } else { "halves_of_unsigned" },
                &[],
                span,
            )?;
        }
        Ok(())
    }
}
