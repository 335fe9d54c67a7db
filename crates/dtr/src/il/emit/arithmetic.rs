//! Numbers and operators. Overflow panics, as it does in a debug build.
//!
//! An integer of fewer than 32 bits is on the stack as its own value in an `int32`. One of 128 bits
//! is a struct, whose operators are in the library.

use ilkit_diagnostic::{Diagnostic, Span};

use super::calls::Attempt;
use super::layout::unshared;
use super::method::MethodWriter;
use crate::Result;
use crate::il::typed::{Node, Op};
use crate::il::types::{Head, IntegerType, Ty};
use crate::model::{BinaryOp, UnaryOp};

impl IntegerType {
    /// Such as `u1`, as the names of conversions end.
    pub(super) fn suffix(self) -> String {
        format!("{}{}", if self.is_signed { 'i' } else { 'u' }, self.bits / 8)
    }

    fn sign_suffix(self) -> &'static str {
        if self.is_signed { "" } else { ".un" }
    }
}

/// The integer type that a `bool` or a `char` computes as, or that of an integer.
pub(super) fn as_integer(ty: &Ty) -> Option<IntegerType> {
    match unshared(ty).head()? {
        Head::Integer(integer) => Some(integer),
        Head::Bool => IntegerType::named("u8"),
        Head::Char => IntegerType::named("u32"),
        _ => None,
    }
}

fn are_scalars(left: &Ty, right: &Ty) -> bool {
    [left, right].into_iter().all(|ty| unshared(ty).head().is_some_and(Head::is_scalar))
}

impl MethodWriter<'_, '_> {
    pub(super) fn integer(
        &mut self,
        magnitude: u128,
        is_negative: bool,
        ty: &Ty,
        span: Span,
    ) -> Result<()> {
        let Some(integer) = as_integer(ty).filter(|integer| integer.holds(magnitude, is_negative))
        else {
            let message = format!(
                "{}{magnitude} does not fit in `{}`",
                if is_negative { "-" } else { "" },
                self.emitter.program.show(ty)
            );
            return Err(Diagnostic::error(message).at(span).into());
        };
        let bits = if is_negative { magnitude.wrapping_neg() } else { magnitude };
        match integer.bits {
            128 => {
                self.lines(&format!("ldc.i8 {}; ldc.i8 {}", (bits >> 64) as i64, bits as i64));
                self.call_function("halves", &[], span)?;
            }
            64 => self.line(format_args!("ldc.i8 {}", bits as i64)),
            _ => self.line(format_args!("ldc.i4 {}", bits as i32)),
        }
        Ok(())
    }

    pub(super) fn float(&mut self, digits: &str, ty: &Ty, span: Span) -> Result<()> {
        // An `f32` is parsed as one, since rounding twice may give another.
        let (width, value) = if ty.is(Head::F32) {
            (4, digits.parse::<f32>().map(f64::from))
        } else {
            (8, digits.parse())
        };
        let value = value
            .ok()
            .filter(|value| value.is_finite())
            .ok_or_else(|| Diagnostic::error("this number is too large").at(span))?;
        self.line(format_args!("ldc.r{width} {value:?}"));
        Ok(())
    }

    fn no_operator(&self, symbol: &str, ty: &Ty, span: Span) -> Diagnostic {
        Diagnostic::error(format!("`{}` has no operator `{symbol}`", self.emitter.program.show(ty)))
            .at(span)
    }

    pub(super) fn unary(&mut self, operator: UnaryOp, operand: &Node, span: Span) -> Result<()> {
        self.value(operand)?;
        let ty = unshared(&operand.ty);
        match (operator, ty.head()) {
            (UnaryOp::Not, Some(Head::Bool)) => self.lines("ldc.i4.0; ceq"),
            (UnaryOp::Not, Some(Head::Integer(integer))) if integer.is_wide() => {
                self.call_function("wide_not", std::slice::from_ref(ty), span)?
            }
            (UnaryOp::Not, Some(Head::Integer(integer))) => {
                self.line("not");
                self.narrow("conv", integer);
            }
            (UnaryOp::Negate, Some(Head::F32 | Head::F64)) => self.line("neg"),
            (UnaryOp::Negate, Some(Head::Integer(integer))) if integer.is_signed => {
                self.integer(1, true, ty, span)?;
                self.compute(BinaryOp::Multiply, Attempt::Negate, integer, span)?;
            }
            _ => return Err(self.no_operator(operator.symbol(), ty, span).into()),
        }
        Ok(())
    }

