//! Assembles each of `cases/*.il` twice, the second time with `NEW` defined, and compares the two.

use std::fs;

use ilkit_diagnostic::Sources;
use ilkit_diff::{Precision, Side, diff};
use ilkit_ilasm::{NoFiles, Options, assemble};
use ilkit_metadata::Image;

fn image(text: &str, defines: &[&str]) -> Vec<u8> {
    let mut sources = Sources::default();
    let file = sources.add("case.il", text.to_owned());
    let mut options = Options::new("case.dll");
    options.defines = defines.iter().map(|&name| name.to_owned()).collect();
    let outcome = assemble(&mut sources, &[file], &options, &mut NoFiles);
    outcome.assembly.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).image
}

fn differences(old: &[u8], new: &[u8], precision: Precision) -> String {
    let found = diff(&Image::parse(old).unwrap(), &Image::parse(new).unwrap(), precision);
    found.unwrap().iter().map(|difference| format!("{difference}\n")).collect()
}

#[test]
fn snapshots() {
    insta::glob!("cases/*.il", |path| {
        let text = fs::read_to_string(path).unwrap();
        let (old, new) = (image(&text, &[]), image(&text, &["NEW"]));
        assert_eq!(differences(&new, &new, Precision::Exact), "");
        let [meaning, exact] =
            [Precision::Meaning, Precision::Exact].map(|how| differences(&old, &new, how));
        let exact = if exact == meaning { "the same\n" } else { &exact };
        insta::assert_snapshot!(format!("By meaning:\n{meaning}\nExactly:\n{exact}"));
    });
}

#[test]
fn damage_gives_an_error_or_a_difference_but_no_panic() {
    let original = image(include_str!("cases/members.il"), &[]);
    let mut errors = 0;
    for at in 0..original.len() {
        let mut damaged = original.clone();
        damaged[at] ^= 0x11;
        let Ok(new) = Image::parse(&damaged) else { continue };
        if let Err(error) = diff(&Image::parse(&original).unwrap(), &new, Precision::Exact) {
            assert_eq!(error.side, Side::New);
            errors += 1;
        }
    }
    assert!(errors > 0);
}
