//! IL to a graph of statements, by running each block on a stack of expressions.
//!
//! A value stays an expression for as long as nothing can come between it and its use. Otherwise
//! it goes into a temporary, which `inline` takes away again where it can.

mod blocks;
mod bools;
mod calls;
mod cycles;
mod instructions;
mod memory;
mod numbers;
mod prefixes;
mod tail_calls;

use std::ops::Range;

use ilkit_metadata::{Flow, Signature, TypeSig};
use ilkit_types::{Method, Type};
use ilkit_verify::{Analysis, Rules, StackType, analyze};

pub(crate) use self::numbers::compare;
use self::numbers::truth;
use self::prefixes::Prefixes;
use crate::context::Context;
use crate::ir::*;
use crate::unit::Unit;
use crate::{Failure, Result};

/// Every pass recurses as deep as code nests, and this is what bounds that.
const MOST_INSTRUCTIONS: usize = 200_000;
/// How many instructions pass between two looks at how deeply a value nests.
const DEPTH_INTERVAL: usize = 64;
/// Above this many values, the stack holds copies of variables, so that a store need not search it.
const SHALLOW: usize = 64;

/// Lifts a method, in which each argument stands for one of `arguments`.
pub(crate) fn lift(unit: &mut Unit, method: Method, arguments: &[Expr]) -> Result<Graph> {
    let lifted = lift_alone(unit, method, arguments, &[])?;
    if lifted.has_tail_calls {
        return Ok(cycles::with_tail_calls(unit, method, arguments, lifted.graph));
    }
    Ok(lifted.graph)
}

/// The code of one method.
struct Lifted {
    graph: Graph,
    instructions: usize,
    locals: Vec<Var>,
    has_tail_calls: bool,
    /// The blocks that end with a tail call within the cycle, each with the member that it calls.
    jumps: Vec<(BlockId, usize)>,
    /// Whether it pins or allocates, which only the end of its frame undoes.
    needs_own_frame: bool,
}

fn lift_alone(
    unit: &mut Unit,
    method: Method,
    arguments: &[Expr],
    cycle: &[cycles::Member],
) -> Result<Lifted> {
    let (cx, variables) = (unit.cx, &mut unit.variables);
    let analysis = analyze(cx, method, Rules::Runtime);
    if let Some(refusal) = analysis.refusal() {
        let place =
            refusal.offset.map(|offset| format!("at IL_{offset:04x}, ")).unwrap_or_default();
        return Err(Failure::new(format!("{place}{}", refusal.message)));
    }
    if analysis.instructions.len() > MOST_INSTRUCTIONS {
        return Err(Failure::new(format!("it has more than {MOST_INSTRUCTIONS} instructions")));
    }
    let body = cx.body(method)?.ok_or_else(|| Failure::new("it has no IL"))?;
    let locals = declare_locals(cx, method, &analysis, body.locals, variables);
    let layout = blocks::Layout::new(cx, method, &analysis, body.code, variables)?;
    let mut lifter = Lifter {
        cx,
        method,
        within: unit.method,
        private: private_variables(&analysis, arguments, &locals),
        analysis: &analysis,
        arguments,
        locals,
        variables,
        index: 0,
        prefixes: Prefixes::default(),
        has_tail_calls: false,
        cycle,
        jump: None,
        jumps: Vec::new(),
        has_allocated: false,
        pins: 0,
        measured: 0,
        keeps_stored: false,
        stack: Vec::new(),
        settled: 0,
        statements: Vec::new(),
    };
    let mut graph = layout.fill(&mut lifter)?;
    bools::keep_bytes(cx, &mut graph, lifter.variables, cx.signature(method).returns);
    Ok(Lifted {
        graph,
        instructions: analysis.instructions.len(),
        locals: lifter.locals,
        has_tail_calls: lifter.has_tail_calls,
        jumps: lifter.jumps,
        needs_own_frame: lifter.has_allocated || lifter.pins > 0,
    })
}

