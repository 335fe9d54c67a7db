//! Source files, spans, and messages about them, rendered in rustc's style or as JSON.
//!
//! This crate knows no language, opens no file and prints nothing.
//!
//! ```
//! use ilkit_diagnostic::{Diagnostic, Format, Sources, Span};
//!
//! let mut sources = Sources::default();
//! let file = sources.add("hello.il", "ldc.i4.1\nad\n".to_owned());
//! let error = Diagnostic::error("unknown instruction `ad`")
//!     .at(Span::new(file, 9..11))
//!     .suggesting("ad", ["add", "ret"]);
//! let text = error.render(&sources, Format::Plain);
//! assert!(text.contains("hello.il:2:1") && text.contains("did you mean `add`?"));
//! ```

mod columns;
mod lines;
mod message;
mod render;
mod source;
mod spelling;

pub use message::{Diagnostic, Label, Place, Severity};
pub use render::Format;
pub use source::{DecodeError, FileId, Position, Sources, Span, decode};
pub use spelling::{closest, explain_stray_character};
