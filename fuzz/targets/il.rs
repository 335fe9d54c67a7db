//! IL text, as `asm` takes it. Whatever assembles must come through `dis` and `asm` unchanged.

#![no_main]

#[path = "il/mutate.rs"]
mod mutate;

use std::sync::Arc;

use ilkit_diagnostic::Sources;
use ilkit_diff::{Precision, diff};
use ilkit_ilasm::{Assembled, NoFiles, Options};
use ilkit_ildasm::Disassembly;
use ilkit_types::Assembly;
use ilkit_verify::{Rules, verify_assembly};
use libfuzzer_sys::Corpus;

/// Longer text is kept only if it assembles, or else faulty text would crowd out the rest.
const LONGEST_FAULTY: usize = 200;
/// Only repeated `.data` makes a larger image, whose text would take gigabytes.
const LARGEST_IMAGE: usize = 1 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let Ok(text) = ilkit_diagnostic::decode(bytes.to_vec()) else { return Corpus::Reject };
    // The length picks among the options, so that the input stays plain text.
    let is_on = |bit: u32| bytes.len() >> bit & 1 == 1;
    let options = Options {
        shortens: is_on(0),
        pdb: is_on(1).then(|| "fuzz.pdb".to_owned()),
        folds_pseudo_attributes: is_on(2),
        folds_bodies: is_on(3),
        ..Options::new("fuzz.dll")
    };
    let Some(assembled) = assemble(text, &options) else {
        return if bytes.len() <= LONGEST_FAULTY { Corpus::Keep } else { Corpus::Reject };
    };
    if assembled.image.len() > LARGEST_IMAGE {
        return Corpus::Reject;
    }
    let assembly = Arc::new(Assembly::new(assembled.image).expect("our own image opens"));
    verify_assembly(&assembly, &Arc::new(ilkit_fuzz::locate), Rules::Verifiable);
    round_trip(&assembly);
    Corpus::Keep
});

ilkit_fuzz::mutate_with!(mutate::splice);

fn assemble(text: String, options: &Options) -> Option<Assembled> {
    let mut sources = Sources::default();
    let file = sources.add("fuzz.il", text);
    let outcome = ilkit_ilasm::assemble(&mut sources, &[file], options, &mut NoFiles);
    ilkit_fuzz::render(&outcome.diagnostics, &sources);
    assert!(outcome.assembly.is_some() || outcome.diagnostics.iter().any(|it| it.is_error()));
    outcome.assembly
}

/// Text can make an image that is damaged, by `mdtoken` for one, but then `dis` must say so.
fn round_trip(assembly: &Assembly) {
    let (options, mut text) = (ilkit_ildasm::Options::default(), Vec::new());
    let Ok(disassembly) = Disassembly::new(assembly.image(), &options) else { return };
    if !disassembly.write(&mut text).expect("memory takes any text").is_empty() {
        return;
    }
    let text = String::from_utf8(text).expect("a disassembly is UTF-8");
    let copy = assemble(text, &Options::new("fuzz.dll")).expect("a disassembly assembles");
    let copy = Assembly::new(copy.image).expect("our own image opens");
    if let Ok(differences) = diff(assembly.image(), copy.image(), Precision::Meaning) {
        assert!(differences.is_empty(), "the round trip changes {}", differences[0]);
    }
}
