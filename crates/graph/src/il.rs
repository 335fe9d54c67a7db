//! The graph of an IL method.

use std::ops::Range;

use ilkit_listing::{DebugInfo, Listing, type_name};
use ilkit_metadata::{Flow, Handler, Operand, Operation, Variable};
use ilkit_types::{Method, Universe};
use ilkit_verify::{Analysis, RegionKind};

use crate::chart::{Block, Chart, Edge, EdgeKind, GroupKind, Region, Row, TooLarge, split};
use crate::nesting::{LoopShape, Test, nest};

struct Body<'a> {
    analysis: &'a Analysis,
    listing: Listing,
    /// Only for a source that is not IL, whose lines would say nothing new.
    debug: Option<&'a DebugInfo>,
    code: &'a [u8],
    /// The instructions of each block.
    blocks: Vec<Range<usize>>,
}

impl Chart {
    /// `debug` is that of the method's assembly.
    pub fn of_method(
        types: &Universe,
        method: Method,
        analysis: &Analysis,
        debug: Option<&DebugInfo>,
    ) -> Result<Self, TooLarge> {
        let ends_block = |index: usize| {
            !matches!(analysis.instructions[index].opcode.flow(), Flow::Next | Flow::Prefix)
        };
        let starts: Vec<bool> = (0..analysis.instructions.len())
            .map(|index| index == 0 || analysis.is_target(index) || ends_block(index - 1))
            .collect();
        let body = Body {
            analysis,
            blocks: split(&starts)?,
            listing: Listing::new(types, method, analysis, debug),
            debug: debug.filter(|debug| !debug.is_of_il_text()),
            code: types.body(method).ok().flatten().map_or(&[], |body| body.code),
        };
        let mut edges: Vec<Edge> =
            (0..body.blocks.len()).flat_map(|block| body.edges_from(block)).collect();
        let regions = body.regions(&mut edges, |token| {
            types.resolve_type(method, token).map(|ty| type_name(types, ty)).unwrap_or_default()
        });
        edges.sort_by_key(|edge| (edge.from, edge.to));
        edges.dedup_by(|edge, kept| {
            (edge.from, edge.to, edge.kind) == (kept.from, kept.to, kept.kind)
        });
        let blocks = body
            .blocks
            .iter()
            .map(|range| Block { rows: body.rows(range.clone()), ..Block::default() })
            .collect();
        Ok(nest(body.listing.name.clone(), blocks, edges, regions, |shape| body.loop_kind(shape)))
    }
}