fn declare_locals(
    cx: &Context,
    method: Method,
    analysis: &Analysis,
    signature: Option<ilkit_metadata::Token>,
    variables: &mut Variables,
) -> Vec<Var> {
    let locals: Vec<Var> =
        analysis.locals.iter().map(|&ty| variables.add(Origin::Local, ty)).collect();
    let may_be_pinned = |&ty: &Type| !cx.is_value_type(ty);
    let image = cx.image(cx.module);
    if analysis.locals.iter().any(may_be_pinned)
        && let Some(id) = signature.and_then(|token| token.id::<ilkit_metadata::StandAloneSigId>())
        && let Ok(Signature::Locals(types)) =
            image.row(id).and_then(|row| image.signature(row.signature))
    {
        for (&var, mut ty) in locals.iter().zip(&types) {
            while let TypeSig::Modified(inner, _) = ty {
                ty = inner;
            }
            variables[var].is_pinned = matches!(ty, TypeSig::Pinned(_));
        }
    }
    let names = cx.input.pdb.zip(cx.own_row(method)).and_then(|(pdb, id)| pdb.local_names(id).ok());
    for (index, name) in names.into_iter().flatten() {
        let is_invented = name.contains('$') || name.strip_prefix("V_") == Some(&index.to_string());
        if let Some(&var) = locals.get(usize::from(index)).filter(|_| !is_invented) {
            variables[var].name = Some(name.to_owned());
        }
    }
    locals
}

/// The arguments and locals whose address is never taken, in order.
fn private_variables(analysis: &Analysis, arguments: &[Expr], locals: &[Var]) -> Vec<Var> {
    use ilkit_metadata::{Operation, Variable};
    let mut arguments: Vec<Option<Var>> = arguments.iter().map(Expr::as_var).collect();
    let mut locals: Vec<Option<Var>> = locals.iter().copied().map(Some).collect();
    for instruction in &analysis.instructions {
        let addressed = match instruction.operation() {
            Operation::LoadAddress(Variable::Argument(index)) => {
                arguments.get_mut(usize::from(index))
            }
            Operation::LoadAddress(Variable::Local(index)) => locals.get_mut(usize::from(index)),
            _ => None,
        };
        addressed.map(Option::take);
    }
    let mut private: Vec<Var> = arguments.into_iter().chain(locals).flatten().collect();
    private.sort_unstable();
    private
}

struct Lifter<'a> {
    cx: &'a Context<'a>,
    method: Method,
    /// The method whose generic parameters are in scope.
    within: Method,
    analysis: &'a Analysis,
    arguments: &'a [Expr],
    /// Those that only a plain store can change.
    private: Vec<Var>,
    locals: Vec<Var>,
    variables: &'a mut Variables,
    /// The instruction in hand.
    index: usize,
    prefixes: Prefixes,
    has_tail_calls: bool,
    /// The methods to which a tail call is a jump.
    cycle: &'a [cycles::Member],
    /// Which of them the block in hand has ended with a jump to.
    jump: Option<usize>,
    jumps: Vec<(BlockId, usize)>,
    /// Whether a `localloc` has been seen, whose memory only the end of the method frees.
    has_allocated: bool,
    pins: usize,
    /// The last instruction after which the depth of a value was looked at.
    measured: usize,
    /// Whether the store that comes next leaves its variable on the stack, in place of a `dup`.
    keeps_stored: bool,
    stack: Vec<Expr>,
    /// How many values at the bottom of it are known to be stable.
    settled: usize,

    /// Those of the block in hand.
    statements: Vec<Expr>,
}

