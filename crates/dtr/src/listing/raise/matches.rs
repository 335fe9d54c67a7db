//! `match`: a scope of `try_assign` tests of one value, each with a jump to its arm.

use super::fold::Sequence;
use super::scopes::{Nester, Stop};
use super::shapes;
use crate::listing::{Action, Construct};
use crate::model::{Arm, Block, Expr, ExprKind, Pattern, Statement};

/// Where the parts of an arm are.
pub(super) struct ArmLines {
    attributes: String,
    pattern: Pattern,
    value: Expr,
    /// The jump taken on a match.
    opener: usize,
    /// The jump taken when the guard holds.
    guard: Option<usize>,
}

impl Nester<'_, '_> {
    /// The arms, if the jump at `opener` enters a whole `match`.
    pub(super) fn arms_at(&self, opener: usize) -> Option<Vec<ArmLines>> {
        let tests = self
            .opened_by(opener)
            .filter(|_| self.lines[opener].hints.opens == Some(Construct::Match))?;
        let (closer, scope) = (tests.end - 1, self.lines[tests.start].scope);
        let (mut arms, mut position) = (Vec::<ArmLines>::new(), tests.start);
        while position < closer && self.lines[position].scope == scope {
            let arm = self
                .arm_at(position)
                .filter(|arm| arms.first().is_none_or(|it| it.value.is_same_as(&arm.value)))?;
            position = self.opened_by(arm.opener)?.end;
            arms.push(arm);
        }
        let is_whole = position == closer && self.leads(closer, self.layout.following[opener]);
        (is_whole && !arms.is_empty()).then_some(arms)
    }

    fn leads(&self, position: usize, destination: usize) -> bool {
        self.lines[position].action.is_unconditional_transfer()
            && self.layout.destinations[position] == destination
    }

    fn arm_at(&self, start: usize) -> Option<ArmLines> {
        let (attributes, test) = match &self.lines[start].action {
            Action::Run(Statement::Attributes(text, _)) => (text.clone(), start + 1),
            _ => (String::new(), start),
        };
        let opener = test + 1;
        let body = self.opened_by(opener).filter(|body| body.start == opener + 1)?;
        let (condition, Expr { kind: ExprKind::Matches(pattern, value), .. }) =
            self.lines[test].action.as_assignment()?
        else {
            return None;
        };
        let is_whole = (start..opener)
            .all(|position| self.layout.following[position] == position + 1)
            && self.lines[opener].action.condition()?.as_name() == Some(condition)
            && self.folder.usage.of(condition)?.reads == 1;
        let mut guard = None;
        if self.leads(body.end - 1, self.layout.following[opener]) {
            // It goes on to the next test, so all that it does must be its guard.
            let own = std::iter::successors(Some(body.start), |&it| {
                self.layout.following.get(it).copied()
            });
            let last = own.take_while(|&it| it < body.end - 1).last()?;
            self.opened_by(last).filter(|inner| *inner == (last + 1..body.end - 1))?;
            guard = Some((self.lines[last].hints.opens == Some(Construct::Guard)).then_some(last)?);
        }
        is_whole.then(|| ArmLines {
            attributes,
            pattern: (**pattern).clone(),
            value: (**value).clone(),
            opener,
            guard,
        })
    }

    /// `arms` are not empty, and each should end at `next`.
    pub(super) fn choice(
        &mut self,
        sequence: &mut Sequence,
        arms: &[ArmLines],
        next: usize,
    ) -> Result<Expr, Stop> {
        let mut value = arms[0].value.clone();
        self.folder.usage.merge_reads(&mut value, arms.len());
        self.folder.fold_into(sequence, &mut value);
        let arms = arms.iter().map(|arm| {
            let guard = arm.guard.map(|guard| self.guard(arm.opener + 1, guard)).transpose()?;
            let body = self.block(arm.guard.unwrap_or(arm.opener), next)?;
            Ok(Arm {
                attributes: arm.attributes.clone(),
                pattern: arm.pattern.clone(),
                guard,
                body,
            })
        });
        let (arms, span) = (arms.collect::<Result<_, Stop>>()?, value.span);
        Ok(Expr::new(ExprKind::Match(Box::new(value), arms), span))
    }

    fn guard(&mut self, start: usize, jump: usize) -> Result<Expr, Stop> {
        let mut before = self.sequence(start..jump, self.lines[jump].scope)?;
        let condition = self
            .folder
            .head(&mut before, self.lines[jump].action.condition().ok_or(Stop::Irregular)?);
        let (mut block, span) = (self.folder.finish(before), condition.span);
        block.push(condition.tail());
        Ok(shapes::into_expression(block, span))
    }
}

/// `if let .. = v {} else if let .. = v {}` as a `match`, for a chain that is known to be complete.
pub(super) fn from_chain(chain: Expr) -> Expr {
    let (mut arms, mut subject) = (Vec::new(), None);
    let mut link = Some(&chain);
    while let Some(expr) = link {
        let ExprKind::If { condition, then, otherwise } = &expr.kind else { return chain };
        let ExprKind::Matches(pattern, value) = &condition.kind else { return chain };
        if !subject.get_or_insert(value).is_same_as(value) && !arms.is_empty() {
            return chain;
        }
        arms.push(arm((**pattern).clone(), then));
        link = match otherwise.as_deref() {
            None => None,
            Some([Statement::Expr { expr, .. }]) => Some(expr),
            Some(_) => return chain,
        };
    }
    subject
        .cloned()
        .map(|value| Expr::new(ExprKind::Match(value, arms), chain.span))
        .unwrap_or(chain)
}

fn arm(pattern: Pattern, body: &Block) -> Arm {
    Arm { attributes: String::new(), pattern, guard: None, body: body.clone() }
}