impl Body<'_> {
    fn block_at(&self, offset: u32) -> Option<usize> {
        let index = self.analysis.index_of(offset)?;
        Some(self.blocks.partition_point(|block| block.end <= index))
    }

    fn blocks_in(&self, offsets: &Range<u32>) -> Range<usize> {
        let before = |offset| {
            self.blocks
                .partition_point(|block| self.analysis.instructions[block.start].offset < offset)
        };
        before(offsets.start)..before(offsets.end)
    }

    fn operation(&self, index: usize) -> Operation {
        self.analysis.instructions[index].operation()
    }

    fn rows(&self, indices: Range<usize>) -> Vec<Row> {
        let (mut rows, mut last_line) = (Vec::new(), None);
        for index in indices {
            let line = &self.listing.lines[index];
            let offset = self.analysis.instructions[index].offset;
            if let Some((place, debug)) = line.place.zip(self.debug)
                && last_line.replace(place.line) != Some(place.line)
                && debug.line_text(place).trim().len() > 1
            {
                rows.push(Row {
                    margin: place.line.to_string(),
                    text: debug.line_text(place).trim().to_owned(),
                    key: None,
                });
            }
            rows.push(Row {
                margin: format!("{offset:04x}"),
                text: line.text.replace("IL_", ""),
                key: Some(offset),
            });
        }
        rows
    }

    fn edges_from(&self, block: usize) -> Vec<Edge> {
        let index = self.blocks[block].end - 1;
        let last = self.analysis.instructions[index];
        let to = |offset, kind| Some(Edge::new(block, self.block_at(offset)?, kind));
        let edges = match last.operation() {
            Operation::Leave(target) => return self.leave(index, block, target),
            Operation::Branch(target) => [to(target, EdgeKind::Plain), None],
            Operation::BranchIfTrue(target) | Operation::BranchIf(.., target) => {
                [to(target, EdgeKind::True), to(last.end(), EdgeKind::False)]
            }
            Operation::BranchIfFalse(target) => {
                [to(last.end(), EdgeKind::True), to(target, EdgeKind::False)]
            }
            Operation::Switch(switch) => {
                return self.cases(block, switch.targets(self.code).chain([last.end()]).collect());
            }
            _ if last.opcode.flow() == Flow::Exit => [None, None],
            _ => [to(last.end(), EdgeKind::Plain), None],
        };
        edges.into_iter().flatten().collect()
    }

    /// The last target is where a `switch` goes on if no case fits.
    fn cases(&self, block: usize, targets: Vec<u32>) -> Vec<Edge> {
        const MOST_NAMED: usize = 3;
        let mut cases: Vec<(u32, usize)> = targets.iter().copied().zip(0..).collect();
        cases.sort_unstable();
        let edge = |same: &[(u32, usize)]| {
            let mut names: Vec<String> =
                same.iter().take(MOST_NAMED).map(|(_, case)| case.to_string()).collect();
            names.extend((same.len() > MOST_NAMED).then(|| "…".to_owned()));
            let label = if targets.last() == Some(&same[0].0) {
                "else".to_owned()
            } else {
                names.join(",")
            };
            Some(Edge { label, ..Edge::new(block, self.block_at(same[0].0)?, EdgeKind::Plain) })
        };
        cases.chunk_by(|one, other| one.0 == other.0).filter_map(edge).collect()
    }

    /// A `leave` goes by way of each `finally` whose `try` it leaves.
    fn leave(&self, index: usize, block: usize, target: u32) -> Vec<Edge> {
        let tries =
            self.analysis.regions_around(index).filter(|region| region.kind == RegionKind::Try);
        let clauses =
            tries.flat_map(|region| &region.clauses).map(|&clause| &self.analysis.clauses[clause]);
        let (mut edges, mut sources) = (Vec::new(), vec![block]);
        for clause in clauses
            .filter(|clause| clause.kind == Handler::Finally && !clause.protected.contains(&target))
        {
            let handler = self.blocks_in(&clause.handler);
            edges.extend(
                sources.iter().map(|&from| Edge::new(from, handler.start, EdgeKind::Plain)),
            );
            sources = handler
                .filter(|&inner| {
                    self.operation(self.blocks[inner].end - 1) == Operation::EndFinally
                })
                .collect();
        }
        edges.extend(
            sources
                .into_iter()
                .filter_map(|from| Some(Edge::new(from, self.block_at(target)?, EdgeKind::Plain))),
        );
        edges.retain(|edge| edge.to < self.blocks.len());
        edges
    }

    fn regions(
        &self,
        edges: &mut Vec<Edge>,
        name_of: impl Fn(ilkit_metadata::Token) -> String,
    ) -> Vec<Region> {
        let mut regions = Vec::<Region>::new();
        for clause in &self.analysis.clauses {
            let (label, start) = match clause.kind {
                Handler::Catch(token) => {
                    (format!("catch {}", name_of(token)), clause.handler.start)
                }
                Handler::Filter(start) => ("catch when".to_owned(), start),
                Handler::Finally => ("finally".to_owned(), clause.handler.start),
                Handler::Fault => ("fault".to_owned(), clause.handler.start),
            };
            let protected = self.blocks_in(&clause.protected);
            let handler = self.blocks_in(&(start..clause.handler.end));
            if protected.is_empty() || handler.is_empty() {
                continue;
            }
            let known = regions
                .iter()
                .position(|region| region.kind == GroupKind::Try && region.blocks == protected);
            let family = known.unwrap_or(regions.len());
            regions.extend(known.is_none().then(|| Region {
                kind: GroupKind::Try,
                label: "try".to_owned(),
                blocks: protected.clone(),
                family,
            }));
            edges.push(Edge {
                label: "throws".to_owned(),
                ..Edge::new(protected.start, handler.start, EdgeKind::Exception(family))
            });
            let body = self.blocks_in(&clause.handler).start;
            edges.extend(
                (body > handler.start && body < handler.end)
                    .then(|| Edge::new(body - 1, body, EdgeKind::True)),
            );
            regions.push(Region { kind: GroupKind::Handler, label, blocks: handler, family });
        }
        regions
    }

    fn loop_kind(&self, shape: &LoopShape) -> &'static str {
        let header = self.blocks[shape.header].clone();
        let moves_next =
            header.clone().any(|index| self.listing.lines[index].text.ends_with("::MoveNext()"));
        match shape.test {
            _ if let Some(keyword) = self.written_keyword(shape) => keyword,
            Test::First if moves_next => "foreach",
            Test::First if self.counts(shape) => "for",
            Test::First => "while",
            Test::Last => "do … while",
            Test::Never => "loop",
        }
    }

    /// Whether the loop ends by adding to a variable that its test reads.
    fn counts(&self, shape: &LoopShape) -> bool {
        let from_the_end =
            self.blocks[shape.latch].clone().rev().map(|index| self.operation(index));
        let mut effects = from_the_end
            .filter(|operation| !matches!(operation, Operation::Branch(_) | Operation::Nop));
        let (Some(Operation::Store(counter)), Some(Operation::Binary(_) | Operation::Checked(..))) =
            (effects.next(), effects.next())
        else {
            return false;
        };
        let reads = |variable: Variable| {
            self.blocks[shape.header]
                .clone()
                .any(|index| self.operation(index) == Operation::Load(variable))
        };
        reads(counter)
            && matches!(
                self.analysis.instructions[self.blocks[shape.header].end - 1].operand(),
                Operand::Target(_)
            )
    }

    /// The keyword that stands before a test in the source, which knows best.
    fn written_keyword(&self, shape: &LoopShape) -> Option<&'static str> {
        let test = match shape.test {
            Test::First => shape.header,
            Test::Last => shape.latch,
            Test::Never => return None,
        };
        let place =
            self.blocks[test].clone().rev().find_map(|index| self.listing.lines[index].place)?;
        let line = self.debug?.line_text(place);
        let column = place.column.checked_sub(1)? as usize;
        let start = line.char_indices().nth(column).map_or(line.len(), |(start, _)| start);
        let after_word = line[start..].trim_start_matches(char::is_alphabetic);
        line[..line.len() - after_word.len()]
            .rsplit(|character: char| !character.is_alphanumeric() && character != '_')
            .find_map(|word| match word {
                "foreach" => Some("foreach"),
                "for" => Some("for"),
                "while" if shape.test == Test::Last => Some("do … while"),
                "while" => Some("while"),
                _ => None,
            })
    }
}