    /// Brings a result back to a type of fewer than 32 bits.
    fn narrow(&mut self, conversion: &str, integer: IntegerType) {
        if integer.bits < 32 {
            self.line(format_args!("{conversion}.{}", integer.suffix()));
        }
    }

    pub(super) fn successor(&mut self, counter: &Node) -> Result<()> {
        self.value(counter)?;
        match counter.ty.head() {
            Some(Head::Integer(integer)) if !integer.is_wide() => {
                self.integer(1, false, &counter.ty, counter.span)?;
                self.line("add");
                Ok(())
            }
            _ => self
                .call_member("Step", "successor", vec![counter.ty.clone()], counter.span)
                .map(drop),
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOp,
        left: &Node,
        right: &Node,
        span: Span,
    ) -> Result<()> {
        self.value(left)?;
        if are_scalars(&left.ty, &right.ty) {
            return self.apply(operator, unshared(&left.ty), right, span);
        }
        self.holding(1, |this| this.value(right))?;
        let (interface, method) = operator.overload();
        if !self.call_member(interface, method, vec![left.ty.clone(), right.ty.clone()], span)? {
            self.line("ldc.i4.0");
        }
        Ok(())
    }

    /// Applies a built-in operator whose left operand, a `ty`, has been pushed.
    pub(super) fn apply(
        &mut self,
        operator: BinaryOp,
        ty: &Ty,
        right: &Node,
        span: Span,
    ) -> Result<()> {
        self.holding(1, |this| this.value(right))?;
        let attempt = match operator {
            BinaryOp::Add => Some(Attempt::Add),
            BinaryOp::Subtract => Some(Attempt::Subtract),
            BinaryOp::Multiply => Some(Attempt::Multiply),
            BinaryOp::Divide => Some(Attempt::Divide),
            BinaryOp::Remainder => Some(Attempt::Remainder),
            _ => None,
        };
        // IL names most operators as Rust's traits do.
        let instruction = operator.overload().1.trim_start_matches("bit");
        match (ty.head(), attempt) {
            (Some(Head::F32), Some(_)) => self.lines(&format!("{instruction}; conv.r4")),
            (Some(Head::F64), Some(_)) => self.line(instruction),
            (Some(Head::Integer(integer)), Some(attempt)) => match right.op {
                // Such a divisor can neither overflow nor be zero.
                Op::Integer { magnitude: 1.., is_negative: false }
                    if !integer.is_wide()
                        && matches!(attempt, Attempt::Divide | Attempt::Remainder) =>
                {
                    self.line(format_args!("{instruction}{}", integer.sign_suffix()));
                }
                _ => self.compute(operator, attempt, integer, span)?,
            },
            (Some(Head::Integer(integer)), None) if operator.is_shift() => {
                self.shift(operator, integer, right, span)?
            }
            (Some(Head::Integer(integer)), None) if integer.is_wide() => {
                self.call_function(&format!("wide_{instruction}"), std::slice::from_ref(ty), span)?
            }
            (Some(Head::Integer(_) | Head::Bool), None) if !operator.is_shift() => {
                self.line(instruction)
            }
            _ => return Err(self.no_operator(operator.symbol(), ty, span).into()),
        }
        Ok(())
    }

    /// Arithmetic on two integers that have been pushed.
    fn compute(
        &mut self,
        operator: BinaryOp,
        attempt: Attempt,
        integer: IntegerType,
        span: Span,
    ) -> Result<()> {
        let (instruction, sign) = (operator.overload().1, integer.sign_suffix());
        let divides = matches!(attempt, Attempt::Divide | Attempt::Remainder);
        if self.checks_overflow {
            self.mark(span, Some(attempt));
        }
        if integer.is_wide() {
            let checking = if self.checks_overflow && !divides { "_checked" } else { "" };
            return self.call_wide(&format!("wide_{instruction}{checking}"), integer, span);
        }
        if self.checks_overflow
            && operator == BinaryOp::Remainder
            && integer.is_signed
            && integer.bits < 32
        {
            // `MIN % -1` overflows because its quotient does, which an `int32` would not notice.
            let divisor = self.spill(&Head::Integer(integer).ty(), span)?;
            let (load, suffix) = (divisor.load(), integer.suffix());
            self.lines(&format!("dup; {load}; div; conv.ovf.{suffix}; pop; {load}"));
        }
        match (divides, self.checks_overflow && integer.bits >= 32) {
            (true, _) => self.line(format_args!("{instruction}{sign}")),
            (false, true) => self.line(format_args!("{instruction}.ovf{sign}")),
            (false, false) => self.line(instruction),
        }
        self.narrow(if self.checks_overflow { "conv.ovf" } else { "conv" }, integer);
        Ok(())
    }

    /// The library reports the attempt that has been marked, so the call must not mark another.
    fn call_wide(&mut self, name: &str, integer: IntegerType, span: Span) -> Result<()> {
        let was_users = std::mem::take(&mut self.is_users);
        self.call_function(name, &[Head::Integer(integer).ty()], span)?;
        self.is_users = was_users;
        Ok(())
    }

    /// Both operands have been pushed.
    fn shift(
        &mut self,
        operator: BinaryOp,
        integer: IntegerType,
        amount: &Node,
        span: Span,
    ) -> Result<()> {
        let is_left = operator == BinaryOp::ShiftLeft;
        let is_safe = match amount.op {
            Op::Integer { magnitude, is_negative } => {
                !is_negative && magnitude < integer.bits.into()
            }
            _ => false,
        };
        if self.checks_overflow && !is_safe {
            self.convert(&amount.ty, &Ty::named("u64"), span)?;
            self.mark(span, Some(if is_left { Attempt::ShiftLeft } else { Attempt::ShiftRight }));
            self.lines(&format!(
                "ldc.i4 {}; call int32 'shift_amount'(uint64, int32)",
                integer.bits
            ));
        } else {
            self.convert(&amount.ty, &Ty::named("i32"), span)?;
        }
        let instruction = operator.overload().1;
        if integer.is_wide() {
            return self.call_wide(&format!("wide_{instruction}"), integer, span);
        }
        self.line(format_args!(
            "{instruction}{}",
            if is_left { "" } else { integer.sign_suffix() }
        ));
        self.narrow("conv", integer);
        Ok(())
    }

    /// Pushes what is needed, and returns the branch to take if the comparison is `when`.
    pub(super) fn compare(
        &mut self,
        operator: BinaryOp,
        left: &Node,
        right: &Node,
        when: bool,
        span: Span,
    ) -> Result<String> {
        self.peek(left)?;
        self.holding(1, |this| this.peek(right))?;
        if !are_scalars(&left.ty, &right.ty) {
            let (interface, method) = operator.overload();
            self.call_member(interface, method, vec![left.ty.clone(), right.ty.clone()], span)?;
            return Ok(if when { "brtrue" } else { "brfalse" }.to_owned());
        }
        let mut integer = as_integer(&left.ty);
        if let Some(wide) = integer.filter(|integer| integer.is_wide()) {
            self.call_wide("wide_compare", wide, span)?;
            self.line("ldc.i4.0");
            integer = IntegerType::named("i32");
        }
        let test = match (operator, when) {
            (BinaryOp::Equal, true) | (BinaryOp::NotEqual, false) => return Ok("beq".to_owned()),
            (BinaryOp::Equal | BinaryOp::NotEqual, _) => return Ok("bne.un".to_owned()),
            (BinaryOp::Less, true) | (BinaryOp::GreaterOrEqual, false) => "blt",
            (BinaryOp::LessOrEqual, true) | (BinaryOp::Greater, false) => "ble",
            (BinaryOp::Greater, true) | (BinaryOp::LessOrEqual, false) => "bgt",
            _ => "bge",
        };
        // With a NaN every comparison fails, so the branch for failure is the unordered one.
        let is_unordered = integer.map_or(!when, |integer| !integer.is_signed);
        Ok(format!("{test}{}", if is_unordered { ".un" } else { "" }))
    }
}
