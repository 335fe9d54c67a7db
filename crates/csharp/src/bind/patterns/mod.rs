//! Patterns, `is`, and `switch` as an expression (ECMA-334 11).

mod parts;

use ilkit_diagnostic::Span;

use super::Binder;
use super::operand::{Meaning, Operand, OperandKind};
use crate::analyse::Coverage;
use crate::bound::{BinaryOp, Expr, ExprKind, Pattern, VariableKind};
use crate::constant::Constant;
use crate::resolve::Entity;
use crate::symbols::{Known, RefKind, Type, TypeCategory};
use crate::syntax::tree::{self, Designation, ExprKind as Syntax, PatternKind};
use crate::typing::{self, Cast, Standard};

/// A pattern, and the type that an input is known to have once it has matched.
type Narrowed<'a> = (Pattern<'a>, Type<'a>);

impl<'a> Binder<'a> {
    pub(super) fn is_pattern(
        &mut self,
        input: &'a tree::Expr<'a>,
        pattern: &'a tree::Pattern<'a>,
        span: Span,
    ) -> Expr<'a> {
        let input = self.matched_value(input);
        // Plain `x is T` may ask what cannot be so.
        let pattern = match self.bare_type(pattern) {
            Some(ty) if !may_be(input.ty, ty) => Pattern::Not(&Pattern::Any),
            Some(ty) => Pattern::Type(ty.without_nullable(), &Pattern::Any),
            None => {
                let (bound, is_new) =
                    self.case_pattern(pattern, input.ty, &mut Coverage::new(input.ty));
                if !is_new {
                    let message = format!("no value of type `{}` matches this pattern", input.ty);
                    self.symbols.error("CS8518", span, message);
                }
                bound
            }
        };
        self.at(span)
            .expr(ExprKind::Is(input.boxed(), self.symbols.alloc(pattern)), self.ty(Known::Boolean))
    }

    fn bare_type(&mut self, pattern: &'a tree::Pattern<'a>) -> Option<Type<'a>> {
        match pattern.kind {
            PatternKind::Type(ty, None) => {
                self.attempt(|binder| binder.env.scope.resolve_type(&ty))
            }
            PatternKind::Constant(name) => self.as_type(name),
            _ => None,
        }
    }

    pub(super) fn matched_value(&mut self, syntax: &'a tree::Expr<'a>) -> Expr<'a> {
        let value = self.value(syntax);
        self.non_void(value, "CS8117")
    }

    pub(super) fn switch_expression(
        &mut self,
        input: &'a tree::Expr<'a>,
        arms: &'a [tree::SwitchArm<'a>],
        span: Span,
    ) -> Operand<'a> {
        let input = self.matched_value(input);
        let mut tests = Vec::new();
        let mut values = Vec::new();
        let mut coverage = Coverage::new(input.ty);
        for arm in arms {
            self.with_own_names(|binder| {
                let (pattern, is_new) = binder.case_pattern(&arm.pattern, input.ty, &mut coverage);
                if !is_new {
                    let message = "the arms before this one take all that it matches";
                    binder.symbols.error("CS8510", arm.pattern.span, message);
                }
                let guard = arm.guard.map(|guard| binder.condition(guard));
                if always_holds(guard) {
                    coverage.take(pattern);
                }
                tests.push((pattern, guard));
                values.push(binder.operand_or_throw(&arm.value));
            });
        }
        let kind = OperandKind::Switch(
            input.boxed(),
            self.symbols.slice(&tests),
            self.symbols.slice(&values),
        );
        Operand { kind, ty: self.common_type(&values), span }
    }

    /// Also whether it matches anything that is left, as a wrong one is taken to.
    pub(super) fn case_pattern(
        &mut self,
        syntax: &'a tree::Pattern<'a>,
        input: Type<'a>,
        coverage: &mut Coverage<'a>,
    ) -> (Pattern<'a>, bool) {
        let pattern = self.pattern(syntax, input);
        (pattern, input.is_error() || has_unknown_part(&pattern) || coverage.is_new(&pattern))
    }

    fn pattern(&mut self, syntax: &'a tree::Pattern<'a>, input: Type<'a>) -> Pattern<'a> {
        self.narrowing(syntax, input).0
    }

    fn narrowing(&mut self, syntax: &'a tree::Pattern<'a>, input: Type<'a>) -> Narrowed<'a> {
        let (symbols, span) = (self.symbols, syntax.span);
        match syntax.kind {
            PatternKind::Discard => (Pattern::Any, input),
            PatternKind::Var(designation) => (self.var_pattern(designation, input), input),
            PatternKind::Constant(value) => self.constant_pattern(value, input),
            PatternKind::Relational(op, value) => {
                let value = self.operand(value);
                self.compared(Some(op), value, input)
            }
            PatternKind::Type(ty, designation) => {
                let ty = self.resolve_type(&ty);
                let binding = self.binding(designation, ty);
                self.typed_pattern(input, ty, binding, span)
            }
            PatternKind::Recursive(recursive) => self.recursive_pattern(recursive, input, span),
            PatternKind::List(elements, designation) => {
                self.list_pattern(elements, designation, input, span)
            }
            PatternKind::Slice(_) => self.wrong_pattern(
                "CS8980",
                span,
                "`..` can only stand once, in a list pattern".into(),
            ),
            PatternKind::Not(inner) => {
                (Pattern::Not(symbols.alloc(self.pattern(inner, input))), input)
            }
            PatternKind::Or(left, right) => {
                let [(left, own), (right, other)] =
                    [left, right].map(|side| self.narrowing(side, input));
                (
                    Pattern::Or(symbols.alloc(left), symbols.alloc(right)),
                    if own == other { own } else { input },
                )
            }
            PatternKind::And(left, right) => {
                let (left, narrowed) = self.narrowing(left, input);
                let (right, result) = self.narrowing(right, narrowed);
                let right = if narrowed == input {
                    right
                } else {
                    Pattern::Type(narrowed, symbols.alloc(right))
                };
                (Pattern::And(symbols.alloc(left), symbols.alloc(right)), result)
            }
        }
    }

    fn wrong_pattern(&self, code: &'static str, span: Span, message: String) -> Narrowed<'a> {
        self.symbols.error(code, span, message);
        self.unknown_pattern()
    }

    /// It takes nothing from later cases.
    fn unknown_pattern(&self) -> Narrowed<'a> {
        let error = self.symbols.error_type();
        (Pattern::Type(error, &Pattern::Any), error)
    }

    fn binding(&mut self, designation: Option<Designation<'a>>, ty: Type<'a>) -> Pattern<'a> {
        match designation {
            Some(Designation::Name(name)) => {
                Pattern::Bind(self.declare_local(name, VariableKind::Local, RefKind::None, ty))
            }
            _ => Pattern::Any,
        }
    }

    fn typed_pattern(
        &self,
        input: Type<'a>,
        ty: Type<'a>,
        inner: Pattern<'a>,
        span: Span,
    ) -> Narrowed<'a> {
        if ty.is_nullable() {
            return self.wrong_pattern(
                "CS8116",
                span,
                format!("a pattern's type cannot be nullable; write `{}`", ty.without_nullable()),
            );
        }
        if !may_be(input, ty) {
            return self.wrong_pattern(
                "CS8121",
                span,
                format!("a value of type `{input}` can never be `{ty}`"),
            );
        }
        (Pattern::Type(ty, self.symbols.alloc(inner)), ty)
    }

    /// The type that `A` or `A.B` names, if any.
    fn as_type(&mut self, syntax: &'a tree::Expr<'a>) -> Option<Type<'a>> {
        fn entity<'a>(binder: &Binder<'a>, syntax: &tree::Expr<'a>) -> Option<Entity<'a>> {
            let scope = binder.env.scope;
            match syntax.kind {
                Syntax::Name(name) => {
                    scope.look_up(name.ident, &scope.resolve_type_args(name.type_args))
                }
                Syntax::Member(left, name) => Some(scope.resolve_in(entity(binder, left)?, name)),
                _ => None,
            }
        }
        if let Entity::Type(ty) = self.attempt(|binder| entity(binder, syntax))?? {
            Some(ty)
        } else {
            None
        }
    }

    fn constant_pattern(&mut self, syntax: &'a tree::Expr<'a>, input: Type<'a>) -> Narrowed<'a> {
        let meaning = match self.as_type(syntax) {
            Some(ty) => Meaning::Type(ty),
            None => self.meaning(syntax, false),
        };
        if let Meaning::Type(ty) = meaning {
            return self.typed_pattern(input, ty, Pattern::Any, syntax.span);
        }
        let value = self.readable(meaning, syntax.span);
        self.compared(None, value, input)
    }

    /// A constant that the input is to equal, or to be in a relation with.
    pub(super) fn compared(
        &mut self,
        relation: Option<BinaryOp>,
        value: Operand<'a>,
        input: Type<'a>,
    ) -> Narrowed<'a> {
        let (span, inner) = (value.span, input.without_nullable());
        let is_null = value.is_null()
            || value.value().is_some_and(|value| value.constant() == Some(Constant::Null));
        if is_null && relation.is_none() && (input.admits_null() || !input.is_value_type()) {
            return (Pattern::Null, input);
        }
        let is_text = inner.span_element().is_some_and(|element| element.is(Known::Char));
        if is_null && is_text {
            return self.wrong_pattern("CS9135", span, "a span is never `null`".into());
        }
        let converted = match inner {
            _ if is_text => self.convert(value, self.ty(Known::String)),
            _ if inner.is_param() || inner.is_reference_type() && !inner.is(Known::String) => {
                self.natural(value)
            }
            _ => self.convert(value, inner),
        };
        let Some(constant) = converted.constant() else {
            let message = "a pattern needs a constant or a type here".to_owned();
            return if converted.is_error() {
                self.unknown_pattern()
            } else {
                self.wrong_pattern("CS9135", span, message)
            };
        };
        let test = match relation {
            None => Pattern::Equal(constant),
            Some(op) if converted.ty.underlying().is_numeric() => Pattern::Relational(op, constant),
            Some(_) => {
                return self.wrong_pattern(
                    "CS8781",
                    span,
                    format!("`{}` has no order for a pattern to test", converted.ty),
                );
            }
        };
        if converted.ty == input || is_text {
            (test, input)
        } else {
            self.typed_pattern(input, converted.ty, test, span)
        }
    }
}

