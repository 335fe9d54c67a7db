//! The operators of C#: their symbols, how tightly they bind, and the methods that define them.

use ilkit_metadata::Comparison;
use ilkit_metadata::flags::MethodFlags;
use ilkit_types::Method;

use crate::context::Context;
use crate::ir::Operator;

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Assignment,
    Conditional,
    Coalesce,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Switch,
    Unary,
    Primary,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Unary,
    Binary(Precedence),
    /// `++` or `--`
    Step,
    /// `true` or `false`
    Truth,
    /// `implicit` or `explicit`
    Conversion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Symbol {
    pub(crate) text: &'static str,
    pub(crate) form: Form,
    pub(crate) is_checked: bool,
}

impl Symbol {
    /// Whether it can update a place, as `+=` and `++` do.
    pub(crate) fn is_compound(self) -> bool {
        use Precedence::{Equality, Relation};
        !self.is_checked
            && matches!(self.form, Form::Step | Form::Binary(_))
            && !matches!(self.form, Form::Binary(Equality | Relation))
    }
}

/// Each by the name of its method, after `op_` and any `Checked`.
const DEFINED: &[(&str, &str, Form)] = {
    use Form::*;
    use Precedence::{BitAnd, BitOr, BitXor, Equality, Product, Relation, Shift, Sum};
    &[
        ("Equality", "==", Binary(Equality)),
        ("Inequality", "!=", Binary(Equality)),
        ("Implicit", "implicit", Conversion),
        ("Explicit", "explicit", Conversion),
        ("Addition", "+", Binary(Sum)),
        ("Subtraction", "-", Binary(Sum)),
        ("Multiply", "*", Binary(Product)),
        ("Division", "/", Binary(Product)),
        ("Modulus", "%", Binary(Product)),
        ("BitwiseAnd", "&", Binary(BitAnd)),
        ("BitwiseOr", "|", Binary(BitOr)),
        ("ExclusiveOr", "^", Binary(BitXor)),
        ("LeftShift", "<<", Binary(Shift)),
        ("RightShift", ">>", Binary(Shift)),
        ("UnsignedRightShift", ">>>", Binary(Shift)),
        ("LessThan", "<", Binary(Relation)),
        ("LessThanOrEqual", "<=", Binary(Relation)),
        ("GreaterThan", ">", Binary(Relation)),
        ("GreaterThanOrEqual", ">=", Binary(Relation)),
        ("UnaryPlus", "+", Unary),
        ("UnaryNegation", "-", Unary),
        ("LogicalNot", "!", Unary),
        ("OnesComplement", "~", Unary),
        ("Increment", "++", Step),
        ("Decrement", "--", Step),
        ("True", "true", Truth),
        ("False", "false", Truth),
    ]
};

/// The operator that a method defines.
pub(crate) fn of(cx: &Context, method: Method) -> Option<Symbol> {
    let info = cx.method(method);
    let is_special = info.flags.contains(MethodFlags::SPECIAL_NAME) || info.is_missing();
    let name =
        (is_special && info.is_static()).then(|| cx.method_name(method))?.strip_prefix("op_")?;
    let unchecked = name.strip_prefix("Checked");
    let &(_, text, form) = DEFINED.iter().find(|row| row.0 == unchecked.unwrap_or(name))?;
    let signature = cx.signature(method);
    let operands = if let Form::Binary(_) = form { 2 } else { 1 };
    (signature.parameters.len() == operands && signature.generic_arity == 0).then_some(Symbol {
        text,
        form,
        is_checked: unchecked.is_some(),
    })
}

/// The name of the method, and the symbol, of the operator that C# wants declared with this one.
pub(crate) fn partner(symbol: Symbol) -> Option<(String, &'static str)> {
    const PAIRS: [[&str; 2]; 4] = [["==", "!="], ["<", ">"], ["<=", ">="], ["true", "false"]];
    let pair = PAIRS.into_iter().find(|pair| pair.contains(&symbol.text))?;
    let &(name, text, _) =
        DEFINED.iter().find(|row| row.1 != symbol.text && pair.contains(&row.1))?;
    Some((format!("op_{name}"), text))
}

pub(crate) fn of_arithmetic(operator: Operator) -> (&'static str, Precedence) {
    match operator {
        Operator::Add => ("+", Precedence::Sum),
        Operator::Subtract => ("-", Precedence::Sum),
        Operator::Multiply => ("*", Precedence::Product),
        Operator::Divide => ("/", Precedence::Product),
        Operator::Remainder => ("%", Precedence::Product),
        Operator::And => ("&", Precedence::BitAnd),
        Operator::Or => ("|", Precedence::BitOr),
        Operator::Xor => ("^", Precedence::BitXor),
        Operator::ShiftLeft => ("<<", Precedence::Shift),
        Operator::ShiftRight => (">>", Precedence::Shift),
    }
}

pub(crate) fn of_comparison(comparison: Comparison) -> (&'static str, Precedence) {
    match comparison {
        Comparison::Equal => ("==", Precedence::Equality),
        Comparison::NotEqual => ("!=", Precedence::Equality),
        Comparison::Less => ("<", Precedence::Relation),
        Comparison::LessOrEqual => ("<=", Precedence::Relation),
        Comparison::Greater => (">", Precedence::Relation),
        Comparison::GreaterOrEqual => (">=", Precedence::Relation),
    }
}
