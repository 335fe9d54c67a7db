//! From a graph to nested statements, and the passes that make those read as a person's do.

pub(crate) mod closures;
mod expressions;
mod flat;
mod foreach;
mod gotos;
mod guards;
mod jumps;
pub(crate) mod local_functions;
mod loops;
mod nest;
mod repair;
mod tidy;

use ilkit_types::Method;

pub(crate) use self::flat::flatten;
pub(crate) use self::gotos::make_explicit;
pub(crate) use self::repair::structure;
use crate::Result;
use crate::context::Context;
use crate::ir::*;
use crate::unit::Unit;

type Pass = (&'static str, fn(&mut Unit, &mut Function) -> Result<()>);

const PASSES: &[Pass] = &[
    ("resolve closures", closures::resolve), // The others know variables, and not fields of closures.
    ("polish expressions", expressions::polish),
    ("find using, lock and fixed", guards::find),
    ("find for", loops::find),
    ("find foreach", foreach::find), // Each of its forms is a `using` or a `for`.
    ("tidy", tidy::tidy),
];

pub(crate) fn improve(unit: &mut Unit, function: &mut Function) -> Result<()> {
    for (name, pass) in PASSES {
        pass(unit, function)?;
        unit.after_tree_pass(name, &function.body);
    }
    Ok(())
}

/// What a rule for a list of statements has to work with.
struct Tree<'t> {
    cx: &'t Context<'t>,
    within: Method,
    variables: &'t mut Variables,
    /// As at the start of the pass.
    usage: Usage,
}

/// Looks at the statement at an index. If it changes anything, it gives the index to look at next.
type Rule = fn(&mut Tree, &mut Vec<Stmt>, usize) -> Option<usize>;

/// Tries rules on every statement that `is_wanted`, inner lists first.
fn apply(unit: &mut Unit, function: &mut Function, is_wanted: fn(&Stmt) -> bool, rules: &[Rule]) {
    let mut has_any = false;
    rewrite_lists(&mut function.body, &mut |list| has_any = has_any || list.iter().any(is_wanted));
    if !has_any {
        return;
    }
    let usage = Usage::of(&function.body);
    let mut tree = Tree { cx: unit.cx, within: unit.method, variables: &mut unit.variables, usage };
    rewrite_lists(&mut function.body, &mut |list| {
        let mut index = 0;
        while index < list.len() {
            let next = is_wanted(&list[index])
                .then(|| rules.iter().find_map(|rule| rule(&mut tree, list, index)));
            index = next.flatten().unwrap_or(index + 1);
        }
    });
}

impl Tree<'_> {
    /// Whether these statements hold every use of a local.
    fn is_confined(&self, var: Var, statements: &[Stmt]) -> bool {
        matches!(self.variables[var].origin, Origin::Local | Origin::Stack)
            && count_mentions(statements, var) == self.usage[var].total()
    }

    /// Whether a variable with one store could be that of a `using` or a `foreach`, which C# lets
    /// nothing change but a call.
    fn can_be_read_only(&self, var: Var, statements: &[Stmt]) -> bool {
        let mut receivers = 0;
        let mut is_written = false;
        walk_exprs(statements, &mut |node| {
            let is_on_address = node
                .args
                .first()
                .is_some_and(|it| it.kind == Kind::Address && it.args[0].is_var(var));
            match node.kind {
                Kind::Call(target) | Kind::Property(target) if is_on_address => {
                    receivers += u32::from(self.cx.signature(target.method).has_this)
                }
                Kind::Field(_) if is_on_address => receivers += 1,
                Kind::Assign | Kind::Update(_) => {
                    let place = &node.args[0];
                    let is_member = place.args.first().is_some_and(|it| it.kind == Kind::Address);
                    is_written |= is_member && holder_of(&place.args[0].args[0]) == Some(var);
                }
                Kind::Address if node.args[0].as_var().is_none() => {
                    is_written |= holder_of(&node.args[0]) == Some(var)
                }
                _ => {}
            }
        });
        self.usage[var].stores == 1 && self.usage[var].addresses == receivers && !is_written
    }
}
