//! `cargo xtask dispatch`: seeded class hierarchies, and which method each virtual call reaches.
//!
//! Every method returns its own name, so running the calls on .NET shows what it chose.

use std::fmt::Write;
use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use ilkit_diagnostic::Sources;
use ilkit_ilasm::{NoFiles, Options, assemble};
use ilkit_metadata::Operation;
use ilkit_types::{Assembly, Method, Universe};
use tempfile::TempDir;

use crate::process::stdout_of;
use crate::tools::{Dotnet, workspace};

const INTERFACES: usize = 3;
const CLASSES: usize = 4;
const NAMES: [&str; 2] = ["M", "N"];
/// Every interface is covariant in its one parameter, and these are its arguments.
const ARGUMENTS: [&str; 2] = ["object", "string"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many hierarchies to make
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(..=4000))]
    hierarchies: u16,

    /// The seed of the hierarchies
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut text = ".assembly extern mscorlib {} .assembly Hierarchies {}\n".to_owned();
    let mut random = Rng::with_seed(args.seed);
    let mut calls = Vec::new();
    for number in 0..args.hierarchies {
        let mut hierarchy = Hierarchy::new(number, &mut random);
        hierarchy.write()?;
        text += &hierarchy.text;
        calls.extend(hierarchy.calls());
    }
    text += ".class public Calls {\n";
    for (index, call) in calls.iter().enumerate() {
        writeln!(text, ".method public static string Call{index}() {{ {call} ret }}")?;
    }
    let mut sources = Sources::default();
    let file = sources.add("Hierarchies.il", text + "}");
    let outcome = assemble(&mut sources, &[file], &Options::new("Hierarchies.dll"), &mut NoFiles);
    let image = outcome.assembly.with_context(|| format!("{:?}", outcome.diagnostics))?.image;

    let (dotnet, scratch) = (Dotnet::find()?, TempDir::new()?);
    let judge = scratch.path().join("Call.dll");
    let subject = scratch.path().join("Hierarchies.dll");
    dotnet.compile_csharp(&workspace().join("xtask/judges/Call.cs"), &judge)?;
    fs::write(&subject, &image)?;
    let answers = stdout_of(dotnet.command().arg(judge).arg(subject))?;
    ensure!(answers.lines().count() == calls.len(), "the judge did not answer every call");

    let universe = dotnet.universe()?;
    let module = universe.add(Arc::new(Assembly::new(image)?));
    let callers = universe.methods(universe.find_type(module, "", "Calls"));
    let (mut compared, mut wrong) = (0, 0);
    for ((&caller, call), theirs) in callers.iter().zip(&calls).zip(answers.lines()) {
        if theirs != "TypeLoadException" {
            let ours = our_answer(&universe, caller)?;
            compared += 1;
            if ours != theirs {
                wrong += 1;
                println!("{call}: we reach {ours}, and .NET {theirs}");
            }
        }
    }
    ensure!(wrong == 0, "{wrong} of {compared} calls differ");
    println!("all {compared} calls on types that .NET loads agree");
    Ok(())
}

fn our_answer(universe: &Universe, caller: Method) -> Result<String> {
    let operations = |method| -> Result<Vec<Operation>> {
        let body = universe.body(method)?.context("no body")?;
        Ok(body.instructions().flatten().map(|instruction| instruction.operation()).collect())
    };
    let [Operation::NewObject(constructor), _, Operation::CallVirtual(declared), _] =
        operations(caller)?[..]
    else {
        bail!("a caller has other code than was written");
    };
    let exact = universe.method(universe.resolve_method(caller, constructor)?).owner;
    let declared = universe.resolve_method(caller, declared)?;
    if !universe.is_castable(exact, universe.method(declared).owner) {
        return Ok("InvalidCastException".to_owned());
    }
    let Some(reached) = universe.resolve_virtual(exact, declared) else {
        return Ok("none".to_owned());
    };
    Ok(format!(
        "{}::{}",
        universe.simple_name(universe.method(reached).owner),
        universe.method_name(reached)
    ))
}

/// A few interfaces, and a chain of classes that implement them in every way there is.
struct Hierarchy<'r> {
    prefix: String,
    random: &'r mut Rng,
    text: String,
    /// Each virtual method so far, as the type that declares it and its name.
    declared: Vec<(String, &'static str)>,
}

