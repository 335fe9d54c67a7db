//! The parts of bound nodes, for the analyses that treat most of them alike.

use crate::bound;
use crate::bound::*;

/// Visits an expression's operands. A lambda has none.
pub(super) fn operands<'a>(expr: &Expr<'a>, visit: &mut dyn FnMut(&Expr<'a>)) {
    use ExprKind::*;
    match expr.kind {
        Constant(_) | Default | Utf8(_) | Variable(_) | This | Lambda(_) | Field(None, _) => {}
        Typeof { .. } | Sizeof(_) | Error => {}
        Field(Some(operand), _)
        | Length(operand)
        | Dereference(operand)
        | Ref(operand)
        | AddressOf(operand)
        | Copy(operand)
        | Convert(operand, _)
        | Unary { operand, .. }
        | Throw(operand) => visit(operand),
        Binary { left, right, .. }
        | Logical(_, left, right)
        | Concat(left, right)
        | Coalesce(left, right)
        | Assign(left, right)
        | RefAssign(left, right)
        | ConditionalAccess { receiver: left, access: right, .. }
        | Hold { target: left, body: right, .. } => [left, right].into_iter().for_each(visit),
        Conditional(condition, then, otherwise) => {
            [condition, then, otherwise].into_iter().for_each(visit)
        }
        Element(first, rest) | Stackalloc(first, rest) => {
            [first].into_iter().chain(rest).for_each(visit)
        }
        Property(PropertyAccess { receiver, args, .. })
        | Call(bound::Call { receiver, args, .. })
        | New(bound::Call { receiver, args, .. })
        | Delegate(bound::Call { receiver, args, .. }) => {
            receiver.iter().chain(args.iter().map(|arg| &arg.value)).for_each(visit);
        }
        NewArray(array) => array.sizes.iter().chain(array.elements).for_each(visit),
        Update(update) => [&update.target, &update.value].into_iter().for_each(visit),
        Sequence(sequence) => sequence.effects.iter().chain([&sequence.value]).for_each(visit),
        Is(value, pattern) => {
            visit(value);
            pattern_operands(pattern, visit);
        }
        Switch(value, arms) => {
            visit(value);
            for arm in arms {
                pattern_operands(&arm.pattern, visit);
                arm.guard.iter().chain([&arm.value]).for_each(&mut *visit);
            }
        }
    }
}

/// Visits the expressions in a pattern, and as expressions the variables that it assigns.
pub(super) fn pattern_operands<'a>(pattern: &Pattern<'a>, visit: &mut dyn FnMut(&Expr<'a>)) {
    match *pattern {
        Pattern::Any | Pattern::Null | Pattern::Equal(_) | Pattern::Relational(..) => {}
        Pattern::Bind(variable) => visit(&read(variable)),
        Pattern::Type(_, inner) | Pattern::Not(inner) => pattern_operands(inner, visit),
        Pattern::And(left, right) | Pattern::Or(left, right) => {
            pattern_operands(left, visit);
            pattern_operands(right, visit);
        }
        Pattern::Parts(parts) => {
            parts.setup.iter().for_each(&mut *visit);
            for (part, pattern) in parts.parts {
                visit(part);
                pattern_operands(pattern, visit);
            }
        }
    }
}

pub(super) fn read<'a>(variable: &'a Variable<'a>) -> Expr<'a> {
    Expr { kind: ExprKind::Variable(variable), ty: variable.ty(), span: variable.span }
}

/// How many of an expression and the expressions within it `counts`.
pub(super) fn count<'a>(expr: &Expr<'a>, counts: &impl Fn(&Expr<'a>) -> bool) -> usize {
    let mut total = usize::from(counts(expr));
    operands(expr, &mut |operand| total += count(operand, counts));
    total
}

/// Whether a statement holds a `yield return` of its own function.
pub(super) fn yields(statement: &Stmt<'_>) -> bool {
    use StmtKind::*;
    match statement.kind {
        YieldReturn(_) => true,
        Block(block) | Try(block, ..) => block.statements.iter().any(yields),
        If(_, then, otherwise) => yields(then) || otherwise.is_some_and(yields),
        While(repeat) | Do(repeat) | For(_, _, repeat) => yields(&repeat.body),
        Foreach(foreach) => yields(&foreach.body),
        Switch(switch) => switch.sections.iter().flat_map(|section| section.statements).any(yields),
        Using(using) => yields(&using.body),
        Lock(_, body) => yields(body),
        _ => false,
    }
}
