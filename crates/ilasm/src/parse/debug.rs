//! `.line`, `#line` and `.language`: where in other source the code came from (ECMA-335 II.5.7).

use super::body::Draft;
use super::{Parser, Result};
use crate::lexer::Kind;
use crate::syntax::SourceLine;

/// What those directives have said so far.
#[derive(Default)]
pub(super) struct LineState<'a> {
    current: Option<SourceLine<'a>>,
    language: Option<[u8; 16]>,
    /// After `#line`, lines count on with the text. This is the text not yet counted.
    counted_to: Option<ilkit_diagnostic::Span>,
}

impl<'a> Parser<'a> {
    /// `.line 1,2 : 3,4 'file'`, where all but the first number may be left out.
    pub(super) fn line_directive(&mut self) -> Result<()> {
        let counts_on = self.advance().text == "#line";
        let mut first = self.uint32()?;
        let last = self.after(",", Self::uint32)?;
        let column = self.after(":", Self::column)?;
        let end_column = self.after(",", Self::column)?;
        let earlier = self.line.current.take().and_then(|line| line.document);
        // As in C, a name in double quotes means that the number is that of the next line.
        if self.token.kind == Kind::String && counts_on {
            first = first.saturating_sub(1);
        }
        let is_named = matches!(self.token.kind, Kind::Quoted | Kind::String) && !self.at_label();
        let name = is_named.then(|| self.single_quoted()).transpose()?;
        self.line.counted_to = counts_on.then_some(self.previous);
        self.line.current = Some(SourceLine {
            document: name.filter(|name| !name.is_empty()).or(earlier),
            language: self.line.language,
            lines: (first, last.unwrap_or(first)),
            columns: (column.unwrap_or(0), end_column),
        });
        Ok(())
    }

    /// A PDB has no room for a larger one.
    fn column(&mut self) -> Result<u16> {
        Ok(self.uint32()?.try_into().unwrap_or(u16::MAX))
    }

    /// What follows `.language`. A portable PDB has no place for the vendor or the document type.
    pub(super) fn language_directive(&mut self) -> Result<()> {
        self.line.language = guid(&self.single_quoted()?);
        while self.after(",", Self::single_quoted)?.is_some() {}
        Ok(())
    }

    /// Records the source line of the instruction that starts here, if it is a new one.
    pub(super) fn note_line(&mut self, draft: &mut Draft<'a>) {
        let Some(line) = &mut self.line.current else { return };
        if let Some(counted_to) = &mut self.line.counted_to {
            let passed = self.lexer.line_breaks_between(*counted_to, self.token.span);
            line.lines = (line.lines.0.saturating_add(passed), line.lines.1.saturating_add(passed));
            *counted_to = self.token.span;
        }
        if draft.lines.last().is_none_or(|(_, last)| last != line) {
            draft.lines.push((draft.code.len(), line.clone()));
        }
    }
}

/// The bytes of a GUID such as `{3F5162F8-07C6-11D3-9053-00C04FA302A1}`.
fn guid(text: &str) -> Option<[u8; 16]> {
    let digits = text.replace(['{', '}', '-'], "");
    u128::from_str_radix(&digits, 16).ok().map(ilkit_metadata::guid_bytes)
}
