//! Replaces calls to small methods with their bodies.

use cranelift_entity::EntityRef;
use ilkit_flow::{Dominators, Loops};
use ilkit_types::Method;

use crate::import::{self, Inlinable};
use crate::ir::*;
use crate::runtime::Runtime;

// Sizes are bytes of IL.
const LARGEST_NEVER_CALLED: usize = 24;
const LARGEST_OUTSIDE_LOOPS: usize = 64;
const LARGEST_IN_LOOPS: usize = 200;
const LARGEST_ON_REQUEST: usize = 1000;
/// How much one run of the pass may add to a function.
const BUDGET: usize = 2000;
const DEEPEST: usize = 10;
/// How many copies of a method may be inside one another.
const MOST_RECURSIVE_COPIES: usize = 3;

/// `v = call M(a)` becomes the blocks of `M`, which leave their result in a variable.
pub(super) fn inline_calls(function: &mut Function, runtime: &Runtime) {
    let graph = function.graph();
    let dominators = Dominators::new(&graph);
    let loops = Loops::new(&graph, &dominators);
    let reachable = dominators.top_down().iter();
    let mut pending: Vec<(Block, bool)> =
        reachable.map(|&node| (node.into(), loops.innermost(node).is_some())).collect();
    // Loops have first call on the budget.
    pending.sort_by_key(|&(_, is_in_loop)| !is_in_loop);
    let mut pending = std::collections::VecDeque::from(pending);

    let mut inliner = Inliner { runtime, budget: BUDGET };
    while let Some((block, is_in_loop)) = pending.pop_front() {
        if !function.blocks[block].is_cold {
            let added = inliner.inline_in_block(function, block, is_in_loop);
            pending.extend(added.into_iter().map(|block| (block, is_in_loop)));
        }
    }
}

struct Inliner<'r> {
    runtime: &'r Runtime,
    budget: usize,
}

impl<'r> Inliner<'r> {
    /// Gives the blocks of the bodies that it brought in.
    fn inline_in_block(
        &mut self,
        function: &mut Function,
        block: Block,
        is_in_loop: bool,
    ) -> Vec<Block> {
        let statements = std::mem::take(&mut function.blocks[block].statements);
        let exit = std::mem::take(&mut function.blocks[block].exit);
        let mut builder = Builder { function, block, site: Site::new(0) };
        let mut added = Vec::new();
        for Statement { action, site } in statements {
            builder.site = site;
            if let Action::Call { callee: Callee::Direct(method), arguments, results } = &action
                && let Some(body) = self.choose(builder.function, *method, site, is_in_loop)
            {
                let rest = builder.new_block();
                import::inline(self.runtime, &mut builder, body, arguments, results, rest);
                added.extend((rest.index() + 1..builder.function.blocks.len()).map(Block::new));
            } else {
                builder.emit(action);
            }
        }
        builder.exit(exit);
        added
    }

    fn choose(
        &mut self,
        function: &Function,
        method: Method,
        site: Site,
        is_in_loop: bool,
    ) -> Option<Inlinable<'r>> {
        let callers = std::iter::successors(Some(site), |&site| function.sites[site].caller);
        let copies = callers.clone().filter(|&site| function.sites[site].method == method).count();
        if callers.count() > DEEPEST || copies >= MOST_RECURSIVE_COPIES {
            return None;
        }
        let (types, profile) = (&self.runtime.types, &self.runtime.code.profile);
        // A struct whose address goes to any call has to stay in memory.
        let is_unused = profile.has_watched(function.sites[site].method)
            && !self.runtime.has_run(method)
            && !types.is_value_type(types.method(method).owner);
        let largest = match import::asks_to_be_inlined(self.runtime, method) {
            _ if is_unused => LARGEST_NEVER_CALLED,
            true => LARGEST_ON_REQUEST,
            false if (is_in_loop || profile.is_hot(method)) && copies == 0 => LARGEST_IN_LOOPS,
            false => LARGEST_OUTSIDE_LOOPS,
        };
        let body = Inlinable::new(self.runtime, method, largest.min(self.budget))?;
        self.budget -= body.size();
        Some(body)
    }
}
