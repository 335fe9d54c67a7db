//! Compiles the library's C# into the image that the crate embeds.

#[path = "src/sources.rs"]
#[expect(unreachable_pub, reason = "the crate exports it")]
mod sources;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use ilkit_csharp::{Options, compile};
use ilkit_diagnostic::{Format, Sources};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=cs\ncargo::rerun-if-changed=templates");
    let mut sources = Sources::default();
    let texts = sources::sources(Path::new("."))?;
    let files: Vec<_> = texts.into_iter().map(|(name, text)| sources.add(name, text)).collect();

    let outcome = compile(&sources, &files, &[], &Options::new("System.Private.CoreLib"));
    for diagnostic in outcome.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
        eprintln!("{}\n", diagnostic.render(&sources, Format::Plain));
    }
    let image = outcome.assembly.ok_or("the class library does not compile")?.image;

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    Ok(fs::write(out.join("corelib.dll"), image)?)
}
