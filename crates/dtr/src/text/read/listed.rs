//! A function's instructions as they stand in the text, for whoever draws or edits them.

use ilkit_diagnostic::Span;

use super::line::Line;
use crate::Result;
use crate::listing::{Action, Construct, END, Instruction, Layout};
use crate::model::diverges;
use crate::text::scan;

/// One function of a DTR file.
#[derive(Clone, Debug)]
pub struct Listing {
    /// Bare instructions are `main`.
    pub name: String,
    /// In the order of the text.
    pub lines: Vec<Listed>,
}

/// One instruction.
#[derive(Clone, Debug)]
pub struct Listed {
    /// What a `goto` names it by.
    pub id: Option<u32>,
    /// `assign`, `evaluate`, `jump`.
    pub name: String,
    /// What is between the brackets of its `input`.
    pub inputs: String,
    /// Where that is written, unless the line is made up to stand for an older dialect's.
    pub inputs_span: Option<Span>,
    /// What it assigns.
    pub target: Option<String>,
    /// Its scope.
    pub scope: u32,
    /// The Rust keyword of the scope that it jumps into, if it says.
    pub opens: Option<&'static str>,
    /// Its line.
    pub span: Span,
    /// Where control goes from it.
    pub transfer: Transfer,
}

/// Positions in a listing. `None` leaves the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// Always there.
    Next(Option<usize>),
    /// By a condition.
    Fork {
        /// If it holds.
        taken: Option<usize>,
        /// If not.
        otherwise: Option<usize>,
    },
}

pub(super) fn listing(
    name: &str,
    source: &str,
    written: &[Line],
    decoded: &[Instruction],
) -> Result<Listing> {
    let layout = Layout::new(decoded, 0)?;
    let position = |position: usize| (position != END).then_some(position);
    let listed = |(index, (line, instruction)): (usize, (&Line, &Instruction))| {
        let taken = position(layout.destinations[index]);
        let otherwise = position(layout.following[index]);
        let inputs_span = inputs_span(source, line.span);
        Listed {
            id: line.id,
            name: line.name.to_owned(),
            inputs: inputs_span
                .map_or_else(|| line.inputs.join(", "), |span| source[span.range()].to_owned()),
            inputs_span,
            target: line.target.as_deref().map(str::to_owned),
            scope: line.scope,
            opens: Construct::NAMES
                .iter()
                .find(|(_, own)| instruction.hints.opens == Some(*own))
                .map(|&(name, _)| name),
            span: line.span,
            transfer: match &instruction.action {
                Action::Run(statement) if diverges(std::slice::from_ref(statement)) => {
                    Transfer::Next(None)
                }
                action if action.condition().is_some() => Transfer::Fork { taken, otherwise },
                action => Transfer::Next(if action.is_transfer() { taken } else { otherwise }),
            },
        }
    };
    Ok(Listing {
        name: name.to_owned(),
        lines: written.iter().zip(decoded).enumerate().map(listed).collect(),
    })
}

fn inputs_span(source: &str, line: Span) -> Option<Span> {
    let text = source.get(line.range())?;
    let fields = scan::split_commas(text.get(text.find('{')? + 1..text.rfind('}')?)?);
    let value = fields
        .filter_map(|field| field.split_once(':'))
        .find(|(key, _)| key.trim_end() == "input")?
        .1;
    let inputs = value.trim().strip_prefix('(')?.strip_suffix(')')?;
    let start = inputs.as_ptr().addr() - source.as_ptr().addr();
    Some(Span::new(line.file, start..start + inputs.len()))
}
