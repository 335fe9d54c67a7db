//! Source lines and the names of locals, for a portable PDB.
//!
//! Code that `.line` covers maps to what that says, and any other to its own IL text.

use ilkit_diagnostic::{Position, Sources, Span};
use ilkit_metadata::{MethodDefId, PdbBuilder, SequencePoint, SourceRange, Token};

use crate::syntax::{AllCode, Body, HIDDEN_LINE, SourceLine};

/// The language id of IL assembly.
const IL_LANGUAGE: [u8; 16] = ilkit_metadata::guid_bytes(0xAF046CD3_D0E1_11D2_977C_00A0C9B4D50C);

/// Every method must come here, in order.
pub(super) fn add_debug_information(
    pdb: &mut PdbBuilder,
    sources: &Sources,
    id: MethodDefId,
    body: Option<&Body>,
    all: &AllCode,
    locals: Option<Token>,
) {
    let Some(Body { debug: Some(debug), places, .. }) = body else {
        return pdb.add_method(None, &[]);
    };
    let places = places.of(&all.places);
    let first_named = debug.lines.first().map_or(u32::MAX, |&(offset, _)| offset);
    let mut points = Vec::new();
    for &(offset, span) in places.iter().take_while(|place| place.0 < first_named) {
        points.push(in_il_text(pdb, sources, offset, span));
    }
    for (offset, line) in &debug.lines {
        points.push(in_named_source(pdb, sources.name(places[0].1.file), *offset, line));
    }
    pdb.add_method(locals, &points);
    for scope in &debug.scopes {
        let names = scope.names.iter().map(|(local, name)| (*local, &**name));
        pdb.add_scope(id, scope.code.clone(), names);
    }
}

fn in_il_text(pdb: &mut PdbBuilder, sources: &Sources, offset: u32, span: Span) -> SequencePoint {
    let [start, end] = [span.start, span.end].map(|at| {
        let Position { line, column } = sources.position(span.file, at);
        (line, column.try_into().unwrap_or(u16::MAX))
    });
    let document = pdb.document(sources.name(span.file), IL_LANGUAGE);
    SequencePoint { offset, document, range: Some(SourceRange { start, end }) }
}

fn in_named_source(
    pdb: &mut PdbBuilder,
    own_file: &str,
    offset: u32,
    line: &SourceLine,
) -> SequencePoint {
    let SourceLine { lines: (first, last), columns: (column, end_column), .. } = *line;
    let document = pdb.document(
        line.document.as_deref().unwrap_or(own_file),
        line.language.unwrap_or(IL_LANGUAGE),
    );
    let range = SourceRange { start: (first, column), end: (last, end_column.unwrap_or(column)) };
    SequencePoint { offset, document, range: (first != HIDDEN_LINE).then_some(range) }
}
