//! Each folder beside this file holds one kind of case. `INSTA_UPDATE=always` refreshes the snapshots.

use std::fs;
use std::path::Path;

use ilkit_diagnostic::{Format, Sources};
use ilkit_dtr::{Language, Target, translate};

/// The text, if any, and the diagnostics as the user sees them.
fn attempt(name: &str, text: &str, target: Target) -> (Option<String>, String) {
    let language = if name.ends_with(".dtr") { Language::Dtr } else { Language::Rust };
    let mut sources = Sources::default();
    let file = sources.add(name, text.to_owned());
    let translation = translate(&sources, file, language, target);
    let said = translation.diagnostics.iter().map(|it| it.render(&sources, Format::Plain) + "\n\n");
    (translation.text, said.collect())
}

#[track_caller]
fn succeed(name: &str, text: &str, target: Target) -> String {
    let (text, said) = attempt(name, text, target);
    assert_eq!(said, "");
    text.unwrap()
}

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
fn deep_input_is_translated_up_to_the_limit_and_refused_past_it() {
    let shapes = [
        ("(", "1", ")"),
        ("-", "x", ""),
        ("x + ", "x", ""),
        ("{ ", "1", " }"),
        ("if c { 1 } else ", "{ 2 }", ""),
    ];
    for (open, middle, close) in shapes {
        let source = |depth| {
            format!(
                "let (c, x) = (true, 0); let y = {}{middle}{};",
                open.repeat(depth),
                close.repeat(depth)
            )
        };
        succeed("a.dtr", &succeed("a.rs", &source(600), Target::Dtr), Target::Rust);
        succeed("a.rs", &source(600), Target::Il);
        assert!(attempt("a.rs", &source(50_000), Target::Dtr).1.contains("more than 2000 levels"));
    }
    let link = |n| format!("{{ instruction: add, input: (T_{n}, 1), assign: T_{} }}\n", n + 1);
    let chain: String = (0..50_000).map(link).collect();
    assert!(attempt("a.dtr", &chain, Target::Rust).1.contains("more than 2000 levels"));
}