/// Whether a case takes all that its pattern matches.
pub(super) fn always_holds(guard: Option<Expr<'_>>) -> bool {
    guard.is_none_or(|guard| guard.constant() == Some(Constant::Bool(true)))
}

fn has_unknown_part(pattern: &Pattern<'_>) -> bool {
    match *pattern {
        Pattern::Type(ty, inner) => ty.is_error() || has_unknown_part(inner),
        Pattern::Parts(parts) => {
            parts.parts.iter().any(|(value, part)| value.is_error() || has_unknown_part(part))
        }
        Pattern::Not(inner) => has_unknown_part(inner),
        Pattern::And(left, right) | Pattern::Or(left, right) => {
            has_unknown_part(left) || has_unknown_part(right)
        }
        _ => false,
    }
}

/// Whether a value of one type could turn out to be of another.
fn may_be<'a>(input: Type<'a>, ty: Type<'a>) -> bool {
    let (input, ty) = (input.without_nullable(), ty.without_nullable());
    let is_class = |ty: Type<'a>| ty.category() == Some(TypeCategory::Class) && !ty.is(Known::Enum);
    let are_apart = |one: Type<'a>, other| one.is_value_type() && is_class(other);
    match typing::standard(input, ty, Cast::Explicit) {
        _ if input.is_error() || ty.is_error() => true,
        Some(Standard::Identity) => true,
        _ if [input, ty].iter().any(|ty| ty.is_ref_struct() || ty.is_pointer()) => false,
        Some(Standard::Upcast | Standard::Downcast) => true,
        _ => {
            (input.mentions_params() || ty.mentions_params())
                && !are_apart(input, ty)
                && !are_apart(ty, input)
        }
    }
}
