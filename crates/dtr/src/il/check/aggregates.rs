//! The making of tuples, arrays, ranges, structs and variants.

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use super::Checker;
use crate::Result;
use crate::il::declarations::Namespace;
use crate::il::paths::Meaning;
use crate::il::program::Fields;
use crate::il::typed::{Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::model::{Expr, RangeKind};

/// .NET's limit.
const LONGEST_ARRAY: u64 = 0x7FFF_FFC7;

pub(super) fn array(elements: Vec<Node>, element: Ty, span: Span) -> Node {
    let ty = Head::Array.of([element, Head::Length(elements.len() as u64).ty()]);
    Node::new(Op::Array, elements, ty, span)
}

/// A value with all its fields in order.
pub(super) fn construct(ty: Ty, variant: usize, values: Vec<Node>, span: Span) -> Node {
    Node::new(Op::Construct { variant, fields: (0..values.len()).collect() }, values, ty, span)
}

impl Checker<'_> {
    /// The arguments of `expected`, if it has this head.
    fn expected_arguments(&self, expected: Option<&Ty>, head: Head) -> Vec<Ty> {
        let expected =
            expected.map(|it| self.program.inference.shallow(it)).filter(|it| it.is(head));
        expected.map(|it| it.arguments().to_vec()).unwrap_or_default()
    }

    pub(super) fn expected_element(&mut self, expected: Option<&Ty>, collection: Head) -> Ty {
        self.expected_arguments(expected, collection)
            .into_iter()
            .next()
            .unwrap_or_else(|| self.program.fresh())
    }

    pub(super) fn tuple(
        &mut self,
        parts: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let mut types = self.expected_arguments(expected, Head::Tuple);
        types.resize_with(parts.len(), || self.program.fresh());
        let parts = parts
            .iter()
            .zip(&types)
            .map(|(part, ty)| self.coerced(part, ty))
            .collect::<Result<_>>()?;
        Ok(construct(Head::Tuple.of(types), 0, parts, span))
    }

    pub(super) fn array(&mut self, elements: &[Expr], element: Ty, span: Span) -> Result<Node> {
        let elements =
            elements.iter().map(|it| self.coerced(it, &element)).collect::<Result<_>>()?;
        Ok(array(elements, element, span))
    }

    pub(super) fn repeated_array(
        &mut self,
        value: &Expr,
        count: &Expr,
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let element = self.expected_element(expected, Head::Array);
        let length = self.program.length(count, &self.env)?;
        if matches!(length.head(), Some(Head::Length(length)) if length > LONGEST_ARRAY) {
            let what = format!("an array of more than {LONGEST_ARRAY} elements");
            return Err(unsupported(&what, span).into());
        }
        let ty = Head::Array.of([element.clone(), length]);
        let value = self.coerced(value, &element)?;
        let call = self.call_standard("repeat_array", vec![value], span)?;
        self.coerce(call, &ty)
    }

    pub(super) fn range(
        &mut self,
        kind: RangeKind,
        mut bounds: Vec<Node>,
        bound: Ty,
        span: Span,
    ) -> Node {
        let ty =
            self.program.standard_type(kind.type_name(), (!bounds.is_empty()).then_some(bound));
        if kind == RangeKind::INCLUSIVE {
            // It is not yet exhausted.
            bounds.push(Node::boolean(false, span));
        }
        construct(ty, 0, bounds, span)
    }

    /// The type and the variant that the path of a struct expression or a pattern names.
    pub(super) fn variant(&mut self, path: &str) -> Result<(Ty, usize)> {
        match self.meaning(path, Namespace::Types)? {
            Meaning::Variant(ty, variant) => Ok((ty, variant)),
            Meaning::Type(ty) if self.program.is_struct(&ty) => Ok((ty, 0)),
            _ => Err(self.env.error(format!("`{path}` is not a struct or a variant")).into()),
        }
    }

    /// The position of the field `name` among `fields`, which are those of `path`.
    pub(super) fn position(&self, fields: &Fields, name: &str, path: &str) -> Result<usize> {
        let missing = || {
            self.env
                .error(format!("`{path}` has no field `{name}`"))
                .suggesting(name, fields.keys())
        };
        Ok(fields.get_index_of(name).ok_or_else(missing)?)
    }

    pub(super) fn record(
        &mut self,
        path: &str,
        names: &[String],
        values: &[Expr],
        expected: Option<&Ty>,
        span: Span,
    ) -> Result<Node> {
        let (ty, variant) = self.variant(path)?;
        self.expect(&ty, expected);
        let declared = self.fields(&ty, variant)?;
        let mut fields: Vec<usize> =
            names.iter().map(|name| self.position(&declared, name, path)).collect::<Result<_>>()?;
        let mut children: Vec<Node> = fields
            .iter()
            .zip(values)
            .map(|(&field, value)| self.coerced(value, &declared[field]))
            .collect::<Result<_>>()?;
        let given: FxHashSet<usize> = fields.iter().copied().collect();
        let missing: Vec<usize> = (0..declared.len()).filter(|it| !given.contains(it)).collect();
        let mut effects = Vec::new();
        match (values.get(names.len()), missing.first()) {
            (Some(base), _) => {
                children = children
                    .into_iter()
                    .map(|child| self.stored("field", child, &mut effects))
                    .collect();
                let base = self.coerced(base, &ty)?;
                let base = self.stored("base", base, &mut effects);
                children.extend(missing.iter().map(|&index| {
                    base.clone().then(Op::Field { variant, index }, declared[index].clone())
                }));
                fields.extend(missing);
            }
            (None, Some(&first)) => {
                return Err(Diagnostic::error(format!(
                    "the field `{}` of `{path}` has no value",
                    declared.keys()[first]
                ))
                .at(span)
                .into());
            }
            (None, None) => {}
        }
        Ok(Node::new(Op::Construct { variant, fields }, children, ty, span).after(effects))
    }
}
