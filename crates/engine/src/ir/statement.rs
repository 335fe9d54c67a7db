//! What a block is made of.

use ilkit_metadata::{BinaryOperator, CheckedOperator, Comparison, ShiftOperator, Signedness};
use ilkit_types::Method;

use super::{Scalar, Site, Slot, Value, Values, Variable, VectorLoop};
use crate::class::ClassRef;
use crate::failure::Fault;
use crate::object::Object;

/// Longer copies and fills are calls.
pub(crate) const LONGEST_IN_LINE: u32 = 128;

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) action: Action,
    pub(crate) site: Site,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Let(Value, Expression),
    Set(Variable, Value),
    /// Storing a [`Scalar::Reference`] outside the frame runs the write barrier.
    Store(Address, Scalar, Value),
    /// Copies bytes, with no write barrier.
    Copy {
        to: Address,
        from: Address,
        size: u32,
    },
    Zero {
        to: Address,
        size: u32,
    },
    /// Throws unless the test holds.
    Check(Test, Fault),
    /// Runs a type's initialiser, whose state is at this address, unless it has started.
    Initialise(usize),
    Vector(Box<VectorLoop>),
    Call {
        callee: Callee,
        arguments: Values,
        results: Values,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    IsZero(Value),
    IsNotZero(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Callee {
    Direct(Method),
    /// Dispatched on the first argument, which is not null.
    Virtual(Method, Dispatch),
    /// Managed code that is no method, at a fixed address.
    Stub(usize),
    Indirect(Value),
    /// A function of the engine, by the C convention.
    Native(usize),
}

/// How compiled code makes a virtual call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dispatch {
    /// Through the pointer at this offset of the receiver's class.
    Table(u32),
    /// By calling this stub, which looks in the class's cache.
    Stub(usize),
}

/// The right side of a [`Action::Let`]. One whose value is unused may be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expression {
    Parameter(usize),
    /// Sign-extended, if the value is an `I32`.
    Integer(i64),
    /// The bits.
    Float(u64),
    /// One that is kept alive for good.
    Object(Object),
    Get(Variable),
    /// The address of a place in a slot, or behind a pointer that is known not to be null.
    AddressOf(Address),
    Unary(Unary, Value),
    /// Division needs its checks made first. There is no remainder of floats.
    Binary(BinaryOperator, Value, Value),
    Shift(ShiftOperator, Value, Value),
    /// 1 or 0, as an `I32`.
    Compare(Comparison, Signedness, Value, Value),
    /// 1 or 0, as an `I32`.
    Overflows(CheckedOperator, Signedness, Value, Value),
    /// The second if the first is not zero, else the third.
    Select(Value, Value, Value),
    Load(Address, Scalar),
    /// A load from memory that never changes, such as an object's class or an array's length.
    LoadConstant(Address, Scalar),
    /// A new, zeroed object of a fixed size.
    Allocate(ClassRef),
    FramePointer,
    /// At the start of a pad: the exception.
    Exception,
    /// At the start of a pad: zero if its clause has caught the exception, else the catcher.
    Catcher,
}

/// The kind of the result is that of the value being defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Negate,
    Not,
    /// Cuts an `I32` down to a small integer, and extends it again.
    Narrow(Scalar),
    /// `I32` to `I64`.
    Extend(Signedness),
    /// `I64` to `I32`.
    Truncate,
    IntegerToFloat(Signedness),
    /// Saturates, and makes NaN zero.
    FloatToInteger(Signedness),
    /// From one width of float to the other.
    ResizeFloat,
    /// The same bits, between an integer and a float.
    Reinterpret,
    Absolute,
    SquareRoot,
    Floor,
    Ceiling,
    RoundTowardZero,
    RoundToEven,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    pub(crate) base: Base,
    pub(crate) offset: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    Slot(Slot),
    Pointer(Value),
}

