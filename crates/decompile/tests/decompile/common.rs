//! From IL text to C#.

use std::sync::Arc;

use ilkit_decompile::{Input, Options, Output, decompile};
use ilkit_diagnostic::Sources;
use ilkit_ilasm::{NoFiles, assemble};
use ilkit_metadata::Metadata;
use ilkit_types::{Assembly, Locator};

/// The image, and the PDB with the names of its locals.
pub(crate) fn assembled(text: String) -> (Vec<u8>, Vec<u8>) {
    let mut sources = Sources::default();
    let file = sources.add("program.il", text);
    let options = ilkit_ilasm::Options {
        pdb: Some("program.pdb".to_owned()),
        ..ilkit_ilasm::Options::new("program.dll")
    };
    let outcome = assemble(&mut sources, &[file], &options, &mut NoFiles);
    let assembly = outcome.assembly.unwrap_or_else(|| panic!("{:?}", outcome.diagnostics));
    (assembly.image, assembly.pdb.unwrap())
}

pub(crate) fn of_image(image: Vec<u8>, pdb: &[u8], options: &Options) -> Result<Output, String> {
    let assembly = Assembly::new(image).map_err(|error| error.to_string())?;
    let (mut input, pdb) =
        (Input::new(Arc::new(assembly), library_locator(), options), Metadata::parse(pdb).ok());
    input.pdb = pdb.as_ref();
    decompile(&input).map_err(|error| error.message.clone())
}

pub(crate) fn of_text(text: String, options: &Options) -> Result<Output, String> {
    let (image, pdb) = assembled(text);
    of_image(image, &pdb, options)
}

pub(crate) fn csharp(text: String, options: &Options) -> String {
    let mut bytes = Vec::new();
    of_text(text, options).unwrap().write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub(crate) fn library_locator() -> Arc<dyn Locator + Send + Sync> {
    let library = Arc::new(Assembly::new(ilkit_corelib::IMAGE).unwrap());
    Arc::new(move |name: &str| ilkit_corelib::stands_for(name).then(|| Arc::clone(&library)))
}
