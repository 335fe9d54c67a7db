//! Folds branches into expressions, until only those of statements are left.

use std::cell::OnceCell;

use ilkit_metadata::Comparison;
use ilkit_types::Type;

use super::{Body, choices, inline, jumps};
use crate::ir::*;

/// `if (a) return false; return b;` is one `return` up to this many nodes.
const LARGEST_RETURNED_CONDITION: usize = 20;

/// How many statements of a block are tried against those that it is appended to.
const LONGEST_SEAM: usize = 32;

/// Blocks are folded from the last, so a sequel moves again for each block before it. One of more
/// statements than this waits for the end of the round, where blocks are joined from the first.
const LONGEST_MOVED: usize = 256;

type Rule = fn(&mut Folder, BlockId) -> Option<()>;

const RULES: &[Rule] = &[
    |folder, id| folder.append_sequel(id, LONGEST_MOVED),
    |folder, id| folder.skip_known_test(id),
    |folder, id| folder.join_tests(id),
    |folder, id| folder.match_value(id),
    |folder, id| folder.drop_receiver_copy(id),
    |folder, id| folder.choose_value(id),
    |folder, id| folder.choose_result(id),
    |folder, id| folder.fold_lone_arm(id),
];

pub(super) fn fold(body: &mut Body) {
    if body.graph.blocks.len() == 1 {
        return;
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        body.recount();
        let mut folder = Folder::new(body);
        for id in (0..folder.ways_in.len()).rev() {
            let statements = std::mem::take(&mut folder.body.graph.blocks[id].statements);
            has_changed |= inline::append(folder.body, id, statements);
            while folder.ways_in[id] > 0 && RULES.iter().any(|rule| rule(&mut folder, id).is_some())
            {
                has_changed = true;
            }
        }
        for id in 0..folder.ways_in.len() {
            while folder.ways_in[id] > 0 && folder.append_sequel(id, usize::MAX).is_some() {
                has_changed = true;
            }
        }
        jumps::shorten(body);
    }
    jumps::return_early(body);
}

/// Joins tests that stores keep apart, by moving those into the second test. Tells whether any were.
pub(crate) fn join_through_stores(body: &mut Body) -> bool {
    body.recount();
    let mut folder = Folder::new(body);
    let mut has_changed = false;
    for id in (0..folder.ways_in.len()).rev() {
        while folder.join_tests(id).or_else(|| folder.join_across_stores(id)).is_some() {
            has_changed = true;
        }
    }
    has_changed
}

struct Folder<'f, 'b> {
    body: &'f mut Body<'b>,
    ways_in: Vec<u32>,
    /// The blocks that lead to each, and some that no longer do.
    sources: OnceCell<Vec<Blocks>>,
}

impl<'f, 'b> Folder<'f, 'b> {
    fn new(body: &'f mut Body<'b>) -> Self {
        Self { ways_in: body.graph.ways_in(), sources: OnceCell::new(), body }
    }

    fn block(&self, id: BlockId) -> &Block {
        &self.body.graph.blocks[id]
    }

    /// The block that `from` leads to by this edge, if nothing else does.
    fn own_target(&self, from: BlockId, position: usize) -> Option<BlockId> {
        let to = *self.block(from).targets.get(position)?;
        (self.ways_in[to] == 1 && to != from && self.block(to).region == self.block(from).region)
            .then_some(to)
    }

    /// Removes a block, with its edges.
    fn remove(&mut self, id: BlockId) -> Block {
        let removed = self.body.graph.blocks[id].take();
        removed.targets.iter().for_each(|&target| self.ways_in[target] -= 1);
        removed
    }

    /// Adds statements to a block, and gives it other edges.
    fn continue_with(&mut self, id: BlockId, statements: Vec<Expr>, targets: &[BlockId]) {
        let old = std::mem::replace(&mut self.body.graph.blocks[id].targets, targets.into());
        old.iter().for_each(|&target| self.ways_in[target] -= 1);
        for &target in targets {
            self.ways_in[target] += 1;
            if let Some(sources) = self.sources.get_mut()
                && !sources[target].contains(&id)
            {
                sources[target].push(id);
            }
        }
        inline::append(self.body, id, statements);
    }

    fn take_test(&mut self, id: BlockId) -> Expr {
        self.body.graph.blocks[id].take_test()
    }

