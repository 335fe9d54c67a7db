//! Where control goes from each line, by DTR's rules.
//!
//! A line runs only in its own scope, so control passes to the next line of the same scope. A jump
//! passes it to the next line of another, and only a `goto` leads back up.

use std::ops::Range;

use ilkit_diagnostic::Diagnostic;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::listing::{Action, Instruction, IterationStep, ScopeId};
use crate::model::names::is_temporary;

/// The position past every line. To reach it is to return.
pub(crate) const END: usize = usize::MAX;

pub(crate) struct Layout {
    pub(super) entry: ScopeId,
    /// For each line, the next one of its scope.
    pub(crate) following: Vec<usize>,
    /// For each jump, goto and break, where it leads.
    pub(crate) destinations: Vec<usize>,
    /// For each line, how many gotos name it.
    pub(super) goto_counts: Vec<u32>,
    scopes: FxHashMap<ScopeId, Scope>,
}

#[derive(Default)]
struct Scope {
    lines: Vec<usize>,
    /// The jump before its first line that enters it.
    opener: Option<usize>,
    /// The position after its last line, and after the scopes that it opens.
    end: usize,
}

impl Layout {
    pub(crate) fn new(lines: &[Instruction], entry: ScopeId) -> Result<Self> {
        let mut layout = Self {
            entry,
            following: vec![END; lines.len()],
            destinations: vec![END; lines.len()],
            goto_counts: vec![0; lines.len()],
            scopes: FxHashMap::default(),
        };
        layout.find_scopes(lines);
        layout.resolve_gotos(lines)?;
        layout.resolve_breaks(lines)?;
        Ok(layout)
    }

    /// The first line of `scope` at or after `position`.
    pub(super) fn first_in(&self, scope: ScopeId, position: usize) -> usize {
        let lines = self.scopes.get(&scope).map_or(&[][..], |scope| &scope.lines);
        lines.get(lines.partition_point(|&line| line < position)).copied().unwrap_or(END)
    }

    /// The lines of the scope that the jump at `position` opens, with those of its inner scopes.
    pub(super) fn opened_by(&self, lines: &[Instruction], position: usize) -> Option<Range<usize>> {
        let Action::Jump { scope, .. } = lines.get(position)?.action else { return None };
        let scope = self.scopes.get(&scope).filter(|scope| scope.opener == Some(position))?;
        Some(*scope.lines.first()?..scope.end)
    }

    fn find_scopes(&mut self, lines: &[Instruction]) {
        for (position, line) in lines.iter().enumerate() {
            let own = self.scopes.entry(line.scope).or_default();
            if let Some(&previous) = own.lines.last() {
                self.following[previous] = position;
            }
            own.lines.push(position);
            own.end = position + 1;
            if let Action::Jump { scope, .. } = line.action {
                let entered = self.scopes.entry(scope).or_default();
                if entered.lines.is_empty() && scope != self.entry {
                    entered.opener.get_or_insert(position);
                }
            }
        }
        for (position, line) in lines.iter().enumerate().rev() {
            if let Action::Jump { scope, .. } = line.action {
                self.destinations[position] = self.first_in(scope, position + 1);
            }
            if let Some(inner) = self.opened_by(lines, position) {
                let own = self.scopes.entry(line.scope).or_default();
                own.end = own.end.max(inner.end);
            }
        }
    }

    fn resolve_gotos(&mut self, lines: &[Instruction]) -> Result<()> {
        let mut named: FxHashMap<Name, Vec<usize>> = FxHashMap::default();
        for line in lines {
            if let Action::Goto { target, .. } = &line.action {
                named.insert(Name::of(target), Vec::new());
            }
        }
        for (position, line) in lines.iter().enumerate() {
            let label =
                if let Action::Label(label) = &line.action { Some(Name::of(label)) } else { None };
            for name in line.id.map(Name::Id).into_iter().chain(label) {
                named.entry(name).and_modify(|bearers| bearers.push(position));
            }
        }
        for (position, line) in lines.iter().enumerate() {
            let Action::Goto { target, .. } = &line.action else { continue };
            match named[&Name::of(target)][..] {
                [only] => {
                    self.destinations[position] = only;
                    self.goto_counts[only] += 1;
                }
                [first, second, ..] => {
                    return Err(Diagnostic::error(format!(
                        "this `goto` could mean two lines: both are `{target}`"
                    ))
                    .at(line.span)
                    .with_related(lines[first].span, "the first")
                    .with_related(lines[second].span, "the second")
                    .into());
                }
                [] => return Err(self.missing_target(lines, line, target).into()),
            }
        }
        Ok(())
    }

    fn missing_target(
        &self,
        lines: &[Instruction],
        goto: &Instruction,
        target: &str,
    ) -> Diagnostic {
        let Name::Id(_) = Name::of(target) else {
            let labels = lines.iter().filter_map(|line| match &line.action {
                Action::Label(label) => Some(label),
                _ => None,
            });
            return Diagnostic::error(format!("there is no label `{target}`"))
                .at(goto.span)
                .suggesting(target, labels);
        };
        let error = Diagnostic::error(format!("no instruction has the id {target}")).at(goto.span);
        match self.likely_head(lines, goto.scope).and_then(|head| Some((head.id?, head.span))) {
            Some((id, span)) => error
                .with_related(span, "the test of this loop starts here")
                .with_help(format!("to repeat the loop, go to its head: `input: ({id})`")),
            None => error,
        }
    }

    /// The first of the lines that compute the condition on which `scope` is entered.
    fn likely_head<'a>(&self, lines: &'a [Instruction], scope: ScopeId) -> Option<&'a Instruction> {
        let opener = self.scopes.get(&scope)?.opener?;
        let condition = lines[opener].action.condition().and_then(|condition| condition.as_name());
        let is_part = |line: &&Instruction| match (&line.action, line.action.as_assignment()) {
            (Action::Iterate { step: IterationStep::Check(_), .. }, _) => true,
            (_, Some((name, _))) => {
                line.scope == lines[opener].scope && (is_temporary(name) || Some(name) == condition)
            }
            _ => false,
        };
        lines[..opener].iter().rev().take_while(is_part).last().or(lines.get(opener))
    }

    /// A loop runs from the target of a backward `goto` to the next line of that target's scope.
    fn resolve_breaks(&mut self, lines: &[Instruction]) -> Result<()> {
        let mut exits = vec![None; lines.len()];
        for (position, &head) in
            self.destinations.iter().enumerate().filter(|&(position, &head)| head <= position)
        {
            exits[head] = Some(self.first_in(lines[head].scope, position + 1));
        }
        let mut open = Vec::new();
        for (position, line) in lines.iter().enumerate() {
            while open.pop_if(|exit| *exit <= position).is_some() {}
            open.extend(exits[position]);
            if let Action::Break = line.action {
                self.destinations[position] = *open.last().ok_or_else(|| {
                    Diagnostic::error("this `break` is not in a loop")
                        .at(line.span)
                        .with_note("a loop needs a `goto` that leads back up")
                })?;
            }
        }
        Ok(())
    }
}

/// What a `goto` calls its target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name<'a> {
    Id(u32),
    Label(&'a str),
}

impl<'a> Name<'a> {
    fn of(text: &'a str) -> Self {
        text.parse().map_or(Self::Label(text), Self::Id)
    }
}
