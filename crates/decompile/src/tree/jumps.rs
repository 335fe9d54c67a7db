//! Says each jump in the plainest way: not at all, or as `else`, `break`, `continue` or `return`.

use crate::graph::any_range;
use crate::ir::*;

/// How many statements the step of a `for` may have.
const LONGEST_STEP: usize = 3;

/// `end` is the statement that the end of the body stands for.
pub(super) fn simplify(body: &mut Vec<Stmt>, end: &Expr) {
    Simplifier { blocks: Vec::new() }.list(body, &[Stmt::Expr(end.clone())]);
    let mut yields = false;
    if end.kind == Kind::YieldBreak {
        walk_exprs(body, &mut |node| yields |= matches!(node.kind, Kind::Yield | Kind::YieldBreak));
        body.extend((!yields).then(|| Stmt::Expr(end.clone())));
    }
}

/// The statements that `break` and `continue` would refer to.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearest {
    breakable: Option<Label>,
    repeated: Option<Label>,
}

impl Nearest {
    /// The label of a jump that C# can only write as a `goto`.
    pub(super) fn far(self, jump: &Stmt) -> Option<Label> {
        match *jump {
            Stmt::Break(label) if self.breakable != Some(label) => Some(label),
            Stmt::Continue(label) if self.repeated != Some(label) => Some(label),
            Stmt::Goto(label) => Some(label),
            Stmt::GotoCase(..) => self.breakable,
            _ => None,
        }
    }
}

/// Visits every statement that has no others inside it.
pub(super) fn for_each_leaf(
    list: &mut [Stmt],
    around: Nearest,
    visit: &mut impl FnMut(&mut Stmt, Nearest),
) {
    for statement in list {
        let inside = match *statement {
            Stmt::Loop { label, .. } => Nearest { breakable: Some(label), repeated: Some(label) },
            Stmt::Switch { label, .. } => Nearest { breakable: Some(label), ..around },
            Stmt::Expr(_)
            | Stmt::Break(_)
            | Stmt::Continue(_)
            | Stmt::Goto(_)
            | Stmt::GotoCase(..) => {
                visit(statement, around);
                continue;
            }
            _ => around,
        };
        statement.parts_mut(|part| {
            if let Part::Body(body) = part {
                for_each_leaf(body, inside, visit);
            }
        });
    }
}

/// The label of each `goto`.
pub(super) fn far_jumps(body: &mut [Stmt]) -> Vec<Label> {
    let mut labels = Vec::new();
    for_each_leaf(body, Nearest::default(), &mut |jump, around| labels.extend(around.far(jump)));
    labels
}

pub(super) fn replace_jump(list: &mut [Stmt], old: &Stmt, new: &Stmt) {
    for_each_leaf(list, Nearest::default(), &mut |jump, _| {
        if jump == old {
            jump.clone_from(new);
        }
    });
}

/// Whether a statement only moves control, and so can stand for another way to the same place.
pub(super) fn is_jump(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(exit) => {
            matches!(exit.kind, Kind::Return | Kind::YieldBreak)
                && exit.args.iter().all(Expr::is_constant)
        }
        _ => matches!(statement, Stmt::Break(_) | Stmt::Continue(_)),
    }
}

struct Simplifier {
    /// The labels of the blocks that are open.
    blocks: Vec<Label>,
}

