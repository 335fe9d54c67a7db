//! Switches on strings. Roslyn first narrows the choice by a hash, or by the length and one
//! character, and then compares.
//!
//! Whatever the shape, the blocks that only look at the string are run on each string that they
//! name, and every other path through them must end in one place.

use std::rc::Rc;

use ilkit_metadata::{Comparison, Primitive};
use ilkit_types::Type;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Body;
use super::switches::{self, Set};
use crate::context::Context;
use crate::ir::*;
use crate::numbers::limits;

/// With fewer comparisons and no hash, `if`s read as well.
const FEWEST_CASES: usize = 3;
const MOST_PATHS: usize = 100_000;
/// Each string is run through the comparisons before its own. Past this many in a row, the rest
/// are a switch of their own.
const LONGEST_CHAIN: usize = 256;

pub(super) fn find(body: &mut Body) {
    let blocks = &body.graph.blocks;
    if blocks.len() < FEWEST_CASES {
        return;
    }
    let compared = blocks.iter().filter_map(|block| equality(body.cx, block.condition()?));
    let strings: FxHashSet<Var> = compared.map(|(var, ..)| var).collect();
    if strings.is_empty() {
        return;
    }
    let mut replaced = FxHashSet::default();
    for id in 0..body.graph.blocks.len() {
        let mut named = Vec::new();
        for statement in body.graph.blocks[id].statements.iter().rev().take(2) {
            statement
                .walk(&mut |node| named.extend(node.as_var().filter(|it| strings.contains(it))));
        }
        if !replaced.contains(&id)
            && let Some(found) = named.into_iter().find_map(|string| Dispatch::at(body, id, string))
        {
            replaced.extend(found.tests.iter().copied());
            found.apply(body, id);
        }
    }
    if !replaced.is_empty() {
        body.graph.sweep();
        body.recount();
    }
}

/// The variable and the constant of `s == "text"`, and which target is for when they are equal.
fn equality<'e>(cx: &Context, condition: &'e Expr) -> Option<(Var, &'e Rc<[u16]>, usize)> {
    if condition.kind == Kind::Not {
        return equality(cx, &condition.args[0])
            .map(|(var, text, position)| (var, text, 1 - position));
    }
    match cx.call_to(condition, "String", "op_Equality")? {
        [string, Expr { kind: Kind::Text(text), .. }] => Some((string.as_var()?, text, 0)),
        _ => None,
    }
}

/// A number that is worked out from the string.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Hash,
    Length,
    Character(usize),
}

enum Step<'e> {
    /// The position of the target for null.
    Null(usize),
    Equality(&'e Rc<[u16]>, usize),
    Number(Measure),
}

struct Dispatch {
    string: Var,
    cases: Vec<(Pattern, BlockId)>,
    /// The blocks that it stands for.
    tests: Vec<BlockId>,
    /// How many statements of the first block are part of it.
    length: usize,
}

struct Reader<'r> {
    body: &'r Body<'r>,
    root: BlockId,
    string: Var,
    steps: FxHashMap<BlockId, Step<'r>>,
    temporaries: FxHashMap<Var, Measure>,
}

impl Dispatch {
    fn at(body: &Body, root: BlockId, string: Var) -> Option<Self> {
        let blocks = &body.graph.blocks;
        let mut reader = Reader {
            body,
            root,
            string,
            steps: FxHashMap::default(),
            temporaries: FxHashMap::default(),
        };
        let statements = &blocks[root].statements;
        let has_measure =
            statements.len() > 1 && reader.note_measure(&statements[statements.len() - 2]);
        reader.steps.insert(root, reader.step(&blocks[root])?);
        reader.explore()?;
        let (texts, default) = reader.ends()?;
        let is_narrowed = reader.steps.values().any(|step| matches!(step, Step::Number(_)));
        let compares =
            reader.steps.values().filter(|step| matches!(step, Step::Equality(..))).count();
        if texts.len() < FEWEST_CASES || !is_narrowed && compares < FEWEST_CASES {
            return None;
        }
        let mut cases = Vec::new();
        for text in texts {
            cases.push((Pattern::Text(Rc::clone(&text)), reader.run(Some(&text))?));
        }
        cases.push((Pattern::Null, reader.run(None)?));
        cases.retain(|&(_, target)| target != default);
        cases.push((Pattern::Default, default));
        let tests = reader.steps.keys().copied().collect();
        reader.is_closed().then_some(Self {
            string,
            cases,
            tests,
            length: 1 + usize::from(has_measure),
        })
    }

