//! Assembles `il/` into the image that the crate embeds.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use ilkit_diagnostic::{Format, Sources};
use ilkit_ilasm::{Loaded, Loader, Options, assemble};

const FOLDER: &str = "il";

struct Folder;

impl Loader for Folder {
    fn load(&mut self, name: &str, _named_in: &str) -> io::Result<Loaded> {
        let path = Path::new(FOLDER).join(name);
        Ok(Loaded { bytes: fs::read(&path)?, name: path.display().to_string() })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut sources = Sources::default();
    let root = Folder.load("corelib.il", "")?;
    let root = sources.add(root.name, ilkit_diagnostic::decode(root.bytes)?);
    // The inliner goes by the size of a method's IL.
    let options = Options { shortens: true, ..Options::new("System.Private.CoreLib.dll") };

    let outcome = assemble(&mut sources, &[root], &options, &mut Folder);
    for diagnostic in &outcome.diagnostics {
        eprintln!("{}\n", diagnostic.render(&sources, Format::Plain));
    }
    let assembled = outcome.assembly.filter(|_| outcome.diagnostics.is_empty());
    let image = assembled.ok_or("the class library does not assemble cleanly")?.image;
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    Ok(fs::write(out.join("corelib.dll"), image)?)
}
