//! A C# compiler: source text to ECMA-335 images.

mod constant;
mod syntax;
