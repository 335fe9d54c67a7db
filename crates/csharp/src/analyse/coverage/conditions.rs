//! Patterns as conditions on numbered values: the input, and the parts that patterns look into.

use rustc_hash::FxHashMap;

use crate::bound::{BinaryOp, Expr, ExprKind, Parts, Pattern};
use crate::constant::{Constant, ConstantKey};
use crate::symbols::{Field, INDEXER, Known, Method, Property, Type};
use crate::typing::upcasts;

/// Both ends are included.
pub(super) type Range = (i128, i128);

/// What strings and decimals are numbered within, in the order that they are met.
const UNORDERED: Range = (0, i64::MAX as i128);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Value(usize);

pub(super) enum Condition<'a> {
    Test(Value, Test<'a>),
    Not(Box<Condition<'a>>),
    All(Vec<Condition<'a>>),
}

#[derive(Clone, Copy)]
pub(super) enum Test<'a> {
    NotNull,
    Type(Type<'a>),
    /// The value is a number, which can be any of `domain`.
    Within {
        range: Range,
        domain: Range,
    },
}

impl Condition<'_> {
    const ALWAYS: Self = Condition::All(Vec::new());

    pub(super) fn negated(self) -> Self {
        Condition::Not(Box::new(self))
    }
}

/// How one value is got from another. The same step from the same value gives the same result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step<'a> {
    /// The number that it is, when it has this type.
    Number(Type<'a>),
    Field(Field<'a>),
    Property(Property<'a>),
    Length,
    /// One of the results of a `Deconstruct`.
    Output(Method<'a>, usize),
    Element(ConstantKey<'a>),
    ElementFromEnd(ConstantKey<'a>),
}

/// What a pattern is applied to.
#[derive(Clone, Copy)]
struct Input<'a> {
    value: Value,
    ty: Type<'a>,
    /// It is the length of a list, which the language takes to be never negative.
    is_length: bool,
}

pub(super) struct Values<'a> {
    whole: Input<'a>,
    count: usize,
    parts: FxHashMap<(Value, Step<'a>), Value>,
    unordered: FxHashMap<ConstantKey<'a>, i128>,
}

impl<'a> Values<'a> {
    pub(super) fn new(ty: Type<'a>) -> Self {
        let whole = Input { value: Value(0), ty, is_length: false };
        Self { whole, count: 1, parts: FxHashMap::default(), unordered: FxHashMap::default() }
    }

    /// That the whole input matches a pattern.
    pub(super) fn condition(&mut self, pattern: &Pattern<'a>) -> Condition<'a> {
        self.matching(self.whole, pattern)
    }

    fn matching(&mut self, input: Input<'a>, pattern: &Pattern<'a>) -> Condition<'a> {
        match *pattern {
            Pattern::Any | Pattern::Bind(_) => Condition::ALWAYS,
            Pattern::Null => not_null(input).negated(),
            Pattern::Equal(constant) => self.comparison(input, BinaryOp::Equal, constant),
            Pattern::Relational(op, constant) => self.comparison(input, op, constant),
            Pattern::Type(ty, inner) => {
                let has_type = match input.ty.without_nullable() == ty || upcasts(input.ty, ty) {
                    true => not_null(input),
                    false => Condition::Test(input.value, Test::Type(ty)),
                };
                Condition::All(vec![has_type, self.matching(Input { ty, ..input }, inner)])
            }
            Pattern::Parts(parts) => {
                let part_matches = |(part, pattern): &(Expr<'a>, Pattern<'a>)| {
                    let value = self.part(input.value, parts, part);
                    self.matching(Input { value, ty: part.ty, is_length: is_length(part) }, pattern)
                };
                Condition::All(parts.parts.iter().map(part_matches).collect())
            }
            Pattern::Not(inner) => self.matching(input, inner).negated(),
            Pattern::And(left, right) => {
                Condition::All([left, right].map(|side| self.matching(input, side)).into())
            }
            Pattern::Or(left, right) => {
                let failures = [left, right].map(|side| self.matching(input, side).negated());
                Condition::All(failures.into()).negated()
            }
        }
    }

    fn comparison(
        &mut self,
        input: Input<'a>,
        op: BinaryOp,
        constant: Constant<'a>,
    ) -> Condition<'a> {
        let mut value = self.after(input.value, Step::Number(input.ty));
        let (number, domain) = match constant.key() {
            ConstantKey::Number(number) => (number, domain(input)),
            key => {
                // Nothing is known of the order of decimals.
                value = if op == BinaryOp::Equal { value } else { self.unknown() };
                let next = self.unordered.len() as i128 + 1;
                (*self.unordered.entry(key).or_insert(next), UNORDERED)
            }
        };
        let greatest = if constant.float().is_some() { ConstantKey::INFINITY } else { domain.1 };
        let range = match op {
            BinaryOp::Less => (domain.0, number - 1),
            BinaryOp::LessOrEqual => (domain.0, number),
            BinaryOp::Greater => (number + 1, greatest),
            BinaryOp::GreaterOrEqual => (number, greatest),
            _ => (number, number),
        };
        Condition::All(vec![
            not_null(input),
            Condition::Test(value, Test::Within { range, domain }),
        ])
    }

    /// The value that an expression of a pattern's parts gets from their input.
    fn part(&mut self, input: Value, parts: &Parts<'a>, expr: &Expr<'a>) -> Value {
        let step = match expr.kind {
            ExprKind::Variable(variable) if variable == parts.input => return input,
            ExprKind::Copy(inner) => return self.part(input, parts, inner),
            ExprKind::Field(Some(holder), field) => {
                let holder = self.part(input, parts, holder);
                return self.after(holder, Step::Field(field));
            }
            ExprKind::Variable(variable) => {
                let position = parts.temporaries.iter().position(|&other| other == variable);
                match parts.setup.map(|setup| setup.kind).zip(position) {
                    Some((ExprKind::Call(call), position)) => {
                        Some(Step::Output(call.method, position))
                    }
                    _ => None,
                }
            }
            ExprKind::Length(_) => Some(Step::Length),
            ExprKind::Element(_, [index]) => element(index),
            ExprKind::Property(access) => match access.args {
                [index] => element(&index.value),
                _ => Some(Step::Property(access.property)),
            },
            ExprKind::Call(call) if expr.is_variable() => {
                call.args.first().and_then(|index| element(&index.value))
            }
            _ => None,
        };
        match step {
            Some(step) => self.after(input, step),
            None => self.unknown(),
        }
    }

    fn after(&mut self, value: Value, step: Step<'a>) -> Value {
        let unknown = self.unknown();
        *self.parts.entry((value, step)).or_insert(unknown)
    }

    fn unknown(&mut self) -> Value {
        self.count += 1;
        Value(self.count)
    }
}

fn not_null(input: Input<'_>) -> Condition<'_> {
    match input.ty.is_value_type() && !input.ty.is_nullable() {
        true => Condition::ALWAYS,
        false => Condition::Test(input.value, Test::NotNull),
    }
}

fn domain(input: Input<'_>) -> Range {
    match input.ty.underlying().known() {
        _ if input.is_length => (0, i32::MAX.into()),
        Some(Known::Boolean) => (0, 1),
        Some(Known::Single | Known::Double) => (-ConstantKey::INFINITY, ConstantKey::NAN),
        Some(Known::IntPtr) => (i64::MIN.into(), i64::MAX.into()),
        Some(Known::UIntPtr) => (0, u64::MAX.into()),
        known => known.and_then(Known::range).unwrap_or((i64::MIN.into(), u64::MAX.into())),
    }
}

fn element<'a>(index: &Expr<'a>) -> Option<Step<'a>> {
    match index.kind {
        ExprKind::Binary { right, .. } => Some(Step::ElementFromEnd(right.constant()?.key())),
        _ => Some(Step::Element(index.constant()?.key())),
    }
}

fn is_length(part: &Expr<'_>) -> bool {
    match part.kind {
        ExprKind::Length(_) => true,
        ExprKind::Property(access) => {
            let Property { def, owner } = access.property;
            let is_list = !owner.members(INDEXER).is_empty();
            is_list && matches!(def.name, "Length" | "Count") && part.ty.is(Known::Int32)
        }
        _ => false,
    }
}
