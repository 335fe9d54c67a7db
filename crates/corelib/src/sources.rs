//! Gathers the library's C#. The build script uses this too.

use std::path::Path;
use std::{fs, io};

/// A template's first line names the types that it is written for.
const HEADING: &str = "// SELF: ";

/// The name and the text of each file under `cs`, and of each template for each of its types.
pub fn sources(package: &Path) -> io::Result<Vec<(String, String)>> {
    let mut sources = files_under(package, "cs")?;
    for (name, text) in files_under(package, "templates")? {
        let types = text.lines().next().and_then(|line| line.strip_prefix(HEADING));
        let types = types
            .ok_or_else(|| io::Error::other(format!("{name} does not start with `{HEADING}`")))?;
        for ty in types.split(' ') {
            sources.push((name.replace(".cs", &format!(".{ty}.cs")), text.replace("SELF", ty)));
        }
    }
    Ok(sources)
}

fn files_under(package: &Path, folder: &str) -> io::Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(package.join(folder))? {
        let entry = entry?;
        let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
        match entry.file_type()?.is_dir() {
            true => files.extend(files_under(package, &name)?),
            false => files.push((name, fs::read_to_string(entry.path())?)),
        }
    }
    files.sort();
    Ok(files)
}
