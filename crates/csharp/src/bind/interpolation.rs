//! `$"…"`, as a string, a handler or a format.

use ilkit_diagnostic::Span;

use super::Binder;
use super::calls::Arg;
use super::operand::{Element, Operand, OperandKind, Piece, Receiver};
use crate::bound::{Expr, ExprKind, LogicalOp, Steps};
use crate::constant::Constant;
use crate::symbols::{CONSTRUCTOR, Known, Mark, RefKind, Type};
use crate::syntax::tree::{Ident, InterpolatedPart};

/// Up to this many strings, `string.Concat` beats a handler.
const MAX_CONCATENATED: usize = 4;

/// The piece as a string, if it is one already.
fn plain_text<'a>(binder: &Binder<'a>, piece: &Piece<'a>, span: Span) -> Option<Expr<'a>> {
    match *piece {
        Piece::Text(text) => Some(binder.at(span).utf16(text)),
        Piece::Hole { value, alignment: None, format: None } => {
            value.value().filter(|value| value.ty.is(Known::String))
        }
        Piece::Hole { .. } => None,
    }
}

impl<'a> Binder<'a> {
    pub(super) fn interpolated(
        &mut self,
        parts: &'a [InterpolatedPart<'a>],
        span: Span,
    ) -> Operand<'a> {
        let pieces: Vec<_> = parts.iter().map(|part| self.piece(part)).collect();
        let constant =
            |piece| plain_text(self, piece, span).filter(|text| text.constant().is_some());
        if let Some(texts) = pieces.iter().map(constant).collect::<Option<Vec<_>>>() {
            return self.concat(&texts, span).into();
        }
        Operand {
            kind: OperandKind::Interpolated(self.symbols.slice(&pieces)),
            ty: Some(self.ty(Known::String)),
            span,
        }
    }

    fn piece(&mut self, part: &InterpolatedPart<'a>) -> Piece<'a> {
        match *part {
            InterpolatedPart::Text(text) => Piece::Text(text),
            InterpolatedPart::Hole { value, alignment, format } => {
                let mut value = self.operand(value);
                if value.ty.is_none() && !value.is_null() {
                    value = self.convert(value, self.ty(Known::Object)).into();
                }
                Piece::Hole {
                    value,
                    alignment: alignment
                        .map(|width| self.constant_as(width, self.ty(Known::Int32))),
                    format,
                }
            }
        }
    }

    /// Whether an interpolated string becomes one of these with no string between.
    pub(super) fn takes_interpolation(ty: Type<'a>) -> bool {
        matches!(ty.known(), Some(Known::IFormattable | Known::FormattableString))
            || ty.def().is_some_and(|def| def.marks().has(Mark::InterpolatedStringHandler))
    }

    /// `shared` are what a handler's constructor takes after the two lengths.
    pub(super) fn interpolation_as(
        &mut self,
        pieces: &[Piece<'a>],
        ty: Type<'a>,
        shared: &[Expr<'a>],
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        if matches!(ty.known(), Some(Known::IFormattable | Known::FormattableString)) {
            return self.formattable(pieces, span);
        }
        let mut steps = build.steps();
        if !ty.is(Known::String) {
            let handler = self.fill_handler(pieces, ty, shared, &mut steps);
            return steps.finish(handler);
        }
        let texts =
            pieces.iter().map(|piece| plain_text(self, piece, span)).collect::<Option<Vec<_>>>();
        match texts.as_deref() {
            Some([only]) => {
                build.expr(ExprKind::Coalesce(only.boxed(), build.string("").boxed()), ty)
            }
            Some(texts) if texts.len() <= MAX_CONCATENATED => self.concat(texts, span),
            _ => {
                let handler = self.fill_handler(
                    pieces,
                    self.ty(Known::DefaultInterpolatedStringHandler),
                    &[],
                    &mut steps,
                );
                steps.finish(self.call_named(
                    Receiver::Value(handler),
                    "ToStringAndClear",
                    &[],
                    span,
                ))
            }
        }
    }

    fn fill_handler(
        &mut self,
        pieces: &[Piece<'a>],
        ty: Type<'a>,
        shared: &[Expr<'a>],
        steps: &mut Steps<'a>,
    ) -> Expr<'a> {
        let build = steps.build;
        let text_length: usize = pieces
            .iter()
            .map(|piece| if let Piece::Text(text) = piece { text.len() } else { 0 })
            .sum();
        let holes = pieces.iter().filter(|piece| matches!(piece, Piece::Hole { .. })).count();
        let lengths = [text_length, holes].map(|length| build.int(length as i32));
        let mut args: Vec<Arg<'a>> =
            lengths.iter().chain(shared).map(|&value| value.into()).collect();
        let asks_first = ty.methods(CONSTRUCTOR).any(|constructor| {
            constructor
                .def
                .params()
                .get(args.len()..)
                .is_some_and(|rest| matches!(rest, [last] if last.ref_kind == RefKind::Out))
        });
        let is_wanted = asks_first.then(|| steps.temporary(self.ty(Known::Boolean)));
        args.extend(is_wanted.map(|flag| Arg { ref_kind: RefKind::Out, ..flag.into() }));
        let handler = steps.keep(self.call_constructor(ty, None, &args, build.span));

        let calls: Vec<_> = pieces.iter().map(|piece| self.append(handler, piece)).collect();
        let mut appends = build.steps();
        match calls.iter().all(|call| call.ty.is(Known::Boolean)) {
            true => appends.effects.extend(
                calls.into_iter().reduce(|all, next| build.logical(LogicalOp::And, all, next)),
            ),
            false => appends.effects = calls,
        }
        match is_wanted {
            Some(flag) => steps.effects.push(build.conditional(
                flag,
                appends.finish(build.nothing()),
                build.nothing(),
            )),
            None => steps.effects.append(&mut appends.effects),
        }
        handler
    }

    fn append(&mut self, handler: Expr<'a>, piece: &Piece<'a>) -> Expr<'a> {
        let build = self.at(handler.span);
        let receiver = Receiver::Value(handler);
        match *piece {
            Piece::Text(text) => {
                self.call_named(receiver, "AppendLiteral", &[build.utf16(text)], handler.span)
            }
            Piece::Hole { value, alignment, format } => {
                let named = |text, value: Expr<'a>| Arg {
                    name: Some(Ident { text, span: value.span }),
                    ..value.into()
                };
                let mut args = vec![value.into()];
                args.extend(alignment.map(|width| named("alignment", width)));
                args.extend(format.map(|format| named("format", build.utf16(format))));
                self.call_with(receiver, "AppendFormatted", &[], &args, value.span)
            }
        }
    }

    fn formattable(&mut self, pieces: &[Piece<'a>], span: Span) -> Expr<'a> {
        let (mut format, mut values) = (Vec::<u16>::new(), Vec::new());
        for piece in pieces {
            match *piece {
                Piece::Text(text) => {
                    let copies = |unit: u16| {
                        if unit == u16::from(b'{') || unit == u16::from(b'}') { 2 } else { 1 }
                    };
                    format.extend(
                        text.iter().flat_map(|&unit| std::iter::repeat_n(unit, copies(unit))),
                    );
                }
                Piece::Hole { value, alignment, format: specifier } => {
                    format.extend(format!("{{{}", values.len()).encode_utf16());
                    if let Some(Constant::I32(width)) = alignment.and_then(|width| width.constant())
                    {
                        format.extend(format!(",{width}").encode_utf16());
                    }
                    format.extend(specifier.into_iter().flat_map(|text| {
                        [u16::from(b':')].into_iter().chain(text.iter().copied())
                    }));
                    format.push(b'}'.into());
                    values.push(Element::Single(value));
                }
            }
        }
        let values = self.collection_as(&values, self.ty(Known::Object).array(1), span);
        let format = self.at(span).utf16(self.symbols.slice(&format));
        self.call_static(
            self.ty(Known::FormattableStringFactory),
            "Create",
            &[format, values],
            span,
        )
    }
}
