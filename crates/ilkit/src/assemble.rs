//! Assembling for every command that takes IL text.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use ilkit_diagnostic::FileId;
use ilkit_ilasm::{Assembled, Loaded, Loader, Options, SourceMap};
use ilkit_types::Assembly;

use crate::checks::{Checked, Checks};
use crate::failure::{Failure, Result};
use crate::input::Kind;
use crate::references;
use crate::session::Session;

/// All that assembling needs beside the text.
pub(crate) struct Job {
    pub(crate) options: Options,
    /// Where to look for the files that the text names, if they are not beside it.
    pub(crate) search: Vec<PathBuf>,
    /// What to check of the method bodies.
    pub(crate) checks: Option<Checks>,
}

impl Job {
    /// The defaults, for an image that will be called `output`.
    pub(crate) fn new(output: &Path) -> Self {
        let name = output.file_name().unwrap_or_default().to_string_lossy();
        Self { options: Options::new(name), search: Vec::new(), checks: None }
    }

    /// The image names its PDB with no folder, so that builds in two places agree.
    pub(crate) fn ask_for_pdb(&mut self) {
        let name = Path::new(&self.options.file_name).with_extension("pdb");
        self.options.pdb = Some(name.display().to_string());
    }
}

impl Session {
    /// Assembles sources of this session, and shows what there is to say about them.
    pub(crate) fn assemble(&mut self, files: &[FileId], job: &Job) -> Result<Assembled> {
        let mut loader = Files { search: &job.search, inputs: &mut self.inputs };
        let outcome = ilkit_ilasm::assemble(&mut self.sources, files, &job.options, &mut loader);
        self.report(&outcome.diagnostics)?;
        let assembled = outcome.assembly.ok_or(Failure::Reported)?;
        if let Some(checks) = &job.checks {
            let name = &job.options.file_name;
            let assembly = load(Path::new(name), assembled.image.clone())?;
            let checked = Checked { name, source_map: Some(&assembled.source_map) };
            self.report_checks(checks, &checked, &checks.reports(&assembly))?;
        }
        Ok(assembled)
    }

    /// Opens an assembly, or assembles IL text as it is written and tells where each part is.
    pub(crate) fn read_assembly_or_text(
        &mut self,
        path: &Path,
    ) -> Result<(Arc<Assembly>, Option<SourceMap>)> {
        let bytes = match Kind::of(path) {
            Some(Kind::Assembly) => return Ok((references::open(path)?, None)),
            Some(Kind::Il) | None => self.read(path)?,
            Some(_) => {
                return Err(Failure::cannot("read", path, "it is neither an assembly nor IL text"));
            }
        };
        if bytes.starts_with(b"MZ") && bytes.contains(&0) {
            return Ok((load(path, bytes)?, None));
        }
        let file = self.add_source(path, bytes)?;
        let assembled = self.assemble(&[file], &Job::new(&path.with_extension("dll")))?;
        Ok((load(path, assembled.image)?, Some(assembled.source_map)))
    }

    /// Writes the image and, beside it, any PDB.
    pub(crate) fn write_assembled(&self, path: &Path, assembled: &Assembled) -> Result<()> {
        self.check_not_input(path)?;
        if let Some(pdb) = &assembled.pdb {
            self.write(&path.with_extension("pdb"), pdb)?;
        }
        self.write(path, &assembled.image)
    }
}

fn load(path: &Path, image: Vec<u8>) -> Result<Arc<Assembly>> {
    Assembly::new(image).map(Arc::new).map_err(|error| Failure::cannot("read", path, error))
}

/// Looks beside the file that names another, then in the working folder, then in `search`.
struct Files<'a> {
    search: &'a [PathBuf],
    inputs: &'a mut Vec<PathBuf>,
}

impl Loader for Files<'_> {
    fn load(&mut self, name: &str, named_in: &str) -> io::Result<Loaded> {
        // Text that was written on Windows has its separator.
        let name = PathBuf::from(name.replace('\\', "/"));
        let beside = Path::new(named_in).with_file_name("").join(&name);
        let elsewhere = self.search.iter().map(|folder| folder.join(&name));
        let mut candidates = [beside, name.clone()].into_iter().chain(elsewhere);
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such file");
        let path = candidates.find(|path| path.is_file()).ok_or_else(missing)?;
        let loaded = Loaded { name: path.display().to_string(), bytes: fs::read(&path)? };
        self.inputs.push(path);
        Ok(loaded)
    }
}
