//! Each folder beside this file holds one kind of case. `INSTA_UPDATE=always` refreshes the snapshots.

mod common;

use std::fs;
use std::path::Path;

use ilkit_dtr::Target;

use common::{attempt, succeed};

fn read(path: &Path) -> (String, String) {
    (path.file_name().unwrap().display().to_string(), fs::read_to_string(path).unwrap())
}

#[test]
fn rust_comes_back_as_it_went() {
    insta::glob!("{programs,sources}/*.rs", |path| {
        let (name, source) = read(path);
        let dtr = succeed(&name, &source, Target::Dtr);
        assert_eq!(succeed("back.dtr", &dtr, Target::Rust), succeed(&name, &source, Target::Rust));
        assert_eq!(succeed("again.dtr", &dtr, Target::Dtr), dtr);
    });
}

/// These are laid out as the printer would, so it has nothing to hide behind.
#[test]
fn sources_come_back_to_the_letter() {
    insta::glob!("sources/*.rs", |path| {
        let (name, source) = read(path);
        for saved in [source.clone(), source.replace('\n', "\r\n"), source.replace('\n', "\r")] {
            let dtr = succeed(&name, &saved, Target::Dtr);
            assert_eq!(succeed("back.dtr", &dtr.replace('\n', "\r\n"), Target::Rust), source);
        }
    });
}

#[test]
fn the_newest_dialect_is_written() {
    insta::glob!("sources/{contract,loops}.rs", |path| {
        let (name, source) = read(path);
        insta::assert_snapshot!(succeed(&name, &source, Target::Dtr));
    });
}

#[test]
fn listings_become_rust_or_an_error() {
    insta::glob!("listings/*.dtr", |path| {
        let (name, listing) = read(path);
        let (rust, said) = attempt(&name, &listing, Target::Rust);
        insta::assert_snapshot!(said + &rust.unwrap_or_default());
    });
}

#[test]
fn what_cannot_run_is_refused_by_name_and_line() {
    insta::glob!("refused/*.rs", |path| {
        let (name, source) = read(path);
        let (il, said) = attempt(&name, &source, Target::Il);
        assert_eq!(il, None);
        insta::assert_snapshot!(said);
    });
}

#[test]
fn an_edit_to_the_instructions_shows_in_the_rust() {
    let source = "let (mut n, mut total) = (9, 0); for i in 0..n { if i == 3 { continue; } total += i * 2; }";
    let dtr = succeed("a.rs", source, Target::Dtr);
    for (from, to, expected) in [
        ("multiply", "subtract", "total += i - 2;"),
        ("(less_than, i, n)", "(less_than, i, 7)", "for i in 0..7 {"),
        ("(less_than, i, n)", "(less_than_or_equal_to, i, n)", "let mut i = 0; while i <= n {"),
        ("input: (i, 1)", "input: (i, 2)", "break 'skip; } total += i * 2; } i += 2; }"),
        ("(total, TEMP_3), assign: total", "(n, TEMP_3), assign: n", "while i < n {"),
    ] {
        assert!(dtr.contains(from), "{from} is not in {dtr}");
        let rust = attempt("a.dtr", &dtr.replace(from, to), Target::Rust).0.unwrap();
        let rust = rust.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(rust.contains(expected), "{to} gave {rust}");
    }
}

