//! `cargo xtask library`: compares the embedded class library with .NET's.
//!
//! Every public member must exist in .NET, in the assembly that the library says. Then each method
//! whose parameters have samples is called with many combinations of them, and the programs in
//! `crates/corelib/tests` are run, on both runtimes and in several locales.

mod calls;
mod surface;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ilkit_types::{Access, Assembly, Type, Universe};
use tempfile::TempDir;

use crate::process::{output_of, stdout_of};
use crate::tools::{self, Dotnet};

/// `None` is .NET's invariant mode.
const LOCALES: [Option<&str>; 3] = [None, Some("en_US.UTF-8"), Some("de_DE.UTF-8")];

/// The one difference that is let pass: ICU's patterns for `en-US` make `a` a known word of a date.
const KNOWN_WORD: &str = "String 'a' was not recognized as a valid DateTime.";

const SHARES_HEADING: &str = "| Namespace | Whole |";

pub(crate) fn run() -> Result<()> {
    let ilkit = tools::ilkit()?;
    let dotnet = Dotnet::find()?;
    let scratch = TempDir::new()?;
    let library = Arc::new(Assembly::new(ilkit_corelib::IMAGE)?);
    let found = Arc::clone(&library);
    let ours = Universe::new(move |_: &str| Some(Arc::clone(&found)));
    let module = ours.add(library);
    let is_public = |&definition: &_| {
        ours.nesting(definition)
            .all(|it| Access::from(ours.type_flags(ours.bare_type(it))) == Access::Public)
    };
    let definitions = ours.image(module).ids().map(|id| ours.definition_at(module, id));
    let types: Vec<Type> = definitions.filter(is_public).map(|it| ours.open_type(it)).collect();
    record_shares(&surface::check(&ours, &dotnet.universe()?, &types)?)?;

    lint(&dotnet, scratch.path())?;

    let driver = scratch.path().join("Driver.dll");
    dotnet.compile_csharp(&tools::workspace().join("xtask/judges/Driver.cs"), &driver)?;
    let driver = ours.add(Arc::new(Assembly::new(fs::read(driver)?)?));
    let text = scratch.path().join("Library.il");
    fs::write(&text, calls::program(&ours, driver, &types)?)?;
    stdout_of(Command::new(&ilkit).arg("asm").arg(&text))?;

    let runtimes = Runtimes { ilkit, dotnet };
    let mut differences = Differences::default();
    for locale in LOCALES {
        let [ours, theirs] = runtimes.outputs(&text.with_extension("dll"), locale)?;
        differences.add(&ours, &theirs)?;
    }
    runtimes.compare_programs(scratch.path())?;
    differences.judge()
}

/// `cargo xtask cultures`: writes the engine's table of cultures anew.
pub(crate) fn write_cultures() -> Result<()> {
    let (dotnet, scratch) = (Dotnet::find()?, TempDir::new()?);
    let program = scratch.path().join("Cultures.dll");
    dotnet.compile_csharp(&tools::workspace().join("xtask/judges/Cultures.cs"), &program)?;
    let table = output(dotnet.command().arg(program), Some("C.UTF-8"))?;
    Ok(fs::write(tools::workspace().join("crates/engine/src/culture/cultures.tsv"), table)?)
}

/// Roslyn must have no warning about the library, but for what a core library has to do.
fn lint(dotnet: &Dotnet, scratch: &Path) -> Result<()> {
    const ALLOWED: &str = "-nowarn:162,169,282,465,649,660,661,8500";
    let mut command = dotnet.command();
    command.arg(dotnet.roslyn()?.join("csc.dll")).current_dir(scratch);
    command.args([
        "-nologo",
        "-noconfig",
        "-nostdlib",
        "-unsafe",
        "-target:library",
        "-out:corelib.dll",
    ]);
    command.args(["-runtimemetadataversion:v4.0.30319", "-warn:9999", "-warnaserror", ALLOWED]);
    for (name, text) in ilkit_corelib::sources(&tools::workspace().join("crates/corelib"))? {
        fs::write(scratch.join(name.replace('/', "_")), text)?;
        command.arg(name.replace('/', "_"));
    }
    stdout_of(&mut command).map(drop)
}

/// The table ends the page, and is written anew if it is out of date.
fn record_shares(table: &str) -> Result<()> {
    let path = tools::workspace().join("docs/library.md");
    let page = fs::read_to_string(&path)?;
    let (start, old) =
        page.split_at(page.find(SHARES_HEADING).context("docs/library.md has no table of types")?);
    if old != table {
        println!("updated the table of types in docs/library.md");
        fs::write(path, format!("{start}{table}"))?;
    }
    Ok(())
}

struct Runtimes {
    ilkit: PathBuf,
    dotnet: Dotnet,
}

impl Runtimes {
    /// The engine's, then .NET's.
    fn outputs(&self, program: &Path, locale: Option<&str>) -> Result<[String; 2]> {
        let ours = output(
            Command::new(&self.ilkit).args(["run", "--runtime", "embedded"]).arg(program),
            locale,
        )?;
        Ok([ours, output(self.dotnet.command().arg(program), locale)?])
    }

    fn compare_programs(&self, scratch: &Path) -> Result<()> {
        let sources =
            tools::files_under(&tools::workspace().join("crates/corelib/tests"), &["cs"])?;
        for source in &sources {
            let program = scratch.join("Program.dll");
            self.dotnet.compile_test_program(source, &program)?;
            for locale in LOCALES {
                let [ours, theirs] = self.outputs(&program, locale)?;
                let differences: Vec<_> =
                    ours.lines().zip(theirs.lines()).filter(|(a, b)| a != b).collect();
                ensure!(
                    ours == theirs,
                    "{} differs in {locale:?} (ours, .NET's): {differences:#?}",
                    source.display()
                );
            }
        }
        println!("all {} programs agree", sources.len());
        Ok(())
    }
}

fn output(command: &mut Command, locale: Option<&str>) -> Result<String> {
    command.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", if locale.is_some() { "0" } else { "1" });
    let output = output_of(command.env("LC_ALL", locale.unwrap_or("C.UTF-8")))?;
    let text = String::from_utf8(output.stdout)?;
    let last = text.lines().last().unwrap_or_default();
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{command:?} ended with {} in {last}\n{errors}",
        output.status
    );
    Ok(text)
}

fn name_of(universe: &Universe, ty: Type) -> (&str, &str) {
    universe
        .definition_of(ty)
        .map(|definition| universe.definition_name(definition))
        .unwrap_or_default()
}

/// The methods that differ from .NET's.
#[derive(Default)]
struct Differences(HashSet<String>);

impl Differences {
    /// Shows one call for each method whose result or exception differs.
    fn add(&mut self, ours: &str, theirs: &str) -> Result<()> {
        let [ours, theirs] =
            [ours, theirs].map(|text| text.split_terminator("¶\n").collect::<Vec<_>>());

        let mut agreeing = theirs.len();
        for (&ours, &theirs) in ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs) {
            agreeing -= 1;
            let [own_method, method] =
                [ours, theirs].map(|call| call.split(") ").next().unwrap_or_default());
            ensure!(
                own_method == method,
                "the two runs made different calls, from {ours} and {theirs}"
            );
            if !theirs.contains(KNOWN_WORD) && self.0.insert(method.to_owned()) {
                println!("ours:   {ours}\n.NET's: {theirs}");
            }
        }
        println!("{agreeing} of {} calls agree", theirs.len());
        Ok(())
    }

    fn judge(&self) -> Result<()> {
        ensure!(self.0.is_empty(), "{} methods differ from .NET's", self.0.len());
        Ok(())
    }
}