    fn apply(self, body: &mut Body, root: BlockId) {
        let block = &mut body.graph.blocks[root];
        block.statements.truncate(block.statements.len() - self.length);
        let (cases, targets): (Vec<_>, Vec<_>) = self.cases.into_iter().unzip();
        block.end_with_test(body.variables.load(self.string), &targets);
        block.cases = cases;
    }
}

impl<'r> Reader<'r> {
    fn measure(&self, value: &Expr) -> Option<Measure> {
        let cx = self.body.cx;
        match &value.args[..] {
            [] => self.temporaries.get(&value.as_var()?).copied(),
            [string, ..] if !string.is_var(self.string) => None,
            [_, index] if cx.call_to(value, "String", "get_Chars").is_some() => {
                Some(Measure::Character(usize::try_from(index.as_int()?).ok()?))
            }
            _ if cx.call_to(value, "String", "get_Length").is_some() => Some(Measure::Length),
            _ => cx.call_named(value, "ComputeStringHash").map(|_| Measure::Hash),
        }
    }

    fn note_measure(&mut self, statement: &Expr) -> bool {
        let Some((var, value)) = statement.as_store().filter(|&(var, _)| self.body.is_single(var))
        else {
            return false;
        };
        self.measure(value).map(|measure| self.temporaries.insert(var, measure)).is_some()
    }

