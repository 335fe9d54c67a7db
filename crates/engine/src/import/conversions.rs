//! Conversions between numbers (ECMA-335 III.3.27 to III.3.29).
//!
//! Where the standard leaves the result open, floats saturate as they do since .NET 9.

use ilkit_metadata::Signedness::{self, Signed, Unsigned};
use ilkit_metadata::{BinaryOperator, Comparison, Primitive};

use super::Emitter;
use super::emitter::Operand;
use crate::class::scalar_of;
use crate::failure::{Fault, Result};
use crate::ir::*;

/// A number type that a conversion can give.
#[derive(Clone, Copy)]
struct Target {
    scalar: Scalar,
    signedness: Signedness,
}

impl Target {
    fn new(primitive: Primitive) -> Self {
        use Primitive::*;
        let is_unsigned = matches!(primitive, UInt8 | UInt16 | UInt32 | UInt64 | NativeUInt);
        let scalar = scalar_of(primitive).expect("opcodes convert to numbers");
        Self { scalar, signedness: if is_unsigned { Unsigned } else { Signed } }
    }
}

/// The least and the greatest integer of a size in bytes.
fn range(size: u32, signedness: Signedness) -> (i128, i128) {
    let count = 1 << (8 * size);
    if signedness == Signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
}

impl Emitter<'_, '_> {
    pub(super) fn convert(&mut self, to: Primitive) -> Result<()> {
        let (value, target) = (self.pop_value()?, Target::new(to));
        self.push_converted(value, target.signedness, target)
    }

    pub(super) fn convert_checked(&mut self, to: Primitive, source: Signedness) -> Result<()> {
        let (value, target) = (self.pop_value()?, Target::new(to));
        let (least, most) = range(target.scalar.size(), target.signedness);
        match self.kind(value).is_float() {
            true => self.check_float_range(value, least, most)?,
            false => self.check_integer_range(value, source, least, most),
        }
        self.push_converted(value, source, target)
    }

    /// `conv.r.un`. Rounding once, to the width that is wanted next, is what .NET does.
    pub(super) fn convert_unsigned_to_float(&mut self, kind: Kind) -> Result<()> {
        let value = self.pop_value()?;
        let result = match self.kind(value).is_float() {
            true => self.resize(value, kind)?,
            false => self.unary(kind, Unary::IntegerToFloat(Unsigned), value),
        };
        self.push(result);
        Ok(())
    }

    /// `widening` is how an `int32` becomes 64 bits.
    fn push_converted(&mut self, value: Value, widening: Signedness, target: Target) -> Result<()> {
        let (from, to) = (self.kind(value), target.scalar.kind());
        let operator = match (from.is_float(), to.is_float()) {
            (false, true) => Some(Unary::IntegerToFloat(Signed)),
            (true, false) if target.scalar.is_small() => Some(Unary::FloatToInteger(Signed)),
            (true, false) => Some(Unary::FloatToInteger(target.signedness)),
            _ => ((from, to) == (Kind::I32, Kind::I64)).then_some(Unary::Extend(widening)),
        };
        let value = operator.map_or(value, |operator| self.unary(to, operator, value));
        let result = self.fit(Operand::Scalar(value), target.scalar)?;
        self.push(result);
        Ok(())
    }

    fn check_integer_range(&mut self, value: Value, source: Signedness, least: i128, most: i128) {
        let possible = range(Scalar::from(self.kind(value)).size(), source);
        let (least, most) = (least.max(possible.0), most.min(possible.1));
        if (least, most) != possible {
            let from_least = self.binary_with(BinaryOperator::Subtract, value, least as i64);
            self.require_at_most(from_least, (most - least) as i64, Fault::Overflow);
        }
    }

    /// The fraction is dropped, so all that lies strictly between the neighbours of the range fits.
    fn check_float_range(&mut self, value: Value, least: i128, most: i128) -> Result<()> {
        let value = self.resize(value, Kind::F64)?;
        let below = ((least - 1) as f64).min((least as f64).next_down());
        for (comparison, bound) in
            [(Comparison::Greater, below), (Comparison::Less, (most + 1) as f64)]
        {
            let bound = self.float(Kind::F64, bound);
            let holds = self.compare(comparison, Signed, value, bound);
            self.require(holds, Fault::Overflow);
        }
        Ok(())
    }
}