impl Simplifier {
    /// Each of `exits` leads where the end of the list does.
    fn list(&mut self, list: &mut Vec<Stmt>, exits: &[Stmt]) {
        for index in (0..list.len()).rev() {
            let next = list.get(index + 1).filter(|next| is_jump(next)).cloned();
            let later = list.len() - index - 1;
            let next_label = if let Some(&Stmt::Label(label, _)) = list.get(index + 1) {
                Some(label)
            } else {
                None
            };
            let sequels = if index + 1 == list.len() { exits } else { next.as_slice() };
            match &mut list[index] {
                Stmt::Expr(exit) if !exit.args.is_empty() => {}
                jump if sequels.contains(jump) => _ = list.remove(index),
                &mut Stmt::Goto(label) if next_label == Some(label) => _ = list.remove(index),
                Stmt::If { .. } => self.branch(list, index, sequels, exits),
                Stmt::Block { .. } => self.block(list, index, sequels),
                Stmt::Loop { .. } => self.repetition(list, index, sequels),
                Stmt::Switch { .. } => self.switch(list, index, sequels),
                Stmt::Try { body, catches, finally } => {
                    self.list(body, sequels);
                    catches.iter_mut().for_each(|catch| self.list(&mut catch.body, sequels));
                    finally.iter_mut().for_each(|finally| self.list(finally, &[]));
                }
                _ => {}
            }
            // Every way to the jump that follows may have become that jump itself.
            if let Some(last) = list.len().checked_sub(later + 1).filter(|&last| last >= index)
                && next.is_some()
                && list.get(last + 1) == next.as_ref()
                && list[last].diverges()
            {
                list.remove(last + 1);
            }
        }
    }

    fn branch(&mut self, list: &mut Vec<Stmt>, index: usize, sequels: &[Stmt], exits: &[Stmt]) {
        let is_far_exit = |jump: &Stmt| {
            matches!(jump, Stmt::Break(it) if self.blocks.contains(it)) && exits.contains(jump)
        };
        let skips_rest =
            list[index].as_plain_if().is_some_and(|(_, then)| then.last().is_some_and(is_far_exit))
                && !list[index..].iter().any(|statement| matches!(statement, Stmt::Label(..)));
        let rest = skips_rest.then(|| list.split_off(index + 1));
        let Stmt::If { condition, then, otherwise } = &mut list[index] else { return };
        match rest {
            Some(rest) => *otherwise = rest,
            None => self.list(otherwise, sequels),
        }
        self.list(then, if skips_rest { exits } else { sequels });
        if then.is_empty() && !otherwise.is_empty() {
            *condition = condition.take().negated();
            std::mem::swap(then, otherwise);
        }
    }

    fn block(&mut self, list: &mut Vec<Stmt>, index: usize, sequels: &[Stmt]) {
        let Stmt::Block { label, body } = &mut list[index] else { return };
        let own = Stmt::Break(*label);
        self.blocks.push(*label);
        self.list(body, &[std::slice::from_ref(&own), sequels].concat());
        self.blocks.pop();
        if let Some(sequel) = sequels.first() {
            replace_jump(body, &own, sequel);
        } else if contains(body, &own) {
            take_sequel_into_switch(body, &own);
        }
        if !contains(body, &own) {
            let body = std::mem::take(body);
            list.splice(index..=index, body);
        }
    }

    fn repetition(&mut self, list: &mut Vec<Stmt>, index: usize, sequels: &[Stmt]) {
        let Stmt::Loop { label, head, body } = &mut list[index] else { return };
        let (label, next_turn) = (*label, Stmt::Continue(*label));
        self.list(body, std::slice::from_ref(&next_turn));
        free_breaks(body, label);
        meet_exits(body, label, sequels);
        let mut after = None;
        if **head == Head::Endless {
            after = find_test(head, body, label);
        }
        take_step(head, body, label);
        list.splice(index + 1..index + 1, after.filter(|jump| !sequels.contains(jump)));
    }

    fn switch(&mut self, list: &mut Vec<Stmt>, index: usize, sequels: &[Stmt]) {
        let Stmt::Switch { label, cases, .. } = &mut list[index] else { return };
        let own = Stmt::Break(*label);
        let exits = [std::slice::from_ref(&own), sequels].concat();
        for case in cases.iter_mut() {
            self.list(&mut case.body, &exits);
            meet_exits(&mut case.body, *label, sequels);
        }
        // What only the default comes to may as well follow the switch.
        let is_closed = |case: &Case| diverges(&case.body) && !contains(&case.body, &own);
        if let Some((default, others)) = cases.split_last_mut()
            && default.patterns == [Pattern::Default]
            && !matches!(
                default.body[..],
                [] | [Stmt::Expr(_) | Stmt::Break(_) | Stmt::Continue(_)]
            )
            && others.iter().all(is_closed)
            && !contains(&default.body, &own)
        {
            let sequel = std::mem::take(&mut default.body);
            list.splice(index + 1..index + 1, sequel);
        }
    }
}

