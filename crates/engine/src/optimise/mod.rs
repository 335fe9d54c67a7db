//! What Cranelift leaves undone, as small passes over the [IR](crate::ir).

mod barriers;
mod blocks;
mod bounds;
mod copies;
mod dead_code;
mod duplicates;
mod escapes;
mod fold;
mod inline;
mod jumps;
mod peel;
mod rotate;
mod slots;
mod variables;
mod vectorise;

use cranelift_entity::SecondaryMap;

use crate::ir::{Function, Value};
use crate::runtime::Runtime;
pub(crate) use copies::confine_values;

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
    pass!(slots::forward_addresses),
    pass!(fold::fold_constants),
    pass!(dead_code::remove_dead_code), // Drops the addresses that only inlined calls needed.
    pass!(escapes::keep_objects_local),
    pass!(slots::split_slots),
    pass!(variables::forward_variables),
    pass!(fold::fold_constants),
    pass!(dead_code::remove_dead_code), // Frees what only local objects held, such as a delegate's closure.
    pass!(escapes::keep_objects_local),
    pass!(slots::split_slots),
    pass!(blocks::merge_blocks), // Brings each loop's test into its header.
    pass!(jumps::thread_jumps),
    pass!(blocks::merge_blocks),
    pass!(variables::forward_variables),
    pass!(duplicates::remove_duplicates), // Makes a loop's test and its checks share one length.
    pass!(bounds::remove_bounds_checks),  // Needs each test to dominate its loop's body.
    pass!(rotate::rotate_loops),
    pass!(blocks::merge_blocks),
    pass!(peel::peel_loops),
    pass!(variables::forward_variables),
    pass!(fold::fold_constants),
    pass!(duplicates::remove_duplicates), // A loop's first turn dominates the others.
    pass!(dead_code::remove_dead_code),
    pass!(blocks::merge_blocks),
    pass!(vectorise::vectorise_loops), // Needs loops that are bare of all that does not change.
    pass!(barriers::remove_barriers),  // Last: it counts on nothing being moved in between.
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
