//! A pattern becomes a condition, which assigns the pattern's variables as it goes.

use ilkit_diagnostic::Span;
use rustc_hash::FxHashMap;

use super::Checker;
use crate::Result;
use crate::il::typed::{LocalId, Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::model::{BinaryOp, Binding, Connective, Expr, Pattern, RangeKind};
use crate::rust::read::Reader;

/// How a name binds when it does not say: by the references that have been looked through.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Ref,
    RefMut,
    Move,
}

/// The variables of a pattern, which its alternatives share.
type Bound = FxHashMap<String, LocalId>;

impl Checker<'_> {
    /// Evaluates `value` to a place that can be named again and again at no cost.
    pub(super) fn subject<'p>(
        &mut self,
        value: Node,
        mut patterns: impl Iterator<Item = &'p Pattern>,
        effects: &mut Vec<Node>,
    ) -> Node {
        let ty = value.ty.clone();
        match value {
            _ if is_plain_place(&value) => value,
            _ if !value.is_place() => self.stored("subject", value, effects),
            _ if patterns.any(borrows_mutably) => {
                self.stored("subject", value.borrowed_mut(), effects).then(Op::Dereference, ty)
            }
            _ => self.stored("subject", value.borrowed(), effects).then(Op::Dereference, ty),
        }
    }

    /// `let pattern = value` as a condition.
    pub(super) fn test(&mut self, pattern: &Pattern, value: &Expr) -> Result<Node> {
        let (value, mut effects) = (self.expression(value, None)?, Vec::new());
        let place = self.subject(value, [pattern].into_iter(), &mut effects);
        Ok(self.matches(pattern, place, None)?.after(effects))
    }

    /// Binds a pattern that cannot fail.
    pub(super) fn destructure(&mut self, pattern: &Pattern, place: Node) -> Result<Node> {
        let span = place.span;
        Ok(self.matches(pattern, place, None)?.choose(
            Node::unit(span),
            Node::leaf(Op::Unmatched, Head::Never.ty(), span),
            Ty::unit(),
        ))
    }

    /// Whether `place` matches and the guard holds. The pattern's names come into scope.
    pub(super) fn matches(
        &mut self,
        pattern: &Pattern,
        place: Node,
        guard: Option<&Expr>,
    ) -> Result<Node> {
        // If the guard fails, the next alternative is tried, and may bind other values.
        let cases = match pattern {
            Pattern::Or(cases) if guard.is_some() && binds(pattern, |_| true) => &cases[..],
            _ => std::slice::from_ref(pattern),
        };
        let mut bound = Bound::default();
        let mut tests = Vec::new();
        for case in cases {
            if guard.is_some() && has_binding_alternatives(case) {
                return Err(unsupported(
                    "a guard on a pattern that binds names in nested alternatives",
                    place.span,
                )
                .into());
            }
            tests.push(self.pattern(case, place.clone(), Mode::Move, &mut bound)?);
        }
        bound.into_iter().for_each(|(name, local)| self.variables.bind(&name, local));
        let guard = guard.map(|guard| self.coerced(guard, &Head::Bool.ty())).transpose()?;
        // Each case gets a copy of the guard, which may hold such copies itself.
        let copied = guard.as_ref().filter(|_| cases.len() > 1).map_or(0, Node::size);
        self.program.spend(copied * cases.len(), place.span)?;
        Ok(any(
            tests.into_iter().map(|test| guard.iter().cloned().fold(test, Node::and)),
            place.span,
        ))
    }

    fn pattern(
        &mut self,
        pattern: &Pattern,
        mut place: Node,
        mut mode: Mode,
        bound: &mut Bound,
    ) -> Result<Node> {
        let span = self.reach(place.span);
        match pattern {
            Pattern::Wildcard | Pattern::Rest => return Ok(Node::boolean(true, span)),
            Pattern::Binding(binding) => return self.binding(binding, place, mode, bound),
            Pattern::Typed(inner, ty) => {
                let ty = self.lower(ty)?;
                self.program.unify(&ty, &place.ty, span)?;
                return self.pattern(inner, place, mode, bound);
            }
            Pattern::Or(cases) => {
                let tests: Vec<Node> = cases
                    .iter()
                    .map(|case| self.pattern(case, place.clone(), mode, bound))
                    .collect::<Result<_>>()?;
                return Ok(any(tests, span));
            }
            Pattern::Reference { is_mut, inner } => {
                let referent = self.program.fresh();
                let reference = if *is_mut { Head::RefMut } else { Head::Ref };
                self.program.unify(&place.ty, &reference.of([referent.clone()]), span)?;
                return self.pattern(
                    inner,
                    place.then(Op::Dereference, referent),
                    Mode::Move,
                    bound,
                );
            }
            _ => {}
        }
        while let ty = self.known(&place.ty)?
            && let Some(referent) = ty.referent()
        {
            mode = mode.min(if ty.is(Head::Ref) { Mode::Ref } else { Mode::RefMut });
            place = place.then(Op::Dereference, referent.clone());
        }
        self.value_pattern(pattern, place, mode, bound)
    }

    /// A pattern that looks through references, and a place that is none.
    fn value_pattern(
        &mut self,
        pattern: &Pattern,
        place: Node,
        mode: Mode,
        bound: &mut Bound,
    ) -> Result<Node> {
        let span = place.span;
        let (ty, variant, parts) = match pattern {
            Pattern::Constant(text) => return self.compared(place, BinaryOp::Equal, text),
            Pattern::Range { start, end, is_inclusive } => {
                let below = if *is_inclusive { BinaryOp::LessOrEqual } else { BinaryOp::Less };
                let ends = [(start, BinaryOp::GreaterOrEqual), (end, below)].into_iter();
                let tests = ends.filter_map(|(end, operator)| {
                    Some(self.compared(place.clone(), operator, end.as_ref()?))
                });
                return Ok(all(tests.collect::<Result<Vec<_>>>()?, span));
            }
            Pattern::Slice(parts) => return self.slice(parts, place, mode, bound),
            Pattern::Tuple(parts) => {
                let is_open = parts.contains(&Pattern::Rest);
                let count =
                    if is_open { self.structure(&place)?.arguments().len() } else { parts.len() };
                let ty = Head::Tuple.of((0..count).map(|_| self.program.fresh()));
                (ty, 0, self.positioned(parts, count)?)
            }
            Pattern::Variant { path, fields } => {
                let (ty, variant) = self.variant(path)?;
                let count = self.fields(&ty, variant)?.len();
                (ty, variant, self.positioned(fields, count)?)
            }
            Pattern::Struct { path, fields, .. } => {
                let (ty, variant) = self.variant(path)?;
                let declared = self.fields(&ty, variant)?;
                let parts = fields
                    .iter()
                    .map(|(name, field)| Ok((self.position(&declared, name, path)?, field)));
                (ty, variant, parts.collect::<Result<_>>()?)
            }
            _ => return Err(unsupported(&format!("the pattern `{pattern}`"), span).into()),
        };
        self.program.unify(&place.ty, &ty, span)?;
        let declared = self.fields(&ty, variant)?;
        let mut tests = Vec::from_iter(
            self.program
                .is_enum(&ty)
                .then(|| place.clone().then(Op::IsVariant(variant), Head::Bool.ty())),
        );
        for (index, part) in parts {
            let field = place.clone().then(Op::Field { variant, index }, declared[index].clone());
            tests.push(self.pattern(part, field, mode, bound)?);
        }
        Ok(all(tests, span))
    }

    /// Each of `parts` with the position that it matches among `count`.
    fn positioned<'p>(
        &self,
        parts: &'p [Pattern],
        count: usize,
    ) -> Result<Vec<(usize, &'p Pattern)>> {
        let rest = parts.iter().position(|part| *part == Pattern::Rest);
        let fits = if rest.is_some() { parts.len() - 1 <= count } else { parts.len() == count };
        if !fits {
            return Err(self
                .env
                .error(format!("this pattern has {} parts, but the value has {count}", parts.len()))
                .into());
        }
        let position = |index: usize| {
            if rest.is_some_and(|rest| index > rest) { count + index - parts.len() } else { index }
        };
        Ok(parts
            .iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != rest)
            .map(|(index, part)| (position(index), part))
            .collect())
    }

    fn compared(&mut self, place: Node, operator: BinaryOp, constant: &str) -> Result<Node> {
        let span = place.span;
        let mut constant =
            self.expression(&Reader::within(constant, span).whole_expression()?, None)?;
        if let Op::Construct { variant, .. } = constant.op {
            self.program.unify(&place.ty, &constant.ty, span)?;
            let is_enum = self.program.is_enum(&constant.ty);
            return Ok(if is_enum {
                place.then(Op::IsVariant(variant), Head::Bool.ty())
            } else {
                Node::boolean(true, span)
            });
        }
        if let Some(referent) = self.known(&constant.ty)?.referent() {
            constant = constant.then(Op::Dereference, referent.clone());
        } else {
            self.program.unify(&place.ty, &constant.ty, span)?;
        }
        self.binary(operator, place, constant, span)
    }

    fn binding(
        &mut self,
        binding: &Binding,
        place: Node,
        mode: Mode,
        bound: &mut Bound,
    ) -> Result<Node> {
        let span = place.span;
        let inner = binding
            .inner
            .as_ref()
            .map(|inner| self.pattern(inner, place.clone(), mode, bound))
            .transpose()?;
        let value = match (binding.is_ref, binding.is_mut, mode) {
            (true, false, _) | (false, false, Mode::Ref) => place.borrowed(),
            (true, true, _) | (false, false, Mode::RefMut) => place.borrowed_mut(),
            (false, true, _) | (false, false, Mode::Move) => place,
        };
        let new_local = || self.local(&binding.name, value.ty.clone());
        let local = *bound.entry(binding.name.clone()).or_insert_with(new_local);
        let variable = self.variable(local, span);
        self.program.unify(&variable.ty, &value.ty, span)?;
        Ok(all(
            inner
                .into_iter()
                .chain([Node::boolean(true, span).after(vec![variable.assign(value)])]),
            span,
        ))
    }

    fn slice(
        &mut self,
        parts: &[Pattern],
        place: Node,
        mode: Mode,
        bound: &mut Bound,
    ) -> Result<Node> {
        let span = place.span;
        let is_rest = |part: &Pattern| match part {
            Pattern::Binding(binding) => binding.inner.as_deref() == Some(&Pattern::Rest),
            _ => *part == Pattern::Rest,
        };
        let rest = parts.iter().position(is_rest);
        let number = |value: usize| Node::integer(value as u128, Ty::named("usize"), span);
        let length = self.call_method(place.clone(), "len", Vec::new(), &[], None, span)?;
        let from_end = |distance: usize| {
            length.clone().with(Op::Binary(BinaryOp::Subtract), number(distance), length.ty.clone())
        };
        let mut tests = vec![match rest {
            Some(_) => length.clone().compare(BinaryOp::GreaterOrEqual, number(parts.len() - 1)),
            None => length.clone().compare(BinaryOp::Equal, number(parts.len())),
        }];
        for (position, part) in parts.iter().enumerate() {
            let index = match rest {
                Some(rest) if position > rest => from_end(parts.len() - position),
                Some(rest) if position == rest => {
                    if matches!(part, Pattern::Binding(Binding { is_ref: false, .. }))
                        && mode == Mode::Move
                    {
                        return Err(
                            unsupported("taking the rest of an array by value", span).into()
                        );
                    }
                    self.range(
                        RangeKind::HALF_OPEN,
                        vec![number(rest), from_end(parts.len() - rest - 1)],
                        length.ty.clone(),
                        span,
                    )
                }
                _ => number(position),
            };
            let element = self.index(place.clone(), index, span)?;
            tests.push(self.pattern(part, element, mode, bound)?);
        }
        Ok(all(tests, span))
    }
}

