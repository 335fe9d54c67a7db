//! Each command, and the library call behind it. Both work in a folder whose input is called `x`,
//! and a job may read what the commands before it wrote.

use std::fs;
use std::hint::black_box;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use ilkit_csharp::Reference;
use ilkit_diagnostic::{FileId, Sources};
use ilkit_diff::Precision;
use ilkit_dtr::{Language, Target};
use ilkit_engine::{Host, Outcome, Stream};
use ilkit_graph::Chart;
use ilkit_ildasm::Disassembly;
use ilkit_trace::{Subject, Tracer};
use ilkit_types::{Assembly, Universe};
use ilkit_verify::{Rules, analyze, verify_assembly};

use crate::dtr::translate;

pub(super) struct Job {
    pub(super) name: &'static str,
    pub(super) command: &'static str,
    pub(super) call: fn(&Path) -> Result<()>,
    /// Whether an input of these sizes may be past a limit.
    pub(super) has_limit: bool,
}

const fn job(name: &'static str, command: &'static str, call: fn(&Path) -> Result<()>) -> Job {
    Job { name, command, call, has_limit: false }
}

const IL: &[Job] = &[
    job("`asm`", "asm x.il", assemble_and_check),
    job("`dis`", "dis x.dll", disassemble),
    job("`verify`", "verify x.dll", verify),
    job("`diff`", "diff x.dll x.dll", diff),
    job("`decompile`", "decompile x.dll", decompile),
    job("`run`", "run x.dll", |folder| run(built(folder)?, Rc::new(Silent), false)),
    job("`trace`", "trace x.dll", trace),
    Job { has_limit: true, ..job("`graph`", "graph x.dll", graph) },
];

const CSHARP: &[Job] = &[
    job("`compile`", "compile x.cs", |folder| compile(folder).map(drop)),
    job("`run`", "run x.cs", |folder| run(compile(folder)?, Rc::new(Silent), false)),
];

const RUST: &[Job] = &[
    job("`compile`", "compile x.rs", |folder| {
        translated(&folder.join("x.rs"), Language::Rust, Target::Dtr).map(drop)
    }),
    job("`decompile`", "decompile x.dtr", |folder| {
        translated(&folder.join("x.dtr"), Language::Dtr, Target::Rust).map(drop)
    }),
    job("`run`", "run x.rs", |folder| {
        let il = translated(&folder.join("x.rs"), Language::Rust, Target::Il)?;
        run(assemble(il)?, Rc::new(Silent), false)
    }),
];

pub(super) fn for_extension(extension: &str) -> &'static [Job] {
    match extension {
        "il" => IL,
        "cs" => CSHARP,
        _ => RUST,
    }
}

fn load(image: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Arc<Assembly>> {
    Ok(Arc::new(Assembly::new(image)?))
}

fn built(folder: &Path) -> Result<Arc<Assembly>> {
    load(fs::read(folder.join("x.dll"))?)
}

/// Finds the embedded library, whatever the name.
fn library() -> impl Fn(&str) -> Option<Arc<Assembly>> + Send + Sync {
    let library = load(ilkit_corelib::IMAGE).ok();
    move |_| library.clone()
}

fn source(text: String) -> (Sources, FileId) {
    let mut sources = Sources::default();
    let file = sources.add("x", text);
    (sources, file)
}

fn assemble(text: String) -> Result<Arc<Assembly>> {
    let ((mut sources, file), options) = (source(text), ilkit_ilasm::Options::new("x.dll"));
    let outcome = ilkit_ilasm::assemble(&mut sources, &[file], &options, &mut ilkit_ilasm::NoFiles);
    load(outcome.assembly.context("it does not assemble")?.image)
}

fn assemble_and_check(folder: &Path) -> Result<()> {
    let assembly = assemble(fs::read_to_string(folder.join("x.il"))?)?;
    black_box(verify_assembly(&assembly, &Arc::new(library()), Rules::Runtime));
    Ok(())
}

fn disassemble(folder: &Path) -> Result<()> {
    let assembly = built(folder)?;
    let options = ilkit_ildasm::Options::default();
    let disassembly =
        Disassembly::new(assembly.image(), &options).map_err(|error| anyhow!(error.message))?;
    Ok(disassembly.write(&mut io::sink()).map(drop)?)
}

fn verify(folder: &Path) -> Result<()> {
    black_box(verify_assembly(&built(folder)?, &Arc::new(library()), Rules::Verifiable));
    Ok(())
}

fn diff(folder: &Path) -> Result<()> {
    let (old, new) = (built(folder)?, built(folder)?);
    let differences = ilkit_diff::diff(old.image(), new.image(), Precision::Meaning)?;
    ensure!(differences.is_empty(), "an assembly differs from itself");
    Ok(())
}

fn decompile(folder: &Path) -> Result<()> {
    let options = ilkit_decompile::Options::default();
    let input = ilkit_decompile::Input::new(built(folder)?, Arc::new(library()), &options);
    let output = ilkit_decompile::decompile(&input).map_err(|error| anyhow!(error.message))?;
    Ok(output.write(&mut io::sink())?)
}

fn graph(folder: &Path) -> Result<()> {
    let types = Universe::new(library());
    let module = types.add(built(folder)?);
    let entry_point = types.image(module).entry_point().context("there is no entry point")?;
    let method = types.method_at(module, entry_point)?;
    let chart = Chart::of_method(&types, method, &analyze(&types, method, Rules::Runtime), None);
    black_box(chart.ok().map(|chart| chart.to_svg()));
    Ok(())
}

fn compile(folder: &Path) -> Result<Arc<Assembly>> {
    let (sources, file) = source(fs::read_to_string(folder.join("x.cs"))?);
    let library = load(ilkit_corelib::IMAGE)?;
    let references = [Reference { image: library.image(), home_of: None }];
    let options = ilkit_csharp::Options::new("x");
    let outcome = ilkit_csharp::compile(&sources, &[file], &references, &options);
    load(outcome.assembly.context("it does not compile")?.image)
}

fn translated(path: &Path, language: Language, target: Target) -> Result<String> {
    translate(path, &fs::read_to_string(path)?, language, target)
}

fn trace(folder: &Path) -> Result<()> {
    let program = built(folder)?;
    let subject = Subject { assembly: Arc::clone(&program), debug: None };
    let tracer = Tracer::new(Rc::new(Silent), subject, Default::default(), io::sink());
    run(program, Rc::new(tracer), true)
}

fn run(program: Arc<Assembly>, host: Rc<dyn Host>, reports_steps: bool) -> Result<()> {
    let options = ilkit_engine::Options { reports_steps, ..Default::default() };
    let outcome = ilkit_engine::run(program, library(), host, options)?;
    ensure!(matches!(outcome, Outcome::Exited(0)), "the program fails");
    Ok(())
}

/// A console with no input, whose output goes nowhere.
struct Silent;

impl Host for Silent {
    fn write(&self, _stream: Stream, _bytes: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn read(&self, _buffer: &mut [u8]) -> usize {
        0
    }
}
