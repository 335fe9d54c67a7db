//! The one walk over a body: in the order of evaluation, and knowing Rust's scopes.
//!
//! It does not enter nested items, which see none of the body's variables.

use super::{
    Block, Expr, ExprKind, Function, Initializer, Item, ItemKind, LoopKind, Operator, Pattern,
    Statement, UnaryOp, names,
};

/// How a name is used. The later ones are the more likely to change what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Call,
    Read,
    /// As an argument, so what it points to may change.
    Pass,
    /// As the receiver of a method, or a part of one.
    Receive,
    /// A part of it is assigned, or it is borrowed mutably.
    Modify,
    /// `name += value`
    Update,
    /// `name = value`
    Assign,
}

pub(crate) trait Visitor: Sized {
    fn block(&mut self, block: &mut Block) {
        walk_block(self, block);
    }

    fn statement(&mut self, statement: &mut Statement) {
        walk_statement(self, statement);
    }

    fn expression(&mut self, expr: &mut Expr, access: Access) {
        walk_expression(self, expr, access);
    }

    /// Meets an [`ExprKind::Name`].
    fn mention(&mut self, _name: &mut Expr, _access: Access) {}

    /// Meets a word of a macro's body, which may be a variable.
    fn word(&mut self, _word: &str, _access: Access) {}

    /// Brings the names of `pattern` into the innermost scope.
    fn bind(&mut self, _pattern: &mut Pattern) {}

    fn enter_scope(&mut self) {}

    fn leave_scope(&mut self) {}
}

pub(crate) fn walk_function(visitor: &mut impl Visitor, function: &mut Function) {
    visitor.enter_scope();
    function.parameters.iter_mut().for_each(|parameter| visitor.bind(&mut parameter.pattern));
    visitor.block(&mut function.body);
    visitor.leave_scope();
}

pub(crate) fn walk_block(visitor: &mut impl Visitor, block: &mut Block) {
    visitor.enter_scope();
    block.iter_mut().for_each(|statement| visitor.statement(statement));
    visitor.leave_scope();
}

pub(crate) fn walk_statement(visitor: &mut impl Visitor, statement: &mut Statement) {
    match statement {
        Statement::Let { pattern, value, otherwise, .. } => {
            value.iter_mut().for_each(|value| visitor.expression(value, Access::Read));
            otherwise.iter_mut().for_each(|otherwise| visitor.block(otherwise));
            visitor.bind(pattern);
        }
        Statement::Expr { expr, .. } => visitor.expression(expr, Access::Read),
        Statement::Item(_) | Statement::Attributes(..) => {}
    }
}

pub(crate) fn walk_expression(visitor: &mut impl Visitor, expr: &mut Expr, access: Access) {
    match &mut expr.kind {
        ExprKind::Literal(_) | ExprKind::Path(_) | ExprKind::Continue(_) => {}
        ExprKind::Name(_) => visitor.mention(expr, access),
        ExprKind::Apply(operator, operands) => walk_operands(visitor, operator, operands, access),
        ExprKind::Assign { place, operator, value } => {
            visitor.expression(value, Access::Read);
            visitor.expression(
                place,
                if operator.is_some() { Access::Update } else { Access::Assign },
            );
        }
        ExprKind::Logical(_, left, right) => {
            visitor.expression(left, Access::Read);
            visitor.expression(right, Access::Read);
        }
        ExprKind::Matches(pattern, value) => {
            visitor.expression(value, Access::Read);
            visitor.bind(pattern);
        }
        ExprKind::If { condition, then, otherwise } => {
            visitor.enter_scope();
            visitor.expression(condition, Access::Read);
            visitor.block(then);
            visitor.leave_scope();
            otherwise.iter_mut().for_each(|otherwise| visitor.block(otherwise));
        }
        ExprKind::Match(value, arms) => {
            visitor.expression(value, Access::Read);
            for arm in arms {
                visitor.enter_scope();
                visitor.bind(&mut arm.pattern);
                arm.guard.iter_mut().for_each(|guard| visitor.expression(guard, Access::Read));
                visitor.block(&mut arm.body);
                visitor.leave_scope();
            }
        }
        ExprKind::Loop(repeated) => {
            visitor.enter_scope();
            if let LoopKind::While(head) | LoopKind::For(_, head) = &mut repeated.kind {
                visitor.expression(head, Access::Read);
            }
            if let LoopKind::For(pattern, _) = &mut repeated.kind {
                visitor.bind(pattern);
            }
            visitor.block(&mut repeated.body);
            visitor.leave_scope();
        }
        ExprKind::Block(_, body) => visitor.block(body),
        ExprKind::Closure(closure) => {
            visitor.enter_scope();
            closure.parameters.iter_mut().flatten().for_each(|parameter| visitor.bind(parameter));
            visitor.block(&mut closure.body);
            visitor.leave_scope();
        }
        ExprKind::Break(_, value) | ExprKind::Return(value) => {
            value.iter_mut().for_each(|value| visitor.expression(value, Access::Read));
        }
    }
}

