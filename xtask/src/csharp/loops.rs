//! Each method of `xtask/programs/loops.cs` is one form of loop, and must have Roslyn's code.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::roslyn::Roslyn;
use super::{Shape, compile};
use crate::process::stdout_of;
use crate::tools;

/// The class whose methods are compared.
const CLASS: &str = "Loops::";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A program with a class `Loops`, whose methods are compared [default: xtask's own]
    source: Option<PathBuf>,
}

/// The instructions and protected regions of each method, by its name.
type Listings = BTreeMap<String, Vec<String>>;

pub(super) fn run(args: &Args) -> Result<()> {
    let ilkit = tools::ilkit()?;
    let roslyn = Roslyn::new()?;
    let scratch = TempDir::new()?;
    let own = tools::workspace().join("xtask/programs/loops.cs");
    let source = args.source.clone().unwrap_or(own);
    let [ours, theirs] = ["ours.dll", "theirs.dll"].map(|name| scratch.path().join(name));
    let mut are_all_equal = true;
    for shape in [Shape::Debug, Shape::Release] {
        let errors = roslyn.compile(std::slice::from_ref(&source), |_| theirs.clone(), shape)?;
        ensure!(errors[0].is_empty(), "Roslyn refuses the program: {errors:?}");
        stdout_of(&mut compile(&ilkit, &source, &ours, shape))?;
        // With a PDB the locals would have names.
        fs::remove_file(ours.with_extension("pdb"))?;

        let found = listings(&ilkit, &ours)?;
        let expected = listings(&ilkit, &theirs)?;
        ensure!(!expected.is_empty(), "the program has no class `Loops`");
        let mut equal = 0;
        for (name, listing) in &expected {
            match found.get(name) {
                Some(found) if found == listing => equal += 1,
                found => show_difference(name, shape, found.map_or(&[], Vec::as_slice), listing),
            }
        }
        println!("{equal} of {} forms have Roslyn's {} code", expected.len(), shape.name());
        are_all_equal &= equal == expected.len();
    }
    ensure!(are_all_equal, "some forms differ");
    Ok(())
}

fn listings(ilkit: &Path, image: &Path) -> Result<Listings> {
    let text = stdout_of(Command::new(ilkit).arg("dis").arg(image))?;
    let (mut listings, mut lines) = (Listings::new(), Vec::new());
    for line in text.lines().map(str::trim) {
        if let Some((_, name)) = line.split_once("// end of method ") {
            let listing = std::mem::take(&mut lines);
            listings.extend(name.strip_prefix(CLASS).map(|name| (name.to_owned(), listing)));
        } else if ["IL_", ".try", "catch", "finally", "filter"]
            .iter()
            .any(|start| line.starts_with(start))
        {
            lines.push(without_assemblies(line));
        }
    }
    Ok(listings)
}

/// Which assembly is named for a type is no part of a loop's shape.
fn without_assemblies(line: &str) -> String {
    let mut parts = line.split("[System.");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
    let joined: String = [first].into_iter().chain(rest).collect();
    joined.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn show_difference(name: &str, shape: Shape, ours: &[String], theirs: &[String]) {
    const CONTEXT: usize = 2;
    const SHOWN: usize = 8;
    // One instruction too many moves every branch's target, which would hide where it is.
    let opcode = |line: &String| line.split(' ').nth(1).map(str::to_owned);
    let pairs = || ours.iter().zip(theirs);
    let first = pairs()
        .position(|(a, b)| opcode(a) != opcode(b))
        .or_else(|| pairs().position(|(a, b)| a != b));
    let first = first.unwrap_or(ours.len().min(theirs.len()));
    println!("{name} differs in {}; ours, then Roslyn's:", shape.name());
    for index in (first.saturating_sub(CONTEXT)..ours.len().max(theirs.len())).take(SHOWN) {
        let [left, right] = [ours, theirs].map(|side| side.get(index).map_or("", String::as_str));
        println!("  {left:<50.50} | {right:.70}");
    }
}