    fn step(&self, block: &'r Block) -> Option<Step<'r>> {
        if let Some(condition) = block.condition() {
            let is_null = |comparison| {
                condition.as_null_test(comparison).is_some_and(|it| it.is_var(self.string))
            };
            match equality(self.body.cx, condition) {
                Some((var, text, position)) if var == self.string => {
                    return Some(Step::Equality(text, position));
                }
                _ if is_null(Comparison::Equal) => return Some(Step::Null(0)),
                _ if is_null(Comparison::NotEqual) => return Some(Step::Null(1)),
                _ => {}
            }
        }
        self.measure(switches::operand(block)?.0).map(Step::Number)
    }

    /// Finds the blocks that only look at the string, short of the bodies of the cases.
    fn explore(&mut self) -> Option<()> {
        let blocks = &self.body.graph.blocks;
        let mut waiting = vec![(self.root, 1)];
        while let Some((from, chain)) = waiting.pop() {
            // What follows a comparison that fails is another, or else the default.
            let (is_after_equality, matched) = match self.steps[&from] {
                Step::Equality(_, position) => (true, Some(position)),
                _ => (false, None),
            };
            for (position, &id) in blocks[from].targets.iter().enumerate() {
                let block = &blocks[id];
                let is_new = !self.steps.contains_key(&id)
                    && block.region == blocks[self.root].region
                    && matched != Some(position)
                    && chain < LONGEST_CHAIN;
                let is_bare = match &block.statements[..] {
                    [measure, _] => is_new && !is_after_equality && self.note_measure(measure),
                    statements => is_new && statements.len() == 1,
                };
                let step = is_bare.then(|| self.step(block)).flatten();
                if let Some(step) =
                    step.filter(|it| !is_after_equality || !matches!(it, Step::Number(_)))
                {
                    self.steps.insert(id, step);
                    waiting.push((id, chain + usize::from(is_after_equality)));
                }
            }
        }
        (self.steps.len() >= FEWEST_CASES).then_some(())
    }

    /// The strings that may lead somewhere of their own, and where all others lead.
    fn ends(&self) -> Option<(Vec<Rc<[u16]>>, BlockId)> {
        let blocks = &self.body.graph.blocks;
        let (mut texts, mut defaults) = (Vec::new(), FxHashSet::default());
        let any_length: Set = vec![(0, limits(Primitive::Int32).1)];
        let mut waiting = vec![(self.root, any_length, None::<u16>)];
        for turn in 0.. {
            let Some((id, lengths, first)) = waiting.pop() else { break };
            let block = &blocks[id];
            match self.steps.get(&id).filter(|_| id != self.root || turn == 0) {
                _ if turn > MOST_PATHS => return None,
                None => match (&lengths[..], first) {
                    ([(0, 0)], _) => texts.push(Rc::from([])),
                    ([(1, 1)], Some(unit)) => texts.push(Rc::from([unit])),
                    _ => _ = defaults.insert(id),
                },
                Some(&Step::Null(position)) => {
                    waiting.push((block.targets[1 - position], lengths, first))
                }
                Some(&Step::Equality(text, position)) => {
                    texts.push(Rc::clone(text));
                    waiting.push((block.targets[1 - position], lengths, first));
                }
                Some(&Step::Number(measure)) => {
                    let values = match measure {
                        Measure::Length => lengths.clone(),
                        Measure::Character(index) if lengths.first()?.0 <= index as i128 => {
                            return None;
                        }
                        Measure::Character(_) => vec![limits(Primitive::Char)],
                        Measure::Hash => vec![limits(Primitive::UInt32)],
                    };
                    for (target, set) in switches::divide(self.body.cx, block, &values)? {
                        match (measure, &set[..]) {
                            (_, []) => {}
                            (Measure::Length, _) => waiting.push((target, set, first)),
                            (Measure::Character(0), &[(unit, last)]) if unit == last => {
                                waiting.push((target, lengths.clone(), Some(unit as u16)))
                            }
                            _ => waiting.push((target, lengths.clone(), first)),
                        }
                    }
                }
            }
        }
        texts.sort();
        texts.dedup();
        let default = defaults.iter().next().copied().filter(|_| defaults.len() == 1)?;
        Some((texts, default))
    }

    /// Where a string leads, unless the tests would throw.
    fn run(&self, text: Option<&[u16]>) -> Option<BlockId> {
        let mut id = self.root;
        for turn in 0..=self.steps.len() {
            let block = &self.body.graph.blocks[id];
            id = match self.steps.get(&id).filter(|_| id != self.root || turn == 0) {
                None => return Some(id),
                Some(&Step::Null(position)) => {
                    block.targets[position ^ usize::from(text.is_some())]
                }
                Some(&Step::Equality(other, position)) => {
                    block.targets[position ^ usize::from(text != Some(other))]
                }
                Some(&Step::Number(measure)) => {
                    let value = match measure {
                        Measure::Hash => text.map_or(0, fnv1a).into(),
                        Measure::Length => text?.len() as i128,
                        Measure::Character(index) => (*text?.get(index)?).into(),
                    };
                    switches::target_for(self.body.cx, block, value)?
                }
            };
        }
        None
    }

    /// Whether nothing outside the tests reads the numbers that they work out.
    fn is_closed(&self) -> bool {
        let mut inside = Usage::default();
        let tests =
            self.steps.keys().filter_map(|&id| self.body.graph.blocks[id].statements.last());
        tests.for_each(|test| inside.add(test));
        self.body.variables[self.string].ty == Type::STRING
            && self.temporaries.keys().all(|&var| inside[var].loads == self.body.usage[var].reads())
    }
}

/// What Roslyn's `ComputeStringHash` gives.
fn fnv1a(text: &[u16]) -> u32 {
    text.iter().fold(0x811C_9DC5, |hash, &unit| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193))
}
