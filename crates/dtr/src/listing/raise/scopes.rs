//! Reads a listing whose scopes nest, as the blocks that they are.
//!
//! Each jump is checked against where it really leads. One that no `break`, `continue` or end of a
//! block can stand for makes the listing irregular.

use std::ops::Range;

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::fold::{Folder, Sequence};
use super::layout::{END, Layout};
use super::{Raiser, matches, shapes};
use crate::Result;
use crate::limit;
use crate::listing::{Action, Construct, Instruction, ScopeId};
use crate::model::{Block, BlockKind, Expr, ExprKind, Loop, LoopKind, Statement, diverges, names};

/// The body, or none if the listing is irregular.
pub(super) fn nest(
    raiser: &mut Raiser,
    lines: &mut [Instruction],
    layout: &Layout,
    folder: Folder,
) -> Result<Option<Block>> {
    let loop_tests = loop_tests(lines, layout);
    let mut nester = Nester {
        raiser,
        lines,
        layout,
        folder,
        loop_tests,
        frames: Vec::new(),
        skips: FxHashMap::default(),
    };
    match nester.sequence(0..nester.lines.len(), layout.entry) {
        Ok(sequence) if nester.skips.is_empty() => Ok(Some(nester.folder.finish(sequence))),
        Ok(_) | Err(Stop::Irregular) => Ok(None),
        Err(Stop::Error(error)) => Err(error),
    }
}

/// For the head of each loop, the jump into its body: a scope that ends in a `goto` to that head.
fn loop_tests(lines: &[Instruction], layout: &Layout) -> FxHashMap<usize, usize> {
    let test = |(position, line): (usize, &Instruction)| {
        let body = layout.opened_by(lines, position).filter(|body| body.start == position + 1)?;
        let last = &lines[body.end - 1];
        let head = layout.destinations[body.end - 1];
        let repeats =
            last.action.is_unconditional_transfer() && last.scope == lines[body.start].scope;
        (repeats && head <= position && lines[head].scope == line.scope).then_some((head, position))
    };
    lines.iter().enumerate().filter_map(test).collect()
}

pub(super) enum Stop {
    Irregular,
    Error(Box<Diagnostic>),
}

impl From<Box<Diagnostic>> for Stop {
    fn from(error: Box<Diagnostic>) -> Self {
        Self::Error(error)
    }
}

/// A loop or a labelled block around the current line.
struct Frame {
    label: Option<String>,
    break_to: usize,
    /// None for a block.
    continue_to: Option<usize>,
    yields: Option<String>,
}

/// A jump forward that will leave a labelled block, once that block's end is reached.
struct Skip {
    label: String,
    first_source: usize,
}

pub(super) struct Nester<'a, 'b> {
    raiser: &'a mut Raiser<'b>,
    pub(super) lines: &'a mut [Instruction],
    pub(super) layout: &'a Layout,
    pub(super) folder: Folder,
    pub(super) loop_tests: FxHashMap<usize, usize>,
    frames: Vec<Frame>,
    /// By destination.
    skips: FxHashMap<usize, Skip>,
}

impl Nester<'_, '_> {
    pub(super) fn opened_by(&self, position: usize) -> Option<Range<usize>> {
        self.layout.opened_by(self.lines, position)
    }

    /// The statements of `scope` that fill `range`.
    pub(super) fn sequence(
        &mut self,
        range: Range<usize>,
        scope: ScopeId,
    ) -> Result<Sequence, Stop> {
        let mut sequence = self.folder.begin();
        let mut position = range.start;
        loop {
            let is_own = self.lines.get(position).is_some_and(|line| line.scope == scope);
            if is_own {
                self.end_skip(&mut sequence, range.start..position)?;
            }
            if position == range.end {
                return Ok(sequence);
            }
            if !is_own || position > range.end {
                return Err(Stop::Irregular);
            }
            position = self.statement(&mut sequence, position..range.end)?;
        }
    }

    /// If lines of `passed` jump to its end, puts them in a labelled block.
    fn end_skip(&mut self, sequence: &mut Sequence, passed: Range<usize>) -> Result<(), Stop> {
        if self.skips.get(&passed.end).is_some_and(|skip| passed.contains(&skip.first_source))
            && let Some(Skip { label, first_source }) = self.skips.remove(&passed.end)
        {
            let body = self.folder.split_after(sequence, first_source);
            let span = self.lines[first_source].span;
            let block = Expr::new(ExprKind::Block(BlockKind::Labelled(label), body), span);
            self.folder.push(sequence, block.statement(), passed.end, span)?;
        }
        Ok(())
    }

