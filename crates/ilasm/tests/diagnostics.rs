//! Each file in `diagnostics` says, in a comment on the line concerned, what must be reported
//! there: `// error: part of the text`, or `// warning: ...`. Nothing else may be.

use std::fs;
use std::path::Path;

use ilkit_diagnostic::{Diagnostic, Sources};
use ilkit_ilasm::{NoFiles, Options, assemble};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

fn cases() -> Vec<(String, String)> {
    let folder =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/diagnostics")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let mut cases: Vec<_> =
        paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect();
    cases.sort();
    cases
}

/// Each diagnostic's line, and its text in the form of the comments.
fn reported(text: &str) -> Vec<(u32, String)> {
    let mut sources = Sources::default();
    let file = sources.add("case.il", text.to_owned());
    let outcome = assemble(&mut sources, &[file], &Options::new("case.dll"), &mut NoFiles);
    assert_eq!(outcome.assembly.is_none(), outcome.diagnostics.iter().any(Diagnostic::is_error));
    let describe = |diagnostic: &Diagnostic| {
        let line = diagnostic.span().map_or(1, |span| sources.position(span.file, span.start).line);
        let severity = if diagnostic.is_error() { "error" } else { "warning" };
        let help = diagnostic.help.as_deref().unwrap_or_default();
        (line, format!("{severity}: {}; {help}", diagnostic.message))
    };
    outcome.diagnostics.iter().map(describe).collect()
}

#[test]
fn each_case_reports_what_its_comments_say() {
    for (name, text) in cases() {
        let comments = (1..).zip(text.lines()).filter_map(|(line, text)| {
            let (severity, words) = text.rsplit_once("// ")?.1.split_once(": ")?;
            matches!(severity, "error" | "warning").then_some((line, severity, words))
        });
        let (expected, found) = (comments.collect::<Vec<_>>(), reported(&text));
        let agree =
            |((line, severity, words), (at, text)): (&(u32, &str, &str), &(u32, String))| {
                line == at && text.starts_with(severity) && text.contains(words)
            };
        assert!(
            expected.len() == found.len() && expected.iter().zip(&found).all(agree),
            "{name}: {found:#?}"
        );
    }
}

#[test]
fn endless_nesting_is_refused() {
    let units = ["{", ".class A {", "[]", "&", "/B", ".namespace N {"];
    let heads =
        [".method static void M() {", "", ".field int32", ".field int32", ".field class A", ""];
    for (head, unit) in heads.into_iter().zip(units) {
        let found = reported(&format!("{head}{}", unit.repeat(100_000)));
        assert!(found.last().unwrap().1.contains("nests more than"), "{unit}: {found:?}");
    }
}

#[test]
fn signatures_that_no_reader_takes_are_refused() {
    let wide = format!(".field static int32[{}] cells", ",".repeat(1024));
    assert!(reported(&wide)[0].1.contains("at most 1024 dimensions"));
    assert!(reported("ldtoken method void A::B<[65537]>()")[0].1.contains("65536"));
}

#[test]
fn macros_that_double_without_end_are_refused() {
    let defines = (0..40).map(|level| format!("#define M{level} \"M{0} M{0}\"\n", level + 1));
    let found =
        reported(&format!("{}#define M40 \"/*{:9999}*/\"\nM0", defines.collect::<String>(), ""));
    assert!(found[0].1.contains("expand to more than"), "{found:?}");
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn shuffled_words_never_panic(case in any::<Index>(), swaps in prop::collection::vec(any::<(Index, Index)>(), 1..8)) {
        let cases = cases();
        let mut words: Vec<&str> = case.get(&cases).1.split_inclusive([' ', '(', '\'']).collect();
        for (from, to) in swaps {
            *to.get_mut(&mut words) = *from.get(&words);
        }
        // It checks that there is an image exactly when there is no error.
        reported(&words.concat());
    }
}
