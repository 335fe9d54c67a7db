//! The order of evaluation: when a value may be computed later than it was.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::{Expr, Kind, Origin, Var, Variables};

/// A node that [`find_early`] has found.
pub(crate) struct Found<'e> {
    /// The node that has it as an operand.
    pub(crate) parent: &'e mut Expr,
    pub(crate) index: usize,
}

/// The first operand inside `root` that `is_wanted`, if it is always evaluated, and it makes no
/// difference whether `value` is computed there or before `root`.
pub(crate) fn find_early<'e>(
    root: &'e mut Expr,
    value: &Expr,
    variables: &Variables,
    is_wanted: impl Fn(&Expr) -> bool,
) -> Option<Found<'e>> {
    let search = Search { value, effects: OnceCell::new(), variables, is_wanted: &is_wanted };
    search.within(root, false).err().flatten()
}

/// Whether evaluating it changes nothing and cannot throw.
pub(crate) fn is_pure(expr: &Expr, variables: &Variables) -> bool {
    !expr.any(|node| impact(node, variables) > Impact::Reads)
}

/// What a node does, leaving out its operands. Each may do what those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Impact {
    None,
    Reads,
    Throws,
    Writes,
}

fn impact(node: &Expr, variables: &Variables) -> Impact {
    use super::{Operator, Overflow};
    use Kind::*;
    match &node.kind {
        &Var(var) if variables[var].is_exposed => Impact::Reads,
        Int(_) | Float(_) | Text(_) | Null | Default | Var(_) | Base | Address => Impact::None,
        Negate | Complement | Not | Compare(..) | And | Or | Conditional | Coalesce => Impact::None,
        Helper(super::Helper::BitCast, _) => Impact::None,
        Convert(_, Overflow::Wraps) | Box(_) | As(_) | Is(_) | Subject => Impact::None,
        TypeOf(_) | Handle(_) | SizeOf(_) | Lambda(_) | ArrayOf(_) | Collection => Impact::None,
        Binary(arithmetic) => match (arithmetic.operator, arithmetic.overflow) {
            (Operator::Divide | Operator::Remainder, _) | (_, Overflow::Throws) => Impact::Throws,
            _ => Impact::None,
        },
        Field(_) if node.args.first().is_some_and(|it| is_never_null(it, variables)) => {
            Impact::Reads
        }
        // A static field may run the initialiser of its class, but C# promises no time for that.
        Field(_) if node.args.is_empty() => Impact::Reads,
        Field(_) | Element | Deref | Length | Convert(..) | Cast(_) | NewArray => Impact::Throws,
        _ => Impact::Writes,
    }
}

fn is_never_null(receiver: &Expr, variables: &Variables) -> bool {
    match receiver.kind {
        Kind::Var(var) => variables[var].origin == Origin::This,
        _ => matches!(receiver.kind, Kind::Address),
    }
}

struct Effects {
    impact: Impact,
    read: SmallVec<[Var; 8]>,
    changed: SmallVec<[Var; 4]>,
}

/// The variable that a node may change, or a part of which it may.
fn changed_by(node: &Expr) -> Option<Var> {
    match node.kind {
        Kind::Match(var) => Some(var),
        _ if node.takes_place() => holder_of(&node.args[0]),
        _ => None,
    }
}

/// The variable that a place is, or is a field of at any depth.
pub(crate) fn holder_of(place: &Expr) -> Option<Var> {
    match (&place.kind, &place.args[..]) {
        (Kind::Field(_), [Expr { kind: Kind::Address, args, .. }]) => holder_of(&args[0]),
        _ => place.as_var(),
    }
}

struct Search<'a, F> {
    value: &'a Expr,
    effects: OnceCell<Effects>,
    variables: &'a Variables,
    is_wanted: &'a F,
}

impl<F: Fn(&Expr) -> bool> Search<'_, F> {
    /// Goes on with `Ok`, and ends with `Err`.
    fn within<'e>(&self, node: &'e mut Expr, is_place: bool) -> Result<(), Option<Found<'e>>> {
        let certain = match node.kind {
            Kind::And | Kind::Or | Kind::Conditional | Kind::Coalesce | Kind::Switch(_) => 1,
            Kind::IfNotNull => 1,
            _ => node.args.len(),
        };
        let takes_place = node.takes_place();
        // An update reads its place first.
        let skips_place = takes_place && !matches!(node.kind, Kind::Update(_));
        let wanted = node.args[..certain].iter().enumerate().position(|(index, arg)| {
            (self.is_wanted)(arg) && (index > 0 || !takes_place || node.kind == Kind::Address)
        });
        if let Some(index) = wanted
            && !node.args[..index].iter().any(|arg| arg.any(self.is_wanted))
        {
            for (position, arg) in node.args[..index].iter_mut().enumerate() {
                self.within(arg, skips_place && position == 0).map_err(|_| None)?;
            }
            return Err(Some(Found { parent: node, index }));
        }
        let is_passed = |node: &Expr| {
            self.commutes(node, is_place)
                && node.args[certain..].iter().all(|arg| !arg.any(|it| !self.commutes(it, false)))
        };
        let goes_on = is_passed(node);
        for (position, arg) in node.args[..certain].iter_mut().enumerate() {
            self.within(arg, skips_place && position == 0)?;
        }
        if goes_on { Ok(()) } else { Err(None) }
    }

    /// Whether the node and the value may be evaluated in either order.
    fn commutes(&self, node: &Expr, is_place: bool) -> bool {
        let own = match node.kind {
            // The place that is assigned to is checked only when the value has been computed.
            _ if is_place => return true,
            Kind::Address => match impact(&node.args[0], self.variables) {
                Impact::Reads => return true,
                Impact::None if node.args[0].is_place() => return true,
                other => other,
            },
            _ if node.is_constant() => return true,
            _ => impact(node, self.variables),
        };
        let effects = self.effects.get_or_init(|| self.effects_of_value());
        let uses_changed = node.as_var().is_some_and(|var| effects.changed.contains(&var));
        let mut changes =
            changed_by(node).into_iter().chain(node.args.iter().filter_map(changed_by));
        let changes_used = own == Impact::Writes && changes.any(|var| effects.read.contains(&var));
        let clashes = match (own.min(effects.impact), own.max(effects.impact)) {
            (Impact::None, _) => false,
            (Impact::Reads, most) => most == Impact::Writes,
            _ => true,
        };
        !(uses_changed || changes_used || clashes)
    }

    fn effects_of_value(&self) -> Effects {
        let mut effects =
            Effects { impact: Impact::None, read: SmallVec::new(), changed: SmallVec::new() };
        self.value.walk(&mut |node| {
            effects.impact = effects.impact.max(impact(node, self.variables));
            effects.read.extend(node.as_var());
            effects.changed.extend(changed_by(node));
        });
        effects
    }
}