impl Address {
    pub(crate) fn plus(self, offset: u32) -> Address {
        Address { offset: self.offset + offset as i32, ..self }
    }

    fn pointer(&mut self) -> Option<&mut Value> {
        match &mut self.base {
            Base::Pointer(pointer) => Some(pointer),
            Base::Slot(_) => None,
        }
    }
}

impl From<Slot> for Address {
    fn from(slot: Slot) -> Address {
        Address { base: Base::Slot(slot), offset: 0 }
    }
}

impl From<Value> for Address {
    fn from(pointer: Value) -> Address {
        Address { base: Base::Pointer(pointer), offset: 0 }
    }
}

impl Callee {
    pub(super) fn operand(&mut self) -> Option<&mut Value> {
        match self {
            Callee::Indirect(code) => Some(code),
            Callee::Direct(_) | Callee::Virtual(..) | Callee::Stub(_) | Callee::Native(_) => None,
        }
    }
}

impl Action {
    pub(crate) fn results(&self) -> &[Value] {
        match self {
            Action::Let(value, _) => std::slice::from_ref(value),
            Action::Call { results, .. } => results,
            Action::Vector(run) => {
                run.sum.as_ref().map_or(&[], |(_, sum)| std::slice::from_ref(sum))
            }
            _ => &[],
        }
    }

    pub(crate) fn results_mut(&mut self) -> &mut [Value] {
        match self {
            Action::Let(value, _) => std::slice::from_mut(value),
            Action::Call { results, .. } => results,
            Action::Vector(run) => {
                run.sum.as_mut().map_or(&mut [], |(_, sum)| std::slice::from_mut(sum))
            }
            _ => &mut [],
        }
    }

    /// Whether a collection can happen in it.
    pub(crate) fn may_collect(&self) -> bool {
        matches!(
            self,
            Action::Call { .. } | Action::Initialise(_) | Action::Let(_, Expression::Allocate(_))
        )
    }

    pub(crate) fn for_each_address(&mut self, mut visit: impl FnMut(&mut Address)) {
        match self {
            Action::Let(_, Expression::Load(address, _) | Expression::LoadConstant(address, _))
            | Action::Let(_, Expression::AddressOf(address))
            | Action::Store(address, ..)
            | Action::Zero { to: address, .. } => visit(address),
            Action::Copy { to, from, .. } => [to, from].into_iter().for_each(visit),
            _ => {}
        }
    }

    pub(crate) fn for_each_operand(&mut self, mut visit: impl FnMut(&mut Value)) {
        self.for_each_address(|address| address.pointer().into_iter().for_each(&mut visit));
        match self {
            Action::Let(_, expression) => match expression {
                Expression::Unary(_, value) => visit(value),
                Expression::Binary(_, left, right)
                | Expression::Shift(_, left, right)
                | Expression::Compare(_, _, left, right)
                | Expression::Overflows(_, _, left, right) => {
                    visit(left);
                    visit(right);
                }
                Expression::Select(condition, left, right) => {
                    [condition, left, right].into_iter().for_each(visit)
                }
                Expression::Parameter(_)
                | Expression::Integer(_)
                | Expression::Float(_)
                | Expression::Object(_)
                | Expression::Get(_)
                | Expression::AddressOf(_)
                | Expression::Load(..)
                | Expression::LoadConstant(..)
                | Expression::Allocate(_)
                | Expression::FramePointer
                | Expression::Exception
                | Expression::Catcher => {}
            },
            Action::Set(_, value)
            | Action::Store(_, _, value)
            | Action::Check(Test::IsZero(value) | Test::IsNotZero(value), _) => visit(value),
            Action::Call { callee, arguments, .. } => {
                callee.operand().into_iter().chain(arguments).for_each(visit);
            }
            Action::Vector(run) => run.operands().for_each(visit),
            Action::Copy { .. } | Action::Zero { .. } | Action::Initialise(_) => {}
        }
    }
}
