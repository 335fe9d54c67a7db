//! A method as nested statements.

use ilkit_types::{Method, Type};

use super::{Expr, Kind, Pattern, Var};

/// Names a loop, a switch, a block or the target of a `goto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Label(pub(crate) u32);

/// A method, a lambda or a local function.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Function {
    pub(crate) method: Method,
    pub(crate) parameters: Vec<Var>,
    /// The type of what it returns or, for an iterator, yields.
    pub(crate) result: Type,
    pub(crate) body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stmt {
    Expr(Expr),
    If {
        condition: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Loop {
        label: Label,
        head: Box<Head>,
        body: Vec<Stmt>,
    },
    /// The end of a case is the end of the whole.
    Switch {
        label: Label,
        value: Expr,
        cases: Vec<Case>,
    },
    /// Statements that a `Break` leaves early. The `gotos` pass does away with these.
    Block {
        label: Label,
        body: Vec<Stmt>,
    },
    Try {
        body: Vec<Stmt>,
        catches: Vec<Catch>,
        finally: Option<Vec<Stmt>>,
    },
    Guarded {
        guard: Guard,
        resource: Expr,
        body: Vec<Stmt>,
    },
    Function(Var, Box<Function>),
    /// After the `gotos` pass, these two refer to the nearest statement that they can.
    Break(Label),
    Continue(Label),
    Goto(Label),
    /// `goto case`, with the first pattern of that case, and the type of the switch.
    GotoCase(Pattern, Type),
    Label(Label, Direction),
    /// A variable with no value yet.
    Declare(Var),
    Comment(String),
}

/// Which way the jumps to a label go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Forward,
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Head {
    Endless,
    While(Expr),
    DoWhile(Expr),
    For {
        start: Vec<Expr>,
        condition: Option<Expr>,
        step: Vec<Expr>,
    },
    /// The source is an array, a string, a span or a call to `GetEnumerator`.
    Foreach {
        item: Var,
        source: Expr,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Catch {
    pub(crate) ty: Type,
    pub(crate) exception: Option<Var>,
    pub(crate) filter: Option<Expr>,
    pub(crate) body: Vec<Stmt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Guard {
    Using,
    Lock,
    Fixed,
}

/// One of the things that a statement is directly made of.
pub(crate) enum Part<E, B> {
    Expr(E),
    Body(B),
}

/// Defines a method that gives a statement's parts in the order of the text.
macro_rules! parts {
    ($name:ident $(, $mutable:tt)?) => {
        pub(crate) fn $name<'s>(
            &'s $($mutable)? self,
            mut visit: impl FnMut(Part<&'s $($mutable)? Expr, &'s $($mutable)? Vec<Stmt>>),
        ) {
            match self {
                Self::Expr(expr) => visit(Part::Expr(expr)),
                Self::If { condition, then, otherwise } => {
                    visit(Part::Expr(condition));
                    visit(Part::Body(then));
                    visit(Part::Body(otherwise));
                }
                Self::Loop { head, body, .. } => {
                    match & $($mutable)? **head {
                        Head::Endless => {}
                        Head::While(expr) | Head::Foreach { source: expr, .. } => {
                            visit(Part::Expr(expr))
                        }
                        Head::DoWhile(condition) => {
                            visit(Part::Body(body));
                            return visit(Part::Expr(condition));
                        }
                        Head::For { start, condition, step } => {
                            for expr in start.into_iter().chain(condition).chain(step) {
                                visit(Part::Expr(expr));
                            }
                        }
                    }
                    visit(Part::Body(body));
                }
                Self::Switch { value, cases, .. } => {
                    visit(Part::Expr(value));
                    for Case { body, .. } in cases {
                        visit(Part::Body(body));
                    }
                }
                Self::Block { body, .. } => visit(Part::Body(body)),
                Self::Try { body, catches, finally } => {
                    visit(Part::Body(body));
                    for Catch { filter, body, .. } in catches {
                        if let Some(filter) = filter {
                            visit(Part::Expr(filter));
                        }
                        visit(Part::Body(body));
                    }
                    if let Some(finally) = finally {
                        visit(Part::Body(finally));
                    }
                }
                Self::Guarded { resource, body, .. } => {
                    visit(Part::Expr(resource));
                    visit(Part::Body(body));
                }
                Self::Function(_, function) => visit(Part::Body(& $($mutable)? function.body)),
                Self::Break(_) | Self::Continue(_) | Self::Goto(_) | Self::GotoCase(..) => {}
                Self::Label(..) | Self::Declare(_) | Self::Comment(_) => {}
            }
        }
    };
}

impl Stmt {
    parts!(parts);
    parts!(parts_mut, mut);

    pub(crate) fn when(condition: Expr, then: Vec<Stmt>) -> Self {
        Self::If { condition, then, otherwise: Vec::new() }
    }

    pub(crate) fn as_expr(&self) -> Option<&Expr> {
        if let Self::Expr(expr) = self { Some(expr) } else { None }
    }

    /// The variable and the value of `variable = value;`.
    pub(crate) fn as_store(&self) -> Option<(Var, &Expr)> {
        self.as_expr()?.as_store()
    }

    /// The condition and the body of an `if` with no `else`.
    pub(crate) fn as_plain_if(&self) -> Option<(&Expr, &[Stmt])> {
        match self {
            Self::If { condition, then, otherwise } if otherwise.is_empty() => {
                Some((condition, then))
            }
            _ => None,
        }
    }

    /// The variable that comes to be here.
    pub(crate) fn as_scope(&self) -> Option<Var> {
        if let Kind::Scope(var) = self.as_expr()?.kind { Some(var) } else { None }
    }

    pub(crate) fn is_scope(&self) -> bool {
        self.as_scope().is_some()
    }

    /// The expression that the statement starts by evaluating, once.
    pub(crate) fn first_expr_mut(&mut self) -> Option<&mut Expr> {
        match self {
            Self::Expr(expr)
            | Self::If { condition: expr, .. }
            | Self::Switch { value: expr, .. }
            | Self::Guarded { resource: expr, .. } => Some(expr),
            Self::Loop { head, .. } => match &mut **head {
                Head::Foreach { source, .. } => Some(source),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether control never passes from it to the next statement, by C#'s rules too.
    pub(crate) fn diverges(&self) -> bool {
        match self {
            Self::Expr(expr) => expr.diverges(),
            Self::If { then, otherwise, .. } => diverges(then) && diverges(otherwise),
            Self::Loop { label, head, body } => {
                matches!(**head, Head::Endless | Head::For { condition: None, .. })
                    && !contains(body, &Self::Break(*label))
            }
            Self::Switch { label, cases, .. } => {
                let is_closed = |case: &Case| {
                    diverges(&case.body) && !contains(&case.body, &Self::Break(*label))
                };
                cases.iter().any(|case| case.patterns.contains(&Pattern::Default))
                    && cases.iter().all(is_closed)
            }
            Self::Block { label, body } => diverges(body) && !contains(body, &Self::Break(*label)),
            Self::Try { body, catches, .. } => {
                diverges(body) && catches.iter().all(|catch| diverges(&catch.body))
            }
            Self::Guarded { body, .. } => diverges(body),
            Self::Break(_) | Self::Continue(_) | Self::Goto(_) | Self::GotoCase(..) => true,
            Self::Function(..) | Self::Label(..) | Self::Declare(_) | Self::Comment(_) => false,
        }
    }
}

pub(crate) fn diverges(statements: &[Stmt]) -> bool {
    let last = statements.iter().rfind(|statement| !matches!(statement, Stmt::Function(..)));
    last.is_some_and(Stmt::diverges)
}

/// Whether a jump occurs at any depth.
pub(crate) fn contains(statements: &[Stmt], jump: &Stmt) -> bool {
    let mut is_found = false;
    walk_statements(statements, &mut |statement| is_found = is_found || statement == jump);
    is_found
}

/// Calls `visit` on every statement, parents first, but not on those of lambdas.
pub(crate) fn walk_statements<'s>(statements: &'s [Stmt], visit: &mut impl FnMut(&'s Stmt)) {
    for statement in statements {
        visit(statement);
        statement.parts(|part| {
            if let Part::Body(body) = part {
                walk_statements(body, visit);
            }
        });
    }
}

/// [`Expr::walk`] on every expression.
pub(crate) fn walk_exprs<'s>(statements: &'s [Stmt], visit: &mut impl FnMut(&'s Expr)) {
    for statement in statements {
        statement.parts(|part| match part {
            Part::Expr(expr) => expr.walk(visit),
            Part::Body(body) => walk_exprs(body, visit),
        });
    }
}

/// [`Expr::rewrite`] on every expression.
pub(crate) fn rewrite_exprs(statements: &mut [Stmt], visit: &mut impl FnMut(&mut Expr)) {
    for statement in statements {
        statement.parts_mut(|part| match part {
            Part::Expr(expr) => expr.rewrite(visit),
            Part::Body(body) => rewrite_exprs(body, visit),
        });
    }
}

/// Calls `visit` on every list of statements, inner ones first, those of lambdas too.
pub(crate) fn rewrite_lists(statements: &mut Vec<Stmt>, visit: &mut impl FnMut(&mut Vec<Stmt>)) {
    fn in_lambdas(expr: &mut Expr, visit: &mut impl FnMut(&mut Vec<Stmt>)) {
        if let Kind::Lambda(function) = &mut expr.kind {
            rewrite_lists(&mut function.body, visit);
        }
        expr.args.iter_mut().for_each(|arg| in_lambdas(arg, visit));
    }
    for statement in statements.iter_mut() {
        statement.parts_mut(|part| match part {
            Part::Expr(expr) => in_lambdas(expr, visit),
            Part::Body(body) => rewrite_lists(body, visit),
        });
    }
    visit(statements);
}

/// How many nodes name a variable.
pub(crate) fn count_mentions(statements: &[Stmt], var: Var) -> u32 {
    let mut count = 0;
    walk_exprs(statements, &mut |node| count += u32::from(node.variable() == Some(var)));
    count
}