    /// Adds the statement that `range` starts with, and returns where it ends.
    fn statement(&mut self, sequence: &mut Sequence, range: Range<usize>) -> Result<usize, Stop> {
        let position = range.start;
        let loop_test = self.loop_tests.get(&position).copied().filter(|test| range.contains(test));
        let (statement, end) = if let Some(test) = loop_test {
            self.tested_loop(position, test)?
        } else if let Some(found) = self.for_loop_at(position) {
            self.for_loop(sequence, found)?
        } else if self.opened_by(position).is_some() {
            self.construct(sequence, position)?
        } else if self.lines[position].action.is_transfer() {
            (self.transfer(sequence, position)?, position + 1)
        } else {
            self.folder.run(sequence, &self.lines[position], position)?;
            return Ok(position + 1);
        };
        self.folder.push(sequence, statement, end, self.lines[position].span)?;
        Ok(end)
    }

    /// The block that the jump at `opener` enters, whose end should lead to `next`.
    pub(super) fn block(&mut self, opener: usize, next: usize) -> Result<Block, Stop> {
        let range = self.opened_by(opener).ok_or(Stop::Irregular)?;
        let scope = self.lines[range.start].scope;
        let last = &self.lines[range.end - 1];
        let span = last.span;
        if last.scope == scope
            && last.action.is_unconditional_transfer()
            && self.layout.destinations[range.end - 1] == next
        {
            return self.inner(range.start..range.end - 1, scope, span);
        }
        let mut block = self.inner(range, scope, span)?;
        if next != END && !diverges(&block) {
            let message =
                format!("scope {scope} does not jump anywhere, so the function ends here");
            let help =
                format!("to go on, end it with a `jump` to scope {}", self.lines[opener].scope);
            self.raiser.warnings.push(Diagnostic::warning(message).at(span).with_help(help));
            block.push(Expr::new(ExprKind::Return(None), span).statement());
        }
        Ok(block)
    }

    fn inner(&mut self, range: Range<usize>, scope: ScopeId, span: Span) -> Result<Block, Stop> {
        self.raiser.descend(span)?;
        let sequence = self.sequence(range, scope)?;
        self.raiser.depth -= 1;
        Ok(self.folder.finish(sequence))
    }

    /// The temporary that receives the value of what `opener` opens, if nothing else assigns to it.
    fn yields(&self, opener: usize, next: usize) -> Option<String> {
        let name =
            self.lines[opener].hints.yields.as_deref().filter(|name| names::is_temporary(name))?;
        let leaves = |position: usize| {
            self.lines.get(position).is_some_and(|line| line.action.is_unconditional_transfer())
                && self.layout.destinations[position] == next
        };
        let writes = self.folder.usage.of(name).map_or(&[][..], |uses| &uses.writes);
        // What follows the construct may borrow its value mutably.
        writes
            .iter()
            .all(|&write| write >= next || (write > opener && leaves(write + 1)))
            .then(|| name.to_owned())
    }

    /// `expr`, which `opener` opens, as a statement.
    pub(super) fn conclude(&self, expr: Expr, opener: usize, next: usize) -> Statement {
        match (self.yields(opener, next), self.lines[opener].hints.semicolon) {
            (Some(name), _) => shapes::yielding(expr, &name),
            (None, Some(has_semicolon)) => Statement::Expr { expr, has_semicolon },
            (None, None) => shapes::valued_statement(expr),
        }
    }

    /// The body of the loop that `test` enters, and the label that it needs.
    pub(super) fn loop_body(
        &mut self,
        test: usize,
        body: Range<usize>,
        continue_to: usize,
    ) -> Result<(Option<String>, Block), Stop> {
        self.enter_frame(test, Some(continue_to));
        let block = self.inner(body, self.lines[test + 1].scope, self.lines[test].span)?;
        Ok((self.frames.pop().and_then(|frame| frame.label), block))
    }

    fn enter_frame(&mut self, opener: usize, continue_to: Option<usize>) {
        let label = self.lines[opener].hints.label.clone();
        let break_to = self.layout.following[opener];
        self.frames.push(Frame {
            label,
            break_to,
            continue_to,
            yields: self.yields(opener, break_to),
        });
    }

