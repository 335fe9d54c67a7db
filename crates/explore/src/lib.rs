//! The explorer: one page that shows source, its lowered form, its flow graph and the form raised
//! again, and steps through a recording of it running.
//!
//! The server runs code, so it listens on loopback only, answers only under a path that holds a
//! secret, and checks `Host` and `Origin`. It serves nothing from disk. A program runs only when
//! the page asks, in a child process with limits on its time, memory and output.

mod api;
mod assets;
mod browse;
mod child;
mod guard;
mod server;
mod views;

use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Sources};
use ilkit_listing::DebugInfo;
use ilkit_types::{Assembly, Locator};
use serde::{Deserialize, Serialize};
pub use server::Server;

/// What the editor holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// C#.
    Cs,
    /// IL text.
    Il,
    /// Rust.
    Rs,
    /// DTR.
    Dtr,
}

impl Language {
    /// That of a program in the editor.
    pub fn file_name(self) -> &'static str {
        match self {
            Language::Cs => "program.cs",
            Language::Il => "program.il",
            Language::Rs => "program.rs",
            Language::Dtr => "program.dtr",
        }
    }
}

/// A program as it stands in the editor.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Draft {
    /// Its language.
    pub language: Language,
    /// Its text.
    pub text: String,
    /// Whether C# is lowered to the shapes of a debug build.
    #[serde(default)]
    pub debug: bool,
}

/// An assembly, and what is known of its source.
pub struct Loaded {
    /// The assembly.
    pub assembly: Arc<Assembly>,
    /// Its lines and the names of its locals.
    pub debug: Option<DebugInfo>,
    /// What finds the assemblies that it refers to.
    pub locator: Arc<dyn Locator + Send + Sync>,
}

/// What came of compiling a draft.
pub struct Build {
    /// The draft first, and then any text that was made from it.
    pub sources: Sources,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Unless there is an error.
    pub program: Option<Loaded>,
}

/// What the page starts with.
pub enum Opened {
    /// Whatever its link says, or else an example.
    Nothing,
    /// Text for the editor.
    Text(Draft),
    /// An assembly to browse.
    Assembly(Loaded),
}

/// How a program is to be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    /// For its output.
    Plainly,
    /// For a trace in JSON Lines with objects, on stdout, of at most this many steps.
    Recorded(u64),
}

/// The parts of the work that belong to the command line, so that the page shows just what its
/// commands do.
pub trait Toolchain: Send + Sync {
    /// Compiles a draft and runs nothing.
    fn build(&self, draft: &Draft) -> Build;

    /// Reads an assembly that the user has handed to the page.
    fn load(&self, image: Vec<u8>) -> Result<Loaded, String>;

    /// The command that runs a draft that has been saved as `file`.
    fn command(&self, file: &Path, draft: &Draft, run: Run) -> std::io::Result<Command>;

    /// How much memory a run holds now, if the system tells.
    fn resident_bytes(&self, child: &Child) -> Option<u64>;
}
