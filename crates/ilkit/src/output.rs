//! Writing results: whole or not at all, and never over an input. `-` is standard output.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::failure::{Failure, Result};
use crate::paths::is_standard_stream;
use crate::platform::reserve_space;
use crate::session::Session;

/// Files that belong together. None replaces an older one until all have been written.
pub(crate) struct Outputs<'s> {
    inputs: &'s [PathBuf],
    /// Each temporary file, and the one that it is to replace.
    staged: Vec<(TempPath, PathBuf)>,
}

impl Session {
    pub(crate) fn outputs(&self) -> Outputs<'_> {
        Outputs { inputs: &self.inputs, staged: Vec::new() }
    }

    /// Writes to standard output.
    pub(crate) fn print(&self, text: &str) -> Result<()> {
        self.write(None, text.as_bytes())
    }

    /// Writes to a file or, with no path, to standard output.
    pub(crate) fn write(&self, path: Option<&Path>, bytes: &[u8]) -> Result<()> {
        self.write_with(path, |out| out.write_all(bytes))
    }

    /// The same, for what `produce` makes.
    pub(crate) fn write_with<T>(
        &self,
        path: Option<&Path>,
        produce: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
    ) -> Result<T> {
        let mut outputs = self.outputs();
        let value = outputs.add_with(path, produce)?;
        outputs.commit().map(|()| value)
    }
}

impl Outputs<'_> {
    pub(crate) fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.add_with(Some(path), |out| out.write_all(bytes))
    }

    /// Standard output gets its part at once. The writer has no buffer, so give it large pieces.
    pub(crate) fn add_with<T>(
        &mut self,
        path: Option<&Path>,
        produce: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
    ) -> Result<T> {
        if let Some(path) = path.filter(|path| !is_standard_stream(path)) {
            return self.add_file(path, |file| produce(&mut Reserving { file, written: 0 }));
        }
        let mut out = io::stdout();
        let written = produce(&mut out).and_then(|value| out.flush().map(|()| value));
        written.map_err(Failure::of_printing)
    }

    pub(crate) fn add_file<T>(
        &mut self,
        path: &Path,
        produce: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<T> {
        let is_same = |input| same_file::is_same_file(input, path).unwrap_or(false);
        if path.is_file() && self.inputs.iter().any(is_same) {
            let message = format!("`{}` is an input, so it cannot be the output", path.display());
            return Err(Failure::Usage(message));
        }
        self.stage(path, produce).map_err(|error| Failure::of_writing(path, error))
    }

    /// Fills a temporary file beside `path`.
    fn stage<T>(
        &mut self,
        path: &Path,
        produce: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> io::Result<T> {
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
        self.staged.push((temporary.into_temp_path(), path));
        Ok(value)
    }

    /// Puts every file in its place, by renaming.
    pub(crate) fn commit(self) -> Result<()> {
        self.staged.into_iter().try_for_each(|(temporary, path)| {
            temporary.persist(&path).map_err(|failed| Failure::of_writing(&path, failed.error))
        })
    }
}

/// A new file that gets its disk space as it is written, once it is large.
struct Reserving<'f> {
    file: &'f mut File,
    written: u64,
}

impl Write for Reserving<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const LARGE: u64 = 16 << 10;
        if self.written + bytes.len() as u64 >= LARGE {
            reserve_space(self.file, self.written, bytes.len());
        }
        let count = self.file.write(bytes)?;
        self.written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
