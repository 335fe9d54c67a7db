//! Writing results: whole or not at all, and never over an input. `-` is standard output.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::failure::{Failure, Result};
use crate::input::is_standard_stream;
use crate::session::Session;

impl Session {
    /// Writes a file.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write_with(Some(path), |out| out.write_all(bytes))
    }

    /// Writes to standard output.
    pub(crate) fn print(&self, text: &str) -> Result<()> {
        self.write_with(None, |out| out.write_all(text.as_bytes()))
    }

    /// Writes what `produce` makes to a file or, with no path, to standard output.
    ///
    /// The writer has no buffer, so give it large pieces.
    pub(crate) fn write_with<T>(
        &self,
        path: Option<&Path>,
        produce: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
    ) -> Result<T> {
        let path = path.unwrap_or(Path::new("-"));
        if !is_standard_stream(path) {
            return self.write_file(path, |file| produce(file));
        }
        let mut out = io::stdout();
        let written = produce(&mut out).and_then(|value| out.flush().map(|()| value));
        written.map_err(|error| Failure::of_writing(path, error))
    }

    pub(crate) fn write_file<T>(
        &self,
        path: &Path,
        produce: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<T> {
        self.check_not_input(path)?;
        replace(path, produce).map_err(|error| Failure::of_writing(path, error))
    }

    /// Fails if writing to `path` would destroy a file that was read, under any of its names.
    pub(crate) fn check_not_input(&self, path: &Path) -> Result<()> {
        let is_same = |input| same_file::is_same_file(input, path).unwrap_or(false);
        if path.is_file() && self.inputs.iter().any(is_same) {
            let message = format!("`{}` is an input, so it cannot be the output", path.display());
            return Err(Failure::Usage(message));
        }
        Ok(())
    }
}

/// Fills a temporary file beside `path`, then renames it.
fn replace<T>(path: &Path, produce: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
    let existing = fs::metadata(path).ok();
    let path = match &existing {
        // A device or a pipe, such as `/dev/null`, must stay what it is.
        Some(existing) if !existing.is_file() => return produce(&mut File::create(path)?),
        // Write through a symbolic link.
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Opened by hand, since the library's own files are for their owner alone.
    let mut temporary = tempfile::Builder::new()
        .prefix(".ilkit-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    let value = produce(temporary.as_file_mut())?;
    temporary.persist(&path)?;
    Ok(value)
}