#[test]
fn a_format_string_names_its_own_variable() {
    let dtr = succeed("a.rs", r#"let i = 1; let i = 2; println!("{i} {}", i);"#, Target::Dtr);
    let edited = dtr.replace(r#""{i__2} {}", i__2"#, r#""{i__2} {}", i"#);
    assert!(succeed("a.dtr", &edited, Target::Rust).contains(r#"println!("{i__2} {}", i);"#));
}

#[test]
fn stray_semicolons_and_carriage_returns_mean_nothing() {
    let source = "// one\rcomment\nuse std::fmt;\nfn main() { let x = 1;; ; }\n";
    let rust = succeed("a.dtr", &succeed("a.rs", source, Target::Dtr), Target::Rust);
    assert_eq!(rust, "// one comment\nuse std::fmt;\n\nfn main() {\n    let x = 1;\n}\n");
    succeed("a.rs", source, Target::Il);
}

#[test]
fn a_block_behind_an_attribute_does_not_end_its_statement() {
    let dtr = attempt("a.rs", "#[a] ({ 1 }) + 2;", Target::Dtr).0.unwrap();
    let (rust, said) = attempt("a.dtr", &dtr, Target::Rust);
    assert!(rust.is_some_and(|rust| rust.contains("(#[a]") && rust.contains("+ 2;")), "{said}");
}

#[test]
fn only_an_argument_of_a_macro_has_a_name() {
    let listing = "{ instruction: evaluate, input: (!, a = true), assign: b }";
    let rust = succeed("a.dtr", listing, Target::Rust);
    assert!(rust.contains("!(a = true);"), "{rust}");

    let arguments = r#"("{:?} {b}", (a = 1), b = 2)"#;
    let listing = format!("{{ instruction: print, input: {arguments} }}");
    for (name, text) in [("a.dtr", listing), ("a.rs", format!("println!{arguments};"))] {
        let rust = succeed(name, &text, Target::Rust);
        assert!(rust.contains(arguments), "{rust}");
    }
}

#[test]
fn the_tokens_of_an_attribute_stay_apart_or_together() {
    let unusual = "#[a(x == 1, continue 'rows, c \"s\")]";
    for source in ["@ f();", "g(@ 1);", "match x { @ _ => {} }", "S { @ y: 1 };", "|@ y: u8| y;"] {
        let dtr = succeed("a.rs", &source.replace('@', unusual), Target::Dtr);
        let rust = succeed("a.dtr", &dtr, Target::Rust);
        assert!(rust.contains(unusual), "{rust}");
    }
}

#[test]
fn what_only_syn_takes_for_rust_is_refused() {
    for (source, expected) in [
        ("a && b = c;", "this cannot be assigned to"),
        ("(a, b + 1) = c;", "this cannot be assigned to"),
        ("slot![a] += 1;", "the call of a macro is not supported"),
        ("(crate);", "this is a module, and not a value"),
    ] {
        let (dtr, said) = attempt("a.rs", source, Target::Dtr);
        assert!(dtr.is_none() && said.contains(expected), "{said}");
    }
}

#[test]
fn text_that_is_not_rust_is_refused_at_its_line() {
    for (listing, expected) in [
        ("{ instruction: assign, input: (1), assign: 7 }", "this cannot be assigned to"),
        ("{ instruction: assign, input: (crate), assign: a }", "this is a module"),
        ("[Outline]:\n| use a;\n;\n| no item\n:[Outline]\n", "a.dtr:4:1"),
        ("[Outline]:\ngroup \"S\" impl S\n{\n  | use a\n}\n:[Outline]\n", "a.dtr:4:3"),
        (
            "{ instruction: evaluate, input: (rust::verbatim, \"a < b\") }",
            "only the call of a macro",
        ),
    ] {
        let (rust, said) = attempt("a.dtr", listing, Target::Rust);
        assert!(rust.is_none() && said.contains(expected), "{said}");
    }
}

#[test]
fn mistakes_that_would_give_invalid_il_are_refused() {
    let implement = |declared: &str, given: &str, used: &str| {
        format!("trait T {{ {declared} }} impl T for u8 {{ {given} }} let y = {used};")
    };
    let cases = [
        ("let x: f64 = std::reinterpret(1);", "cannot find `std::reinterpret`"),
        ("let x: Option<std::Buffer> = None;", "cannot find `std::Buffer`"),
        ("enum E { A(u8), A(u8) } let e = E::A(1);", "two variants called `A`"),
        ("let x: [u8] = *vec![1]; let p = &mut x;", "only be held behind a reference"),
        ("let (.., a) = Some(1);", "expected `Option<{integer}>`, found `(_,)`"),
        ("type T = u8; let y = T {};", "`T` is not a struct"),
        ("let y = 1.0u8;", "cannot end in `u8`"),
        (&implement("fn f() -> u8;", "fn f() -> f64 { 1.0 }", "u8::f()"), "found `f64`"),
        (&implement("fn f(x: u8);", "fn f() {}", "u8::f(1)"), "not as its trait declares"),
        (&implement("fn f();", "fn f() {}", "<dyn T as T>::f()"), "takes neither `&self`"),
    ];
    for (source, expected) in cases {
        let said = attempt("a.rs", source, Target::Il).1;
        assert!(said.contains(expected), "{source} gave {said}");
    }
}

#[test]
fn a_mut_dyn_that_could_outlast_its_call_is_refused() {
    for (function, used, expected) in [
        ("", "let kept: &mut dyn T = &mut 1u8;", "other than for an argument"),
        ("fn f(t: &mut dyn T) -> &mut dyn T { t }", "f(&mut 1u8);", "a call that may keep it"),
        ("fn f(t: &mut dyn T) -> &dyn T { t }", "f(&mut 1u8);", "a call that may keep it"),
        (
            "fn f(t: &mut dyn T, to: &mut Option<&mut dyn T>) {}",
            "f(&mut 1u8, &mut None);",
            "may keep it",
        ),
    ] {
        let source = format!("trait T {{}} impl T for u8 {{}} {function} fn main() {{ {used} }}");
        let said = attempt("a.rs", &source, Target::Il).1;
        assert!(said.contains(expected), "{source} gave {said}");
    }
}
