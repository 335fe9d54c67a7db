//! `ilkit run` of IL text and assemblies. What IL means is tested with the engine.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Folder, PROGRAM};

const ECHO: &str = r#"
.assembly extern mscorlib {}
.assembly echo {}
.method static void Main(string[] args)
{
  .entrypoint
  ldstr "|"  ldarg.0  call string [mscorlib]System.String::Join(string, string[])
  call void [mscorlib]System.Console::WriteLine(string)
  call string [mscorlib]System.Console::ReadLine()
  call void [mscorlib]System.Console::WriteLine(string)
  ret
}"#;

const FAILS: &str = ".assembly fails {}
.method static void Main() { .entrypoint
  ldnull
  throw
}";

#[test]
fn every_example_prints_what_it_should() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let paths = fs::read_dir(examples).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "il")) {
        let folder = Folder::with(&[("example.il", &fs::read_to_string(&path).unwrap())]);
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(folder.succeed("run --runtime embedded example.il"), expected);
    }
}

#[test]
fn the_exit_code_is_the_programs_from_text_and_from_an_assembly() {
    let folder = Folder::with(&[("hello.IL", PROGRAM)]);
    folder.succeed("asm hello.IL");
    assert_eq!([folder.run("run hello.IL").code, folder.run("run hello.dll").code], [100, 100]);
}

#[test]
fn the_program_gets_its_arguments_and_its_input() {
    let folder = Folder::with(&[("echo.il", ECHO), ("input", "Grüße 🌍\r\nmore")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_ilkit"));
    command.stdin(fs::File::open(folder.path("input")).unwrap());
    assert_eq!(folder.run_as(command, "run echo.il -- --help é").stdout, "--help|é\nGrüße 🌍\n");
}

#[test]
fn references_load_from_beside_the_program_and_from_where_they_are_named() {
    let library = ".assembly numbers {} .class public N { .method public static int32 Get() { ldc.i4.7 ret } }";
    let program = ".assembly extern numbers {} .assembly p {}
        .method static int32 Main() { .entrypoint  call int32 [numbers]N::Get()  ret }";
    let folder = Folder::with(&[("numbers.il", library), ("p.il", program), ("lib/p.il", program)]);
    folder.succeed("asm numbers.il -o lib/numbers.dll");
    for words in ["run lib/p.il", "run p.il -r lib", "run p.il -r lib/numbers.dll"] {
        assert_eq!(folder.run(words).code, 7, "{words}");
    }
    folder
        .run("run --runtime embedded p.il")
        .assert_fails(134, &["FileNotFoundException", "'numbers'"]);
}

#[test]
fn an_unhandled_exception_shows_its_line_from_text_and_from_a_pdb() {
    let folder = Folder::with(&[("fails.il", FAILS)]);
    folder.succeed("asm --pdb fails.il");
    for words in ["run fails.il", "run fails.dll"] {
        folder.run(words).assert_fails(
            134,
            &["Unhandled exception. System.NullReferenceException", "fails.il:line 4"],
        );
    }
}

#[test]
fn invalid_text_is_refused_before_anything_runs() {
    let text = "ldstr \"ran\"\ncall void [mscorlib]System.Console::WriteLine(string)\nadd";
    let ran = Folder::with(&[("bad.il", text)]).run("run bad.il");
    ran.assert_fails(1, &["bad.il:3:1", "needs 2 values"]);
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_fault_in_a_clause_or_a_type_is_shown_where_that_is_declared() {
    for (text, place) in [
        ("a: leave c\nb: endfinally\nc: ret\n.try b to a finally handler b to c", "bad.il:4:1"),
        ("a: leave c\nb: endfinally\nc: ret\n.try a to b finally handler b to 99", "bad.il:4:13"),
        (
            ".try { leave c }\ncatch object { leave c }\nfinally { endfinally }\nc: ret",
            "bad.il:3:1",
        ),
        (".class sealed A {}\n.class B extends A {}\nret", "bad.il:2:8"),
        (".class explicit A {\n.field int32 x }\nret", "bad.il:2:14"),
        (
            ".class A {}\n.class B { .method virtual void F() {\n.override A::G ret } }",
            "bad.il:3:1",
        ),
        (".method static void F<class T>() { ret }\ncall void F<int32>()", "bad.il:2:1"),
        (".method static void F() {\n.locals init (!0 x)\nret }\nret", "bad.il:2:1"),
        (".class A {\n.pack 3 }\nret", "bad.il:2:7"),
    ] {
        let folder = Folder::with(&[("bad.il", text)]);
        for words in ["run bad.il", "verify bad.il"] {
            folder.run(words).assert_fails(1, &[place]);
        }
    }
}

#[test]
fn a_misspelt_library_method_is_refused_with_the_right_name() {
    let folder = Folder::with(&[(
        "typo.il",
        "ldstr \"x\"\ncall void [mscorlib]System.Console::WritLine(string)",
    )]);
    folder.run("run typo.il").assert_fails(1, &["typo.il:2:1", "did you mean `WriteLine`?"]);
}

#[test]
fn a_library_cannot_be_run() {
    Folder::with(&[("library.il", ".assembly library {}")])
        .run("run library.il")
        .assert_fails(1, &["no entry point"]);
}