impl<'r> Hierarchy<'r> {
    fn new(number: u16, random: &'r mut Rng) -> Self {
        Self { prefix: format!("H{number}"), random, text: String::new(), declared: Vec::new() }
    }

    fn write(&mut self) -> Result<()> {
        let mut requirements: Vec<Vec<usize>> = Vec::new();
        for index in 0..INTERFACES {
            requirements.push((0..index).filter(|_| self.random.u8(..3) == 0).collect());
            self.write_interface(index, &requirements[index])?;
        }
        let mut implemented = Vec::new();
        (0..CLASSES).try_for_each(|index| self.write_class(index, &mut implemented))
    }

    fn interface(&self, index: usize, argument: &str) -> String {
        format!("class {}I{index}<{argument}>", self.prefix)
    }

    fn write_interface(&mut self, index: usize, required: &[usize]) -> Result<()> {
        let name = format!("{}I{index}", self.prefix);
        let required: Vec<String> =
            required.iter().map(|&other| self.interface(other, "!0")).collect();
        writeln!(
            self.text,
            ".class public interface abstract {name}<+T> {} {{",
            implements(&required)
        )?;
        match self.random.u8(..4) {
            0 => writeln!(self.text, ".method public virtual newslot abstract string M() {{}}")?,
            _ => self.write_method(&name, "public virtual newslot", "M", None)?,
        }
        if let Some(other) = self.random.choice(&required) {
            self.write_method(&name, "private virtual final", "Default", Some((other, "M")))?;
        }
        Ok(writeln!(self.text, "}}")?)
    }

    fn write_class(&mut self, index: usize, implemented: &mut Vec<String>) -> Result<()> {
        let name = format!("{}C{index}", self.prefix);
        let base = index
            .checked_sub(1)
            .map_or("[mscorlib]System.Object".to_owned(), |base| format!("{}C{base}", self.prefix));
        let mut listed = self.interfaces();
        listed.retain(|_| self.random.u8(..5) == 0);
        writeln!(self.text, ".class public {name} extends {base} {} {{", implements(&listed))?;
        writeln!(self.text, ".method public specialname rtspecialname void .ctor() {{ ret }}")?;
        implemented.extend(listed);

        let mut overridable = self.declared.clone();
        overridable.extend(implemented.iter().map(|interface| (interface.clone(), "M")));
        for method in NAMES {
            let flags = match self.random.u8(..8) {
                0..3 => "public virtual",
                3..5 => "public virtual newslot",
                5 => "assembly virtual newslot",
                _ => continue,
            };
            let overridden = self.random.choice(&overridable).filter(|_| self.random.u8(..3) == 0);
            self.write_method(
                &name,
                flags,
                method,
                overridden.map(|(owner, name)| (owner, *name)),
            )?;
            self.declared.push((name.clone(), method));
            // What two methods that override each other do on .NET depends on its order of work.
            if overridden.is_some() {
                overridable.retain(|(owner, _)| implemented.contains(owner));
            }
        }
        Ok(writeln!(self.text, "}}")?)
    }

    fn write_method(
        &mut self,
        owner: &str,
        flags: &str,
        name: &str,
        overridden: Option<(&String, &str)>,
    ) -> Result<()> {
        let directive =
            overridden.map(|(ty, name)| format!(".override method instance string {ty}::{name}()"));
        let directive = directive.unwrap_or_default();
        Ok(writeln!(
            self.text,
            ".method {flags} string {name}() {{ {directive} ldstr \"{owner}::{name}\" ret }}"
        )?)
    }

    fn interfaces(&self) -> Vec<String> {
        (0..INTERFACES)
            .flat_map(|index| ARGUMENTS.map(|argument| self.interface(index, argument)))
            .collect()
    }

    /// The code that calls each method on an object of the last class.
    fn calls(&self) -> Vec<String> {
        let methods = self
            .interfaces()
            .into_iter()
            .map(|interface| (interface, "M"))
            .chain(self.declared.clone());
        let new = format!("newobj instance void {}C{}::.ctor()", self.prefix, CLASSES - 1);
        methods
            .map(|(ty, name)| {
                format!("{new} castclass {ty} callvirt instance string {ty}::{name}()")
            })
            .collect()
    }
}

fn implements(interfaces: &[String]) -> String {
    if interfaces.is_empty() {
        String::new()
    } else {
        format!("implements {}", interfaces.join(", "))
    }
}
