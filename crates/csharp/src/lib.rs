//! A C# compiler: source text to ECMA-335 images.

mod bound;
mod constant;
mod symbols;
mod syntax;
