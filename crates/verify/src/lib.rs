//! The typed stack at every instruction of a method, and what is wrong with it (ECMA-335 III).
//!
//! [`analyze`] is the one analysis that the assembler, the engine and the decompiler share. Each
//! [`Finding`] has one of four [`Verdict`]s, and ILVerify's name for its [`Code`]. A body with
//! nothing [refused](Verdict::Refused) is safe to translate: its stack depths agree, its operands
//! have a shape that fits their opcodes, and its branches and exception regions are sound.
//!

mod analysis;
mod check;
mod finding;
mod layout;
mod regions;
mod safety;
mod stack;

pub use analysis::{Analysis, Rules, analyze};
pub use finding::{Code, Finding, Verdict};
pub use stack::StackType;
