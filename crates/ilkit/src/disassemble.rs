//! Disassembling for `dis` and for the `ildasm` drop-in.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Place};
use ilkit_ildasm::{Annotator, Disassembly, Options, WIN32_RESOURCES, resource_files};
use ilkit_listing::StackRemarks;
use ilkit_metadata::{Image, Metadata};

use crate::bytes::Bytes;
use crate::failure::{Failure, Result};
use crate::input::load;
use crate::output::Outputs;
use crate::paths::display_name;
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
        let image = Image::parse(&bytes).map_err(|error| Failure::of_reading(input, error))?;
        let pdb_bytes = if job.wants_lines { self.find_pdb_or_warn(input, &image) } else { None };
        let pdb = pdb_bytes.as_deref().and_then(|bytes| Metadata::parse(bytes).ok());
        let remarks = job.stack_references.map(|references| {
            load(input, bytes.to_vec())
                .map(|assembly| StackRemarks::new(assembly, Arc::new(references)))
        });
        let remarks = remarks.transpose()?;
        let annotator = remarks.as_ref().map(|remarks| remarks as &dyn Annotator);
        let options = Options { pdb: pdb.as_ref(), annotator, ..job.options };

        let disassembly = Disassembly::new(&image, &options).map_err(Failure::Input)?;

        let mut outputs = self.outputs();
        let mut diagnostics = save_resources(&image, &options, output, &mut outputs)?;
        diagnostics.extend(outputs.add_with(output, |out| match job.encoding {
            Encoding::Utf8 => disassembly.write(out),
            Encoding::Utf16 => {
                out.write_all(&[0xFF, 0xFE]).and_then(|()| disassembly.write(&mut Utf16(out)))
            }
        })?);
        outputs.commit()?;
        for diagnostic in &mut diagnostics {
            diagnostic.place = Place::Named(match &diagnostic.place {
                Place::Named(member) => format!("{}: {member}", display_name(input)),
                _ => display_name(input),
            });
        }
        self.report(&diagnostics)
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

/// Saves them beside the text, and tells of those that are not saved.
fn save_resources(
    image: &Image,
    options: &Options,
    text: Option<&Path>,
    outputs: &mut Outputs,
) -> Result<Vec<Diagnostic>> {
    let mut diagnostics = Vec::new();
    let mut files = resource_files(image).filter(|_| options.pick.is_none());
    let Some(text) = text.filter(|text| text.is_file() || !text.exists()) else {
        let warning = Diagnostic::warning("the assembly's resources are left out")
            .with_help("write the text to a file, and they are saved beside it");
        return Ok(files.next().map(|_| warning).into_iter().collect());
    };
    for file in files {
        match file {
            Ok(file) => outputs.add(&resource_path(text, options, &file.name)?, &file.bytes)?,
            Err(error) => {
                diagnostics.push(Diagnostic::error(format!("cannot read a resource: {error}")));
            }
        }
    }
    Ok(diagnostics)
}

fn resource_path(text: &Path, options: &Options, name: &str) -> Result<PathBuf> {
    let path = match &options.resource_folder {
        Some(folder) => text.with_file_name(folder).join(name),
        None if name == WIN32_RESOURCES => text.with_extension("res"),
        None => text.with_file_name(name),
    };
    if path == text {
        let message = format!("a resource is called `{name}`, so the text cannot be");
        return Err(Failure::Usage(message));
    }
    Ok(path)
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
