//! Disassembling for `dis` and for the `ildasm` drop-in.

use std::io::{self, Write};
use std::path::Path;

use ilkit_diagnostic::{Diagnostic, Place};
use ilkit_ildasm::Annotator;
use ilkit_ildasm::{Options, WIN32_RESOURCES, resource_files};
use ilkit_listing::StackRemarks;
use ilkit_metadata::{Image, Metadata};
use std::sync::Arc;

use crate::assemble::load;
use crate::failure::{Failure, Result};
use crate::input::{Bytes, display_name};
use crate::references::References;
use crate::session::Session;

pub(crate) struct Job {
    pub(crate) options: Options<'static>,
    /// Whether to look for the PDB.
    pub(crate) wants_lines: bool,
    /// If the types on the stack are to be shown: what finds those of other assemblies.
    pub(crate) stack_references: Option<References>,
    pub(crate) encoding: Encoding,
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    /// Low bytes first, after a byte order mark.
    Utf16,
}

impl Session {
    /// With no `output`, the text goes to standard output and the resources nowhere.
    pub(crate) fn disassemble(
        &mut self,
        input: &Path,
        output: Option<&Path>,
        job: Job,
    ) -> Result<()> {
        let bytes = self.read(input)?;
        let image = Image::parse(&bytes).map_err(|error| Failure::cannot("read", input, error))?;
        let pdb_bytes = if job.wants_lines { self.find_pdb_or_warn(input, &image) } else { None };
        let pdb = pdb_bytes.as_deref().and_then(|bytes| Metadata::parse(bytes).ok());
        let remarks = job.stack_references.map(|references| {
            load(input, bytes.to_vec())
                .map(|assembly| StackRemarks::new(assembly, Arc::new(references)))
        });
        let remarks = remarks.transpose()?;
        let annotator = remarks.as_ref().map(|remarks| remarks as &dyn Annotator);
        let options = Options { pdb: pdb.as_ref(), annotator, ..job.options };

        let mut diagnostics = Vec::new();
        let mut files = Vec::new();
        for file in resource_files(&image).filter(|_| options.pick.is_none()) {
            match file {
                Ok(file) => files.push(file),
                Err(error) => {
                    diagnostics.push(Diagnostic::error(format!("cannot read a resource: {error}")))
                }
            }
        }
        let disassembly =
            ilkit_ildasm::Disassembly::new(&image, &options).map_err(|error| *error)?;
        match output.filter(|text| text.is_file() || !text.exists()) {
            Some(text) => {
                self.check_not_input(text)?;
                for file in &files {
                    self.write_resource(text, &options, &file.name, &file.bytes)?;
                }
            }
            None if files.is_empty() => {}
            None => diagnostics.push(
                Diagnostic::warning("the assembly's resources are left out")
                    .with_help("write the text to a file, and they are saved beside it"),
            ),
        }
        diagnostics.extend(self.write_with(output, |out| match job.encoding {
            Encoding::Utf8 => disassembly.write(out),
            Encoding::Utf16 => {
                out.write_all(&[0xFF, 0xFE]).and_then(|()| disassembly.write(&mut Utf16(out)))
            }
        })?);
        for diagnostic in &mut diagnostics {
            diagnostic.place = Place::Named(match &diagnostic.place {
                Place::Named(member) => format!("{}: {member}", display_name(input)),
                _ => display_name(input),
            });
        }
        self.report(&diagnostics)
    }

    fn write_resource(
        &self,
        text: &Path,
        options: &Options,
        name: &str,
        bytes: &[u8],
    ) -> Result<()> {
        let path = match &options.resource_folder {
            Some(folder) => text.with_file_name(folder).join(name),
            None if name == WIN32_RESOURCES => text.with_extension("res"),
            None => text.with_file_name(name),
        };
        if path == text {
            return Err(Failure::Usage(format!(
                "a resource is called `{name}`, so the text cannot be"
            )));
        }
        self.write(&path, bytes)
    }

    fn find_pdb_or_warn(&self, input: &Path, image: &Image) -> Option<Bytes> {
        let found = crate::pdb::find(input, image);
        if found.is_none() {
            let warning = Diagnostic::warning(
                "there are no source lines: no portable PDB of this build is in it or beside it",
            );
            self.show(&warning.at_named(display_name(input)));
        }
        found
    }
}

/// Takes UTF-8, in pieces that end between characters.
struct Utf16<'w>(&'w mut (dyn Write + Send));

impl Write for Utf16<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let wide: Vec<u8> =
            String::from_utf8_lossy(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
        self.0.write_all(&wide).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
