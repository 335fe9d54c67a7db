//! Rust source to the model, and back.

pub(crate) mod read;
pub(crate) mod write;
