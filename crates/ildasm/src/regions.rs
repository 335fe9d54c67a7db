//! Exception clauses as nested blocks, where those assemble back to the same table.
//!
//! An assembler adds a clause when its handler's block closes. So blocks will do only if every
//! handler follows its protected code directly, all nest, and they close in the table's order.

use std::cmp::Reverse;
use std::ops::Range;

use ilkit_metadata::{ExceptionClause, Handler};
use rustc_hash::FxHashMap;

use crate::module::DEEPEST;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Protected,
    Filter,
    Handler(Handler),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brace {
    Open(Block),
    Close(Block),
}

struct Region {
    block: Block,
    code: Range<u32>,
    /// The index of the region whose closing brace must come just before this one's opening one.
    follows: Option<usize>,
}

/// The braces in the order of the text, each with the offset that it stands before.
pub(crate) fn braces(
    clauses: &[ExceptionClause],
    is_boundary: impl Fn(u32) -> bool,
) -> Option<Vec<(u32, Brace)>> {
    let regions = regions(clauses);
    let is_sound =
        |code: &Range<u32>| !code.is_empty() && is_boundary(code.start) && is_boundary(code.end);
    if !regions.iter().all(|region| is_sound(&region.code)) {
        return None;
    }
    let mut order: Vec<usize> = (0..regions.len()).collect();
    order.sort_by_key(|&index| (regions[index].code.start, Reverse(regions[index].code.end)));

    let mut braces = Vec::new();
    let mut open = Vec::<usize>::new();
    let mut last_handler = None;
    for next in order.into_iter().map(Some).chain([None]) {
        let start = next.map_or(u32::MAX, |index| regions[index].code.start);
        let mut just_closed = None;
        while let Some(index) = open.pop_if(|&mut index| regions[index].code.end <= start) {
            let Region { block, code, .. } = &regions[index];
            if matches!(block, Block::Handler(_)) && last_handler.replace(index) > Some(index) {
                return None;
            }
            braces.push((code.end, Brace::Close(*block)));
            just_closed = Some(index).filter(|_| code.end == start);
        }
        let Some(index) = next else { break };
        let Region { block, code, follows } = &regions[index];
        let fits = open.last().is_none_or(|&outer| code.end <= regions[outer].code.end);
        if !fits || follows.is_some() && *follows != just_closed || open.len() == DEEPEST {
            return None;
        }
        braces.push((start, Brace::Open(*block)));
        open.push(index);
    }
    Some(braces)
}

/// In the order of the table. Clauses that protect the same code share its region.
fn regions(clauses: &[ExceptionClause]) -> Vec<Region> {
    let mut regions = Vec::new();
    let mut add = |block, code, follows| {
        regions.push(Region { block, code, follows });
        regions.len() - 1
    };
    let mut last_for: FxHashMap<Range<u32>, usize> = FxHashMap::default();
    for ExceptionClause { protected, kind, handler } in clauses {
        let last = last_for
            .entry(protected.clone())
            .or_insert_with(|| add(Block::Protected, protected.clone(), None));
        if let Handler::Filter(start) = *kind {
            *last = add(Block::Filter, start..handler.start, Some(*last));
        }
        *last = add(Block::Handler(*kind), handler.clone(), Some(*last));
    }
    regions
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has_blocks(clauses: &[(Range<u32>, Range<u32>)]) -> bool {
        let clause =
            |(protected, handler)| ExceptionClause { protected, kind: Handler::Fault, handler };
        braces(&clauses.iter().cloned().map(clause).collect::<Vec<_>>(), |_| true).is_some()
    }

    #[test]
    fn blocks_are_used_only_where_they_keep_the_table() {
        assert!(has_blocks(&[(0..2, 2..4), (0..2, 4..6), (0..6, 6..8)]));
        assert!(!has_blocks(&[(0..2, 4..6), (0..2, 2..4)]), "handlers out of order");
        assert!(!has_blocks(&[(4..6, 6..8), (0..2, 2..4)]), "clauses out of order");
        assert!(!has_blocks(&[(0..2, 3..4)]), "a gap before the handler");
        assert!(!has_blocks(&[(2..4, 4..8), (0..6, 6..9)]), "a handler that leaves its parent");
    }
}
