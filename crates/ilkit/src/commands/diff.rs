//! `ilkit diff`: what differs between two assemblies.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use ilkit_diff::{Difference, Precision, Side};

use crate::failure::{Exit, Failure, Result};
use crate::session::{Session, takes_colour};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An assembly, or IL text
    #[arg(value_name = "A")]
    old: PathBuf,

    /// The one to compare it with
    #[arg(value_name = "B")]
    new: PathBuf,

    /// Also compare instruction encodings, `.maxstack`, every header and every order
    #[arg(long)]
    exact: bool,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    let (old, _) = session.read_assembly_or_text(&args.old, "compare")?;
    let (new, _) = session.read_assembly_or_text(&args.new, "compare")?;
    let precision = if args.exact { Precision::Exact } else { Precision::Meaning };
    let differences = ilkit_diff::diff(old.image(), new.image(), precision).map_err(|error| {
        Failure::of_reading(if error.side == Side::Old { &args.old } else { &args.new }, error)
    })?;
    let is_coloured = takes_colour(&io::stdout());
    match session.write_with(None, |out| print(out, &differences, is_coloured)) {
        // Scripts read the exit code, also after `| head`.
        Ok(()) | Err(Failure::ClosedPipe) => Ok(Exit(u8::from(!differences.is_empty()))),
        Err(failure) => Err(failure),
    }
}

fn print(out: &mut dyn Write, differences: &[Difference], is_coloured: bool) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    for difference in differences {
        for line in difference.to_string().lines() {
            match colour_of(line).filter(|_| is_coloured) {
                Some(colour) => writeln!(out, "\x1b[{colour}m{line}\x1b[0m")?,
                None => writeln!(out, "{line}")?,
            }
        }
    }
    out.flush()
}

/// Red, green or bold, as a terminal numbers them.
fn colour_of(line: &str) -> Option<u8> {
    match line.chars().next()? {
        '-' => Some(31),
        '+' => Some(32),
        '~' => Some(1),
        _ => None,
    }
}
