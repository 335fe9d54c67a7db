//! Each file of `il/` is decompiled, and the C# is kept as a snapshot.
//!
//! `cargo xtask decompile programs` has Roslyn and .NET judge the same files, and those of `programs/`.

mod common;
mod hostile;
mod large;

use std::fs;
use std::path::Path;

use ilkit_decompile::Options;

use crate::common::{assembled, csharp, of_image, of_text};

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)).unwrap()
}

fn only(method: &str) -> Options {
    Options { method: Some(method.to_owned()), ..Options::default() }
}

#[test]
fn files_read_as_they_did() {
    insta::glob!("../il", "*.il", |path| {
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