    fn append_sequel(&mut self, id: BlockId, longest: usize) -> Option<()> {
        if self.block(id).targets.len() != 1 || self.block(id).is_switch() {
            return None;
        }
        let sequel =
            self.own_target(id, 0).filter(|&it| self.block(it).statements.len() <= longest)?;
        let mut sequel = self.remove(sequel);
        self.body.graph.blocks[id].cases = sequel.cases;
        // Only its start can join with what comes before. The next round sees to the rest.
        let rest = sequel.statements.split_off(sequel.statements.len().min(LONGEST_SEAM));
        self.continue_with(id, sequel.statements, &sequel.targets);
        self.body.graph.blocks[id].statements.extend(rest);
        Some(())
    }

    /// `t = true; goto test; .. test: if (t)` goes straight to where the test would.
    fn skip_known_test(&mut self, id: BlockId) -> Option<()> {
        let &[next] = &self.block(id).targets[..] else { return None };
        let (var, value) = self.block(id).statements.last()?.as_store()?;
        let holds = value.as_int()? != 0;
        let condition = self.block(next).sole_condition()?;
        let (tested, is_inverted) = match (&condition.kind, &condition.args[..]) {
            (Kind::Not, [tested]) => (tested, true),
            (
                &Kind::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), _),
                [tested, zero],
            ) if zero.is_zero() => (tested, comparison == Comparison::Equal),
            _ => (condition, false),
        };
        let is_flag = self.body.variables.is_temporary(var) && self.body.usage[var].reads() == 1;
        if !is_flag || !tested.is_var(var) || self.block(next).region != self.block(id).region {
            return None;
        }
        // The flag of a loop is tested again with no store in between.
        let sets_flag = |&&source: &&BlockId| {
            let block = self.block(source);
            let stored = block.statements.last().and_then(Expr::as_store);
            block.targets.contains(&next) && stored.is_some_and(|it| it.0 == var)
        };
        let sources = &self.sources.get_or_init(|| self.body.graph.predecessors())[next];
        if sources.iter().filter(sets_flag).count() != self.ways_in[next] as usize {
            return None;
        }
        let target = self.block(next).targets[usize::from(holds == is_inverted)];
        self.body.graph.blocks[id].statements.pop();
        self.body.usage[var].stores -= 1;
        self.continue_with(id, Vec::new(), &[target]);
        Some(())
    }

    /// A test that only this block leads to, and that shares a target with it.
    fn second_test(&self, id: BlockId, position: usize) -> Option<BlockId> {
        self.block(id).condition()?;
        let second = self.own_target(id, position)?;
        let shared = self.block(id).targets[1 - position];
        self.block(second).condition()?;
        self.block(second).targets.contains(&shared).then_some(second)
    }

    fn join_tests(&mut self, id: BlockId) -> Option<()> {
        let is_pure_test =
            |&(_, second): &(usize, BlockId)| self.block(second).statements.len() == 1;
        let (position, second) =
            (0..2).filter_map(|it| Some((it, self.second_test(id, it)?))).find(is_pure_test)?;
        let shared = self.block(id).targets[1 - position];
        let mut second = self.remove(second);
        let (first, test) = (self.take_test(id), second.take_test());
        let goes_on = if position == 0 { first } else { first.negated() };
        let (succeeds, success) = match second.targets[..] {
            [success, other] if other == shared => (test, success),
            _ => (test.negated(), second.targets[1]),
        };
        self.continue_with(
            id,
            vec![Expr::effect(Kind::Test, [goes_on.and(succeeds)])],
            &[success, shared],
        );
        Some(())
    }

    fn join_across_stores(&mut self, id: BlockId) -> Option<()> {
        let (second, test) = (0..2).find_map(|position| {
            let second = self.second_test(id, position)?;
            Some((second, self.as_one_statement(second, false)?))
        })?;
        self.body.graph.blocks[second].statements = vec![test];
        self.join_tests(id)
    }

    /// The statements of a block, with the stores among them moved into the last.
    fn as_one_statement(&self, id: BlockId, allows_pins: bool) -> Option<Expr> {
        let (last, stores) = self.block(id).statements.split_last()?;
        let is_movable = |store: &Expr| {
            store.as_store().is_some_and(|(var, value)| {
                (allows_pins || !self.body.variables[var].is_pinned)
                    && !self.body.cx.is_closure(value.ty)
            })
        };
        if stores.len() > 3 || !stores.iter().all(is_movable) {
            return None;
        }
        let mut last = last.clone();
        for store in stores.iter().rev() {
            inline::absorb(store, &mut last, self.body.variables, &self.body.usage)?;
        }
        Some(last)
    }

    /// `if (o is T) { x = (T)o; ..` becomes `if (o is T x) { ..`.
    fn match_value(&mut self, id: BlockId) -> Option<()> {
        let condition = self.block(id).condition()?;
        let is_inverted = condition.kind == Kind::Not;
        let test = if is_inverted { &condition.args[0] } else { condition };
        let (Kind::Is(ty), [tested]) = (&test.kind, &test.args[..]) else { return None };
        let arm = self.own_target(id, is_inverted.into())?;
        let (var, value) = self.block(arm).statements.first()?.as_store()?;
        let (Kind::Cast(_), [operand]) = (&value.kind, &value.args[..]) else { return None };
        let is_guarded = operand.kind == Kind::Conditional
            && operand.args[0] == *test
            && operand.args[1] == *tested;
        let variable = &self.body.variables[var];
        let is_own = variable.origin == Origin::Local
            && self.body.usage[var].stores == 1
            && variable.ty == *ty;
        let is_nullable = self.body.cx.nullable_underlying(*ty).is_some();
        if !(is_own
            && !is_nullable
            && value.ty == *ty
            && tested.unboxed().as_var().is_some()
            && (operand == tested || is_guarded))
        {
            return None;
        }
        let blocks = &mut self.body.graph.blocks;
        blocks[arm].statements.remove(0);
        let condition = &mut blocks[id].statements.last_mut()?.args[0];
        (if is_inverted { &mut condition.args[0] } else { condition }).kind = Kind::Match(var);
        Some(())
    }

    /// Before the arguments of a call on a `T`, Roslyn copies the receiver if `T` is a class:
    /// `t = default; if (t == null) { t = *r; s = &t; } else s = r; s.M(..)`. It will do so again.
    fn drop_receiver_copy(&mut self, id: BlockId) -> Option<()> {
        let [.., reset, _] = &self.block(id).statements[..] else { return None };
        let (copy, _) = reset.as_store().filter(|(_, value)| value.kind == Kind::Default)?;
        let condition = self.block(id).condition()?;
        let (position, tested) = [Comparison::Equal, Comparison::NotEqual]
            .into_iter()
            .enumerate()
            .find_map(|(position, it)| Some((position, condition.as_null_test(it)?)))?;
        let arms = [self.own_target(id, position)?, self.own_target(id, 1 - position)?];
        let ([fill, point], [pass]) =
            (&self.block(arms[0]).statements[..], &self.block(arms[1]).statements[..])
        else {
            return None;
        };
        let (receiver, address) = pass.as_store()?;
        let (variables, usage) = (&*self.body.variables, &self.body.usage);
        let &[end] = &self.block(arms[0]).targets[..] else { return None };
        let is_shape = tested.unboxed().is_var(copy)
            && self.body.cx.is_parameter(variables[copy].ty)
            && variables[copy].origin == Origin::Local
            && address.as_var().is_some()
            && *fill == variables.store(copy, Expr::new(Kind::Deref, reset.ty, [address.clone()]))
            && point.as_store().is_some_and(|(var, it)| var == receiver && is_address_of(it, copy))
            && self.block(arms[1]).targets[..] == [end]
            && usage[receiver] == Uses { loads: 1, stores: 2, ..Uses::default() };
        if !is_shape || !is_scratch(self.body.graph, copy) {
            return None;
        }
        let mut call = self.block(end).statements.first()?.clone();
        let is_call = |node: &Expr| {
            matches!(node.kind, Kind::Call(it) | Kind::Property(it) if it.constrained.is_some())
                && node.args.first().is_some_and(|it| it.is_var(receiver))
        };
        if !call.any(is_call) {
            return None;
        }
        // Nothing may change the receiver on the way to the call.
        let read = variables.store(receiver, fill.args[1].clone());
        inline::absorb(&read, &mut call, variables, usage)?;
        let (pass, source) = (pass.clone(), address.as_var()?);
        self.take_test(id);
        self.body.graph.blocks[id].statements.pop();
        arms.into_iter().for_each(|arm| _ = self.remove(arm));
        self.body.usage[receiver].stores -= 1;
        self.body.usage[source].loads -= 1;
        self.continue_with(id, vec![pass], &[end]);
        Some(())
    }

    /// The two arms of a branch, in the order of the code, and whether that is not their own.
    fn arms(&self, id: BlockId) -> Option<([BlockId; 2], bool)> {
        self.block(id).condition()?;
        let (holds, fails) = (self.own_target(id, 0)?, self.own_target(id, 1)?);
        let is_swapped = self.block(fails).offset < self.block(holds).offset;
        Some((if is_swapped { [fails, holds] } else { [holds, fails] }, is_swapped))
    }

    /// `if (c) t = a; else t = b;` becomes `t = c ? a : b;`.
    fn choose_value(&mut self, id: BlockId) -> Option<()> {
        let (arms, is_swapped) = self.arms(id)?;
        let [(var, first), (other, second)] =
            [self.last_store(arms[0])?, self.last_store(arms[1])?];
        let end = self.block(arms[0]).targets[0];
        let variables = &self.body.variables;
        let is_pinned = |node: &Expr| node.as_var().is_some_and(|var| variables[var].is_pinned);
        let is_pin = first.any(is_pinned) || second.any(is_pinned);
        let is_flag = variables[var].ty == Type::BOOL
            && (first.as_int().is_some() || second.as_int().is_some());
        let is_expression =
            self.body.is_stack(var) || is_pin || is_flag && variables.is_temporary(var);
        if var != other || self.block(arms[1]).targets[0] != end || !is_expression {
            return None;
        }
        let [mut then, mut otherwise] =
            [self.as_one_statement(arms[0], true)?, self.as_one_statement(arms[1], true)?];
        let (then, otherwise) = (then.args[1].take(), otherwise.args[1].take());
        let is_allocation = |value: &Expr| {
            matches!(value.kind, Kind::StackAlloc(_)) && self.body.cx.is_pointer(value.ty)
        };
        if is_allocation(&then) || is_allocation(&otherwise) {
            return None;
        }
        let condition = self.take_test(id);
        let condition = if is_swapped { condition.negated() } else { condition };
        // Roslyn puts the second result first, and a chain reads best with its links last.
        let is_chain = |value: &Expr| value.kind == Kind::Conditional;
        let (condition, then, otherwise) = match is_chain(&otherwise) && !is_chain(&then) {
            true => (condition, then, otherwise),
            false => (condition.negated(), otherwise, then),
        };
        let value =
            choices::choose(self.body, condition, then, otherwise, self.body.variables[var].ty);
        arms.into_iter().for_each(|arm| _ = self.remove(arm));
        self.body.usage[var].stores -= 1;
        let value = if self.body.is_plain { value } else { uncached(self.body, value) };
        self.continue_with(id, vec![self.body.variables.store(var, value)], &[end]);
        Some(())
    }

    fn last_store(&self, id: BlockId) -> Option<(Var, &Expr)> {
        self.block(id).statements.last().filter(|_| self.block(id).targets.len() == 1)?.as_store()
    }

    /// `if (a) return b; return false;` becomes `return a && b;`.
    fn choose_result(&mut self, id: BlockId) -> Option<()> {
        let (arms, is_swapped) = self.arms(id).filter(|_| self.body.returns == Type::BOOL)?;
        let result = |arm| match &self.block(arm).statements[..] {
            [Expr { kind: Kind::Return, args, .. }] => args.first(),
            _ => None,
        };
        let (then, otherwise) = (result(arms[0])?, result(arms[1])?);
        let size = then.size() + otherwise.size() + self.block(id).condition()?.size();
        if then.as_int().is_some() == otherwise.as_int().is_some()
            || size > LARGEST_RETURNED_CONDITION
        {
            return None;
        }
        let then = then.clone();
        let otherwise = otherwise.clone();
        let condition = self.take_test(id);
        let condition = if is_swapped { condition.negated() } else { condition };
        let value = conditional(condition, then, otherwise, Type::BOOL);
        arms.into_iter().for_each(|arm| _ = self.remove(arm));
        self.continue_with(id, vec![Expr::effect(Kind::Return, [value])], &[]);
        Some(())
    }

    /// A test for null with one statement under it: `t?.M();`, `t ?? throw e`, or Mono's cache of
    /// a delegate.
    fn fold_lone_arm(&mut self, id: BlockId) -> Option<()> {
        let condition = self.block(id).condition()?;
        let Some((var, holds_if_present)) = choices::presence_test(self.body.cx, condition) else {
            return self.drop_cache(id);
        };
        let present = usize::from(!holds_if_present);
        let absent = usize::from(holds_if_present);
        let targets = self.block(id).targets.clone();
        let lone = |position| {
            let arm = self.own_target(id, position).filter(|_| self.body.is_stack(var))?;
            if let [statement] = &self.block(arm).statements[..] {
                Some((arm, statement))
            } else {
                None
            }
        };
        if let Some((arm, call)) = lone(present)
            && matches!(call.kind, Kind::Call(_) | Kind::IfNotNull)
            && call.ty == Type::VOID
            && self.block(arm).targets[..] == [targets[absent]]
        {
            let access = choices::if_not_null(self.body, var, &mut call.clone(), Type::VOID)?;
            self.take_test(id);
            self.remove(arm);
            self.continue_with(id, vec![access], &[targets[absent]]);
            return Some(());
        }
        let (arm, _) = lone(absent)
            .filter(|(_, it)| it.kind == Kind::Throw && it.args.len() == 1 && !it.mentions(var))?;
        let [.., store, _] = &self.block(id).statements[..] else { return None };
        if store.as_store()?.0 != var
            || !self.body.cx.is_reference_type(store.ty)
            || self.body.usage[var].loads != 2
        {
            return None;
        }
        self.take_test(id);
        let throw = self.remove(arm).statements.pop()?;
        let mut store = self.body.graph.blocks[id].statements.pop()?;
        store.args[1] = Expr::new(Kind::Coalesce, store.ty, [store.args[1].take(), throw]);
        self.continue_with(id, vec![store], &[targets[present]]);
        Some(())
    }

    /// `if (cache == null) cache = new D(f); use(cache);` becomes `use(new D(f));`.
    fn drop_cache(&mut self, id: BlockId) -> Option<()> {
        let cache = self.block(id).condition()?.as_null_test(Comparison::NotEqual)?;
        let (arm, end) = (self.own_target(id, 1)?, self.block(id).targets[0]);
        let [store] = &self.block(arm).statements[..] else { return None };
        if self.body.is_plain
            || !fills_cache(self.body, store)
            || store.args[0] != *cache
            || self.block(arm).targets[..] != [end]
        {
            return None;
        }
        let (cache, delegate) = (cache.clone(), store.args[1].clone());
        for statement in &mut self.body.graph.blocks[end].statements {
            statement.rewrite(&mut |node| {
                if *node == cache {
                    node.clone_from(&delegate);
                }
            });
        }
        self.take_test(id);
        self.remove(arm);
        self.continue_with(id, Vec::new(), &[end]);
        Some(())
    }
}