fn walk_operands(
    visitor: &mut impl Visitor,
    operator: &Operator,
    operands: &mut [Expr],
    access: Access,
) {
    let (first, others) = match operator {
        _ if operator.projects() => (access.min(Access::Modify).max(Access::Read), Access::Read),
        // The parts of a destructuring assignment.
        _ if access == Access::Assign && *operator == Operator::Call => (Access::Call, access),
        _ if access == Access::Assign => (access, access),
        Operator::Unary(UnaryOp::BorrowMut | UnaryOp::RawMut) => (Access::Modify, Access::Read),
        Operator::Call => (Access::Call, Access::Pass),
        Operator::Method(_) => (Access::Receive, Access::Pass),
        Operator::Verbatim(text) => {
            return names::words(text).for_each(|word| visitor.word(word, Access::Receive));
        }
        Operator::Macro(path) => {
            walk_captures(visitor, path, operands);
            (Access::Read, Access::Read)
        }
        _ => (Access::Read, Access::Read),
    };
    for (position, operand) in operands.iter_mut().enumerate() {
        visitor.expression(operand, if position == 0 { first } else { others });
    }
}

/// Meets each variable that a format string names, as in `{x}` or `{:width$}`.
fn walk_captures(visitor: &mut impl Visitor, path: &str, arguments: &mut [Expr]) {
    let from_format =
        names::format_position(path).and_then(|position| arguments.get_mut(position..));
    let Some([Expr { kind: ExprKind::Literal(text), span }, rest @ ..]) = from_format else {
        return;
    };
    for range in names::captures(text).into_iter().rev() {
        let name = &text[range.clone()];
        if !rest
            .iter()
            .any(|it| matches!(it.as_apply(), Some((Operator::Named(given), _)) if given == name))
        {
            let mut variable = Expr::name(name, *span);
            visitor.mention(&mut variable, Access::Read);
            text.replace_range(
                range,
                variable.as_name().expect("a name that is only read stays one"),
            );
        }
    }
}

/// Tells a closure of each use of a name, and of each word that may be one.
pub(crate) struct Accesses<F>(pub(crate) F);

impl<F: FnMut(&str, Access)> Visitor for Accesses<F> {
    fn mention(&mut self, name: &mut Expr, access: Access) {
        self.word(name.as_name().unwrap_or_default(), access);
    }

    fn word(&mut self, word: &str, access: Access) {
        self.0(word, access);
    }
}

/// Whether `expr`, or anything in it, passes `test`.
pub(crate) fn contains(expr: &mut Expr, test: impl Fn(&Expr) -> bool) -> bool {
    struct Search<F> {
        test: F,
        is_found: bool,
    }

    impl<F: Fn(&Expr) -> bool> Visitor for Search<F> {
        fn expression(&mut self, expr: &mut Expr, access: Access) {
            self.is_found = self.is_found || (self.test)(expr);
            if !self.is_found {
                walk_expression(self, expr, access);
            }
        }
    }

    let mut search = Search { test, is_found: false };
    search.expression(expr, Access::Read);
    search.is_found
}

/// Visits every function among `items` or nested in them.
pub(crate) fn for_each_function(items: &mut [Item], visit: &mut dyn FnMut(&mut Function)) {
    struct NestedItems<'a>(&'a mut dyn FnMut(&mut Function));

    impl Visitor for NestedItems<'_> {
        fn statement(&mut self, statement: &mut Statement) {
            match statement {
                Statement::Item(item) => for_each_function(std::slice::from_mut(item), self.0),
                _ => walk_statement(self, statement),
            }
        }
    }

    for item in items {
        match &mut item.kind {
            ItemKind::Function(function) => {
                visit(function);
                NestedItems(visit).block(&mut function.body);
            }
            ItemKind::Constant { value: Initializer::Body(body), .. } => {
                NestedItems(visit).block(body)
            }
            ItemKind::Group(members) => for_each_function(members, visit),
            ItemKind::Constant { .. } | ItemKind::Type(_) | ItemKind::Text(_) => {}
        }
    }
}
