//! Runs .NET IL by compiling it with Cranelift. There is no interpreter.
//!
//! [`run`] takes an assembly, a way to find the others, and a [`Host`] for input and output. The
//! core library must be `ilkit-corelib`'s, whose native methods are here. Like .NET, the engine
//! runs a program with its caller's rights: it is no sandbox.
//!
//! A method goes through `import` to the `ir`, through `optimise` if it is hot, and through
//! `codegen` into `code`. Around that are `class`, `heap`, `exceptions` and `natives`.

#![expect(
    unsafe_code,
    reason = "it runs machine code and owns a heap; each block gives its reason"
)]

mod allocation;
mod class;
mod code;
mod codegen;
mod culture;
mod exceptions;
mod failure;
mod heap;
mod host;
mod import;
mod ir;
mod library;
mod natives;
mod object;
mod optimise;
mod platform;
mod program;
mod runtime;
mod side_stack;
mod watch;

pub use code::Tiering;
pub use culture::Locale;
pub use heap::Collection;
pub use host::{Host, SourceLine, Stream};
pub use program::{Error, Options, Outcome, run};
pub use watch::{Content, Elements, Instance, Step, Value};
