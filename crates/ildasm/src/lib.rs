//! Disassembles a .NET assembly into IL text, in ildasm's layout, that assembles back to an image
//! of the same meaning.
//!
//! ```
//! use ilkit_ildasm::{Disassembly, Options};
//! use ilkit_metadata::Image;
//! # use ilkit_metadata::{ImageBuilder, tables};
//! # let mut builder = ImageBuilder::default();
//! # let name = builder.metadata.string("Shapes.dll");
//! # builder.metadata.add(tables::Module { name, ..Default::default() });
//! # let bytes = builder.write(&Default::default())?;
//!
//! let image = Image::parse(&bytes)?;
//! let mut text = Vec::new();
//! let options = Options::default();
//! let diagnostics = Disassembly::new(&image, &options).unwrap().write(&mut text)?;
//! assert_eq!(diagnostics, []);
//! assert!(String::from_utf8(text)?.contains(".module Shapes.dll"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A part of the image that cannot be read becomes a marked hole and an error, and the rest still
//! prints. What text cannot hold is a warning. This crate opens no files: [`resource_files`] gives
//! what the caller is to save beside the text.

mod colour;
mod data;
mod module;
mod options;
mod outline;
mod print;
mod regions;
mod resources;
mod schedule;

use std::io::{self, Write};

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::Image;

use crate::module::Module;
pub use crate::options::{Annotator, Options, Pick, Visibility};
pub use crate::resources::{ResourceFile, WIN32_RESOURCES, resource_files};

/// An image that is ready to print.
pub struct Disassembly<'a> {
    module: Module<'a>,
    items: Vec<outline::Item>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Disassembly<'a> {
    /// Fails if there is nothing to print: what the options pick is not there, or the types form
    /// no tree.
    pub fn new(image: &'a Image<'a>, options: &'a Options<'a>) -> Result<Self, Box<Diagnostic>> {
        let mut diagnostics = Vec::new();
        let module = Module::new(image, options, &mut diagnostics);
        Ok(Self { items: outline::outline(&module)?, module, diagnostics })
    }

    /// Writes the text in large pieces of whole lines, and gives what is wrong or was lost.
    ///
    /// A large image is printed on all cores; the text is the same however many there are.
    pub fn write(mut self, out: &mut (dyn Write + Send)) -> io::Result<Vec<Diagnostic>> {
        self.diagnostics.extend(schedule::print_in_order(&self.module, &self.items, out)?);
        Ok(self.diagnostics)
    }
}
