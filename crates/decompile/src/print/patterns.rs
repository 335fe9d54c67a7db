//! Runs of statements that C# writes as one: a `switch` on types, and a tuple taken apart.

use ilkit_metadata::Comparison;
use ilkit_types::Type;

use super::Printer;
use crate::ir::*;
use crate::operators::Precedence::*;

/// Fewer tests of one variable read better as `if`s.
const FEWEST_CASES: usize = 3;
/// Each case is compared with all before it, so those past this many start another `switch`.
const MOST_CASES: usize = 256;

/// An `if` that a `case` could stand for.
struct Arm<'s> {
    subject: &'s Expr,
    test: &'s Expr,
    /// What it tests for, unless that is null.
    ty: Option<Type>,
    guard: Option<Expr>,
    body: &'s [Stmt],
}

impl Printer<'_> {
    /// Writes the first statements as one if it can, and tells how many.
    pub(super) fn run_as_one(&mut self, statements: &[Stmt]) -> Option<usize> {
        self.type_switch(statements).or_else(|| self.tuple_apart(statements))
    }

    fn type_switch(&mut self, statements: &[Stmt]) -> Option<usize> {
        let mut arms = Vec::new();
        let (mut count, mut default) = (1, &[][..]);
        let mut next = statements.first();
        while let Some(Stmt::If { condition, then, otherwise }) = next
            && let Some(arm) = self.arm(condition, then).filter(|it| self.can_follow(&arms, it))
        {
            // With no `else` to lead to it, this is the next statement of the list.
            count += usize::from(default.is_empty() && !arms.is_empty());
            arms.push(arm);
            default = otherwise;
            next = match &otherwise[..] {
                [] if arms.iter().all(|arm| diverges(arm.body)) => statements.get(count),
                [only] => Some(only),
                _ => None,
            };
        }
        if arms.len() < FEWEST_CASES || !fits_in_case(default) {
            return None;
        }
        self.line().put("switch (").expr(arms[0].subject, Assignment).put(")").open();
        arms.iter().for_each(|arm| self.case(arm));
        if !default.is_empty() {
            self.line().put("default:").section(default);
        }
        self.close();
        Some(count)
    }

    fn arm<'s>(&self, condition: &'s Expr, body: &'s [Stmt]) -> Option<Arm<'s>> {
        if let (Kind::And, [first, second]) = (&condition.kind, &condition.args[..]) {
            let mut arm = self.arm(first, body)?;
            let stores = |node: &Expr| {
                matches!(node.kind, Kind::Assign | Kind::Update(_) | Kind::Declare(_))
            };
            arm.guard = arm.guard.into_iter().chain([second.clone()]).reduce(Expr::and);
            return (!second.any(stores)).then_some(arm);
        }
        let ty = match condition.kind {
            Kind::Match(var) => Some(self.code.variables[var].ty),
            Kind::Is(ty) => Some(self.cx.nullable_underlying(ty).unwrap_or(ty)),
            _ => condition.as_null_test(Comparison::Equal).map(|_| None)?,
        };
        let subject = &condition.args[0];
        let is_steady = !self.code.variables[subject.as_var()?].is_exposed;
        let is_plain = is_steady && self.cx.is_reference_type(subject.ty);
        is_plain.then_some(Arm { subject, test: condition, ty, guard: None, body })
    }

    /// C# refuses a `case` that cannot be reached.
    fn can_follow(&self, earlier: &[Arm], arm: &Arm) -> bool {
        let cx = self.cx;
        let may_cover = |wide: Type, narrow: Type| {
            cx.is_parameter(narrow)
                || cx.missing_in(narrow).is_some()
                || cx.is_castable(narrow, wide)
        };
        let is_apart = |other: &Arm| match (other.ty, arm.ty) {
            (Some(wide), Some(narrow)) => other.guard.is_some() || !may_cover(wide, narrow),
            (first, second) => first != second,
        };
        earlier.len() < MOST_CASES
            && earlier.iter().all(|other| other.subject == arm.subject && is_apart(other))
            && arm.ty.is_none_or(|ty| !may_cover(ty, arm.subject.ty))
            && fits_in_case(arm.body)
    }

    fn case(&mut self, arm: &Arm) {
        self.line().put("case ");
        match (arm.ty, &arm.test.kind) {
            (Some(ty), &Kind::Match(var)) => self.pattern_type(ty).put(" ").variable(var),
            (Some(ty), _) => self.pattern_type(ty).put(" _"),
            (None, _) => self.put("null"),
        };
        if let Some(guard) = &arm.guard {
            self.put(" when ").expr(guard, Or);
        }
        self.put(":").section(arm.body);
    }

    /// `(A, B) t = f(); A a = t.Item1; B b = t.Item2;` is `var (a, b) = f();`.
    fn tuple_apart(&mut self, statements: &[Stmt]) -> Option<usize> {
        let cx = self.cx;
        let (tuple, value) = self.exact_declaration(statements.first()?)?;
        let has_own_type = matches!(
            value.kind,
            Kind::Call(_) | Kind::CallLocal(..) | Kind::Property(_) | Kind::Element
        );
        if !has_own_type || !cx.is_tuple(value.ty) {
            return None;
        }
        let count = cx.type_arguments(value.ty).len();
        let (items, rest) = statements[1..].split_at_checked(count)?;
        let part = |(statement, number)| {
            let (var, item) = self.exact_declaration(statement)?;
            let Kind::Field(field) = item.kind else { return None };
            let is_next = item.args.first()?.as_var_or_address() == Some(tuple)
                && cx.field_name(field) == format!("Item{number}");
            is_next.then_some(var)
        };
        let parts: Vec<Var> = items.iter().zip(1..).map(part).collect::<Option<_>>()?;
        if count_mentions(rest, tuple) > 0 {
            return None;
        }
        self.line().parts(&parts).put(" = ").expr(value, Assignment).put(";");
        Some(count + 1)
    }

    /// The variable and the value of a declaration that `var` could make.
    fn exact_declaration<'s>(&self, statement: &'s Stmt) -> Option<(Var, &'s Expr)> {
        let Expr { kind: Kind::Assign, args, .. } = statement.as_expr()? else { return None };
        let Kind::Declare(var) = args[0].kind else { return None };
        (self.code.variables[var].ty == args[1].ty).then_some((var, &args[1]))
    }
}

/// Whether statements would mean the same inside a new `switch`.
fn fits_in_case(statements: &[Stmt]) -> bool {
    let mut fits = true;
    walk_statements(statements, &mut |statement| {
        fits &= !matches!(statement, Stmt::Break(_) | Stmt::GotoCase(..) | Stmt::Label(..))
    });
    fits
}
