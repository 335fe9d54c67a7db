//! Each file of `il/` is decompiled, and the C# is kept as a snapshot.
//!
//! `cargo xtask decompile programs` has Roslyn and .NET judge the same files, and those of `programs/`.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use ilkit_decompile::{Input, Options, Output, decompile};
use ilkit_diagnostic::Sources;
use ilkit_ilasm::{NoFiles, assemble};
use ilkit_metadata::Metadata;
use ilkit_types::Assembly;

/// The image, and the PDB with the names of its locals.
fn assembled(text: String) -> (Vec<u8>, Vec<u8>) {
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

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)).unwrap()
}

fn of_image(image: Vec<u8>, pdb: &[u8], options: &Options) -> Result<Output, String> {
    let library = Arc::new(Assembly::new(ilkit_corelib::IMAGE).unwrap());
    let locator = move |name: &str| ilkit_corelib::stands_for(name).then(|| Arc::clone(&library));
    let assembly = Assembly::new(image).map_err(|error| error.to_string())?;
    let (mut input, pdb) =
        (Input::new(Arc::new(assembly), Arc::new(locator), options), Metadata::parse(pdb).ok());
    input.pdb = pdb.as_ref();
    decompile(&input).map_err(|error| error.message.clone())
}

fn of_text(text: String, options: &Options) -> Result<Output, String> {
    let (image, pdb) = assembled(text);
    of_image(image, &pdb, options)
}

fn csharp(text: String, options: &Options) -> String {
    let mut bytes = Vec::new();
    of_text(text, options).unwrap().write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn only(method: &str) -> Options {
    Options { method: Some(method.to_owned()), ..Options::default() }
}

#[test]
fn files_read_as_they_did() {
    insta::glob!("il/*.il", |path| {
        insta::assert_snapshot!(csharp(fs::read_to_string(path).unwrap(), &Options::default()));
    });
}

#[test]
fn steps_go_from_gotos_to_loops() {
    insta::assert_snapshot!(csharp(
        read("il/loops.il"),
        &Options { shows_steps: true, ..only("OverArray") }
    ));
}

#[test]
fn raw_loops_keep_the_enumerator() {
    insta::assert_snapshot!(csharp(
        read("il/loops.il"),
        &Options { keeps_raw_loops: true, ..only("OverSequence") }
    ));
}

#[test]
fn each_hole_is_counted_and_warned_of() {
    let output = of_text(read("holes.il"), &Options::default()).unwrap();
    assert_eq!((output.bodies, output.holes, output.warnings.len()), (3, 2, 2));
    insta::assert_snapshot!(csharp(read("holes.il"), &Options::default()));
}

#[test]
fn a_method_goes_by_its_name_in_csharp() {
    let text = ".class N.Pair`2<A, B> { .method static void Swap() { ret } }";
    assert!(csharp(text.to_owned(), &only("N.Pair<K, V>.Swap")).contains("void Swap()"));
}

#[test]
fn a_snippet_is_the_body_of_main() {
    let text = "ldc.i4.3 call void [mscorlib]System.Console::WriteLine(int32) ret";
    let source = csharp(text.to_owned(), &Options::default());
    assert!(source.contains(" Main(") && source.contains("Console.WriteLine(3);"), "{source}");
}

#[test]
fn what_is_not_there_is_an_error() {
    assert_eq!(
        of_text(read("il/loops.il"), &only("Whale")).err().unwrap(),
        "there is no method `Whale`"
    );
}

#[test]
fn names_lead_nowhere_outside_a_project() {
    let text = ".assembly '../$(a)' {} .class '../..'.'/b' {} .class A.con {} .class A.CON {}";
    let files = of_text(text.to_owned(), &Options::default()).unwrap().project(|_| None);
    for file in &files {
        assert!(
            file.path.split('/').all(|part| !part.is_empty() && !part.starts_with('.')),
            "{}",
            file.path
        );
        assert!(!String::from_utf8_lossy(&file.bytes).contains("$("));
    }
    assert_eq!(files.iter().filter(|file| file.path.eq_ignore_ascii_case("A/_con.cs")).count(), 1);
}

#[test]
fn deep_code_needs_no_deep_stack_of_the_caller() {
    let sum = "ldarg.0 add ".repeat(20_000);
    let text = csharp(
        format!(".method static int32 F(int32 n) {{ ldarg.0 {sum} ret }}"),
        &Options::default(),
    );
    assert_eq!(text.matches(" + n").count(), 20_000);
}

#[test]
fn damage_is_never_a_crash() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut decompiled = 0;
    for name in ["il/loops.il", "il/unusual.il", "il/compiled.il"] {
        let (image, pdb) = assembled(read(name));
        for _ in 0..150 {
            let mut damaged = image.clone();
            for _ in 0..3 {
                damaged[rng.usize(0x200..image.len())] = rng.u8(..);
            }
            decompiled += usize::from(of_image(damaged, &pdb, &Options::default()).is_ok());
        }
    }
    assert!(decompiled > 300, "only {decompiled} could be read");
}
