//! `ilkit ilasm`. As in the original, a method that .NET would refuse is written all the same.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ilkit_diagnostic::Diagnostic;
use ilkit_ilasm::Header;
use ilkit_metadata::flags::CliFlags;
use ilkit_metadata::{Machine, Win32Resource};

use super::Args;
use super::flags::{Flag, split};
use crate::artifact::Artifact;
use crate::assemble::{DEBUG_BUILD, Job};
use crate::checks::Checks;
use crate::failure::{Exit, Failure, Result};
use crate::references::{ReferenceArgs, References};
use crate::session::Session;

pub(crate) const USAGE: &str = "\
Usage: ilasm [flags] <source>... [flags]

Flags start with - or /, and only their first three letters count.

  -DLL, -EXE            Make a library, or a program (the default)
  -OUTPUT=<file>        Default: the first source, with .exe or .dll
  -NOLOGO, -QUIET       Print no banner; print nothing but errors and warnings
  -CLOCK                Print the time taken
  -PDB                  Write a portable PDB
  -DEBUG[=IMPL|OPT|<n>] Write a PDB, and set the debugging modes
  -OPTIMIZE             Use the shortest encodings
  -FOLD                 Store identical method bodies once
  -INCLUDE=<path>       Where #include looks (default: ILASM_INCLUDE)
  -KEY=<file>           Sign with this strong name key
  -RESOURCE=<file>      Win32 resources, as a .res file
  -ANAME=<name>         Replace the assembly's name
  -NOAUTOINHERIT        Do not derive from System.Object by default
  -SUBSYSTEM=<n>, -SSVER=<a.b>, -FLAGS=<n>, -STACK=<n>, -ALIGNMENT=<n>, -BASE=<n>
  -MDV=<text>, -MSV=<a.b>, -PE64, -X64, -ARM, -ARM64, -32BITPREFERRED
  -HIGHENTROPYVA, -APPCONTAINER, -NOCORSTUB, -STRIPRELOC
                        Settings of the image's headers
  -DETERMINISTIC, -ERROR
                        Always in force: output repeats, and invalid code is written
";

const FLAGS: &[&str] = &[
    "dll",
    "exe",
    "output",
    "nologo",
    "quiet",
    "clock",
    "debug",
    "pdb",
    "optimize",
    "fold",
    "deterministic",
    "include",
    "key",
    "noautoinherit",
    "error",
    "resource",
    "subsystem",
    "ssver",
    "flags",
    "stack",
    "alignment",
    "base",
    "mdv",
    "msv",
    "pe64",
    "x64",
    "arm",
    "arm64",
    "32bitpreferred",
    "highentropyva",
    "appcontainer",
    "nocorstub",
    "stripreloc",
    "listing",
    "enc",
    "aname",
];

const HIGH_ENTROPY_ADDRESSES: u16 = 0x0020;
const APP_CONTAINER: u16 = 0x1000;

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    super::run(args, session, USAGE, assemble).or_else(|failure| {
        let exit_code = session.explain(failure);
        if exit_code != Exit::SUCCESS {
            // Some callers look for this word and not at the exit code.
            _ = session.print("\n***** FAILURE *****\n");
        }
        Ok(exit_code)
    })
}

fn assemble(args: Args, session: &mut Session) -> Result<()> {
    let start = Instant::now();
    let (flags, mut files) = split(args.arguments, FLAGS)?;
    let last = |names: &[&str]| flags.iter().rfind(|flag| names.contains(&flag.name));
    for file in files
        .iter_mut()
        .filter(|file| file.extension().is_none() && !file.is_file() && *file != Path::new("-"))
    {
        file.set_extension("il");
    }
    let first = files.first().ok_or_else(|| Failure::usage("there is no source file"))?;
    let kind = last(&["dll", "exe"]).map_or("exe", |flag| flag.name);
    let output = match last(&["output"]) {
        Some(flag) => PathBuf::from(flag.value()?),
        None => first.with_extension(kind),
    };

    let mut job = Job::new(&output);
    job.options.header.is_library = Some(kind == "dll");
    job.options.folds_pseudo_attributes = true;
    job.search = std::env::var_os("ILASM_INCLUDE").iter().flat_map(std::env::split_paths).collect();
    let references = References::new(&ReferenceArgs::default(), first)?;
    job.checks = Some(Checks { fails_from: None, ..Checks::new(references) });
    for flag in &flags {
        apply(flag, &mut job, session)?;
    }
    if let Some(fault) = job.options.header.fault() {
        return Err(Failure::usage(fault));
    }

    let is_quiet = last(&["quiet"]).is_some();
    if !is_quiet && last(&["nologo"]).is_none() {
        session.print(concat!("ilkit ", env!("CARGO_PKG_VERSION"), " IL assembler\n"))?;
    }
    let sources = session.read_il(&files)?;
    let assembled = session.assemble(&sources, &job)?;
    Artifact { is_started: false, ..Artifact::from(&assembled) }
        .write(&output, session.outputs())?;
    if last(&["clock"]).is_some() {
        session.print(&format!("Total time: {} ms\n", start.elapsed().as_millis()))?;
    }
    if is_quiet { Ok(()) } else { session.print("Operation completed successfully\n") }
}