    fn tested_loop(&mut self, head: usize, test: usize) -> Result<(Statement, usize), Stop> {
        let end = self.opened_by(test).ok_or(Stop::Irregular)?.end;
        let span = self.lines[test].span;
        self.enter_frame(test, Some(head));
        let mut before = self.sequence(head..test, self.lines[test].scope)?;
        let condition =
            self.lines[test].action.condition().map(|it| self.folder.head(&mut before, it));
        let mut before = self.folder.finish(before);
        let body = self.inner(test + 1..end - 1, self.lines[test + 1].scope, span)?;
        let label = self.frames.pop().and_then(|frame| frame.label);
        let is_while = self.lines[test].hints.opens == Some(Construct::While);
        let repeated = match condition.filter(|it| is_while || it.as_literal() != Some("true")) {
            Some(condition) => shapes::tested_loop(label, before, condition, body),
            None => {
                before.extend(body);
                Expr::new(
                    ExprKind::Loop(Box::new(Loop { label, kind: LoopKind::Endless, body: before })),
                    span,
                )
            }
        };
        Ok((self.conclude(repeated, test, self.layout.following[test]), end))
    }

    /// What the jump at `opener` opens, if that is no loop.
    fn construct(
        &mut self,
        sequence: &mut Sequence,
        opener: usize,
    ) -> Result<(Statement, usize), Stop> {
        let line = &self.lines[opener];
        let is_certain =
            line.action.condition().is_none_or(|condition| condition.as_literal() == Some("true"));
        let kind = match (line.hints.opens, &line.hints.label) {
            _ if !is_certain => None,
            (Some(Construct::Unsafe), _) => Some(BlockKind::Unsafe),
            (Some(Construct::Const), _) => Some(BlockKind::Const),
            (Some(Construct::Block), Some(label)) => Some(BlockKind::Labelled(label.clone())),
            (Some(Construct::Block | Construct::Match), _) => Some(BlockKind::Plain),
            _ => line.action.condition().is_none().then_some(BlockKind::Plain),
        };
        let Some(kind) = kind else { return self.branches(sequence, opener) };
        let body = self
            .opened_by(opener)
            .filter(|body| body.start == opener + 1)
            .ok_or(Stop::Irregular)?;
        let (next, span) = (self.layout.following[opener], line.span);
        let expr = if let Some(arms) = self.arms_at(opener) {
            self.choice(sequence, &arms, next)?
        } else {
            let frame_count = self.frames.len();
            if let BlockKind::Labelled(_) = kind {
                self.enter_frame(opener, None);
            }
            let block = self.block(opener, next)?;
            self.frames.truncate(frame_count);
            Expr::new(ExprKind::Block(kind, block), span)
        };
        Ok((self.conclude(expr, opener, next), body.end))
    }

    /// One or more jumps, and then the scopes that they enter in the same order.
    fn branches(
        &mut self,
        sequence: &mut Sequence,
        first: usize,
    ) -> Result<(Statement, usize), Stop> {
        let bodies_start = self.opened_by(first).ok_or(Stop::Irregular)?.start;
        let next = self.layout.following[bodies_start - 1];
        let mut end = bodies_start;
        let openers: Vec<usize> =
            (first..bodies_start).filter(|&it| self.lines[it].action.is_transfer()).collect();
        let mut tests = Vec::new();
        for (index, &opener) in openers.iter().enumerate() {
            end =
                self.opened_by(opener).filter(|body| body.start == end).ok_or(Stop::Irregular)?.end;
            tests.push(self.branch_test(
                sequence,
                index.checked_sub(1).map(|it| openers[it] + 1),
                opener,
            )?);
        }
        if openers.last() != Some(&(bodies_start - 1))
            || self.raiser.depth + openers.len() > limit::DEEPEST
        {
            return Err(Stop::Irregular);
        }
        let bodies: Vec<Block> =
            openers.iter().map(|&opener| self.block(opener, next)).collect::<Result<_, _>>()?;
        let mut rest: Option<Block> = None;
        for ((mut before, condition), body) in tests.into_iter().zip(bodies).rev() {
            match condition {
                Some(condition) => before.push(condition.choose(body, rest).statement()),
                None if rest.is_none() => before.extend(body),
                None => return Err(Stop::Irregular),
            }
            rest = Some(before);
        }
        let choice = shapes::into_expression(rest.unwrap_or_default(), self.lines[first].span);
        Ok((self.conclude_branches(sequence, choice, first, next), end))
    }

