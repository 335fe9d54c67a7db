//! Patterns that take a value apart: by position, by property and as a list.

use ilkit_diagnostic::Span;

use super::Narrowed;
use crate::bind::Binder;
use crate::bind::calls::counted;
use crate::bind::operand::Receiver;
use crate::bound::{BinaryOp, Expr, Parts, Pattern, Steps, Variable};
use crate::constant::Constant;
use crate::symbols::{Known, Type, TypeDef};
use crate::syntax::tree::{self, Designation, PatternKind, RecursivePattern, Subpattern};

/// A [`Parts`] in the making.
struct Pieces<'a> {
    input: &'a Variable<'a>,
    steps: Steps<'a>,
    parts: Vec<(Expr<'a>, Pattern<'a>)>,
}

impl<'a> Binder<'a> {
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
        let setup = pieces.steps.effects.pop();
        let temporaries = symbols.slice(&pieces.steps.temporaries);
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

    pub(super) fn var_pattern(
        &mut self,
        designation: Designation<'a>,
        input: Type<'a>,
    ) -> Pattern<'a> {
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

    pub(super) fn recursive_pattern(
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

    pub(super) fn list_pattern(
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
            let from_start = build.int(position as i32);
            let from_end = build.int((elements.len() - position) as i32);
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
