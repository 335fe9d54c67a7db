//! `cargo xtask mutations`: damages valid methods, and compares our verdicts with .NET's.
//!
//! One copy of an assembly holds many changes, each in a method of its own. .NET compiles them
//! unoptimised, so that none is inlined into another, and runs none.

mod mutate;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ilkit_metadata::tables::GenericParam;
use ilkit_metadata::{Image, MethodDefId, Token, flags::MethodFlags};
use ilkit_types::Assembly;
use ilkit_verify::{Code, Finding, Rules, analyze};
use tempfile::TempDir;

use self::mutate::Target;
use crate::process::output_of;
use crate::tools::{Dotnet, workspace};

/// Assemblies of the framework with much ordinary code in them.
const DEFAULT_SUBJECTS: [&str; 3] =
    ["System.Text.Json.dll", "System.Net.Http.dll", "System.Data.Common.dll"];

/// The codes that `docs/verify.md` lists as unsafe to run, although .NET may compile them.
const UNSAFE_TO_RUN: &[Code] = &[
    Code::StackUnexpected,
    Code::PathStackUnexpected,
    Code::ExpectedNumericType,
    Code::ExpectedIntegerType,
    Code::ExpectedFloatType,
    Code::ExpectedArray,
    Code::StackObjRef,
    Code::StackByRef,
    Code::StackMethod,
    Code::ConstrainedCallWithNonByRefThis,
    Code::CtorExpected,
    Code::Rethrow,
    Code::FallthroughIntoHandler,
    Code::TailRetType,
    Code::Constrained,
    Code::StringOperand,
    Code::ExpectedMethodToken,
    Code::MethodEnd,
];

/// .NET overlooks a fault in code that it proves dead, and now and then an unbalanced stack. If it
/// accepts more than one in this many of our other refusals, some rule of ours is too strict.
const MOST_OVERLOOKED: usize = 400;

/// How we and .NET answered for one mutant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    AcceptedByBoth,
    RefusedByBoth,
    UnsafeToRun,
    OverlookedByDotnet,
    WronglyAccepted,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The assemblies to damage copies of [default: three of the framework's]
    assemblies: Vec<PathBuf>,

    /// How many methods to change in each
    #[arg(long, default_value_t = 300)]
    count: usize,

    /// The seed of the changes
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Mutant {
    method: MethodDefId,
    change: String,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (dotnet, scratch) = (Dotnet::find()?, TempDir::new()?);
    let judge = scratch.path().join("Compile.dll");
    dotnet.compile_csharp(&workspace().join("xtask/judges/Compile.cs"), &judge)?;
    let framework = dotnet.framework()?;
    let defaults = DEFAULT_SUBJECTS.map(|name| framework.join(name));
    let subjects = if args.assemblies.is_empty() { &defaults[..] } else { &args.assemblies };

    let mut random = Rng::with_seed(args.seed);
    let mut tally = BTreeMap::<Outcome, usize>::new();
    for subject in subjects {
        let (bytes, mutants) = mutate_all(&fs::read(subject)?, args.count, &mut random)?;
        let copy = scratch.path().join("subject.dll");
        fs::write(&copy, &bytes)?;

        let universe = dotnet.universe()?;
        let module = universe.add(Arc::new(Assembly::new(bytes)?));
        let answers = ask(&dotnet, &judge, &copy, &mutants)?;
        for (mutant, answer) in mutants.iter().zip(&answers) {
            let method = universe.method_at(module, mutant.method)?;
            let [for_verify, for_asm] =
                [Rules::Verifiable, Rules::Runtime].map(|rules| analyze(&universe, method, rules));
            let outcome = compare(answer == "ok", for_verify.refusal(), for_asm.refusal());
            *tally.entry(outcome).or_default() += 1;
            if outcome >= Outcome::OverlookedByDotnet {
                let ours = for_asm.refusal().map_or("nothing", |finding| &finding.message);
                println!(
                    "{}: {}; .NET says {answer}, and we say {ours}",
                    universe.method_path(method),
                    mutant.change
                );
            }
        }
    }
    for (outcome, count) in &tally {
        println!("{count:>6} {outcome:?}");
    }
    let count = |outcome| tally.get(&outcome).copied().unwrap_or(0);
    ensure!(count(Outcome::WronglyAccepted) == 0, "we accept what .NET refuses");
    let is_seldom =
        count(Outcome::OverlookedByDotnet) * MOST_OVERLOOKED <= count(Outcome::RefusedByBoth);
    ensure!(is_seldom, "we refuse too much that .NET compiles");
    Ok(())
}

fn compare(compiles: bool, by_verify: Option<&Finding>, by_asm: Option<&Finding>) -> Outcome {
    match (compiles, by_verify, by_asm) {
        (false, Some(_), _) => Outcome::RefusedByBoth,
        (false, None, _) => Outcome::WronglyAccepted,
        (true, _, None) => Outcome::AcceptedByBoth,
        (true, _, Some(finding)) if UNSAFE_TO_RUN.contains(&finding.code) => Outcome::UnsafeToRun,
        (true, _, Some(_)) => Outcome::OverlookedByDotnet,
    }
}

/// A copy of an assembly with one change in each of `count` methods that .NET can compile alone.
fn mutate_all(original: &[u8], count: usize, random: &mut Rng) -> Result<(Vec<u8>, Vec<Mutant>)> {
    let (image, mut file) = (Image::parse(original)?, original.to_vec());
    let (mut mutants, mut seen) = (Vec::new(), HashSet::new());
    let mut rows = image
        .ids::<MethodDefId>()
        .map(|id| Ok((id, image.row(id)?)))
        .collect::<Result<Vec<_>>>()?;
    // Identical bodies may be shared, and a change would then be in all of them.
    let shared: HashSet<u32> =
        rows.iter().map(|(_, row)| row.rva).filter(|&rva| !seen.insert(rva)).collect();
    random.shuffle(&mut rows);
    for (method, row) in rows {
        if mutants.len() == count {
            break;
        }
        let is_generic = image.find::<GenericParam>(method).len()
            + image.find::<GenericParam>(image.method_owner(method)?).len()
            > 0;
        if is_generic || row.flags.contains(MethodFlags::VIRTUAL) || shared.contains(&row.rva) {
            continue;
        }
        if let Some(body) = image.body(&row)? {
            let start = body.code.as_ptr().addr() - original.as_ptr().addr();
            let change = Target { body: &body, file: &mut file, start }.mutate(random);
            mutants.extend(change.map(|change| Mutant { method, change }));
        }
    }
    Ok((file, mutants))
}

/// .NET's answer for each mutant. Some crash its compiler, which is then started again.
fn ask(dotnet: &Dotnet, judge: &Path, subject: &Path, mutants: &[Mutant]) -> Result<Vec<String>> {
    let list = subject.with_extension("tokens");
    let tokens: Vec<String> =
        mutants.iter().map(|mutant| Token::from(mutant.method).0.to_string()).collect();
    fs::write(&list, tokens.join("\n"))?;
    let mut answers = Vec::new();
    while answers.len() < mutants.len() {
        let mut command = dotnet.command();
        // The precompiled code in the image knows nothing of the changes.
        command.env("DOTNET_ReadyToRun", "0").arg(judge).arg(subject).arg(&list);
        let output = output_of(command.arg(answers.len().to_string()))?;
        answers.extend(String::from_utf8(output.stdout)?.lines().map(str::to_owned));
        ensure!(!answers.is_empty(), "the judge does not start");
        answers.extend((!output.status.success()).then(|| "that it crashed".to_owned()));
    }
    Ok(answers)
}