fn is_address_of(value: &Expr, var: Var) -> bool {
    value.kind == Kind::Address && value.args[0].is_var(var)
}

/// Whether every block that uses a variable first gives it a value of its own.
fn is_scratch(graph: &Graph, var: Var) -> bool {
    graph.blocks.iter().all(|block| {
        let first = block.statements.iter().find(|statement| statement.mentions(var));
        first.is_none_or(|it| it.as_store().is_some_and(|it| it.0 == var && !it.1.mentions(var)))
    })
}

/// Whether a statement keeps a delegate in a field that only the compiler can name.
fn fills_cache(body: &Body, statement: &Expr) -> bool {
    let (Kind::Assign, [place, value]) = (&statement.kind, &statement.args[..]) else {
        return false;
    };
    is_cache(body, place) && matches!(value.kind, Kind::Delegate(_))
}

pub(super) fn is_cache(body: &Body, place: &Expr) -> bool {
    let Kind::Field(field) = place.kind else { return false };
    let name = body.cx.field_name(field);
    let owner = body.cx.name_of(body.cx.field(field).owner).1;
    name.starts_with("<>9__") || name.starts_with("<>f__") || owner.starts_with("<>O")
}

/// `cache ?? (cache = new D(f))` is `new D(f)`.
fn uncached(body: &Body, mut value: Expr) -> Expr {
    let is_cached = value.kind == Kind::Coalesce && fills_cache(body, &value.args[1]);
    if is_cached { value.args[1].args[1].take() } else { value }
}
