//! Methods that call one another by tail calls, as one graph in which those calls are jumps.

use ilkit_types::{Method, Type};

use super::tail_calls::{can_move_into, find_recursion, is_only_target, is_same};
use super::{Lifted, Lifter, MOST_INSTRUCTIONS, lift_alone};
use crate::ir::*;
use crate::unit::Unit;
use crate::{Failure, Result};

/// A method of a cycle, and what holds its arguments.
pub(super) struct Member {
    method: Method,
    arguments: Vec<Expr>,
}

/// What holds the receivers of a cycle's methods.
#[derive(Clone, Copy, PartialEq)]
enum Receivers {
    /// `this`, which reads best, but cannot change.
    This,
    Locals,
}

/// Makes jumps of the tail calls that lead back to a method, whose own graph is `alone`. Any that may
/// do so and cannot be jumps stay calls, behind a check that names them if they fill the stack.
pub(super) fn with_tail_calls(
    unit: &mut Unit,
    method: Method,
    arguments: &[Expr],
    alone: Graph,
) -> Graph {
    let recursion = find_recursion(unit.cx, method);
    let cycle = &recursion.cycle;
    let can_join = !cycle.is_empty()
        && !unit.is_plain
        && cycle.iter().all(|&member| can_move_into(unit.cx, member, method));
    let joined = [Receivers::This, Receivers::Locals]
        .into_iter()
        .filter(|_| can_join)
        .find_map(|receivers| join(unit, cycle, arguments, receivers).ok());
    let needs_check = recursion.is_open || !cycle.is_empty() && joined.is_none();
    let graph = joined.unwrap_or(alone);
    if needs_check { behind_stack_check(unit, graph) } else { graph }
}

fn join(
    unit: &mut Unit,
    cycle: &[Method],
    arguments: &[Expr],
    receivers: Receivers,
) -> Result<Graph> {
    let cx = unit.cx;
    let this = arguments.first().filter(|_| cx.signature(cycle[0]).has_this);
    let shared = this.filter(|_| receivers == Receivers::This);
    let mut members = vec![Member { method: cycle[0], arguments: arguments.to_vec() }];
    members.extend(cycle[1..].iter().map(|&method| guest(unit, method, shared)));

    let mut graph = Graph::default();
    let entry = graph.add(Block::default());
    if let (Some(this), None) = (this, shared) {
        members[0].arguments[0] = named_local(unit, this.ty, Some("self"));
        let copy = Expr::assign(members[0].arguments[0].clone(), this.clone());
        graph.blocks[entry].statements.push(copy);
    }
    graph.blocks[entry].go_to(entry + 1);

    let mut restarts = Vec::new();
    let mut jumps = Vec::new();
    let mut size = 0;
    for member in &members {
        let lifted = lift_alone(unit, member.method, &member.arguments, &members)?;
        size += lifted.instructions;
        if lifted.needs_own_frame || size > MOST_INSTRUCTIONS {
            return Err(Failure::new("its tail calls cannot be jumps"));
        }
        let clearing = clear_locals(unit, &lifted);
        let start = graph.append(lifted.graph);
        jumps.extend(lifted.jumps.iter().map(|&(block, member)| (start + block, member)));
        let offset = graph.blocks[start].offset;
        let restart = graph.add(Block { statements: clearing, offset, ..Block::default() });
        graph.blocks[restart].go_to(start);
        restarts.push(restart);
    }
    for (block, member) in jumps {
        graph.blocks[block].go_to(restarts[member]);
    }
    Ok(graph)
}

/// A method other than the one being written, with locals for its arguments.
fn guest(unit: &mut Unit, method: Method, this: Option<&Expr>) -> Member {
    let cx = unit.cx;
    let receivers = usize::from(cx.signature(method).has_this);
    let argument = |(index, ty): (usize, Type)| match (index.checked_sub(receivers), this) {
        (Some(index), _) => named_local(unit, ty, cx.parameter_name(method, index)),
        (None, Some(this)) => this.clone(),
        (None, None) => named_local(unit, ty, Some("self")),
    };
    let arguments = cx.argument_types(method).into_iter().enumerate().map(argument).collect();
    Member { method, arguments }
}

fn named_local(unit: &mut Unit, ty: Type, name: Option<&str>) -> Expr {
    let var = unit.variables.add(Origin::Local, ty);
    unit.variables[var].name = name.filter(|name| !name.is_empty()).map(str::to_owned);
    unit.variables.load(var)
}

fn clear_locals(unit: &Unit, lifted: &Lifted) -> Vec<Expr> {
    let variables = &unit.variables;
    let clear =
        |&local: &Var| variables.store(local, Expr::leaf(Kind::Default, variables[local].ty));
    lifted.locals.iter().map(clear).collect()
}

fn behind_stack_check(unit: &mut Unit, body: Graph) -> Graph {
    const MESSAGE: &str = "The IL makes tail calls here, and C# keeps their frames.";
    unit.keeps_frames = true;
    let mut graph = Graph::default();
    let check = graph.add(Block::default());
    let error = unit.cx.new_exception("InsufficientExecutionStackException", Some(MESSAGE));
    let statements = vec![Expr::effect(Kind::Throw, [error])];
    let refusal = graph.add(Block { statements, ..Block::default() });
    let start = graph.append(body);
    let has_room = Kind::Helper(Helper::TryEnsureSufficientExecutionStack, None);
    graph.blocks[check].end_with_test(Expr::leaf(has_room, Type::BOOL), &[start, refusal]);
    graph
}

impl Lifter<'_> {
    /// Makes a tail call of a method of the cycle a jump to its start, and tells whether it was one.
    pub(super) fn jump_within_cycle(&mut self, callee: Method, is_virtual: bool) -> Result<bool> {
        let cx = self.cx;
        let Some(position) = self.cycle.iter().position(|it| is_same(cx, callee, it.method)) else {
            return Ok(false);
        };
        if !self.prefixes.is_tail
            || self.prefixes.constrained.is_some()
            || !is_only_target(cx, callee, is_virtual)
        {
            return Ok(false);
        }
        let cycle = self.cycle;
        for (index, place) in cycle[position].arguments.iter().enumerate().rev() {
            let value = self.pop();
            let is_this =
                value.as_var().is_some_and(|it| self.variables[it].origin == Origin::This);
            if value != *place {
                self.emit(Expr::assign(self.changeable(place.clone())?, value));
            }
            if index == 0 && is_virtual && !is_this {
                self.check_not_null(place.clone())?;
            }
        }
        self.jump = Some(position);
        Ok(true)
    }

    fn check_not_null(&mut self, object: Expr) -> Result<()> {
        let cx = self.cx;
        let get_type = cx
            .find_method(Type::OBJECT, "GetType", &[])
            .ok_or_else(|| Failure::new("it needs the class library"))?;
        let call = Kind::Call(Target::new(get_type, true));
        self.emit(Expr::new(call, cx.signature(get_type).returns, [object]));
        Ok(())
    }
}