fn all(tests: impl IntoIterator<Item = Node>, span: Span) -> Node {
    join(Connective::And, tests.into_iter().collect(), span)
}

fn any(tests: impl IntoIterator<Item = Node>, span: Span) -> Node {
    join(Connective::Or, tests.into_iter().collect(), span)
}

/// A balanced tree, since a pattern may be far wider than the stack is deep.
fn join(connective: Connective, mut tests: Vec<Node>, span: Span) -> Node {
    if tests.len() <= 1 {
        return tests.pop().unwrap_or_else(|| Node::boolean(connective == Connective::And, span));
    }
    let right = join(connective, tests.split_off(tests.len() / 2), span);
    join(connective, tests, span).with(Op::Logical(connective), right, Head::Bool.ty())
}

fn is_plain_place(node: &Node) -> bool {
    matches!(node.op, Op::Local(_) | Op::Field { .. } | Op::Dereference)
        && node.children.iter().all(is_plain_place)
}

fn binds(pattern: &Pattern, test: impl Fn(&Binding) -> bool) -> bool {
    pattern.contains(&|part| matches!(part, Pattern::Binding(binding) if test(binding)))
}

fn borrows_mutably(pattern: &Pattern) -> bool {
    binds(pattern, |binding| binding.is_ref && binding.is_mut)
}

fn has_binding_alternatives(pattern: &Pattern) -> bool {
    pattern.contains(&|part| matches!(part, Pattern::Or(_)) && binds(part, |_| true))
}