    /// The condition of the jump at `opener`, and what runs for it from the line at `start`.
    fn branch_test(
        &mut self,
        sequence: &mut Sequence,
        start: Option<usize>,
        opener: usize,
    ) -> Result<(Block, Option<Expr>), Stop> {
        let mut own =
            start.map(|start| self.sequence(start..opener, self.lines[start].scope)).transpose()?;
        let before = own.as_mut().unwrap_or(sequence);
        let condition =
            self.lines[opener].action.condition().map(|it| self.folder.head(before, it));
        Ok((own.map(|own| self.folder.finish(own)).unwrap_or_default(), condition))
    }

    fn conclude_branches(
        &mut self,
        sequence: &mut Sequence,
        mut choice: Expr,
        opener: usize,
        next: usize,
    ) -> Statement {
        let hints = &self.lines[opener].hints;
        match (hints.opens, &mut choice.kind) {
            (
                Some(Construct::LetElse),
                ExprKind::If { condition, then, otherwise: Some(otherwise) },
            ) if then.is_empty() && matches!(condition.kind, ExprKind::Matches(..)) => {
                shapes::unless(condition.take(), std::mem::take(otherwise))
            }
            (Some(Construct::Match), _) => self.conclude(matches::from_chain(choice), opener, next),
            _ if hints.yields.is_some() || hints.semicolon.is_some() => {
                self.conclude(choice, opener, next)
            }
            _ => self.folder.choice(sequence, choice),
        }
    }

    /// A jump, goto or break that opens nothing.
    fn transfer(&mut self, sequence: &mut Sequence, position: usize) -> Result<Statement, Stop> {
        let condition =
            self.lines[position].action.condition().map(|it| self.folder.head(sequence, it));
        let value_source = condition.is_none().then_some(sequence);
        let kind = self.exit(value_source, position)?;
        let exit = Expr::new(kind, self.lines[position].span).statement();
        Ok(match condition {
            Some(condition) => condition.choose(vec![exit], None).statement(),
            None => exit,
        })
    }

    /// `before` holds the statement that may have computed the value to leave with.
    fn exit(&mut self, before: Option<&mut Sequence>, position: usize) -> Result<ExprKind, Stop> {
        let line = &self.lines[position];
        let destination = self.layout.destinations[position];
        let is_named = line.hints.label.is_some();
        let continued =
            self.frames.iter().rposition(|frame| frame.continue_to == Some(destination));
        let left = self.frames.iter().rposition(|frame| frame.break_to == destination);
        // The end of an inner loop may be where the next turn of an outer one starts.
        let continued =
            continued.filter(|_| left.is_none() || matches!(line.action, Action::Goto { .. }));
        if let Some(frame) = continued {
            return Ok(ExprKind::Continue(self.label_of(frame, is_named)?));
        }
        if let Some(frame) = left {
            let yields = before.zip(self.frames[frame].yields.as_deref());
            let value = yields.and_then(|(before, name)| self.folder.take_assigned(before, name));
            return Ok(ExprKind::Break(self.label_of(frame, is_named)?, value.map(Box::new)));
        }
        match destination {
            END => Ok(ExprKind::Return(None)),
            _ if destination <= position => Err(Stop::Irregular),
            _ => {
                let new =
                    || Skip { label: self.raiser.labels.fresh("skip"), first_source: position };
                Ok(ExprKind::Break(
                    Some(self.skips.entry(destination).or_insert_with(new).label.clone()),
                    None,
                ))
            }
        }
    }

    fn label_of(&mut self, frame: usize, is_named: bool) -> Result<Option<String>, Stop> {
        let (frame, inner) = self.frames[frame..].split_first_mut().expect("the frame is open");
        let is_innermost =
            frame.continue_to.is_some() && inner.iter().all(|it| it.continue_to.is_none());
        if is_innermost && !(is_named && frame.label.is_some()) {
            return Ok(None);
        }
        frame.label.get_or_insert_with(|| self.raiser.labels.fresh("outer"));
        if inner.iter().any(|it| it.label == frame.label) {
            Err(Stop::Irregular)
        } else {
            Ok(frame.label.clone())
        }
    }
}
