//! `ilkit dis`: an assembly to IL text.

use std::io;
use std::path::{Path, PathBuf};

use ilkit_ildasm::{Options, Pick};

use crate::disassemble::{Encoding, Job};
use crate::failure::{Exit, Result};
use crate::paths::is_standard_stream;
use crate::pick::PickArgs;
use crate::references::{ReferenceArgs, References};
use crate::session::{Session, takes_colour};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An assembly or module; `-` is standard input
    file: PathBuf,

    /// Where to write the text; resources go in a folder named after it [default: stdout]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pick: PickArgs,

    /// Add source lines and the names of locals, from the assembly's portable PDB
    #[arg(long)]
    lines: bool,

    /// Spell out the arguments of attributes
    #[arg(long)]
    decode_attributes: bool,

    /// Show each instruction's bytes
    #[arg(long)]
    bytes: bool,

    /// Show tokens
    #[arg(long)]
    tokens: bool,

    /// Show the types on the stack after each instruction
    #[arg(long)]
    stack: bool,

    #[command(flatten)]
    references: ReferenceArgs,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let output = args.output.as_deref().filter(|path| !is_standard_stream(path));
    let (class, method) = args.pick.names();
    let pick = Pick { class, method, overload: None };
    let options = Options {
        pick: (pick != Pick::default()).then_some(pick),
        resource_folder: output.map(resource_folder),
        is_coloured: output.is_none() && takes_colour(&io::stdout()),
        shows_bytes: args.bytes,
        shows_tokens: args.tokens,
        decodes_attributes: args.decode_attributes,
        ..Options::default()
    };
    let stack_references =
        args.stack.then(|| References::new(&args.references, &args.file)).transpose()?;
    let job = Job { options, wants_lines: args.lines, stack_references, encoding: Encoding::Utf8 };
    session.disassemble(&args.file, output, job)?;
    Ok(Exit::SUCCESS)
}

/// `App-resources` for `App.il`.
fn resource_folder(text: &Path) -> String {
    format!("{}-resources", text.file_stem().unwrap_or_default().display())
}