fn apply(flag: &Flag, job: &mut Job, session: &mut Session) -> Result<()> {
    let options = &mut job.options;
    match flag.name {
        "optimize" => options.shortens = true,
        "fold" => options.folds_bodies = true,
        "noautoinherit" => options.inherits_object = false,
        "aname" => options.assembly_name = Some(flag.value()?.to_owned()),
        "include" => job.search = std::env::split_paths(flag.value()?).collect(),
        "pdb" => job.ask_for_pdb(),
        "debug" => {
            options.debugging_modes = Some(debugging_modes(flag)?);
            job.ask_for_pdb();
        }
        "key" if flag.value()?.starts_with('@') => {
            return Err(flag.needs("a file: key containers are not supported"));
        }
        "key" => job.sign_with(Path::new(flag.value()?), session)?,
        "resource" if options.win32_resources.is_some() => {
            return Err(flag.needs("to be given only once"));
        }
        "resource" => {
            let path = Path::new(flag.value()?);
            let resources = Win32Resource::decode_file(&session.read(path)?);
            options.win32_resources =
                Some(resources.map_err(|error| Failure::of_reading(path, error))?);
        }
        "listing" => session
            .show(&Diagnostic::warning("`-listing` is ignored; disassemble the output instead")),
        "enc" => {
            return Err(Failure::usage("`-enc` (edit and continue) is not supported"));
        }
        _ => apply_to_header(flag, &mut options.header)?,
    }
    Ok(())
}

fn apply_to_header(flag: &Flag, header: &mut Header) -> Result<()> {
    match flag.name {
        "subsystem" => header.subsystem = Some(flag.number()?),
        "ssver" => header.subsystem_version = Some(flag.version()?),
        "flags" => header.cli_flags = Some(CliFlags::from_bits_retain(flag.number()?)),
        "stack" => header.stack_reserve = Some(flag.number()?),
        "alignment" => header.file_alignment = Some(flag.number()?),
        "base" => header.image_base = Some(flag.number()?),
        "mdv" => header.metadata_version = Some(flag.value()?.to_owned()),
        "msv" => header.schema_version = Some(flag.version()?),
        "pe64" => _ = header.machine.get_or_insert(Machine::AMD64),
        "x64" => header.machine = Some(Machine::AMD64),
        "arm" => header.machine = Some(Machine::ARM),
        "arm64" => header.machine = Some(Machine::ARM64),
        "32bitpreferred" => {
            header.more_cli_flags |= CliFlags::REQUIRES_32_BIT | CliFlags::PREFERS_32_BIT
        }
        "highentropyva" => header.more_dll_characteristics |= HIGH_ENTROPY_ADDRESSES,
        "appcontainer" => header.more_dll_characteristics |= APP_CONTAINER,
        "nocorstub" => header.has_startup_stub = Some(false),
        "stripreloc" => header.has_relocations = Some(false),
        // The rest are about the run, or are always in force.
        _ => {}
    }
    Ok(())
}

fn debugging_modes(flag: &Flag) -> Result<u32> {
    const IGNORE_SEQUENCE_POINTS: u32 = 0x2;
    const TRACKING: u32 = 0x1;
    let Some(value) = flag.optional_value().map(str::to_ascii_lowercase) else {
        return Ok(DEBUG_BUILD);
    };
    if value.starts_with("imp") {
        Ok(DEBUG_BUILD | IGNORE_SEQUENCE_POINTS)
    } else if value.starts_with("opt") {
        Ok(TRACKING | IGNORE_SEQUENCE_POINTS)
    } else {
        flag.number()
    }
}
