//! Iterators, from the state machines that Roslyn makes of them.
//!
//! `MoveNext` holds the whole body. Running its first tests for each state shows where a `yield`
//! goes on. A `try` is entered by storing a state below -2, and left by a call to the method that
//! holds its `finally` block, whose name has that state in it.

use ilkit_types::{Field, Method, Type};
use rustc_hash::FxHashMap;

use super::{jumps, switches};
use crate::context::Context;
use crate::ir::*;
use crate::lift::lift;
use crate::unit::Unit;

const STATE: &str = "<>1__state";
const CURRENT: &str = "<>2__current";
/// Starts the name of a field that keeps an argument for each `GetEnumerator`.
const ARGUMENT: &str = "<>3__";
const FINALLY: &str = "<>m__Finally";
const FIRST_TRY_STATE: i64 = -3;

/// If `starter` only makes a state machine: its body, and the type of what that yields.
pub(crate) fn as_iterator(unit: &mut Unit, starter: &Graph) -> Option<(Graph, Type)> {
    let cx = unit.cx;
    let mut statements = starter.statements();
    let (Expr { kind: Kind::Return, args, .. }, None) = (statements.next()?, statements.next())
    else {
        return None;
    };
    let made = args.first()?;
    let (new, entries) =
        if made.kind == Kind::Initialize { made.args.split_first()? } else { (made, &[][..]) };
    if !matches!(new.kind, Kind::New(_)) || !cx.name_of(new.ty).1.starts_with('<') {
        return None;
    }
    let current = cx.find_field(new.ty, CURRENT)?;
    let move_next = cx
        .find_method(new.ty, "MoveNext", &[])
        .filter(|&it| cx.signature(it).returns == Type::BOOL)?;
    let this = unit.variables.add(Origin::This, new.ty);
    let mut machine = Machine { cx, this, graph: Graph::default(), fields: FxHashMap::default() };
    for entry in entries {
        let (Kind::Field(field), value) = (&entry.args[0].kind, entry.args.get(1)?) else {
            return None;
        };
        let name = cx.field_name(*field);
        machine.fields.insert(
            cx.find_field(new.ty, name.strip_prefix(ARGUMENT).unwrap_or(name))?,
            value.clone(),
        );
    }
    machine.graph = machine.lift(unit, move_next)?;
    machine.drop_fault_handler();
    machine.connect_yields()?;
    machine.restore_regions(unit)?;
    machine.replace_fields(&mut unit.variables)?;
    unit.absorb_type(new.ty);
    Some((machine.graph, cx.field_type(current)))
}

/// Its state, its entry, and the index of the one around it.
type Try = (i64, BlockId, Option<usize>);

struct Machine<'m> {
    cx: &'m Context<'m>,
    this: Var,
    graph: Graph,
    /// What each field stands for.
    fields: FxHashMap<Field, Expr>,
}

