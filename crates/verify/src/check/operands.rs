//! Which values fit which operands.
//!
//! .NET's compiler checks only the arguments of calls. Elsewhere it takes a word for a word of
//! any kind, and those mixes that keep their meaning are tolerated. The rest, such as a float for
//! an integer or a number for an object, corrupt the program, and are refused.

use ilkit_types::Type;

use super::Checker;
use crate::stack::{Facts, Slot};
use crate::{Code, StackType, Verdict};

/// A class of operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Number,
    Integer,
    Float,
    /// An index, a size or the amount of a shift.
    Count,
    Condition,
    Object,
    Array,
    Address,
    /// An address in an instruction that is unverifiable anyway.
    Block,
    Function,
}

/// Where a value is going.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Site {
    /// A variable, a field, an element or the method's result.
    Place,
    /// A parameter, counted from 1.
    Argument(usize),
}

impl Need {
    fn description(self) -> (Code, &'static str) {
        match self {
            Self::Number => (Code::ExpectedNumericType, "a number"),
            Self::Integer => (Code::ExpectedIntegerType, "an integer"),
            Self::Float => (Code::ExpectedFloatType, "a float"),
            Self::Count => (Code::StackUnexpected, "an `int32` or a `native int`"),
            Self::Condition => (Code::StackUnexpected, "an integer, an object or an address"),
            Self::Object => (Code::StackObjRef, "an object"),
            Self::Array => (Code::ExpectedArray, "an array"),
            Self::Address | Self::Block => (Code::StackByRef, "a managed address"),
            Self::Function => (Code::StackMethod, "the address of a method"),
        }
    }

    fn verdict_on(self, found: StackType) -> Option<Verdict> {
        use StackType::*;
        match (self, found) {
            (_, Unknown) => None,
            (_, Parameter(_)) => Some(Verdict::Unknown),
            (Self::Number | Self::Integer, Int32 | Int64 | NativeInt) => None,
            (Self::Number | Self::Float, Float32 | Float64) => None,
            (Self::Count, Int32 | NativeInt) => None,
            (Self::Condition, Int32 | Int64 | NativeInt | Null | Object(_) | ByRef(_)) => None,
            (Self::Object | Self::Array, Null | Object(_)) => None,
            (Self::Address | Self::Block, ByRef(_)) => None,
            (Self::Block | Self::Function, NativeInt) => None,
            (Self::Address, NativeInt) => Some(Verdict::Unverifiable),

            (Self::Number | Self::Integer, ByRef(_))
            | (Self::Count | Self::Function, Int64)
            | (Self::Object | Self::Array, NativeInt)
            | (Self::Address | Self::Block, Int32 | Int64 | Null | Object(_)) => {
                Some(Verdict::Tolerated)
            }
            _ => Some(Verdict::Refused),
        }
    }
}

impl Checker<'_> {
    /// Pops an operand of a class.
    #[inline]
    pub(super) fn take(&mut self, need: Need) -> Slot {
        let slot = self.pop();
        self.expect(slot, need)
    }

    /// Checks an operand. One that is refused becomes unknown, so that nothing else blames it.
    #[inline]
    pub(super) fn expect(&mut self, slot: Slot, need: Need) -> Slot {
        let Some(verdict) = need.verdict_on(slot.ty) else { return slot };
        let (code, needed) = need.description();
        self.report_operand(verdict, code, slot.ty, |_| needed.to_owned());
        if verdict == Verdict::Refused { StackType::Unknown.into() } else { slot }
    }

    pub(crate) fn report_operand(
        &mut self,
        verdict: Verdict,
        code: Code,
        found: StackType,
        needed: impl FnOnce(&Self) -> String,
    ) {
        self.report_stack(verdict, code, |checker| {
            format!("needs {}, but found `{}`", needed(checker), checker.name(found))
        });
    }

    /// Pops a value that goes where a `wanted` belongs.
    pub(super) fn take_as(&mut self, wanted: Type, site: Site) -> Slot {
        let slot = self.pop();
        self.assign(slot, wanted, site);
        slot
    }

    /// Checks a value that goes where a `wanted` belongs (ECMA-335 III.1.6, III.1.8.1.2.3).
    pub(super) fn assign(&mut self, found: Slot, wanted: Type, site: Site) {
        let shape = self.stack_type(wanted);
        let verdict = match self.verdict_on_assigning(found.ty, shape, site) {
            None => return,
            Some(_) if found.facts.contains(Facts::FIXED) && shape == StackType::Int32 => {
                Verdict::Tolerated
            }
            Some(verdict) => verdict,
        };
        self.report_operand(verdict, Code::StackUnexpected, found.ty, |checker| {
            let wanted = checker.universe.type_name(wanted);
            match site {
                Site::Place => format!("`{wanted}`"),
                Site::Argument(number) => format!("`{wanted}` as argument {number}"),
            }
        });
    }

    pub(super) fn verdict_on_assigning(
        &self,
        found: StackType,
        wanted: StackType,
        site: Site,
    ) -> Option<Verdict> {
        use StackType::*;
        let unless = |is_safe: bool| (!is_safe).then_some(Verdict::Unverifiable);
        match (found, wanted) {
            _ if found == wanted => None,
            (Unknown, _) | (_, Unknown) => None,
            (Object(boxed), Parameter(ty))
                if boxed == ty && self.universe.is_reference_type_in(self.method, ty) =>
            {
                None
            }
            (Parameter(_), _) | (_, Parameter(_)) => Some(Verdict::Unknown),
            (Int32 | NativeInt, Int32 | NativeInt) => None,
            (Float32 | Float64, Float32 | Float64) => None,
            (Null, Object(_)) => None,
            (Object(found), Object(wanted)) => unless(self.is_instance_of(found, wanted)),
            (ByRef(found), ByRef(wanted)) => unless(self.is_same_place(found, wanted)),
            (Value(found), Value(wanted)) => self.verdict_on_other_value(found, wanted),
            (NativeInt, ByRef(_)) | (ByRef(_), NativeInt) => Some(Verdict::Unverifiable),

            (Int32 | Int64 | NativeInt, Int32 | Int64 | NativeInt)
            | (Int64 | Null | Object(_), ByRef(_))
            | (ByRef(_), Int64) => Some(Verdict::Tolerated),
            (Int32, ByRef(_))
            | (ByRef(_), Int32)
            | (Null | Object(_), NativeInt)
            | (NativeInt | ByRef(_), Object(_))
                if site == Site::Place =>
            {
                Some(Verdict::Tolerated)
            }
            _ => Some(Verdict::Refused),
        }
    }

    /// The verdict on a struct where one of another type belongs.
    pub(super) fn verdict_on_other_value(&self, found: Type, wanted: Type) -> Option<Verdict> {
        let universe = self.universe;
        let types = [found, wanted];
        if types.iter().any(|&ty| universe.missing_in(ty).is_some()) {
            return None;
        }
        // Twins in two assemblies are embedded interop types, or come of mixed references.
        let may_be_same = universe.type_name(found) == universe.type_name(wanted)
            || (types.iter().any(|&ty| universe.is_open(ty))
                && universe.definition_of(found) == universe.definition_of(wanted));
        Some(if may_be_same { Verdict::Unknown } else { Verdict::Refused })
    }
}
