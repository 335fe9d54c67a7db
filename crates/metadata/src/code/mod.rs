//! Method bodies and their instructions (ECMA-335 II.25.4 and III).
//!
//! An [`Instruction`] keeps what the file said, `ldarg.0` or `ldarg.s 0`. Its [`Operation`] folds
//! such forms into one, for those who care only what it does.

mod body;
mod instruction;
mod mnemonics;
mod opcode;
mod operation;
mod shortest;

pub use body::{ExceptionClause, Handler, MethodBody};
pub use instruction::{Instruction, InstructionError, Instructions, Operand, OperandKind, Switch};
pub use opcode::{Flow, Opcode};
pub use operation::*;
pub use shortest::{ShortBranch, far_branches};
