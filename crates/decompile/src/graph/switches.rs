//! Switches on numbers, from the jump tables and the binary searches that compilers make of them.

use ilkit_metadata::{Comparison, Primitive, Signedness};
use ilkit_types::Type;
use rustc_hash::FxHashMap;

use super::Body;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::{Width, is_float, limits, sign_of, value_in};

/// More values than this go to the default, and are no case.
const MOST_IN_CASE: i128 = 64;

/// A chain of tests cuts the values that are left into more ranges at every link. Past this many,
/// the rest of the chain is a switch of its own.
const MOST_RANGES: usize = 256;
/// A search that passes more tests than this, and finds no switch, is not made again from each.
const MOST_RETRIED: usize = 64;

/// Numbers, as ranges in order with both ends included.
pub(super) type Set = Vec<(i128, i128)>;

pub(super) fn find(body: &mut Body) {
    let ways_in = body.graph.ways_in();
    let mut has_changed = false;
    let mut is_hopeless = vec![false; ways_in.len()];
    for id in 0..body.graph.blocks.len() {
        let block = &body.graph.blocks[id];
        let is_table =
            matches!(block.cases.first(), Some(Pattern::Range(..)) | Some(Pattern::Default));
        if !(is_table || block.condition().is_some()) || ways_in[id] == 0 {
            continue;
        }
        let search = |goes_deep| Search::from(body, id, &ways_in, goes_deep);
        let deep = (!is_hopeless[id]).then(|| search(true)).flatten();
        if let Some(failed) =
            deep.as_ref().filter(|it| it.passed.len() > MOST_RETRIED && !it.is_switch())
        {
            failed.passed.iter().for_each(|&test| is_hopeless[test] = true);
        }
        let found = deep.filter(Search::is_switch).or_else(|| search(false).filter(|_| is_table));
        if let Some(search) = found {
            search.apply(body.graph, id);
            has_changed = true;
        }
    }
    if has_changed {
        body.graph.sweep();
    }
}

/// Where each value of one expression leads.
struct Search {
    value: Expr,
    targets: Vec<(BlockId, Set)>,
    passed: Vec<BlockId>,
    has_table: bool,
    has_order: bool,
}

impl Search {
    fn from(body: &Body, root: BlockId, ways_in: &[u32], goes_deep: bool) -> Option<Self> {
        let (cx, blocks) = (body.cx, &body.graph.blocks);
        let (value, _) = operand(&blocks[root])?;
        let number = cx.number(value.ty).filter(|&it| {
            !is_float(it) && Width::of(it) != Width::Native && it != Primitive::Bool
        })?;
        let goes_deep = goes_deep && value.as_var().is_some();
        let follows = |id: BlockId| {
            let block = &blocks[id];
            let is_test =
                block.statements.len() == 1 && operand(block).is_some_and(|(it, _)| it == value);
            goes_deep && ways_in[id] == 1 && block.region == blocks[root].region && is_test
        };
        if !blocks[root].is_switch() && !blocks[root].targets.iter().any(|&id| follows(id)) {
            return None;
        }
        let mut search = Self {
            value: value.clone(),
            targets: Vec::new(),
            passed: Vec::new(),
            has_table: false,
            has_order: false,
        };
        let mut targets = FxHashMap::<BlockId, Set>::default();
        let mut waiting = vec![(root, vec![limits(number)])];
        while let Some((id, set)) = waiting.pop() {
            let is_open =
                id == root && search.passed.is_empty() || set.len() <= MOST_RANGES && follows(id);
            match is_open.then(|| divide(cx, &blocks[id], &set)).flatten() {
                Some(parts) => {
                    search.passed.push(id);
                    search.has_table |= blocks[id].is_switch();
                    search.has_order |=
                        !blocks[id].is_switch() && parts.iter().all(|(_, set)| count(set) > 1);
                    waiting.extend(parts.into_iter().filter(|(_, set)| !set.is_empty()));
                }
                None if search.passed.is_empty() => return None,
                None => targets.entry(id).or_default().extend(set),
            }
        }
        search.targets.extend(targets);
        search.targets.sort_by_cached_key(|(id, set)| (count(set), *id));
        Some(search)
    }

    /// Whether a person would have written a switch, rather than `if`s.
    fn is_switch(&self) -> bool {
        let Some((_, cases)) = self.targets.split_last() else { return false };
        let is_search = self.has_order && self.passed.len() >= 4;
        cases.iter().all(|(_, set)| {
            count(set) <= MOST_IN_CASE || self.has_table && set.len() > 1 && count(set) < 4096
        }) && (self.has_table || is_search || cases.len() >= 3)
    }

    fn apply(mut self, graph: &mut Graph, root: BlockId) {
        self.passed[1..].iter().for_each(|&id| _ = graph.blocks[id].take());
        let block = &mut graph.blocks[root];
        block.take_test();
        let Some((default, _)) = self.targets.pop() else { return };
        self.targets.iter_mut().for_each(|(_, set)| normalize(set));
        if let ([(target, set)], Some(_)) = (&self.targets[..], self.value.as_var())
            && set.len() <= 8
            && let Some(condition) = any_range(&self.value, set)
        {
            return block.end_with_test(condition, &[*target, default]);
        }
        let mut targets = Vec::new();
        for (target, set) in self.targets {
            targets.extend(set.iter().map(|_| target));
            block.cases.extend(set.into_iter().map(|(first, last)| Pattern::Range(first, last)));
        }
        targets.push(default);
        block.cases.push(Pattern::Default);
        block.end_with_test(self.value, &targets);
    }
}

