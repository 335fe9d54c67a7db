//! Gathers the library's C#. The build script uses this too.

use std::path::Path;
use std::{fs, io};

/// The name and the text of each file under `cs`, and of each instance of each template.
pub fn sources(package: &Path) -> io::Result<Vec<(String, String)>> {
    let mut sources = files_under(package, "cs")?;
    for (name, text) in files_under(package, "templates")? {
        let instances = instances(&name, &text)
            .ok_or_else(|| io::Error::other(format!("{name} does not start with `// SELF: `")))?;
        sources.extend(instances);
    }
    Ok(sources)
}

/// A template's first line has its placeholders, and then what stands for them in each instance:
/// `// SELF: Int32 Int64`, or with several, `// HOLDER/SELF: Math/Double MathF/Single`.
fn instances(name: &str, template: &str) -> Option<Vec<(String, String)>> {
    let (placeholders, rows) = template.lines().next()?.strip_prefix("// ")?.split_once(": ")?;
    let instance = |row: &str| {
        let pairs = placeholders.split('/').zip(row.split('/'));
        let text = pairs.fold(template.to_owned(), |text, (from, to)| text.replace(from, to));
        (name.replace(".cs", &format!(".{}.cs", row.replace('/', "."))), text)
    };
    Some(rows.split(' ').map(instance).collect())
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
