//! Assembling for every command that takes IL text.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use ilkit_diagnostic::{Diagnostic, FileId};
use ilkit_ilasm::{Assembled, Leftover, Loaded, Loader, Options, Outcome, SourceMap};
use ilkit_metadata::flags::CliFlags;
use ilkit_strongname::Key;
use ilkit_types::Assembly;
use ilkit_verify::Report;

use crate::checks::{Checked, Checks};
use crate::failure::{Failure, Result};
use crate::input::{Content, LanguageArgs, load};
use crate::language::Language;
use crate::paths::derived_path;
use crate::references::{ReferenceArgs, References};
use crate::session::Session;
use crate::snippet::Draft;

/// The `DebuggingModes` of a debug build: tracking on, optimisation off.
pub(crate) const DEBUG_BUILD: u32 = 0x101;

/// All that assembling needs beside the text.
pub(crate) struct Job {
    pub(crate) options: Options,
    /// Where to look for the files that the text names, if they are not beside it.
    pub(crate) search: Vec<PathBuf>,
    /// What to check of the method bodies.
    pub(crate) checks: Option<Checks>,
    /// What to sign with.
    pub(crate) key: Option<Key>,
}

impl Job {
    /// The defaults, for an image that will be called `output`.
    pub(crate) fn new(output: &Path) -> Self {
        let name = output.file_name().unwrap_or_default().to_string_lossy();
        Self { options: Options::new(name), search: Vec::new(), checks: None, key: None }
    }

    /// The image names its PDB with no folder, so that builds in two places agree.
    pub(crate) fn ask_for_pdb(&mut self) {
        let name = Path::new(&self.options.file_name).with_extension("pdb");
        self.options.pdb = Some(name.display().to_string());
    }

    /// Gives the assembly the strong name of the key in a file.
    pub(crate) fn sign_with(&mut self, path: &Path, session: &mut Session) -> Result<()> {
        let key =
            Key::parse(&session.read(path)?).map_err(|error| Failure::of_reading(path, error))?;
        self.options.public_key = Some(key.public_key().to_vec());
        self.options.header.more_cli_flags.set(CliFlags::STRONG_NAME_SIGNED, key.can_sign());
        self.key = Some(key);
        Ok(())
    }
}

impl Session {
    /// Assembles sources of this session, and shows what there is to say about them.
    pub(crate) fn assemble(&mut self, files: &[FileId], job: &Job) -> Result<Assembled> {
        self.assemble_with_gaps(files, job).map(|(assembled, _)| assembled)
    }

    /// Also gives the reports of what is missing, if the job's checks ignore those.
    pub(crate) fn assemble_with_gaps(
        &mut self,
        files: &[FileId],
        job: &Job,
    ) -> Result<(Assembled, Vec<Report>)> {
        self.require_text(files)?;
        let mut outcome = self.assemble_unchecked(files, job, &job.options);
        if let Some(leftovers) = self.leftovers(&outcome, job)? {
            let options = Options { leftovers: Some(leftovers), ..job.options.clone() };
            outcome = self.assemble_unchecked(files, job, &options);
        }
        let is_sound = self.report(&outcome.diagnostics);
        let mut assembled = outcome.assembly.or(outcome.partial).ok_or(Failure::Reported)?;
        let mut gaps = Vec::new();
        if let Some(checks) = &job.checks {
            let name = &job.options.file_name;
            let image = Arc::new(assembled.image);
            let mut reports = checks.reports(&load(Path::new(name), Lent(Arc::clone(&image)))?);
            assembled.image = Arc::unwrap_or_clone(image);
            if checks.ignores_missing {
                (gaps, reports) = reports.into_iter().partition(Report::is_missing_reference);
            }
            // A method with an error in its text has no body, which is no news.
            reports.retain(|report| is_sound.is_ok() || report.offset.is_some());
            let checked = Checked { name, source_map: Some(&assembled.source_map) };
            self.report_checks(checks, &checked, &reports)?;
        }
        is_sound?;
        if let Some(key) = job.key.as_ref().filter(|key| key.can_sign()) {
            key.sign(&mut assembled.image).map_err(|error| Diagnostic::error(error.message()))?;
        }
        Ok((assembled, gaps))
    }

    fn assemble_unchecked(&mut self, files: &[FileId], job: &Job, options: &Options) -> Outcome {
        let mut loader = Files { search: &job.search, inputs: &mut self.inputs };
        ilkit_ilasm::assemble(&mut self.sources, files, options, &mut loader)
    }

    /// What the text leaves on the stack, if it is a snippet that leaves anything.
    fn leftovers(&self, outcome: &Outcome, job: &Job) -> Result<Option<Vec<Vec<Leftover>>>> {
        let Some(Assembled { image, source_map, snippet: Some(snippet), .. }) = &outcome.assembly
        else {
            return Ok(None);
        };
        let name = Path::new(&job.options.file_name);
        let references = match &job.checks {
            Some(checks) => Arc::clone(&checks.references),
            None => Arc::new(References::new(&ReferenceArgs::default(), name)?),
        };
        let draft = Draft {
            assembly: &load(name, image.clone())?,
            snippet,
            source_map,
            sources: &self.sources,
        };
        Ok(draft.leftovers(&references))
    }

    /// Opens an assembly, or assembles IL text as it is written and tells where each part is.
    pub(crate) fn read_assembly_or_text(
        &mut self,
        path: &Path,
        command: &str,
    ) -> Result<(Arc<Assembly>, Option<SourceMap>)> {
        let input = self.open(path, LanguageArgs::default(), Language::Il)?;
        match input.content {
            Content::Assembly(assembly) => Ok((assembly, None)),
            Content::Text(Language::Il, file) => {
                let assembled = self.assemble(&[file], &Job::new(&derived_path(path, "dll")))?;
                Ok((load(path, assembled.image)?, Some(assembled.source_map)))
            }
            Content::Text(..) => {
                Err(input.refused_by(command, "`ilkit compile` makes an assembly of it"))
            }
        }
    }
}

/// Bytes that their owner gets back with no copy.
struct Lent(Arc<Vec<u8>>);

impl AsRef<[u8]> for Lent {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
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