/// The condition that a variable is in a set.
pub(crate) fn any_range(value: &Expr, set: &[(i128, i128)]) -> Option<Expr> {
    let test = |&(first, last): &(i128, i128)| {
        // An enum does not tell its sign, and a range with no negative numbers is the same by both.
        let is_signed =
            first < 0 || value.ty.primitive().is_some_and(|it| sign_of(it) == Signedness::Signed);
        let sign = if is_signed || last <= i32::MAX.into() && value.ty.primitive().is_none() {
            Signedness::Signed
        } else {
            Signedness::Unsigned
        };
        let is = |comparison, bound: i128| {
            Expr::new(
                Kind::Compare(comparison, sign),
                Type::BOOL,
                [value.clone(), Expr::int(bound as i64, value.ty)],
            )
        };
        match last - first {
            0 => is(Comparison::Equal, first),
            1 => is(Comparison::Equal, first).or(is(Comparison::Equal, last)),
            _ => is(Comparison::GreaterOrEqual, first).and(is(Comparison::LessOrEqual, last)),
        }
    };
    set.iter().map(test).reduce(Expr::or)
}

/// What a block's test is about, and the constant that is first taken from it.
pub(super) fn operand(block: &Block) -> Option<(&Expr, i128)> {
    let mut tested = match block.condition() {
        Some(Expr { kind: Kind::Compare(..), args, .. }) if args[1].as_int().is_some() => &args[0],
        None if block.is_switch() => &block.statements.last()?.args[0],
        _ => return None,
    };
    // A table for a `long` comes after a check of its range.
    if block.is_switch()
        && matches!(tested.kind, Kind::Convert(_, Overflow::Wraps))
        && tested.ty == Type::UINT32
    {
        tested = &tested.args[0];
    }
    let wraps = |operator| Kind::Binary(Arithmetic { operator, overflow: Overflow::Wraps });
    Some(match tested.args.get(1).and_then(Expr::as_int) {
        Some(bits) if tested.kind == wraps(Operator::Subtract) => (&tested.args[0], bits.into()),
        Some(bits) if tested.kind == wraps(Operator::Add) && bits < 0 => {
            (&tested.args[0], -i128::from(bits))
        }
        _ => (tested, 0),
    })
}

/// Which of these values of its [`operand`] a block sends to each target.
pub(super) fn divide(cx: &Context, block: &Block, values: &Set) -> Option<Vec<(BlockId, Set)>> {
    let (value, offset) = operand(block)?;
    let width = Width::of(cx.number(value.ty).filter(|&it| !is_float(it))?);
    let modulus = if width == Width::Narrow { 1i128 << 32 } else { 1 << 64 };
    let selected = |(first, last): (i128, i128)| {
        let shifted = (-2..=2)
            .map(|turns| (first + offset + turns * modulus, last + offset + turns * modulus));
        intersect(values, &shifted.filter(|_| first <= last).collect())
    };
    let mut parts = Vec::new();
    if let Some(Expr { kind: Kind::Compare(comparison, sign), args, .. }) = block.condition() {
        if Width::of(cx.number(args[0].ty)?) != width || Width::of(cx.number(args[1].ty)?) != width
        {
            return None;
        }
        let number = width.with(*sign).primitive()?;
        let ((least, greatest), bound) = (limits(number), value_in(number, args[1].as_int()?));
        let (range, position) = match comparison {
            Comparison::Equal => ((bound, bound), 0),
            Comparison::NotEqual => ((bound, bound), 1),
            Comparison::LessOrEqual => ((least, bound), 0),
            Comparison::Greater => ((least, bound), 1),
            Comparison::GreaterOrEqual => ((bound, greatest), 0),
            Comparison::Less => ((bound, greatest), 1),
        };
        parts.push((block.targets[position], selected(range)));
        parts.push((block.targets[1 - position], Set::new()));
    } else {
        let is_in_reach = |&(first, last): &(i128, i128)| {
            first >= offset && last - offset <= limits(Primitive::UInt32).1
        };
        if width != Width::Narrow && !values.iter().all(is_in_reach) {
            return None;
        }
        for (&target, pattern) in block.targets.iter().zip(&block.cases) {
            match *pattern {
                Pattern::Range(first, last) => parts.push((target, selected((first, last)))),
                Pattern::Default => parts.push((target, Set::new())),
                _ => return None,
            }
        }
    }
    let mut taken: Set = parts.iter().flat_map(|(_, set)| set).copied().collect();
    normalize(&mut taken);
    parts.last_mut()?.1 = intersect(values, &complement(&taken));
    Some(parts)
}

fn count(set: &Set) -> i128 {
    set.iter().map(|(first, last)| last - first + 1).sum()
}

fn normalize(set: &mut Set) {
    set.sort_unstable();
    set.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1 + 1;
        kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
        touches
    });
}

fn intersect(one: &Set, other: &Set) -> Set {
    let pairs = one.iter().flat_map(|a| other.iter().map(move |b| (a.0.max(b.0), a.1.min(b.1))));
    pairs.filter(|(first, last)| first <= last).collect()
}

fn complement(set: &Set) -> Set {
    let firsts = [i128::MIN].into_iter().chain(set.iter().map(|range| range.1 + 1));
    firsts.zip(set.iter().map(|range| range.0 - 1).chain([i128::MAX])).collect()
}

/// The block that a test leads to when its operand has this value.
pub(super) fn target_for(cx: &Context, block: &Block, value: i128) -> Option<BlockId> {
    // A table has each number at its own index.
    let number = value - operand(block)?.1;
    if let Ok(index) = usize::try_from(number)
        && block.cases.get(index) == Some(&Pattern::Range(number, number))
    {
        return Some(block.targets[index]);
    }
    let parts = divide(cx, block, &vec![(value, value)])?;
    parts.into_iter().find(|(_, set)| !set.is_empty()).map(|(target, _)| target)
}
