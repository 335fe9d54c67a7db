//! The form that a method has between typed IL and Cranelift.
//!
//! It is a graph of blocks over machine scalars. A [`Value`] is assigned once and used only where
//! that assignment dominates; a [`Variable`] carries values across joins; a [`Slot`] is memory in
//! the frame. Unlike Cranelift's IR it still knows calls to methods, allocations and checks, which
//! is what inlining and the removal of checks need.

mod builder;
mod check;
mod flow;
mod print;
mod statement;
mod vector;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use ilkit_types::Method;
use smallvec::SmallVec;

pub(crate) use builder::Builder;
pub(crate) use statement::*;
pub(crate) use vector::*;

use crate::class::ClassRef;

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $prefix:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// A scalar that is assigned once.
    Value "v",
    /// A scalar that may be assigned many times.
    Variable "x",
    /// Memory in the frame.
    Slot "s",
    /// A run of statements with one way in.
    Block "b",
    /// A place in the IL, and the inlined calls that lead to it.
    Site "site",
    /// An exception handler.
    Clause "clause",
}

pub(crate) type Values = SmallVec<[Value; 4]>;

/// The expression that gives each value, unless a call or a vector loop does.
pub(crate) type Definitions = SecondaryMap<Value, Option<Expression>>;

/// What a register holds. References and pointers are `I64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    I32,
    I64,
    F32,
    F64,
}

impl Kind {
    pub(crate) fn is_float(self) -> bool {
        matches!(self, Kind::F32 | Kind::F64)
    }

    /// The form in which an integer constant of this kind is kept: sign-extended.
    pub(crate) fn wrap(self, value: i64) -> i64 {
        if self == Kind::I32 { (value as i32).into() } else { value }
    }
}

/// What memory holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    /// A reference that the collector follows.
    Reference,
}

impl Scalar {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 | Scalar::I32 => Kind::I32,
            Scalar::I64 | Scalar::Reference => Kind::I64,
            Scalar::F32 => Kind::F32,
            Scalar::F64 => Kind::F64,
        }
    }

    pub(crate) fn size(self) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 => 1,
            Scalar::I16 | Scalar::U16 => 2,
            Scalar::I32 | Scalar::F32 => 4,
            Scalar::I64 | Scalar::F64 | Scalar::Reference => 8,
        }
    }

    /// Whether it is narrower than its register.
    pub(crate) fn is_small(self) -> bool {
        self.size() < 4
    }
}

impl From<Kind> for Scalar {
    fn from(kind: Kind) -> Scalar {
        match kind {
            Kind::I32 => Scalar::I32,
            Kind::I64 => Scalar::I64,
            Kind::F32 => Scalar::F32,
            Kind::F64 => Scalar::F64,
        }
    }
}

/// What the code is for, which decides what `import` adds to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To be compiled quickly, and to stay.
    #[default]
    Plain,
    /// To be compiled quickly, and to fill in the profile until it is replaced.
    Watching,
    /// To be optimised.
    Fast,
}

impl Purpose {
    pub(crate) fn tier(self) -> Tier {
        if self == Purpose::Fast { Tier::Optimised } else { Tier::Quick }
    }
}

/// How well Cranelift compiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tier {
    Quick,
    Optimised,
}

#[derive(Debug, Default)]
pub(crate) struct Function {
    pub(crate) purpose: Purpose,
    pub(crate) parameters: Vec<Kind>,
    pub(crate) results: Vec<Kind>,
    /// The first is the entry, which nothing jumps to.
    pub(crate) blocks: PrimaryMap<Block, BlockData>,
    pub(crate) values: PrimaryMap<Value, Kind>,
    pub(crate) variables: PrimaryMap<Variable, Kind>,
    /// The size of each.
    pub(crate) slots: PrimaryMap<Slot, u32>,
    pub(crate) sites: PrimaryMap<Site, SiteData>,
    pub(crate) clauses: PrimaryMap<Clause, ClauseData>,
    /// The slot that holds the locals which filters use. They reach it from outside.
    pub(crate) shared_slot: Option<Slot>,
}

