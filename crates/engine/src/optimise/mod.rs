//! What Cranelift leaves undone, as small passes over the [IR](crate::ir).

mod barriers;
mod blocks;
mod dead_code;
mod duplicates;
mod fold;
mod inline;
mod rotate;
mod slots;
mod variables;

use cranelift_entity::SecondaryMap;

use crate::ir::{Function, Value};
use crate::runtime::Runtime;

pub(crate) struct Pass {
    pub(crate) name: &'static str,
    run: fn(&mut Function, &Runtime),
}

macro_rules! pass {
    ($module:ident::$name:ident) => {
        Pass { name: stringify!($name), run: $module::$name }
    };
}

const PASSES: &[Pass] = &[
    pass!(inline::inline_calls),
    pass!(variables::forward_variables),
    pass!(fold::fold_constants), // Needs values, not variables; makes some virtual calls direct.
    pass!(inline::inline_calls),
    pass!(blocks::merge_blocks),
    pass!(variables::forward_variables),
    pass!(fold::fold_constants),
    pass!(dead_code::remove_dead_code), // Drops the addresses that only inlined calls needed.
    pass!(slots::split_slots),
    pass!(blocks::merge_blocks), // Brings each loop's test into its header.
    pass!(rotate::rotate_loops),
    pass!(variables::forward_variables),
    pass!(fold::fold_constants),
    pass!(duplicates::remove_duplicates), // After rotation, a loop's first test dominates its body.
    pass!(dead_code::remove_dead_code),
    pass!(barriers::remove_barriers), // Last: it counts on nothing being moved in between.
];

/// Runs every pass, and shows `after_pass` the function after each.
pub(crate) fn optimise(
    function: &mut Function,
    runtime: &Runtime,
    mut after_pass: impl FnMut(&Pass, &mut Function),
) {
    for pass in PASSES {
        (pass.run)(function, runtime);
        after_pass(pass, function);
    }
}

/// Values that have turned out to be other values.
#[derive(Default)]
struct Aliases(SecondaryMap<Value, Option<Value>>);

impl Aliases {
    /// `same_as` must not itself be an alias.
    fn add(&mut self, value: Value, same_as: Value) {
        self.0[value] = Some(same_as);
    }

    fn resolve(&self, value: &mut Value) {
        *value = self.0[*value].unwrap_or(*value);
    }
}
