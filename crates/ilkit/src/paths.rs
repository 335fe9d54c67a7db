//! The paths that the user gives, where `-` is standard input or output.

use std::path::{Path, PathBuf};

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the input.
pub(crate) fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// The name of something that is made from the input, and is not written.
pub(crate) fn derived_path(path: &Path, extension: &str) -> PathBuf {
    let path = if is_standard_stream(path) { Path::new("stdin") } else { path };
    path.with_extension(extension)
}
