//! `while`, `do`, `for` and `foreach`.

use super::Region;
use crate::bind::Binder;
use crate::bind::operand::Receiver;
use crate::bind::writability::Write;
use crate::bound::{
    Disposal, Enumerator, Expr, ExprKind, Foreach, Iteration, Locals, Loop, Stmt, StmtKind,
    Variable, VariableKind,
};
use crate::symbols::{Known, Type};
use crate::syntax::tree::{self, ForeachVariable, Ident, TypeUse};
use crate::typing;

const LOOP: Region = Region::BREAKABLE.union(Region::CONTINUABLE);

/// How a collection gives its elements.
pub(in crate::bind) struct Iterated<'a> {
    collection: Expr<'a>,
    iteration: Iteration<'a>,
    pub element: Type<'a>,
}

impl<'a> Iterated<'a> {
    pub(in crate::bind) fn each(
        self,
        locals: Locals<'a>,
        element: &'a Variable<'a>,
        assignment: Expr<'a>,
        body: Stmt<'a>,
    ) -> Foreach<'a> {
        let Self { collection, iteration, .. } = self;
        Foreach {
            collection,
            iteration,
            locals,
            element,
            assignment,
            in_span: collection.span,
            body,
        }
    }
}

impl<'a> Binder<'a> {
    pub(super) fn loop_parts(
        &mut self,
        condition: Option<&'a tree::Expr<'a>>,
        steps: &'a [tree::Expr<'a>],
        body: &'a tree::Stmt<'a>,
    ) -> &'a Loop<'a> {
        let ((condition, steps, body), locals) = self.scoped(|binder| {
            let condition = condition.map(|condition| binder.condition(condition));
            let steps: Vec<_> = steps
                .iter()
                .map(|step| binder.at(step.span).evaluate(binder.expression_statement(step)))
                .collect();
            (condition, binder.symbols.slice(&steps), binder.in_region(LOOP, body))
        });
        self.symbols.alloc(Loop { locals, condition, steps, body })
    }

    pub(super) fn do_loop(
        &mut self,
        body: &'a tree::Stmt<'a>,
        condition: &'a tree::Expr<'a>,
    ) -> &'a Loop<'a> {
        let ((body, condition), locals) =
            self.scoped(|binder| (binder.in_region(LOOP, body), binder.condition(condition)));
        self.symbols.alloc(Loop { locals, condition: Some(condition), steps: &[], body })
    }

    pub(super) fn for_loop(&mut self, syntax: &'a tree::For<'a>) -> StmtKind<'a> {
        let ((initializers, rest), locals) = self.scoped(|binder| {
            (
                binder.statements(syntax.initializers),
                binder.loop_parts(syntax.condition, syntax.steps, syntax.body),
            )
        });
        StmtKind::For(locals, initializers, rest)
    }

    pub(super) fn foreach(&mut self, syntax: &'a tree::Foreach<'a>) -> StmtKind<'a> {
        let collection = self.value(syntax.collection);
        let iterated = self.iterate(collection);
        let element = self.at(syntax.in_span).alias(iterated.element);
        let ((assignment, body), locals) = self.scoped(|binder| {
            let assignment = match syntax.variable {
                ForeachVariable::Single(ty, name) => {
                    binder.loop_variable(ty, name, element, &iterated)
                }
                ForeachVariable::Deconstruction(targets) => {
                    let target = binder.deconstruction_target(targets, VariableKind::Foreach);
                    binder.deconstruct(
                        &target,
                        binder.at(targets.span).read(element).into(),
                        targets.span,
                    )
                }
            };
            (assignment, binder.in_region(LOOP, syntax.body))
        });
        StmtKind::Foreach(self.symbols.alloc(Foreach {
            in_span: syntax.in_span,
            ..iterated.each(locals, element, assignment, body)
        }))
    }

    fn loop_variable(
        &mut self,
        declared: TypeUse<'a>,
        name: Ident<'a>,
        element: &'a Variable<'a>,
        iterated: &Iterated<'a>,
    ) -> Expr<'a> {
        let build = self.at(declared.ty.span.to(name.span));
        let ty = self.declared_type(&declared.ty).unwrap_or(iterated.element);
        let target =
            build.read(self.declare_local(name, VariableKind::Foreach, declared.ref_kind, ty));
        if !declared.ref_kind.is_ref() {
            let value = build.read(element);
            return build
                .assign(target, if value.ty == ty { value } else { self.cast(value.into(), ty) });
        }
        let current = match iterated.iteration {
            Iteration::Enumerator(enumerator) => enumerator.current,
            Iteration::Span => self.element_at(iterated.collection, build.int(0), build.span),
            Iteration::Array | Iteration::String => build.default(ty),
        };
        self.writable(
            current,
            if declared.ref_kind.is_readonly() { Write::None } else { Write::ByReference },
        );
        build.ref_assign(target, self.same_variable_type(build.read(element), ty))
    }

    /// The element is the error type if it is no collection.
    pub(in crate::bind) fn iterate(&mut self, collection: Expr<'a>) -> Iterated<'a> {
        let collection =
            if collection.ty.is_nullable() { self.get(collection, "Value") } else { collection };
        let collection = self.inline_array_as_span(collection);
        let ty = collection.ty;
        let (iteration, element) = if let Some(element) = ty.array_element() {
            (Iteration::Array, element)
        } else if let Some(element) = ty.span_element() {
            (Iteration::Span, element)
        } else if ty.is(Known::String) {
            (Iteration::String, self.ty(Known::Char))
        } else if let Some(enumerator) = self.enumerator(collection) {
            (Iteration::Enumerator(enumerator), enumerator.current.ty)
        } else {
            (
                Iteration::Array,
                self.fail(
                    "CS1579",
                    collection.span,
                    format!("`{ty}` has no `GetEnumerator`, so it cannot be looped over"),
                )
                .ty,
            )
        };
        Iterated { collection, iteration, element }
    }

    fn enumerator(&mut self, value: Expr<'a>) -> Option<&'a Enumerator<'a>> {
        let build = self.at(value.span);
        let collection = build.alias(value.ty);
        let start = self.get_enumerator(build.read(collection))?;
        let enumerator = build.alias(start.ty);
        let move_next =
            self.call_named(Receiver::Value(build.read(enumerator)), "MoveNext", &[], value.span);
        let move_next = self.convert(move_next.into(), self.ty(Known::Boolean));
        let current = self.get(build.read(enumerator), "Current");
        let may_be_derived = start.ty.def().is_none_or(|def| !def.is_sealed());
        let disposal = self.disposal(start.ty).or(may_be_derived.then_some(Disposal::IfDisposable));
        Some(self.symbols.alloc(Enumerator {
            collection,
            start,
            enumerator,
            move_next,
            current,
            disposal,
        }))
    }

    /// The type's own method, or else an interface's, or else an extension method.
    fn get_enumerator(&mut self, collection: Expr<'a>) -> Option<Expr<'a>> {
        let (ty, span) = (collection.ty, collection.span);
        let call = |binder: &mut Self, on| {
            binder.attempt(|binder| {
                binder.call_named(Receiver::Value(on), "GetEnumerator", &[], span)
            })
        };
        let own = call(self, collection);
        if own
            .is_some_and(|own| !matches!(own.kind, ExprKind::Call(call) if call.receiver.is_none()))
        {
            return own;
        }
        let generic = self
            .symbols
            .generic(Known::IEnumerableOf, &[ty])
            .def()
            .and_then(|def| ty.unique_instance_of(def));
        let plain = Some(self.ty(Known::IEnumerable)).filter(|&plain| typing::upcasts(ty, plain));
        match generic.or(plain) {
            Some(interface) => {
                let converted = self.convert(collection.into(), interface);
                call(self, converted)
            }
            None => own,
        }
    }
}