/// Makes each jump to the end of a loop or a switch whichever of its forms needs no `goto`.
fn meet_exits(body: &mut [Stmt], label: Label, sequels: &[Stmt]) {
    let own = Stmt::Break(label);
    for_each_leaf(body, Nearest::default(), &mut |jump, around| {
        let is_direct = around.breakable.is_none();
        if is_direct && matches!(jump, Stmt::Break(_) | Stmt::Continue(_)) && sequels.contains(jump)
        {
            jump.clone_from(&own);
        } else if !is_direct && (*jump == own || sequels.contains(jump)) {
            let exit = sequels.iter().find(|sequel| matches!(sequel, Stmt::Expr(_)));
            exit.into_iter().for_each(|exit| jump.clone_from(exit));
        }
    });
}

/// Gives an endless loop the test at its start or its end. Returns the jump that then follows it.
fn find_test(head: &mut Head, body: &mut Vec<Stmt>, label: Label) -> Option<Stmt> {
    let own = Stmt::Break(label);
    if let Some((condition, [jump])) = body.first().and_then(Stmt::as_plain_if)
        && is_jump(jump)
        && *jump != Stmt::Continue(label)
        && (*jump == own || !contains(body, &own))
    {
        let after = Some(jump.clone()).filter(|jump| *jump != own);
        *head = Head::While(condition.clone().negated());
        body.remove(0);
        return after;
    }
    let (condition, then) = body.last()?.as_plain_if()?;
    if then == [own] && !contains(body, &Stmt::Continue(label)) {
        *head = Head::DoWhile(condition.clone().negated());
        body.pop();
    }
    None
}

pub(super) fn can_be_step(statement: &Stmt) -> bool {
    statement.as_expr().is_some_and(|expr| match expr.kind {
        Kind::Assign => !matches!(expr.args[1].kind, Kind::Pin | Kind::StackAlloc(_)),
        _ => matches!(expr.kind, Kind::Update(_) | Kind::Call(_)),
    })
}

/// `while (c) { b: { .. break b; .. } step; }` becomes `for (; c; step) { .. continue; .. }`.
fn take_step(head: &mut Head, body: &mut Vec<Stmt>, label: Label) -> Option<()> {
    let length = body.iter().rev().take_while(|statement| can_be_step(statement)).count();
    let start =
        body.len().checked_sub(length + 1).filter(|_| (1..=LONGEST_STEP).contains(&length))?;
    let next_turn = Stmt::Continue(label);
    if !matches!(body[start], Stmt::Block { .. }) || contains(body, &next_turn) {
        return None;
    }
    let condition = match head {
        Head::While(condition) => Some(condition.take()),
        Head::Endless => None,
        _ => return None,
    };
    let step =
        body.drain(start + 1..).filter_map(|statement| statement.as_expr().cloned()).collect();
    *head = Head::For { start: Vec::new(), condition, step };
    let Some(Stmt::Block { label: block, body: mut inner }) = body.pop() else { return None };
    replace_jump(&mut inner, &Stmt::Break(block), &next_turn);
    body.extend(inner);
    Some(())
}

/// A switch stands between a `break` and its loop. A small one reads as well with `if`s.
fn free_breaks(body: &mut Vec<Stmt>, label: Label) {
    for index in (0..body.len()).rev() {
        match &mut body[index] {
            Stmt::Loop { .. } => {}
            Stmt::Switch { .. } => {
                if let Some(ifs) = as_ifs(&body[index], label) {
                    body.splice(index..=index, ifs);
                }
            }
            other => other.parts_mut(|part| {
                if let Part::Body(inner) = part {
                    free_breaks(inner, label);
                }
            }),
        }
    }
}

