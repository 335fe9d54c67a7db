//! The way back from an image to the text that it was assembled from.

use ilkit_diagnostic::Span;
use ilkit_metadata::{MethodDefId, Token};
use rustc_hash::FxHashMap;

use crate::syntax::{Body, Run};

/// Where in the text each instruction, definition and reference of an image was written.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// For each piece of the text: the offset of each instruction in its body, and its text.
    pub(crate) places: Vec<Vec<(u32, Span)>>,
    pub(crate) bodies: BodyPlaces,
    /// By table number, and then by row.
    rows: Vec<Vec<Option<Span>>>,
}

/// Where the bodies of methods were written.
#[derive(Clone, Debug, Default)]
pub(crate) struct BodyPlaces {
    /// For each method: a piece, a run of its places, and its first `.locals`.
    methods: Vec<(usize, Run, Option<Span>)>,
    /// For each method that has exception clauses.
    clauses: FxHashMap<MethodDefId, Vec<ClauseSpans>>,
}

impl BodyPlaces {
    /// Methods must come in the order of their rows, those with no body too.
    pub(crate) fn push(&mut self, method: MethodDefId, piece: usize, body: Option<&Body>) {
        let Some(body) = body else { return self.methods.push((piece, Run::default(), None)) };
        self.methods.push((piece, body.places, body.locals_span));
        if !body.clause_spans.is_empty() {
            self.clauses.insert(method, body.clause_spans.to_vec());
        }
    }
}

/// Where an exception clause was written.
#[derive(Clone, Copy, Debug)]
pub struct ClauseSpans {
    /// Its `.try`.
    pub protected: Span,
    /// Its `catch`, `filter`, `finally` or `fault`.
    pub handler: Span,
}

impl SourceMap {
    /// The instruction that holds the byte at `offset`, or the last if the code ends before it.
    pub fn instruction(&self, method: MethodDefId, offset: u32) -> Option<Span> {
        let (piece, run, _) = self.bodies.methods.get((method.0 as usize).checked_sub(1)?)?;
        let places = run.of(&self.places[*piece]);
        let after = places.partition_point(|&(start, _)| start <= offset);
        Some(places[after.checked_sub(1)?].1)
    }

    /// A method's first `.locals`.
    pub fn locals(&self, method: MethodDefId) -> Option<Span> {
        self.bodies.methods.get((method.0 as usize).checked_sub(1)?)?.2
    }

    /// The exception clause with this index in a method's table.
    pub fn clause(&self, method: MethodDefId, index: usize) -> Option<ClauseSpans> {
        self.bodies.clauses.get(&method)?.get(index).copied()
    }

    /// The name in a type's, field's or method's definition, or the first mention of a reference.
    pub fn row(&self, token: impl Into<Token>) -> Option<Span> {
        let token = token.into();
        *self.rows.get(token.table()? as usize)?.get(token.row() as usize)?
    }

    pub(crate) fn set_row(&mut self, token: Token, span: Span) {
        let Some(table) = token.table() else { return };
        if self.rows.len() <= table as usize {
            self.rows.resize_with(table as usize + 1, Vec::new);
        }
        let (rows, row) = (&mut self.rows[table as usize], token.row() as usize);
        if rows.len() <= row {
            rows.resize(row + 1, None);
        }
        rows[row] = Some(span);
    }
}
