//! The typed stack at every instruction of a method, and what is wrong with it (ECMA-335 III).
//!
//! [`analyze`] is the one analysis that the assembler, the engine and the decompiler share. Each
//! [`Finding`] has one of four [`Verdict`]s, and ILVerify's name for its [`Code`]. A body with
//! nothing [refused](Verdict::Refused) is safe to translate: its stack depths agree, its operands
//! have a shape that fits their opcodes, and its branches and exception regions are sound.
//!
//! [`verify_assembly`] does this for every method of an assembly, on all cores.

mod analysis;
mod assembly;
mod check;
mod definitions;
mod finding;
mod layout;
mod missing;
mod regions;
mod report;
mod safety;
mod stack;

pub use analysis::{Analysis, Rules, analyze};
pub use assembly::verify_assembly;
pub use finding::{Code, Finding, Verdict};
pub use report::{Report, Subject};
pub use stack::StackType;