impl Machine<'_> {
    fn lift(&self, unit: &mut Unit, method: Method) -> Option<Graph> {
        let this = unit.variables.load(self.this);
        let mut graph = lift(unit, method, &[this]).ok()?;
        jumps::shorten_in(&mut graph);
        Some(graph)
    }

    fn own_field(&self, node: &Expr) -> Option<Field> {
        match (&node.kind, &node.args[..]) {
            (&Kind::Field(field), [owner]) if owner.is_var(self.this) => Some(field),
            _ => None,
        }
    }

    fn is_field(&self, node: &Expr, name: &str) -> bool {
        self.own_field(node).is_some_and(|field| self.cx.field_name(field) == name)
    }

    fn new_state(&self, statement: &Expr) -> Option<i64> {
        (statement.kind == Kind::Assign && self.is_field(&statement.args[0], STATE))
            .then(|| statement.args[1].as_int())?
    }

    /// The state of the `try` whose `finally` block a statement calls.
    fn left_state(&self, statement: &Expr) -> Option<i64> {
        let Kind::Call(target) = statement.kind else { return None };
        let number: u32 = self.cx.method_name(target.method).strip_prefix(FINALLY)?.parse().ok()?;
        Some(FIRST_TRY_STATE + 1 - i64::from(number))
    }

    /// The whole body is in a `try` whose `fault` block disposes of the machine.
    fn drop_fault_handler(&mut self) {
        let graph = &mut self.graph;
        if graph.regions.get(1).is_some_and(|region| region.kind == RegionKind::Fault) {
            graph.regions.drain(..2);
            renumber(graph, |region| region.checked_sub(2));
            graph.sweep();
        }
    }

    /// The block where `MoveNext` starts work in a state, with the copies that it makes on the way.
    fn resume(&self, state: i64, copies: &mut FxHashMap<Var, Expr>) -> Option<BlockId> {
        let mut id = 0;
        for _ in 0..self.graph.blocks.len() {
            let block = &self.graph.blocks[id];
            let mut tested = None;
            for statement in &block.statements {
                let copied = statement.as_store().filter(|(_, value)| {
                    let field = if value.kind == Kind::Address { &value.args[0] } else { value };
                    self.is_field(value, STATE) || self.is_field(field, "<>4__this")
                });
                match copied {
                    Some((var, value)) => _ = copies.insert(var, value.clone()),
                    None if statement.kind == Kind::Test => {
                        tested = switches::operand(block).map(|it| it.0)
                    }
                    None => return Some(id),
                }
            }
            let is_state = |value: &Expr| {
                self.is_field(value.as_var().and_then(|it| copies.get(&it)).unwrap_or(value), STATE)
            };
            id = match (tested, &block.targets[..]) {
                (None, &[next]) => next,
                (Some(value), _) if is_state(value) => {
                    switches::target_for(self.cx, block, state.into())?
                }
                _ => return None,
            };
        }
        None
    }

    fn connect_yields(&mut self) -> Option<()> {
        let mut copies = FxHashMap::default();
        let start = self.resume(0, &mut copies).filter(|&start| start != 0)?;
        let mut yields = Vec::new();
        for (id, block) in self.graph.blocks.iter().enumerate() {
            if let [.., current, state, result] = &block.statements[..]
                && current.kind == Kind::Assign
                && self.is_field(&current.args[0], CURRENT)
            {
                (result.args.last()?.as_int() == Some(1)).then_some(())?;
                yields.push((id, self.resume(self.new_state(state)?, &mut copies)?));
            }
        }
        for (id, next) in yields {
            let block = &mut self.graph.blocks[id];
            let mut current = block.statements.drain(block.statements.len() - 3..).next()?;
            block.statements.push(Expr::effect(Kind::Yield, [current.args[1].take()]));
            block.go_to(next);
        }
        self.graph.blocks[0].take();
        self.graph.blocks[0].go_to(start);
        self.graph.sweep();
        self.graph.rewrite(&mut |node| {
            if let Some(value) = node.as_var().and_then(|var| copies.get(&var)) {
                node.clone_from(value);
            }
        });
        self.end_with_yield_breaks()
    }

    /// Every `return` that is left must give false.
    fn end_with_yield_breaks(&mut self) -> Option<()> {
        let returns = self.graph.statements().filter(|statement| statement.kind == Kind::Return);
        let result = returns.filter_map(|statement| statement.args.first()?.as_var()).next();
        for statement in self.graph.blocks.iter_mut().flat_map(|block| &mut block.statements) {
            let is_result = statement.as_store().is_some_and(|(var, _)| Some(var) == result);
            if statement.kind == Kind::Return || is_result {
                statement.args.last().filter(|it| {
                    it.is_zero() || it.as_var().is_some_and(|it| Some(it) == result)
                })?;
            }
            if statement.kind == Kind::Return {
                *statement = Expr::effect(Kind::YieldBreak, []);
            }
        }
        Some(())
    }

    /// Makes each statement that may enter or leave a `try` the first of a block.
    fn cut_at_borders(&mut self) {
        let old = std::mem::take(&mut self.graph.blocks);
        let mut starts = Vec::new();
        let mut ends = Vec::new();
        for mut block in old {
            starts.push(self.graph.blocks.len());
            let mut statements = Vec::new();
            for statement in std::mem::take(&mut block.statements) {
                let enters =
                    self.new_state(&statement).is_some_and(|state| state <= FIRST_TRY_STATE);
                if (enters || self.left_state(&statement).is_some()) && !statements.is_empty() {
                    let mut piece = Block {
                        statements,
                        region: block.region,
                        offset: block.offset,
                        ..Block::default()
                    };
                    piece.go_to(self.graph.blocks.len() + 1);
                    self.graph.add(piece);
                    statements = Vec::new();
                }
                statements.push(statement);
            }
            ends.push(self.graph.add(Block { statements, ..block }));
        }
        for end in ends {
            self.graph.blocks[end].targets.iter_mut().for_each(|target| *target = starts[*target]);
        }
        self.graph.regions.iter_mut().for_each(|region| region.entry = starts[region.entry]);
    }

    /// The index of the `try` around each block, and every `try`.
    fn find_tries(&self) -> Option<(Vec<Option<usize>>, Vec<Try>)> {
        let graph = &self.graph;
        let mut tries: Vec<Try> = Vec::new();
        let mut around = vec![None; graph.blocks.len()];
        let mut waiting = vec![(0, None::<usize>)];
        while let Some((id, mut inside)) = waiting.pop() {
            let first = graph.blocks[id].statements.first();
            let state = inside.map(|index| tries[index].0);
            if let Some(left) = first.and_then(|it| self.left_state(it)) {
                inside = tries[inside.filter(|_| state == Some(left))?].2;
            } else if let Some(new) = first
                .and_then(|it| self.new_state(it))
                .filter(|&it| it <= FIRST_TRY_STATE && Some(it) != state)
            {
                let entered = (new, id, inside);
                if !tries.iter().any(|known| known.0 == new) {
                    tries.push(entered);
                }
                inside = Some(tries.iter().position(|&known| known == entered)?);
            }
            match around[id].replace(inside) {
                Some(known) if known != inside => return None,
                Some(_) => continue,
                None => {}
            }
            let started = (0..graph.regions.len()).filter(|&it| graph.regions[it].entry == id);
            let handlers =
                started.flat_map(|region| graph.handlers(region)).map(|handler| handler.entry);
            waiting.extend(
                graph.blocks[id].targets.iter().copied().chain(handlers).map(|next| (next, inside)),
            );
        }
        Some((around.into_iter().map(Option::flatten).collect(), tries))
    }

    fn restore_regions(&mut self, unit: &mut Unit) -> Option<()> {
        self.cut_at_borders();
        let (around, tries) = self.find_tries()?;
        let graph = &mut self.graph;
        renumber(graph, |region| Some(region + 2 * tries.len()));
        for (block, around) in graph.blocks.iter_mut().zip(&around) {
            block.region = block.region.or(around.map(|index| 2 * index));
        }
        for region in &mut graph.regions {
            region.parent = region.parent.or(around[region.entry].map(|index| 2 * index));
        }
        let pairs = tries.iter().enumerate().flat_map(|(index, &(_, entry, parent))| {
            let parent = parent.map(|parent| 2 * parent);
            [RegionKind::Try, RegionKind::Finally].map(|kind| Region {
                kind,
                entry,
                parent,
                protected: 2 * index,
            })
        });
        graph.regions.splice(..0, pairs);
        for (index, (state, ..)) in tries.into_iter().enumerate() {
            let name = format!("{FINALLY}{}", FIRST_TRY_STATE + 1 - state);
            let method = self.cx.find_method(unit.variables[self.this].ty, &name, &[])?;
            let handler = self.lift(unit, method)?;
            splice_handler(&mut self.graph, handler, 2 * index + 1);
        }
        let mut blocks = std::mem::take(&mut self.graph.blocks);
        for block in &mut blocks {
            block
                .statements
                .retain(|it| self.new_state(it).is_none() && self.left_state(it).is_none());
        }
        self.graph.blocks = blocks;
        Some(())
    }

    /// Makes a variable of each field. Nothing else may mention the machine.
    fn replace_fields(&mut self, variables: &mut Variables) -> Option<()> {
        let mut graph = std::mem::take(&mut self.graph);
        let mut is_clean = true;
        graph.rewrite(&mut |node| {
            let Some(field) = self.own_field(node) else { return };
            let name = self.cx.field_name(field);
            is_clean &= name != STATE && name != CURRENT;
            node.clone_from(self.fields.entry(field).or_insert_with(|| {
                let var = variables.add(Origin::Local, node.ty);
                variables[var].name = crate::names::source_name(name).map(str::to_owned);
                variables.load(var)
            }));
        });
        self.graph = graph;
        (is_clean && !self.graph.statements().any(|statement| statement.mentions(self.this)))
            .then_some(())
    }
}

/// Changes every reference to a region.
fn renumber(graph: &mut Graph, new: impl Fn(RegionId) -> Option<RegionId>) {
    graph.blocks.iter_mut().for_each(|block| block.region = block.region.and_then(&new));
    for region in &mut graph.regions {
        (region.parent, region.protected) =
            (region.parent.and_then(&new), new(region.protected).unwrap_or(0));
    }
}

/// Makes the body of a method the code of a handler.
fn splice_handler(graph: &mut Graph, mut handler: Graph, region: RegionId) {
    let first_block = graph.blocks.len();
    let first_region = graph.regions.len();
    renumber(&mut handler, |inner| Some(first_region + inner));
    graph.regions[region].entry = first_block;
    for mut block in handler.blocks {
        block.targets.iter_mut().for_each(|target| *target += first_block);
        if let Some(last) = block.statements.last_mut().filter(|last| last.kind == Kind::Return) {
            last.kind = Kind::EndHandler;
        }
        graph.add(Block { region: block.region.or(Some(region)), ..block });
    }
    let moved = |inner: Region| Region {
        entry: inner.entry + first_block,
        parent: inner.parent.or(Some(region)),
        ..inner
    };
    graph.regions.extend(handler.regions.into_iter().map(moved));
}
