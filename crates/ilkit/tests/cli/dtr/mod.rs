//! `compile`, `decompile` and `run`, on Rust and DTR.

mod random_listings;
mod random_programs;

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Folder;

const COUNTING: &str = "for i in 1..4 {\n    print!(\"{i} \");\n}\n";

impl Folder {
    /// What a Rust program prints when rustc builds it.
    #[track_caller]
    fn run_with_rustc(&self, source: &str) -> String {
        let built = self.run_as(
            Command::new("rustc"),
            &format!("--edition 2024 -A warnings {source} -o native"),
        );
        assert_eq!(built.code, 0, "{}", built.stderr);
        self.run_as(Command::new(self.path("native")), "").stdout
    }
}

#[test]
fn programs_print_what_they_do_under_rustc() {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../dtr/tests/programs");
    let paths = fs::read_dir(programs).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let folder = Folder::with(&[("p.rs", &fs::read_to_string(&path).unwrap())]);
        folder.succeed("compile p.rs");
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(folder.succeed("run --runtime embedded p.dtr"), expected, "{}", path.display());
    }
}

#[test]
fn the_output_is_chosen_by_its_extension() {
    let folder = Folder::with(&[("a.rs", COUNTING)]);
    for output in ["b.dtr", "b.il", "b.dll"] {
        folder.succeed(&format!("compile a.rs -o {output}"));
        assert_eq!(folder.succeed(&format!("run {output}")), "1 2 3 ");
    }
    assert!(folder.succeed("decompile b.dtr").contains("for i in 1..4 {"));
    folder.run("compile a.rs -o b.cs").assert_fails(2, &["`.dtr`, `.il` or `.dll`"]);
    folder.run("compile b.dtr").assert_fails(2, &["is an input"]);
    folder.run("decompile a.rs").assert_fails(1, &["it is Rust"]);
}

#[test]
fn a_missing_mut_is_only_a_warning() {
    let folder = Folder::with(&[("a.rs", "let n = 1;\nn += 1;\nprintln!(\"{n}\");")]);
    let ran = folder.run("run a.rs");
    assert_eq!((ran.code, ran.stdout.as_str()), (0, "2\n"));
    assert!(
        ran.stderr.contains("warning: `n` is assigned here") && ran.stderr.contains("a.rs:2:1")
    );
}

#[test]
fn a_panic_says_where_and_why() {
    for (statement, column, message) in [
        ("let _ = 200u8 + n as u8 * 50;", 9, "attempt to add with overflow"),
        ("let _ = n as usize - 3;", 9, "attempt to subtract with overflow"),
        ("let _ = i128::MAX * n as i128;", 9, "attempt to multiply with overflow"),
        ("let _ = 1 / (n - 2);", 9, "attempt to divide by zero"),
        ("let _ = i8::MIN % (1 - n as i8);", 9, "attempt to calculate the remainder with overflow"),
        ("let _ = -(i32::MIN + n - 2);", 9, "attempt to negate with overflow"),
        ("let _ = 1u8 << n * 4;", 9, "attempt to shift left with overflow"),
        ("let _: u8 = [200, 100].iter().sum();", 31, "attempt to add with overflow"),
        ("[1, 2][n as usize];", 1, "index out of bounds: the len is 2 but the index is 2"),
        ("None::<u8>.unwrap();", 12, "called `Option::unwrap()` on a `None` value"),
        ("assert_eq!(n, 3);", 1, "assertion `left == right` failed\n  left: 2\n right: 3"),
        ("panic!(\"at {n}\");", 1, "at 2"),
    ] {
        let folder =
            Folder::with(&[("a.rs", &format!("let n = 2; print!(\"before\");\n{statement}"))]);
        let ran = folder.run("run --runtime embedded a.rs");
        assert_eq!(ran.stderr, format!("thread 'main' panicked at a.rs:2:{column}:\n{message}\n"));
        assert_eq!((ran.code, ran.stdout.as_str()), (101, "before"));
    }
}

#[test]
fn a_program_has_its_arguments_and_files() {
    let source = r#"use std::io::BufRead;
fn main() -> std::io::Result<std::process::ExitCode> {
    let path = std::env::args().nth(1).unwrap();
    std::fs::write(&path, std::fs::read_to_string("in.txt")? + "b\n")?;
    let lines = std::io::BufReader::new(std::fs::File::open(path)?).lines();
    println!("{:?}", lines.collect::<Result<Vec<_>, _>>()?);
    Ok(dbg!(1u8 + 2).into())
}"#;
    let folder = Folder::with(&[("a.rs", source), ("in.txt", "é\n")]);
    let ran = folder.run("run --runtime embedded a.rs -- out.txt");
    assert_eq!((ran.code, ran.stdout.as_str()), (3, "[\"é\", \"b\"]\n"), "{}", ran.stderr);
    assert_eq!(ran.stderr, "[a.rs:7:8] 1u8 + 2 = 3\n");
}

#[test]
fn a_call_through_dyn_finds_each_of_many_types() {
    let each =
        |pattern: &str| (0..37).map(|n| pattern.replace('#', &n.to_string())).collect::<String>();
    let types = each("struct S#; impl T for S# { fn n(&self) -> u8 { # } }");
    let list = each("Box::new(S#),");
    let source = format!(
        "trait T {{ fn n(&self) -> u8; }} {types} \
         fn main() {{ let all: [Box<dyn T>; 37] = [{list}]; for it in all {{ print!(\"{{}} \", it.n()); }} }}"
    );
    assert_eq!(Folder::with(&[("a.rs", &source)]).succeed("run a.rs"), each("# "));
}
