//! The exit codes and messages of `verify` and `diff`.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const LIBRARY: &str = ".assembly Maths {}
    .class public Maths { .method public static int32 One() { ldc.i4.1  ret } }";

/// A folder to run commands in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// The exit code, and all that was printed.
    fn run(&self, arguments: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ilkit"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    }
}

#[test]
fn a_refused_body_stops_asm_and_is_placed_in_the_binary_too() {
    let folder = Folder::with(&[("bad.il", &LIBRARY.replace("ret", "add  ret"))]);
    let (code, text) = folder.run("asm bad.il");
    assert!(code == 1 && text.contains("bad.il:2:"), "{text}");
    assert_eq!(folder.run("asm --allow-invalid bad.il").0, 0);
    let (code, text) = folder.run("verify bad.dll");
    assert!(code == 1 && text.contains("bad.dll: Maths::One, IL_0001"), "{text}");
    assert_eq!(folder.run("verify bad.dll -e ^Maths::").0, 0);
    assert_eq!(folder.run("verify bad.dll -g StackUnderflow").0, 0);
}

#[test]
fn other_verdicts_fail_only_when_strict() {
    let folder = Folder::with(&[("wide.il", &LIBRARY.replace("ldc.i4.1", "ldc.i8 1"))]);
    let (code, text) = folder.run("verify wide.il");
    assert!(code == 0 && text.starts_with("warning[StackUnexpected]"), "{text}");
    assert_eq!(folder.run("verify --strict wide.il").0, 1);
}

#[test]
fn references_are_found_beside_the_input_or_where_they_are_named() {
    let user = ".assembly extern Maths {} .assembly User {}
        .method static int32 Two() { call int32 [Maths]Maths::One()  call int32 [Maths]Maths::One()  add  ret }";
    let folder = Folder::with(&[("maths.il", LIBRARY), ("user.il", user)]);
    let complaints = |arguments| folder.run(arguments).1.matches("the assembly `Maths`").count();
    assert_eq!(folder.run("asm maths.il -o lib/Other.dll").0, 0);
    assert_eq!(complaints("verify user.il"), 1);
    assert_eq!(complaints("verify user.il -r lib/Other.dll"), 0);
    assert_eq!(folder.run("asm maths.il").0, 0);
    assert_eq!(complaints("verify user.il"), 0);
}

#[test]
fn diff_is_silent_unless_the_meaning_changed() {
    let folder = Folder::with(&[
        ("a.il", LIBRARY),
        ("long.il", &LIBRARY.replace("ldc.i4.1", "ldc.i4 1")),
        ("two.il", &LIBRARY.replace("ldc.i4.1", "ldc.i4.2")),
    ]);
    assert_eq!(folder.run("asm a.il").0, 0);
    assert_eq!(folder.run("diff a.dll long.il"), (0, String::new()));
    assert_eq!(folder.run("diff --exact a.dll long.il").0, 1);
    let (code, text) = folder.run("diff a.dll two.il");
    assert!(code == 1 && text.contains("-   ldc.i4 1\n+   ldc.i4 2"), "{text}");
}
