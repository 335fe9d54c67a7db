//! `new T[n]`, `{ a, b }` and `stackalloc`.

use ilkit_diagnostic::Span;

use crate::bind::Binder;
use crate::bind::calls::counted;
use crate::bind::operand::{Operand, OperandKind};
use crate::bind::statements::Region;
use crate::bound::{Expr, ExprKind, NewArray};
use crate::symbols::{Known, Type, TypeKind};
use crate::syntax::tree::{self, ExprKind as Syntax};

/// An initialiser's elements, row by row, and how long each dimension is.
struct Rows<'a> {
    elements: Vec<Operand<'a>>,
    lengths: Vec<usize>,
}

impl<'a> Binder<'a> {
    /// The initial value of a variable, which for an array may be bare braces.
    pub(in crate::bind) fn initial_value(
        &mut self,
        syntax: &'a tree::Expr<'a>,
        ty: Type<'a>,
    ) -> Expr<'a> {
        match (syntax.kind, ty.kind()) {
            (Syntax::ArrayInitializer(_), TypeKind::Array(element, rank)) => self
                .as_task(syntax.span, |binder| {
                    binder.array_of(Some(element), rank, &[], Some(syntax), syntax.span)
                }),
            (Syntax::ArrayInitializer(_), TypeKind::Error) => self.at(syntax.span).error(),
            (Syntax::ArrayInitializer(_), _) => self.fail(
                "CS0622",
                syntax.span,
                format!(
                    "bare braces make an array, and `{ty}` is not one; write `new` before them"
                ),
            ),
            _ => self.value_as(syntax, ty),
        }
    }

    pub(in crate::bind) fn new_array(
        &mut self,
        array: &'a tree::NewArray<'a>,
        span: Span,
    ) -> Expr<'a> {
        let element = array.element.map(|element| self.env.scope.resolve_element_type(&element));
        self.array_of(element, array.rank, array.sizes, array.initializer, span)
    }

    fn array_of(
        &mut self,
        element: Option<Type<'a>>,
        rank: u8,
        sizes: &'a [tree::Expr<'a>],
        initializer: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        let mut sizes: Vec<_> = sizes.iter().map(|size| self.array_size(size)).collect();
        let mut rows = Rows { elements: Vec::new(), lengths: Vec::new() };
        match initializer {
            Some(initializer) => {
                self.gather_rows(initializer, (0, rank.into()), &mut rows);
                // Within an empty row, the lengths are as they are written.
                let written =
                    |size: &Expr<'a>| size.constant()?.integer().map(|length| length as usize);
                let inner = (rows.lengths.len()..rank.into())
                    .map(|it| sizes.get(it).and_then(written).unwrap_or(0));
                rows.lengths.extend(inner);
                sizes
                    .iter()
                    .zip(&rows.lengths)
                    .for_each(|(size, &length)| self.check_size(size, length));
                sizes = rows.lengths.iter().map(|&length| build.int(length as i32)).collect();
            }
            None if sizes.is_empty() => {
                return self.fail("CS1586", span, "a new array needs a size or its elements");
            }
            None => {}
        }
        let scope = self.env.scope;
        let Some(element) =
            element.or_else(|| Some(scope.as_element(self.common_type(&rows.elements)?, span)))
        else {
            return self.fail("CS0826", span, "these elements have no type in common");
        };
        let elements: Vec<_> =
            rows.elements.into_iter().map(|value| self.convert(value, element)).collect();
        let array =
            NewArray { sizes: self.symbols.slice(&sizes), elements: self.symbols.slice(&elements) };
        build.expr(ExprKind::NewArray(self.symbols.alloc(array)), element.array(rank))
    }

    fn array_size(&mut self, syntax: &'a tree::Expr<'a>) -> Expr<'a> {
        let operand = self.operand(syntax);
        let size = self.array_index(operand);
        match size.constant().and_then(|constant| constant.integer()) {
            Some(..0) => self.fail("CS0248", syntax.span, "an array's size cannot be negative"),
            _ => size,
        }
    }

    fn check_size(&self, size: &Expr<'a>, length: usize) {
        match size.constant().and_then(|constant| constant.integer()) {
            _ if size.is_error() => {}
            None => self.symbols.error(
                "CS0150",
                size.span,
                "a size that is followed by elements must be a constant",
            ),
            Some(written) if written == length as i128 => {}
            Some(written) => self.symbols.error(
                "CS0847",
                size.span,
                format!("expected {}, found {length}", counted(written as usize, "element")),
            ),
        }
    }

    fn gather_rows(
        &mut self,
        syntax: &'a tree::Expr<'a>,
        (depth, rank): (usize, usize),
        rows: &mut Rows<'a>,
    ) {
        match syntax.kind {
            _ if depth == rank => rows.elements.push(self.operand(syntax)),
            Syntax::ArrayInitializer(items) => {
                match rows.lengths.get(depth) {
                    None => rows.lengths.push(items.len()),
                    Some(&length) if length == items.len() => {}
                    Some(&length) => {
                        let message = format!(
                            "expected {} like the first row, found {}",
                            counted(length, "element"),
                            items.len()
                        );
                        self.symbols.error("CS0847", syntax.span, message);
                    }
                }
                items.iter().for_each(|item| self.gather_rows(item, (depth + 1, rank), rows));
            }
            _ => self.symbols.error("CS0846", syntax.span, "expected a row in braces"),
        }
    }

    pub(in crate::bind) fn stackalloc(
        &mut self,
        syntax: &'a tree::NewArray<'a>,
        span: Span,
    ) -> Operand<'a> {
        if self.env.region.contains(Region::CATCH) || self.env.finally.is_some() {
            return self
                .fail("CS0255", span, "`stackalloc` cannot be in a `catch` or `finally` block")
                .into();
        }
        let array = self.new_array(syntax, span);
        let (ExprKind::NewArray(&NewArray { sizes: &[count], elements }), Some(element)) =
            (array.kind, array.ty.vector_element())
        else {
            return if array.is_error() {
                array
            } else {
                self.fail("CS1575", span, "`stackalloc` has one dimension")
            }
            .into();
        };
        if !element.is_unmanaged() {
            return self
                .fail(
                    "CS0208",
                    span,
                    format!("`stackalloc` cannot hold `{element}`, which holds references"),
                )
                .into();
        }
        let count = self.convert(count.into(), self.ty(Known::Int32));
        let ty = Some(self.symbols.generic(Known::Span, &[element]));
        Operand { kind: OperandKind::Stackalloc(element, count.boxed(), elements), ty, span }
    }
}
