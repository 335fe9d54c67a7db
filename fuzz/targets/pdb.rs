//! Fuzzes the reader of portable PDBs, and the commands that take lines and names from one.
//! The `image` target covers a PDB that is embedded.

#![no_main]

use std::sync::{Arc, LazyLock};

use ilkit_diagnostic::Sources;
use ilkit_fuzz::images;
use ilkit_ilasm::{NoFiles, Options, assemble};
use ilkit_metadata::Metadata;
use ilkit_types::Assembly;

const PROGRAM: &str = "
    .method static void Main(int32 n) {
        .locals init (int32, string, int32)
        again: ldloc.0  ldc.i4.1  add  dup  stloc.0  ldarg.0  blt again
        ret
    }
    .method static int32 Twice(int32 n) {
        .locals init (int32, int32)
        .try { ldarg.0  stloc.0  leave done } finally { ldloc.0  stloc.1  endfinally }
        done: ldloc.0  ldloc.1  add  ret
    }";

/// What every input is taken to be the PDB of.
static ASSEMBLY: LazyLock<Arc<Assembly>> = LazyLock::new(|| {
    let mut sources = Sources::default();
    let file = sources.add("program.il", PROGRAM.to_owned());
    let outcome = assemble(&mut sources, &[file], &Options::new("program.dll"), &mut NoFiles);
    let image = outcome.assembly.expect("the program assembles").image;
    Arc::new(Assembly::new(image).expect("the assembler writes an image"))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pdb) = Metadata::parse(bytes) else { return };
    images::disassemble(&ASSEMBLY, Some(&pdb));
    images::decompile(&ASSEMBLY, Some(&pdb));
    images::draw(&ASSEMBLY, Some(&images::debug_info(bytes)));
});