impl Lifter<'_> {
    /// Lifts the instructions of one block.
    fn run(&mut self, indices: Range<usize>) -> Result<()> {
        for index in indices {
            let instruction = self.analysis.instructions[index];
            self.index = index;
            self.step(instruction.operation())?;
            if instruction.opcode.flow() != Flow::Prefix {
                self.has_tail_calls |= self.prefixes.is_tail;
                self.prefixes = Prefixes::default();
            }
            if self.jump.is_some() {
                break;
            }
            if index >= self.measured + DEPTH_INTERVAL {
                self.cut_deep_value();
            }
        }
        self.spill();
        Ok(())
    }

    fn cut_deep_value(&mut self) {
        let Some(top) = self.stack.last().filter(|top| !top.args.is_empty()) else { return };
        self.measured = self.index;
        if top.is_too_deep() {
            self.spill();
        }
    }

    fn push(&mut self, value: Expr) {
        self.stack.push(value);
    }

    /// `verify` has seen to it that there is a value.
    fn pop(&mut self) -> Expr {
        self.settled = self.settled.min(self.stack.len().saturating_sub(1));
        self.stack.pop().unwrap_or_else(Expr::null)
    }

    /// The values on top of the stack, the deepest first.
    fn pop_many(&mut self, count: usize) -> Vec<Expr> {
        let rest = self.stack.len().saturating_sub(count);
        self.settled = self.settled.min(rest);
        self.stack.split_off(rest)
    }

    /// Replaces the top `count` values with a node over them.
    fn apply(&mut self, kind: Kind, ty: Type, count: usize) {
        let args = self.pop_many(count);
        self.finish(Expr::new(kind, ty, args));
    }

    /// Pushes a value, or emits what has none.
    fn finish(&mut self, expr: Expr) {
        if expr.ty == Type::VOID { self.emit(expr) } else { self.push(expr) }
    }

    /// Adds a statement, after all that is on the stack has been computed.
    fn emit(&mut self, statement: Expr) {
        self.spill_with(statement.as_store().map(|(var, _)| var));
        self.statements.push(statement);
    }

    /// Leaves only values on the stack that no statement can change, short of a store to them.
    fn spill(&mut self) {
        self.spill_with(None);
    }

    fn spill_with(&mut self, doomed: Option<Var>) {
        let settled = self.settled.min(self.stack.len());
        let searched = if doomed.is_some() { settled.min(SHALLOW) } else { 0 };
        self.settled = self.stack.len();
        for index in (0..searched).chain(settled..self.stack.len()) {
            let value = &self.stack[index];
            let may_change = |var| {
                Some(var) == doomed
                    || index >= SHALLOW && self.variables[var].origin != Origin::Stack
            };
            if !self.is_stable(value) || value.as_var().is_some_and(may_change) {
                let value = self.stack[index].take();
                let temporary = self.variables.add(Origin::Stack, value.ty);
                self.statements.push(self.variables.store(temporary, value));
                self.stack[index] = self.variables.load(temporary);
            }
        }
    }

    fn is_stable(&self, value: &Expr) -> bool {
        match (&value.kind, &value.args[..]) {
            (&Kind::Var(var), _) if self.variables[var].origin == Origin::Stack => true,
            (Kind::Address, [place]) => match (&place.kind, &place.args[..]) {
                (Kind::Var(_), _) | (Kind::Field(_), []) => true,
                (Kind::Field(_), [owner]) => {
                    let is_this =
                        owner.as_var().is_some_and(|it| self.variables[it].origin == Origin::This);
                    (is_this || owner.kind == Kind::Address) && self.is_stable(owner)
                }
                _ => false,
            },
            (Kind::Var(var), _) => self.private.binary_search(var).is_ok(),
            (Kind::MethodPointer(_) | Kind::Handle(_), []) => true,
            _ => value.is_constant(),
        }
    }

    /// The C# type that can hold any value of a type on the stack.
    fn type_of(&self, stack_type: StackType) -> Type {
        match stack_type {
            StackType::Int32 => Type::INT32,
            StackType::Int64 => Type::INT64,
            StackType::NativeInt => Type::NATIVE_INT,
            StackType::Float32 => Type::FLOAT32,
            StackType::Float64 => Type::FLOAT64,
            StackType::Object(ty) if self.cx.is_reference_type(ty) => ty,
            StackType::ByRef(ty) => self.cx.by_ref_to(ty),
            StackType::Value(ty) | StackType::Parameter(ty) => ty,
            StackType::Object(_) | StackType::Null | StackType::Unknown => Type::OBJECT,
        }
    }

    /// The type of a variable that takes any of these values, which merge to `merged` on the stack.
    fn common_type<'e>(
        &self,
        values: impl Iterator<Item = &'e Expr> + Clone,
        merged: StackType,
    ) -> Type {
        let is_loose = |value: &&Expr| matches!(value.kind, Kind::Int(_) | Kind::Null);
        let suits = |ty: Type, value: &Expr| match (&value.kind, self.cx.number(ty)) {
            (&Kind::Int(bits), Some(number)) => crate::numbers::fits(number, bits),
            (Kind::Int(_), None) => {
                !self.cx.is_reference_type(ty) && self.cx.referent(ty).is_none()
            }
            (Kind::Null, _) => true,
            _ => value.ty == ty,
        };
        let first = values.clone().find(|value| !is_loose(value)).map(|value| value.ty);
        let is_common = |&ty: &Type| values.clone().all(|value| suits(ty, value));
        let fallback = first.filter(|_| merged == StackType::Unknown);
        first.filter(is_common).or(fallback).unwrap_or_else(|| self.type_of(merged))
    }
}
