//! Compares two assemblies by meaning, member by member.
//!
//! Each side is described as items, such as a type or a method, with one fact to a line. Rows are
//! named by what they stand for, so the order and numbering of rows make no difference. The images
//! are read directly and not through the disassembler, so that this can catch what that loses.

mod compare;
mod describe;
mod difference;

use ilkit_metadata::Image;

pub use difference::{Change, Difference, Line};

/// What counts as a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Whatever can change what the assembly does, or what it offers to others.
    Meaning,
    /// Also encodings of instructions, `.maxstack`, the module's name, every header setting, and
    /// the order of types, members and attributes.
    Exact,
}

/// One of the two assemblies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The first.
    Old,
    /// The second.
    New,
}

/// An assembly that is too damaged to compare.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Error {
    /// Which of the two it is.
    pub side: Side,
    /// What is wrong with it.
    pub cause: ilkit_metadata::Error,
}

/// The differences between two assemblies: first of their manifests, then type by type.
pub fn diff(old: &Image, new: &Image, precision: Precision) -> Result<Vec<Difference>, Error> {
    compare::assemblies(old, new, precision)
}
