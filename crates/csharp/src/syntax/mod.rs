//! Source text to a syntax tree.

pub(crate) mod tree;