fn as_ifs(switch: &Stmt, repeated: Label) -> Option<Vec<Stmt>> {
    const MOST_PATTERNS: usize = 8;
    let Stmt::Switch { label, value, cases } = switch else { return None };
    let has = |jump| cases.iter().any(|case| contains(&case.body, &jump));
    let patterns: usize = cases.iter().map(|case| case.patterns.len()).sum();
    let mut has_goto_case = false;
    walk_statements(std::slice::from_ref(switch), &mut |it| {
        has_goto_case |= matches!(it, Stmt::GotoCase(..))
    });
    if !has(Stmt::Break(repeated))
        || has(Stmt::Break(*label))
        || has_goto_case
        || patterns > MOST_PATTERNS
        || value.as_var().is_none()
    {
        return None;
    }
    let mut rest = Vec::new();
    for case in cases.iter().rev() {
        let range = |pattern: &Pattern| {
            if let Pattern::Range(first, last) = *pattern { Some((first, last)) } else { None }
        };
        if case.patterns == [Pattern::Default] {
            rest.clone_from(&case.body);
            continue;
        }
        let condition =
            any_range(value, &case.patterns.iter().map(range).collect::<Option<Vec<_>>>()?)?;
        rest = match case.body.clone() {
            then if then.is_empty() => vec![Stmt::when(condition.negated(), rest)],
            then if diverges(&then) => {
                [Stmt::when(condition, then)].into_iter().chain(rest).collect()
            }
            then => vec![Stmt::If { condition, then, otherwise: rest }],
        };
    }
    Some(rest)
}

/// In `b: { switch (x) { case 1: break b; case 2: break; } rest }`, `rest` is the body of a case.
/// The other cases that come to it need a `goto case`, so this is done only if those are fewer.
fn take_sequel_into_switch(body: &mut Vec<Stmt>, exit: &Stmt) -> Option<()> {
    let index = body.iter().rposition(|it| {
        matches!(it, Stmt::Switch { .. }) && contains(std::slice::from_ref(it), exit)
    })?;
    let (head, rest) = body.split_at_mut(index + 1);
    let Stmt::Switch { label, value, cases } = &mut head[index] else { return None };
    let own = Stmt::Break(*label);
    let empty = cases.iter().rposition(|case| case.body.is_empty())?;
    let mut saved = 0;
    let mut added = 0;
    let mut is_stuck = rest.iter().any(|it| matches!(it, Stmt::Label(..)));
    for case in cases.iter_mut().filter(|case| !case.body.is_empty()) {
        added += usize::from(!diverges(&case.body));
        for_each_leaf(&mut case.body, Nearest::default(), &mut |jump, around| {
            saved += usize::from(jump == exit && around.breakable.is_none());
            added += usize::from(*jump == own);
            is_stuck |= *jump == own && around.breakable.is_some();
        });
    }
    // Inside the switch, a `break` of the rest would no longer leave its loop.
    for_each_leaf(rest, Nearest::default(), &mut |jump, around| {
        let is_direct = around.breakable.is_none();
        saved += usize::from(jump == exit && is_direct);
        added += usize::from(matches!(jump, Stmt::Break(_)) && jump != exit && is_direct);
        is_stuck |= matches!(jump, Stmt::GotoCase(..)) && is_direct;
    });
    if saved <= added || is_stuck || cases.iter().filter(|case| case.body.is_empty()).count() > 1 {
        return None;
    }
    // A `goto case` can only name a constant.
    let pattern = cases[empty]
        .patterns
        .iter()
        .flat_map(Pattern::spelt_out)
        .find(|it| !matches!(it, Pattern::Range(a, b) if a != b))?;
    let (label, to_rest) = (*label, Stmt::GotoCase(pattern, value.ty));
    let mut rest = body.split_off(index + 1);
    let Stmt::Switch { cases, .. } = &mut body[index] else { return None };
    for case in cases.iter_mut() {
        if case.body.is_empty() {
            case.body = std::mem::take(&mut rest);
        } else {
            case.body.extend((!diverges(&case.body)).then(|| own.clone()));
            replace_jump(&mut case.body, &own, &to_rest);
        }
        meet_exits(&mut case.body, label, std::slice::from_ref(exit));
        case.body.pop_if(|last| *last == own);
    }
    Some(())
}
