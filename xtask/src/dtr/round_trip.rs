//! Rust to DTR and back, on any folder.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};
use ilkit_dtr::{Language, Target};
use proc_macro2::{TokenStream, TokenTree};

use super::translate;
use crate::tally::Tally;
use crate::tools::files_under;

#[derive(clap::Args)]
pub(crate) struct Args {
    folder: PathBuf,

    /// Replace each file with what comes back, so that a copy of a crate can run its own tests
    #[arg(long)]
    in_place: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let files = files_under(&args.folder, &["rs"])?;
    let (loops, kept) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let tally = Tally::of("came back unchanged but for layout", &files, |file| {
        let source = ilkit_diagnostic::decode(fs::read(file)?)?;
        let dtr = translate(file, &source, Language::Rust, Target::Dtr)?;
        let back = translate(&file.with_extension("dtr"), &dtr, Language::Dtr, Target::Rust)?;
        let (before, after) = (loop_kinds(&source), loop_kinds(&back));
        loops.fetch_add(before.len(), Relaxed);
        kept.fetch_add(before.iter().zip(&after).filter(|(a, b)| a == b).count(), Relaxed);
        if args.in_place {
            fs::write(file, &back)?;
        }
        // Printed without passing through instructions, the source shows what they have changed.
        compare(&translate(file, &source, Language::Rust, Target::Rust)?, &back)?;
        // Read again, the result shows what printing has changed.
        compare(
            &instructions(&dtr),
            &instructions(&translate(file, &back, Language::Rust, Target::Dtr)?),
        )
    });
    println!("{} of {} loops came back as their own kind", kept.into_inner(), loops.into_inner());
    Tally::judge(&[tally], 0)
}

/// What each line does, without what layout changes: spaces, commas, semicolons, a `()` that
/// becomes `{}`, and so the numbering.
fn instructions(dtr: &str) -> String {
    let operations = dtr
        .lines()
        .filter_map(|line| Some(line.split_once("instruction: ")?.1.rsplit_once("scope: ")?.0));
    let is_kept = |character: &char| !matches!(character, ' ' | ',' | '0'..='9');
    operations
        .filter(|it| !it.contains("()"))
        .flat_map(|it| it.chars().filter(is_kept).chain(['\n']))
        .collect()
}

fn compare(expected: &str, back: &str) -> Result<()> {
    match expected.lines().chain([""]).zip(back.lines().chain([""])).find(|(a, b)| a != b) {
        Some((expected, found)) => bail!("`{}` became `{}`", expected.trim(), found.trim()),
        None => Ok(()),
    }
}

/// The keyword of each loop, in order.
fn loop_kinds(source: &str) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    collect_loop_kinds(source.parse().unwrap_or_default(), &mut kinds);
    kinds
}

fn collect_loop_kinds(tokens: TokenStream, kinds: &mut Vec<&'static str>) {
    // `for` is also in `impl A for B` and `for<'a>`, so a loop is counted at its `in`.
    let mut follows_for = false;
    for token in tokens {
        match token {
            TokenTree::Group(group) => collect_loop_kinds(group.stream(), kinds),
            TokenTree::Ident(word) if word == "for" => follows_for = true,
            TokenTree::Ident(word) if word == "in" && std::mem::take(&mut follows_for) => {
                kinds.push("for")
            }
            TokenTree::Ident(word) => {
                kinds.extend(["while", "loop"].into_iter().find(|keyword| word == keyword))
            }
            _ => {}
        }
    }
}
