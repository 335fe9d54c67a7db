//! `a[i]`, `^i` and `i..j`.

use ilkit_diagnostic::Span;

use super::Binder;
use super::calls::{Arg, Overload, Request, counted};
use super::operand::{Operand, Receiver};
use crate::bound::{BinaryOp, Expr, ExprKind, Steps};
use crate::constant::Constant;
use crate::symbols::{Known, MemberDef, Property, Type, TypeKind};
use crate::syntax::tree::{self, Ident};

/// A position that may count from the end, evaluated as far as it can be without the length.
enum Position<'a> {
    FromStart(Expr<'a>),
    FromEnd(Expr<'a>),
    Index(Expr<'a>),
}

impl<'a> Binder<'a> {
    pub(super) fn index_from_end(&mut self, offset: &'a tree::Expr<'a>, span: Span) -> Expr<'a> {
        let offset = self.value_as(offset, self.ty(Known::Int32));
        self.call_constructor(
            self.ty(Known::Index),
            None,
            &[offset.into(), self.at(span).bool(true).into()],
            span,
        )
    }

    pub(super) fn range(
        &mut self,
        start: Option<&'a tree::Expr<'a>>,
        end: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> Expr<'a> {
        let (build, index) = (self.at(span), self.ty(Known::Index));
        let ends = [(start, false), (end, true)].map(|(written, is_end)| match written {
            Some(written) => self.value_as(written, index).into(),
            None => self
                .call_constructor(
                    index,
                    None,
                    &[build.int(0).into(), build.bool(is_end).into()],
                    span,
                )
                .into(),
        });
        self.call_constructor(self.ty(Known::Range), None, &ends, span)
    }

    pub(super) fn element_access(
        &mut self,
        receiver: &'a tree::Expr<'a>,
        args: &'a [tree::Argument<'a>],
        span: Span,
    ) -> Expr<'a> {
        let receiver = match receiver.kind {
            tree::ExprKind::Base => self.base_receiver(receiver.span),
            _ => {
                let value = self.value(receiver);
                Receiver::Value(self.inline_array_as_span(value))
            }
        };
        let args = self.arguments(args);
        self.index(receiver, &args, span)
    }

    pub(super) fn index(
        &mut self,
        receiver: Receiver<'a>,
        args: &[Arg<'a>],
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        let Some(instance) =
            self.written_instance(receiver).filter(|instance| !instance.is_error())
        else {
            return build.error();
        };
        if let Some(arg) = args
            .iter()
            .find(|arg| arg.name.is_some() || arg.ref_kind.is_ref())
            .filter(|_| instance.ty.def().is_none() && !instance.ty.is_param())
        {
            let code = if arg.name.is_some() { "CS1742" } else { "CS1615" };
            return self.fail(
                code,
                arg.value.span,
                "this index takes no name, `ref`, `in` or `out`",
            );
        }
        let only = match args {
            [arg]
                if arg
                    .value
                    .has_type(|ty| matches!(ty.known(), Some(Known::Index | Known::Range))) =>
            {
                Some(self.natural(arg.value))
            }
            _ => None,
        };
        match (instance.ty.kind(), only) {
            (TypeKind::Array(_, 1), Some(range)) if range.ty.is(Known::Range) => self.call_static(
                self.ty(Known::RuntimeHelpers),
                "GetSubArray",
                &[instance, range],
                span,
            ),
            (TypeKind::Array(_, 1), Some(index)) => self.by_position(instance, index, span),
            (TypeKind::Array(element, rank), _) if usize::from(rank) == args.len() => {
                let indices: Vec<_> = args.iter().map(|arg| self.array_index(arg.value)).collect();
                build.expr(
                    ExprKind::Element(instance.boxed(), self.symbols.slice(&indices)),
                    element,
                )
            }
            (TypeKind::Array(_, rank), _) => self.fail(
                "CS0022",
                span,
                format!(
                    "`{}` has {}, not {}",
                    instance.ty,
                    counted(rank.into(), "dimension"),
                    args.len()
                ),
            ),
            (TypeKind::Pointer(_), None) if args.len() == 1 => {
                let address = self.binary(BinaryOp::Add, [instance.into(), args[0].value], span);
                self.dereference(address, span)
            }
            (_, Some(position)) if self.length_of(instance).is_some() => {
                let declared =
                    self.attempt(|binder| binder.indexer(receiver, instance, args, span));
                declared.unwrap_or_else(|| self.by_position(instance, position, span))
            }
            _ => self.indexer(receiver, instance, args, span),
        }
    }

    pub(super) fn array_index(&mut self, index: Operand<'a>) -> Expr<'a> {
        let is_native =
            index.has_type(|ty| matches!(ty.known(), Some(Known::IntPtr | Known::UIntPtr)));
        let types =
            [Known::Int32, Known::UInt32, Known::Int64, Known::UInt64].map(|known| self.ty(known));
        let fitting = index
            .ty
            .filter(|_| is_native)
            .or_else(|| types.into_iter().find(|&ty| self.can_convert(&index, ty)));
        self.convert(index, fitting.unwrap_or(types[0]))
    }

    fn indexer(
        &mut self,
        receiver: Receiver<'a>,
        instance: Expr<'a>,
        args: &[Arg<'a>],
        span: Span,
    ) -> Expr<'a> {
        let indexers = match receiver {
            Receiver::Base(_) => {
                self.find_indexers(instance.ty.base().unwrap_or(instance.ty), None)
            }
            _ => self.find_indexers(instance.ty, Some(instance.ty)),
        };
        if indexers.is_empty() {
            return self.fail(
                "CS0021",
                span,
                format!("`{}` cannot be indexed with `[]`", instance.ty),
            );
        }
        let overload = |indexer: &Property<'a>| {
            let method = indexer.def.accessors().next()?.on(indexer.owner);
            let first =
                std::iter::successors(Some(*indexer), |indexer| indexer.overridden()).last()?;
            Some(Overload { method, params: indexer.def.params(), declarer: first.owner })
        };
        let overloads: Vec<_> = indexers.iter().filter_map(overload).collect();
        let candidate = match self.resolve(&overloads, Request::from(args)) {
            Ok(candidate) => candidate,
            Err(failure) => {
                self.report_failure(
                    failure,
                    Request::from(args),
                    Ident { text: "this[]", span },
                    span,
                );
                return self.at(span).error();
            }
        };
        let indexer = indexers[candidate.position];
        let (mut instance, dispatch) =
            self.target(receiver, MemberDef::Property(indexer.def), span);
        let mut steps = self.at(span).steps();
        let args = self.pass_arguments(&candidate, args, &mut instance, &mut steps, span);
        steps.finish(self.property_of((instance, dispatch), indexer, args, span))
    }

    /// Its `Length` or `Count`.
    pub(super) fn length_of(&mut self, collection: Expr<'a>) -> Option<Expr<'a>> {
        let has = |name: &&'a str| {
            self.find_property(collection.ty, name)
                .is_some_and(|property| property.ty().is(Known::Int32))
        };
        let name = ["Length", "Count"].into_iter().find(has)?;
        Some(self.get(collection, name))
    }

    /// An `Index` or `Range` on a type that only knows its length and `int`s.
    fn by_position(&mut self, collection: Expr<'a>, position: Expr<'a>, span: Span) -> Expr<'a> {
        let build = self.at(span);
        let mut steps = build.steps();
        let collection = self.keep_receiver(&mut steps, collection);
        let Some(length) = self.length_of(collection) else { return build.error() };
        if position.ty.is(Known::Index) {
            let position = Self::position(position, &mut steps);
            let offset = self.offset(position, length);
            let element = self.element_at(collection, offset, span);
            return steps.finish(element);
        }
        let ends = match position.kind {
            ExprKind::New(call) if call.args.len() == 2 => [0, 1].map(|end| call.args[end].value),
            _ => {
                let range = steps.keep(position);
                ["Start", "End"].map(|end| self.get(range, end))
            }
        };
        let [start, end] = ends.map(|end| Self::position(end, &mut steps));
        let length = steps.keep(length);
        let start = steps.keep(self.offset(start, length));
        let count = build.binary(BinaryOp::Subtract, self.offset(end, length), start);
        steps.finish(self.slice_of(collection, start, count, span))
    }

    pub(super) fn element_at(
        &mut self,
        collection: Expr<'a>,
        offset: Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        self.index(Receiver::Value(collection), &[offset.into()], span)
    }

    fn slice_of(
        &mut self,
        collection: Expr<'a>,
        start: Expr<'a>,
        count: Expr<'a>,
        span: Span,
    ) -> Expr<'a> {
        let name = if collection.ty.is(Known::String) { "Substring" } else { "Slice" };
        self.call_named(Receiver::Value(collection), name, &[start, count], span)
    }

    /// Sees through `^n` and through an `int` that was just made an `Index`.
    fn position(index: Expr<'a>, steps: &mut Steps<'a>) -> Position<'a> {
        let is_index = |ty: Type<'a>| ty.is(Known::Index);
        match index.kind {
            ExprKind::New(call) if call.args.len() == 2 && call.args[1].param == 1 => {
                match call.args[1].value.constant() {
                    Some(Constant::Bool(true)) => Position::FromEnd(steps.keep(call.args[0].value)),
                    Some(_) => Position::FromStart(steps.keep(call.args[0].value)),
                    None => Position::Index(steps.keep(index)),
                }
            }
            ExprKind::Call(call)
                if is_index(call.method.owner) && call.method.def.name == "op_Implicit" =>
            {
                Position::FromStart(steps.keep(call.args[0].value))
            }
            _ => Position::Index(steps.keep(index)),
        }
    }

    fn offset(&mut self, position: Position<'a>, length: Expr<'a>) -> Expr<'a> {
        match position {
            Position::FromStart(offset) => offset,
            Position::FromEnd(offset) => {
                self.at(offset.span).binary(BinaryOp::Subtract, length, offset)
            }
            Position::Index(index) => {
                self.call_named(Receiver::Value(index), "GetOffset", &[length], index.span)
            }
        }
    }
}
