//! The variables of a method and of the functions inside it, and how often each is used.

use std::ops::{Index, IndexMut};

use ilkit_types::Type;
use rustc_hash::FxHashMap;

use super::{Expr, Kind, Stmt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Var(u32);

impl Var {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    This,
    Parameter,
    Local,
    /// A value that the IL kept on the stack.
    Stack,
    /// A local function.
    Function,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) ty: Type,
    pub(crate) origin: Origin,
    /// What the source called it, if that is known, until `naming` settles every name.
    pub(crate) name: Option<String>,
    pub(crate) is_pinned: bool,
    /// Whether code that does not name it may change it, through an address or a closure.
    pub(crate) is_exposed: bool,
    /// Whether it is an `out` parameter.
    pub(crate) is_out: bool,
    /// Whether it is an address that C# must not write through.
    pub(crate) is_read_only: bool,
    /// Whether it may refer to the stack, and its first value does not tell C# so.
    pub(crate) is_scoped: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Variables(Vec<Variable>);

impl Variables {
    pub(crate) fn add(&mut self, origin: Origin, ty: Type) -> Var {
        let (is_pinned, is_exposed, is_out, is_read_only, is_scoped) = Default::default();
        self.push(Variable {
            ty,
            origin,
            name: None,
            is_pinned,
            is_exposed,
            is_out,
            is_read_only,
            is_scoped,
        })
    }

    pub(crate) fn push(&mut self, variable: Variable) -> Var {
        self.0.push(variable);
        Var(self.0.len() as u32 - 1)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = Var> + use<> {
        self.ids_from(0)
    }

    pub(crate) fn ids_from(&self, first: usize) -> impl Iterator<Item = Var> + use<> {
        (first as u32..self.0.len() as u32).map(Var)
    }

    pub(crate) fn load(&self, var: Var) -> Expr {
        Expr::leaf(Kind::Var(var), self[var].ty)
    }

    pub(crate) fn store(&self, var: Var, value: Expr) -> Expr {
        Expr::assign(self.load(var), value)
    }

    /// Whether the variable may vanish with nothing lost: no one gave it a name.
    pub(crate) fn is_temporary(&self, var: Var) -> bool {
        let Variable { origin, name, is_pinned, is_exposed, .. } = &self[var];
        matches!(origin, Origin::Local | Origin::Stack)
            && name.is_none()
            && !is_pinned
            && !is_exposed
    }
}

impl Index<Var> for Variables {
    type Output = Variable;

    fn index(&self, var: Var) -> &Variable {
        &self.0[var.index()]
    }
}

impl IndexMut<Var> for Variables {
    fn index_mut(&mut self, var: Var) -> &mut Variable {
        &mut self.0[var.index()]
    }
}

/// How often a variable is used in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Uses {
    pub(crate) loads: u32,
    pub(crate) stores: u32,
    pub(crate) addresses: u32,
    /// Each counts as a load and a store too.
    pub(crate) updates: u32,
}

impl Uses {
    /// How many nodes name it.
    pub(crate) fn total(self) -> u32 {
        self.loads + self.stores + self.addresses - self.updates
    }

    /// Counts one load or address fewer. A rule that asks which it is looks at the node.
    pub(crate) fn drop_read(&mut self) {
        let count = if self.loads > self.updates { &mut self.loads } else { &mut self.addresses };
        *count = count.saturating_sub(1);
    }

    pub(crate) fn reads(self) -> u32 {
        self.loads + self.addresses
    }
}

/// The uses of every variable in some code. A pass that drops a use need not say so.
#[derive(Default)]
pub(crate) struct Usage {
    first: Vec<Uses>,
    /// Those past [`Usage::FIRST`], so that a small lambda of a large method is cheap to count.
    later: FxHashMap<Var, Uses>,
}

impl Usage {
    const FIRST: usize = 256;

    pub(crate) fn has_addresses(&self) -> bool {
        self.first.iter().chain(self.later.values()).any(|uses| uses.addresses > 0)
    }

    pub(crate) fn of(statements: &[Stmt]) -> Self {
        let mut usage = Self::default();
        super::walk_exprs(statements, &mut |node| usage.count(node));
        usage
    }

    pub(crate) fn add(&mut self, expr: &Expr) {
        expr.walk(&mut |node| self.count(node));
    }

    #[inline(never)]
    fn beyond_first(&mut self, var: Var) -> &mut Uses {
        if var.index() >= Self::FIRST {
            return self.later.entry(var).or_default();
        }
        self.first.resize((var.index() + 1).next_multiple_of(32), Uses::default());
        &mut self.first[var.index()]
    }

    /// A parent comes before its place, and takes back the load that the place will count.
    fn count(&mut self, node: &Expr) {
        match node.kind {
            Kind::Var(var) | Kind::Declare(var) | Kind::CallLocal(var, _) => {
                self[var].loads = self[var].loads.wrapping_add(1)
            }
            // The end of a `fixed` statement is no use of its pointer.
            Kind::Unpin => {
                let Some(var) = node.args[0].as_var() else { return };
                self[var].loads = self[var].loads.wrapping_sub(1);
            }
            Kind::Match(var) => self[var].stores += 1,
            Kind::Assign | Kind::Update(_) | Kind::Address => {
                let (Kind::Var(var) | Kind::Declare(var)) = node.args[0].kind else { return };
                let uses = &mut self[var];
                match node.kind {
                    Kind::Address => uses.addresses += 1,
                    _ => uses.stores += 1,
                }
                match node.kind {
                    Kind::Update(_) => uses.updates += 1,
                    _ => uses.loads = uses.loads.wrapping_sub(1),
                }
            }
            _ => {}
        }
    }
}

impl Index<Var> for Usage {
    type Output = Uses;

    fn index(&self, var: Var) -> &Uses {
        let known = self.first.get(var.index()).or_else(|| self.later.get(&var));
        known.unwrap_or(&Uses { loads: 0, stores: 0, addresses: 0, updates: 0 })
    }
}

impl IndexMut<Var> for Usage {
    #[inline]
    fn index_mut(&mut self, var: Var) -> &mut Uses {
        if var.index() < self.first.len() {
            &mut self.first[var.index()]
        } else {
            self.beyond_first(var)
        }
    }
}
