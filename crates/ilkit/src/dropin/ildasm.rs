//! `ilkit ildasm`. As in the original, resources are saved beside the text.

use std::path::PathBuf;

use ilkit_ildasm::{Options, Pick, Visibility};

use super::Args;
use super::flags::{Flag, split};
use crate::disassemble::{Encoding, Job};
use crate::failure::{Exit, Failure, Result};
use crate::session::Session;

pub(crate) const USAGE: &str = "\
Usage: ildasm [flags] <file> [flags]

Flags start with - or /, and only their first three letters count.

  -OUT=<file>           Write the text there, and resources beside it (default: stdout)
  -UTF8, -UNICODE       Write UTF-8 (the default), or UTF-16
  -BYTES, -TOKENS       Show the bytes of instructions; show tokens
  -LINENUM, -SOURCE     Add .line directives from the portable PDB
  -RAWEH                Write exception clauses with labels, not blocks
  -QUOTEALLNAMES        Put every name in quotes
  -CAVERBAL, -NOCA      Spell out the arguments of attributes; leave attributes out
  -NOIL                 Leave out the code of methods
  -PUBONLY, -VISIBILITY=PUB+PRI+FAM+ASM+FAA+FOA+PSC
                        Print only what has these accesses
  -ITEM=<class>[::<method>]
                        Print only this class or method
  -TYPELIST, -CLASSLIST List the types in their order
  -HEADERS, -STATS      Show the sections, directories and sizes of tables
  -ALL                  -HEADERS, -STATS, -CLASSLIST, -BYTES and -TOKENS
  -NOBAR, -TEXT, -ADV, -FORWARD
                        Accepted, and not needed
";

const FLAGS: &[&str] = &[
    "output",
    "utf8",
    "unicode",
    "bytes",
    "tokens",
    "linenum",
    "source",
    "raweh",
    "notry",
    "quoteallnames",
    "caverbal",
    "noca",
    "noil",
    "pubonly",
    "visibility",
    "item",
    "typelist",
    "classlist",
    "headers",
    "stats",
    "all",
    "nobar",
    "text",
    "advanced",
    "forward",
    "html",
    "rtf",
    "metadata",
    "decompile",
    "summary",
    "performance",
    "reference",
    "prettyprint",
    "project",
    "r2rnativemetadata",
    "objectfile",
];

/// In the order of the values of a member's access flags.
const ACCESSES: [&str; 7] = ["psc", "pri", "faa", "asm", "fam", "foa", "pub"];

pub(crate) fn run(args: Args, session: &mut Session) -> Result<Exit> {
    super::run(args, session, USAGE, disassemble)
}

fn disassemble(args: Args, session: &mut Session) -> Result<()> {
    let (flags, files) = split(args.arguments, FLAGS)?;
    let [input] = &files[..] else {
        return Err(Failure::usage("name exactly one file"));
    };
    let mut job = Job {
        options: Options::default(),
        stack_references: None,
        wants_lines: false,
        encoding: Encoding::Utf8,
    };
    let mut output = None;
    for flag in &flags {
        match flag.name {
            "output" => {
                output = Some(flag.value()?)
                    .filter(|path| !path.eq_ignore_ascii_case("con"))
                    .map(PathBuf::from)
            }
            "utf8" => job.encoding = Encoding::Utf8,
            "unicode" => job.encoding = Encoding::Utf16,
            "linenum" | "source" => job.wants_lines = true,
            _ => apply(flag, &mut job.options)?,
        }
    }
    session.disassemble(input, output.as_deref(), job)
}

fn apply(flag: &Flag, options: &mut Options) -> Result<()> {
    match flag.name {
        "bytes" => options.shows_bytes = true,
        "tokens" => options.shows_tokens = true,
        "raweh" | "notry" => options.labels_clauses = true,
        "quoteallnames" => options.quotes_all_names = true,
        "caverbal" => options.decodes_attributes = true,
        "noca" => options.omits_attributes = true,
        "noil" => options.omits_code = true,
        "typelist" | "classlist" => options.lists_types = true,
        "headers" | "stats" => options.shows_layout = true,
        "all" => {
            (options.shows_layout, options.lists_types) = (true, true);
            (options.shows_bytes, options.shows_tokens) = (true, true);
        }
        "pubonly" => options.visibility = visibility("pub"),
        "visibility" => {
            let accesses = visibility(flag.value()?)
                .ok_or_else(|| flag.needs("accesses such as `PUB+FAM`"))?;
            options.visibility = Some(accesses);
        }
        "item" => options.pick = Some(pick(flag.value()?)),
        "nobar" | "text" | "advanced" | "forward" => {}
        name => return Err(Failure::Usage(format!("`-{name}` is not supported"))),
    }
    Ok(())
}

fn visibility(list: &str) -> Option<Visibility> {
    let bit = |word: &str| {
        ACCESSES
            .iter()
            .position(|access| word.get(..3).is_some_and(|stem| stem.eq_ignore_ascii_case(access)))
    };
    list.split('+').try_fold(0, |set, word| Some(set | 1 << bit(word)?)).map(Visibility)
}

/// `Class::Method(signature)`. The signature is passed over, so all overloads are printed.
fn pick(item: &str) -> Pick {
    let (class, method) = item.split_once("::").unwrap_or((item, ""));
    let given = |name: &str| Some(name.trim().replace('\'', "")).filter(|name| !name.is_empty());
    Pick {
        class: given(class),
        method: given(method.split('(').next().unwrap_or_default()),
        overload: None,
    }
}
