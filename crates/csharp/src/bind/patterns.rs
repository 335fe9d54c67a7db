//! Patterns, `is`, and `switch` as an expression (ECMA-334 11).

use ilkit_diagnostic::Span;

use super::Binder;
use super::calls::counted;
use super::operand::{Meaning, Operand, OperandKind, Receiver};
use crate::analyse::Coverage;
use crate::bound::{BinaryOp, Expr, ExprKind, Parts, Pattern, Steps, Variable, VariableKind};
use crate::constant::Constant;
use crate::resolve::Entity;
use crate::symbols::{Known, RefKind, Type};
use crate::symbols::{TypeCategory, TypeDef};
use crate::syntax::tree::{
    self, Designation, ExprKind as Syntax, PatternKind, RecursivePattern, Subpattern,
};
use crate::typing::{self, Cast, Standard};

/// A pattern, and the type that an input is known to have once it has matched.
type Narrowed<'a> = (Pattern<'a>, Type<'a>);

/// A [`Parts`] in the making.
struct Pieces<'a> {
    input: &'a Variable<'a>,
    steps: Steps<'a>,
    parts: Vec<(Expr<'a>, Pattern<'a>)>,
}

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
        let (mut tests, mut values, mut coverage) =
            (Vec::new(), Vec::new(), Coverage::new(input.ty));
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

    fn pieces(&self, ty: Type<'a>, span: Span) -> Pieces<'a> {
        Pieces { input: self.at(span).alias(ty), steps: self.at(span).steps(), parts: Vec::new() }
    }

    fn finish_pieces(
        &mut self,
        mut pieces: Pieces<'a>,
        designation: Option<Designation<'a>>,
    ) -> Pattern<'a> {
        let (symbols, input) = (self.symbols, pieces.input);
        let binding = self.binding(designation, input.ty());
        let (setup, temporaries) =
            (pieces.steps.effects.pop(), symbols.slice(&pieces.steps.temporaries));
        let parts = Pattern::Parts(symbols.alloc(Parts {
            input,
            temporaries,
            setup,
            parts: symbols.slice(&pieces.parts),
        }));
        match binding {
            _ if pieces.parts.is_empty() => binding,
            Pattern::Any => parts,
            _ => Pattern::And(symbols.alloc(parts), symbols.alloc(binding)),
        }
    }

    /// The elements of a tuple, or what `Deconstruct` gives: just `count`, be they errors.
    fn positions(&mut self, pieces: &mut Pieces<'a>, count: usize) -> Vec<Expr<'a>> {
        let input = pieces.steps.build.read(pieces.input);
        match input.ty.tuple_elements() {
            Some(elements) if elements.len() == count => self.tuple_parts(input),
            Some(elements) => {
                let message = format!(
                    "`{}` needs {}, not {count}",
                    input.ty,
                    counted(elements.len(), "pattern")
                );
                vec![self.fail("CS8502", input.span, message); count]
            }
            None if input.ty.def().is_some_and(|def| def.name == "ITuple") => {
                let build = pieces.steps.build;
                pieces
                    .parts
                    .push((self.get(input, "Length"), Pattern::Equal(Constant::I32(count as i32))));
                (0..count)
                    .map(|index| self.element_at(input, build.int(index as i32), input.span))
                    .collect()
            }
            None => self.call_deconstruct(input, count, &mut pieces.steps),
        }
    }

    fn var_pattern(&mut self, designation: Designation<'a>, input: Type<'a>) -> Pattern<'a> {
        let Designation::Tuple(names, span) = designation else {
            return self.binding(Some(designation), input);
        };
        let mut pieces = self.pieces(input.without_nullable(), span);
        for (value, &name) in self.positions(&mut pieces, names.len()).into_iter().zip(names) {
            pieces.parts.push((value, self.var_pattern(name, value.ty)));
        }
        Pattern::Type(
            input.without_nullable(),
            self.symbols.alloc(self.finish_pieces(pieces, None)),
        )
    }

    fn recursive_pattern(
        &mut self,
        syntax: &'a RecursivePattern<'a>,
        input: Type<'a>,
        span: Span,
    ) -> Narrowed<'a> {
        let unknown_tuple = || {
            let is_open = syntax.positional.is_some() && input.is(Known::Object);
            let def = is_open.then(|| {
                self.symbols.find_library_type("System.Runtime.CompilerServices", "ITuple", 0)
            });
            def.flatten().map(TypeDef::ty)
        };
        let ty = syntax.ty.map(|ty| self.resolve_type(&ty)).or_else(unknown_tuple);
        let ty = ty.unwrap_or(input.without_nullable());
        let mut pieces = self.pieces(ty, span);
        if let Some(positional) = syntax.positional {
            for (value, sub) in
                self.positions(&mut pieces, positional.len()).into_iter().zip(positional)
            {
                pieces.parts.push((value, self.pattern(&sub.pattern, value.ty)));
            }
        }
        for sub in syntax.properties {
            self.property_pattern(&mut pieces, *sub, &sub.pattern);
        }
        let inner = self.finish_pieces(pieces, syntax.designation);
        self.typed_pattern(input, ty, inner, span)
    }

    /// `A.B: pattern` is `A: { B: pattern }`.
    fn property_pattern(
        &mut self,
        pieces: &mut Pieces<'a>,
        sub: Subpattern<'a>,
        pattern: &'a tree::Pattern<'a>,
    ) {
        let Some((&name, path)) = sub.path.split_first() else {
            return self.symbols.error(
                "CS8503",
                pattern.span,
                "this pattern needs a member's name: `Name: pattern`",
            );
        };
        let input = self.at(name.span).read(pieces.input);
        let member = self.member_of(Receiver::Value(input), name, &[], false, name.span);
        let member = self.readable(member, name.span);
        let value = self.natural(member);
        let test = if path.is_empty() {
            self.pattern(pattern, value.ty)
        } else {
            let mut inner = self.pieces(value.ty.without_nullable(), name.span);
            self.property_pattern(&mut inner, Subpattern { path, ..sub }, pattern);
            Pattern::Type(
                value.ty.without_nullable(),
                self.symbols.alloc(self.finish_pieces(inner, None)),
            )
        };
        pieces.parts.push((value, test));
    }

    fn list_pattern(
        &mut self,
        elements: &'a [tree::Pattern<'a>],
        designation: Option<Designation<'a>>,
        input: Type<'a>,
        span: Span,
    ) -> Narrowed<'a> {
        let (build, ty) = (self.at(span), input.without_nullable());
        let mut pieces = self.pieces(ty, span);
        let list = build.read(pieces.input);
        let length = self.length_of(list).unwrap_or_else(|| match ty.is_error() {
            true => build.error(),
            false => self.fail(
                "CS8985",
                span,
                format!("a list pattern needs a `Length` or `Count`, which `{ty}` lacks"),
            ),
        });
        let slice =
            elements.iter().position(|element| matches!(element.kind, PatternKind::Slice(_)));
        let least = Constant::I32((elements.len() - usize::from(slice.is_some())) as i32);
        pieces.parts.push((
            length,
            if slice.is_some() {
                Pattern::Relational(BinaryOp::GreaterOrEqual, least)
            } else {
                Pattern::Equal(least)
            },
        ));
        for (position, element) in elements.iter().enumerate() {
            let (from_start, from_end) =
                (build.int(position as i32), build.int((elements.len() - position) as i32));
            let (value, pattern) = match element.kind {
                PatternKind::Slice(None) if slice == Some(position) => continue,
                PatternKind::Slice(Some(inner)) if slice == Some(position) => {
                    let end = build.binary(
                        BinaryOp::Subtract,
                        length,
                        build.int((elements.len() - position - 1) as i32),
                    );
                    let range = self.call_constructor(
                        self.ty(Known::Range),
                        None,
                        &[from_start.into(), end.into()],
                        span,
                    );
                    (self.element_at(list, range, span), inner)
                }
                _ if slice.is_some_and(|slice| slice < position) => (
                    self.element_at(list, build.binary(BinaryOp::Subtract, length, from_end), span),
                    element,
                ),
                _ => (self.element_at(list, from_start, span), element),
            };
            pieces.parts.push((self.read(value), self.pattern(pattern, value.ty)));
        }
        let inner = self.finish_pieces(pieces, designation);
        self.typed_pattern(input, ty, inner, span)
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
