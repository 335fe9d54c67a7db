//! Reads a .NET assembly back as C#.
//!
//! ```
//! # use ilkit_ilasm::{NoFiles, assemble};
//! use std::sync::Arc;
//!
//! use ilkit_decompile::{Input, Options, decompile};
//! use ilkit_types::Assembly;
//!
//! let text = ".method static int32 Twice(int32 n) { ldarg.0  ldc.i4.2  mul  ret }";
//! # let mut sources = ilkit_diagnostic::Sources::default();
//! # let file = sources.add("twice.il", text.to_owned());
//! # let outcome = assemble(&mut sources, &[file], &ilkit_ilasm::Options::new("Twice.dll"), &mut NoFiles);
//! # let image = outcome.assembly.unwrap().image;
//! let (assembly, no_references) = (Arc::new(Assembly::new(image)?), Arc::new(|_: &str| None));
//! let options = Options::default();
//! let output = decompile(&Input::new(assembly, no_references, &options)).unwrap();
//! let mut csharp = Vec::new();
//! output.write(&mut csharp)?;
//! assert!(String::from_utf8(csharp)?.contains("return n * 2;"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! ```text
//! IL ── lift ──> graph of blocks ── graph ──> ── flow ──> statements ── tree ──> ── finish ──> print
//! ```
//!
//! `graph` and `tree` are lists of small passes. One that is unsure leaves the code as it was, and a
//! method that C# cannot express becomes a hole that shows its IL. This crate opens no files.

mod context;
mod declarations;
mod finish;
mod graph;
mod index;
mod ir;
mod lift;
mod names;
mod numbers;
mod operators;
mod output;
mod pick;
mod print;
mod schedule;
mod tree;
mod typing;
mod unit;

use std::sync::{Arc, OnceLock};

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{Metadata, MethodDefId};
use ilkit_types::{Assembly, Locator};

use crate::context::Context;
use crate::index::Index;
pub use crate::output::{File, Output};

/// What to write, and how.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Only this type, by its name and as much before that as tells it from others.
    pub class: Option<String>,
    /// Only the methods with this name.
    pub method: Option<String>,
    /// Of those, only the one in this row.
    pub overload: Option<MethodDefId>,
    /// Shows each of those methods after every pass that changes it.
    pub shows_steps: bool,
    /// Leaves `foreach` as the loop that it is compiled to.
    pub keeps_raw_loops: bool,
    /// Keeps the resources, for [`Output::project`].
    pub is_project: bool,
}

/// An assembly to decompile, and all that goes with it.
pub struct Input<'a> {
    assembly: Arc<Assembly>,
    locator: Arc<dyn Locator + Send + Sync>,
    options: &'a Options,
    /// The assembly's portable PDB, for the names of locals.
    pub pdb: Option<&'a Metadata<'a>>,
    /// Is told, on any thread, how many of how many types are done.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
    index: OnceLock<Index>,
}

impl<'a> Input<'a> {
    /// `locator` finds the assemblies that it refers to. Without them the C# has more casts, and
    /// calls accessors by their names.
    pub fn new(
        assembly: Arc<Assembly>,
        locator: Arc<dyn Locator + Send + Sync>,
        options: &'a Options,
    ) -> Self {
        Self { assembly, locator, options, pdb: None, progress: None, index: OnceLock::new() }
    }

    fn index(&self, cx: &Context) -> &Index {
        self.index.get_or_init(|| Index::new(cx))
    }
}

/// Decompiles an assembly, on all cores if it is large. The text is the same however many there are.
///
/// It fails only if what the options pick is not there.
pub fn decompile(input: &Input) -> std::result::Result<Output, Box<Diagnostic>> {
    schedule::run(input)
}

/// Why a method cannot be C#.
#[derive(Debug)]
struct Failure(String);

type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

impl From<ilkit_metadata::Error> for Failure {
    fn from(error: ilkit_metadata::Error) -> Self {
        Self(error.to_string())
    }
}
