//! Bare instructions, and the code that prints what they leave on the stack.
//!
//! That code depends on the types of the values, which the assembler does not know. So a caller
//! assembles a snippet, finds the stack at each of its exits, and assembles it again with those.

use std::fmt::Write;

use ilkit_metadata::MethodDefId;

use crate::syntax::HIDDEN_LINE;

/// The name of the global method that bare instructions become.
pub(crate) const METHOD_NAME: &str = "<Main>";

/// The method that bare instructions have become.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snippet {
    /// Its row.
    pub method: MethodDefId,
    /// The offset of each `ret`, be it written or implied.
    pub exits: Vec<u32>,
}

/// A value that a snippet leaves on the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leftover {
    /// An object, which prints itself.
    Object,
    /// A value of the type that this IL text names.
    Value(String),
    /// What cannot be boxed, such as an address. This text is printed in its place.
    Other(String),
}

/// Where the snippet's `n`th exit goes, when there is something to print.
pub(crate) fn exit_label(number: usize) -> String {
    format!("<exit {number}>")
}

/// The text that follows a snippet, given the stack at each exit from the top down.
pub(crate) fn epilogue(exits: &[Vec<Leftover>]) -> String {
    let mut text = String::new();
    write_epilogue(&mut text, exits).expect("a string takes any text");
    text
}

fn write_epilogue(out: &mut String, exits: &[Vec<Leftover>]) -> std::fmt::Result {
    writeln!(out, ".line {HIDDEN_LINE}")?;
    for slot in 0..exits.iter().map(Vec::len).max().unwrap_or(0) {
        writeln!(out, ".locals (object '<left {slot}>')")?;
    }
    // Code that runs off the snippet's end is at the last exit, so that comes first.
    for (number, stack) in exits.iter().enumerate().rev() {
        writeln!(out, "'{}':", exit_label(number))?;
        for (slot, leftover) in stack.iter().enumerate() {
            match leftover {
                Leftover::Object => {}
                Leftover::Value(ty) => writeln!(out, "box {ty}")?,
                Leftover::Other(text) => {
                    let bytes = text.encode_utf16().flat_map(u16::to_le_bytes);
                    writeln!(
                        out,
                        "pop ldstr bytearray ({})",
                        bytes.map(|byte| format!("{byte:02X}")).collect::<String>()
                    )?;
                }
            }
            writeln!(out, "stloc '<left {slot}>'")?;
        }
        for slot in (0..stack.len()).rev() {
            writeln!(
                out,
                "ldloc '<left {slot}>' call void [mscorlib]System.Console::WriteLine(object)"
            )?;
        }
        writeln!(out, "br '<end>'")?;
    }
    writeln!(out, "'<end>': ret")
}
