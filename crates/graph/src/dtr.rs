//! The graph of a DTR function.

use ilkit_dtr::{Listed, Listing, Transfer};

use crate::chart::{Block, Chart, Edge, EdgeKind, Row, TooLarge, split};
use crate::nesting::{LoopShape, Test, nest};

impl Chart {
    /// Each row's key is its instruction's position in the listing.
    pub fn of_function(listing: &Listing) -> Result<Self, TooLarge> {
        let lines = &listing.lines;
        let mut starts = vec![false; lines.len() + 1];
        for (position, line) in lines.iter().enumerate() {
            if line.transfer != Transfer::Next(Some(position + 1)) {
                starts[position + 1] = true;
                ways_on(line).for_each(|(next, _)| starts[next] = true);
            }
        }
        let ranges = split(&starts[..lines.len()])?;
        let block_of = |line: usize| ranges.partition_point(|range| range.end <= line);
        let edges_from = |(block, range): (usize, &std::ops::Range<usize>)| {
            ways_on(&lines[range.end - 1])
                .map(move |(next, kind)| Edge::new(block, block_of(next), kind))
        };
        let edges = ranges.iter().enumerate().flat_map(edges_from).collect();
        let blocks = ranges.iter().map(|range| Block {
            rows: range.clone().map(|position| row(position, &lines[position])).collect(),
            ..Block::default()
        });
        let name_loop = |shape: &LoopShape| {
            let opened = |position: usize| {
                lines[position].opens.filter(|word| matches!(*word, "for" | "while" | "loop"))
            };
            let by_test =
                ranges[shape.header].clone().find_map(opened).filter(|word| *word != "loop");
            let by_entry = || {
                opened(ranges[shape.header].start.checked_sub(1)?).filter(|word| *word == "loop")
            };
            by_entry().or(by_test).unwrap_or(match shape.test {
                Test::First => "while",
                Test::Last => "do … while",
                Test::Never => "loop",
            })
        };
        Ok(nest(listing.name.clone(), blocks.collect(), edges, Vec::new(), name_loop))
    }
}

fn ways_on(line: &Listed) -> impl Iterator<Item = (usize, EdgeKind)> + use<> {
    let ways = match line.transfer {
        Transfer::Next(next) => [(next, EdgeKind::Plain), (None, EdgeKind::Plain)],
        Transfer::Fork { taken, otherwise } => {
            [(taken, EdgeKind::True), (otherwise, EdgeKind::False)]
        }
    };
    ways.into_iter().filter_map(|(next, kind)| Some((next?, kind)))
}

fn row(position: usize, line: &Listed) -> Row {
    let target = line.target.as_ref().map(|target| format!("{target} ← ")).unwrap_or_default();
    let text = format!("{target}{}({})", line.name, line.inputs);
    Row {
        margin: line.id.map(|id| id.to_string()).unwrap_or_default(),
        text,
        key: Some(position as u32),
    }
}