impl Function {
    pub(crate) const ENTRY: Block = Block(0);

    pub(crate) fn definitions(&self) -> Definitions {
        let mut definitions = Definitions::new();
        for statement in self.blocks.values().flat_map(|data| &data.statements) {
            if let Action::Let(value, expression) = statement.action {
                definitions[value] = Some(expression);
            }
        }
        definitions
    }

    /// Whether work for each block and each variable together would take too long in quick code.
    pub(crate) fn is_large(&self) -> bool {
        self.blocks.len().max(self.variables.len()) > 500
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BlockData {
    pub(crate) statements: Vec<Statement>,
    pub(crate) exit: Exit,
    /// The innermost clause that an exception in this block goes to.
    pub(crate) protector: Option<Clause>,
    pub(crate) is_cold: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SiteData {
    pub(crate) method: Method,
    pub(crate) offset: u32,
    /// The call that `method` was inlined at.
    pub(crate) caller: Option<Site>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ClauseData {
    pub(crate) catches: Catches,
    /// The clause that is tried next.
    pub(crate) outer: Option<Clause>,
    /// Where the unwinder lands. Nothing jumps there.
    pub(crate) pad: Block,
}

/// Which exceptions a clause stops.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Catches {
    /// Those of a class.
    Class(ClassRef, Wrapping),
    /// Those that the method's filter at this offset accepts.
    Filtered(Method, u32),
    Everything,
    /// None, but it has work to do when one passes: `finally` and `fault`.
    Nothing,
}

/// How a handler sees a thrown object that is not an `Exception`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wrapping {
    /// Inside a `RuntimeWrappedException`, as C# asks for.
    Wrapped,
    Bare,
}

/// How a block ends.
#[derive(Clone, Debug, Default)]
pub(crate) enum Exit {
    /// The last statement does not return.
    #[default]
    Unreachable,
    Jump(Block),
    /// To the first block if the value is not zero, else to the second.
    Branch(Value, [Block; 2]),
    /// To the block that an `I32` indexes, or to the last one if it is out of range.
    Switch(Value, Vec<Block>),
    /// A jump into protected code. It counts as an edge to the clause's pad too, so that nothing
    /// inside seems to dominate the pad.
    EnterTry(Block, Clause),
    Return(Values),
    TailCall(Callee, Values, Site),
}

impl Exit {
    pub(crate) fn targets(&self) -> &[Block] {
        match self {
            Exit::Jump(target) | Exit::EnterTry(target, _) => std::slice::from_ref(target),
            Exit::Branch(_, targets) => targets,
            Exit::Switch(_, targets) => targets,
            Exit::Unreachable | Exit::Return(_) | Exit::TailCall(..) => &[],
        }
    }

    pub(crate) fn targets_mut(&mut self) -> &mut [Block] {
        match self {
            Exit::Jump(target) | Exit::EnterTry(target, _) => std::slice::from_mut(target),
            Exit::Branch(_, targets) => targets,
            Exit::Switch(_, targets) => targets,
            Exit::Unreachable | Exit::Return(_) | Exit::TailCall(..) => &mut [],
        }
    }

    pub(crate) fn for_each_operand(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            Exit::Branch(value, _) | Exit::Switch(value, _) => visit(value),
            Exit::Return(values) => values.iter_mut().for_each(visit),
            Exit::TailCall(callee, arguments, _) => {
                callee.operand().into_iter().chain(arguments).for_each(visit);
            }
            Exit::Unreachable | Exit::Jump(_) | Exit::EnterTry(..) => {}
        }
    }
}

impl BlockData {
    pub(crate) fn for_each_operand(&mut self, mut visit: impl FnMut(&mut Value)) {
        for statement in &mut self.statements {
            statement.action.for_each_operand(&mut visit);
        }
        self.exit.for_each_operand(visit);
    }
}
