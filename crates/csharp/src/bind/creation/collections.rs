//! `[a, ..b]`, and the collection that a `params` parameter gets.

use ilkit_diagnostic::Span;

use crate::bind::Binder;
use crate::bind::operand::{Element, Operand, OperandKind, Receiver};
use crate::bound::{BinaryOp, Block, Expr, ExprKind, Function, NewArray, StmtKind, VariableKind};
use crate::symbols::{
    Access, Header, Known, Mark, MethodDef, MethodKind, Modifiers, Param, RefKind, Signature, Type,
};
use crate::syntax::tree::CollectionElement;
use crate::typing;

impl<'a> Binder<'a> {
    pub(in crate::bind) fn collection(
        &mut self,
        elements: &'a [CollectionElement<'a>],
        span: Span,
    ) -> Operand<'a> {
        let mut bound = Vec::new();
        for element in elements {
            let operand = self.operand(&element.value);
            bound.push(match element.is_spread {
                true => {
                    let collection = self.natural(operand);
                    Element::Spread(collection, self.iterate(collection).element)
                }
                false => Element::Single(operand),
            });
        }
        Operand::untyped(OperandKind::Collection(self.symbols.slice(&bound)), span)
    }

    pub(in crate::bind) fn collection_as(
        &mut self,
        elements: &[Element<'a>],
        ty: Type<'a>,
        span: Span,
    ) -> Expr<'a> {
        let Some(element) = typing::collection_element(ty) else {
            return self.fail("CS0225", span, format!("`{ty}` is not a collection"));
        };
        if element.is_ref_struct() && ty.is_interface() {
            let message = format!("a collection cannot hold `{element}`, which is a `ref struct`");
            return self.fail("CS9358", span, message);
        }
        let list = || self.symbols.generic(Known::List, &[element]);
        let made = match ty.known() {
            Some(Known::Span | Known::ReadOnlySpan) if elements.is_empty() => {
                self.at(span).default(ty)
            }
            Some(Known::ICollectionOf | Known::IListOf) => {
                self.filled(list(), elements, element, span)
            }
            _ if ty.is_interface() && !typing::is_array_interface(ty) => {
                self.built(ty, elements, element, span)
            }
            _ if ty.def().is_none_or(|def| def.is_interface()) && !ty.is_param()
                || ty.span_element().is_some() =>
            {
                self.array_from(elements, element, span)
            }
            _ if ty.def().is_some_and(|def| def.marks().has(Mark::CollectionBuilder)) => {
                self.built(ty, elements, element, span)
            }
            _ => self.filled(ty, elements, element, span),
        };
        self.convert(made.into(), ty)
    }

    fn array_from(&mut self, elements: &[Element<'a>], element: Type<'a>, span: Span) -> Expr<'a> {
        if elements.is_empty() && !element.is_pointer() {
            return self.call_with(
                Receiver::Type(self.ty(Known::Array)),
                "Empty",
                self.symbols.slice(&[element]),
                &[],
                span,
            );
        }
        let singles: Option<Vec<_>> = elements
            .iter()
            .map(|one| if let Element::Single(value) = one { Some(*value) } else { None })
            .collect();
        let Some(singles) = singles else {
            if element.is_pointer() {
                return self.spread_pointers(elements, element, span);
            }
            let list =
                self.filled(self.symbols.generic(Known::List, &[element]), elements, element, span);
            return self.call_named(Receiver::Value(list), "ToArray", &[], span);
        };
        let values: Vec<_> =
            singles.into_iter().map(|value| self.convert(value, element)).collect();
        self.at(span).array(element, &values)
    }

    /// A list cannot hold pointers, so they are gathered as numbers.
    fn spread_pointers(
        &mut self,
        elements: &[Element<'a>],
        pointer: Type<'a>,
        span: Span,
    ) -> Expr<'a> {
        let (build, symbols) = (self.at(span), self.symbols);
        let mut steps = build.steps();
        let numbers = symbols.generic(Known::List, &[self.ty(Known::IntPtr)]);
        let numbers = steps.keep(self.filled(numbers, elements, pointer, span));
        let numbers = steps.keep(self.call_named(Receiver::Value(numbers), "ToArray", &[], span));
        let count = build.expr(ExprKind::Length(numbers.boxed()), self.ty(Known::Int32));
        let created = NewArray { sizes: symbols.slice(&[count]), elements: &[] };
        let array = steps.temporary(pointer.array(1));
        let index = steps.temporary(count.ty);
        steps.effects.push(
            build.assign(array, build.expr(ExprKind::NewArray(symbols.alloc(created)), array.ty)),
        );
        steps.effects.push(build.assign(index, build.int(0)));
        steps.effects.push(self.for_each(
            numbers,
            [array, index],
            |binder, [array, index], number| {
                let slot =
                    build.expr(ExprKind::Element(array.boxed(), symbols.slice(&[index])), pointer);
                let mut steps = build.steps();
                steps.effects.push(build.assign(slot, binder.cast(number.into(), pointer)));
                steps.finish(build.assign(index, build.binary(BinaryOp::Add, index, build.int(1))))
            },
        ));
        steps.finish(build.expr(ExprKind::Copy(array.boxed()), array.ty))
    }

    /// By the method that the type's `[CollectionBuilder]` names.
    fn built(
        &mut self,
        ty: Type<'a>,
        elements: &[Element<'a>],
        element: Type<'a>,
        span: Span,
    ) -> Expr<'a> {
        let builder = || {
            let [class, method] = ty.def()?.marks().get(Mark::CollectionBuilder)? else {
                return None;
            };
            let class = class.text()?.split(',').next()?;
            let (namespace, name) = class.rsplit_once('.').unwrap_or(("", class));
            Some((self.symbols.find_library_type(namespace, name, 0)?.ty(), method.text()?))
        };
        let Some((class, method)) = builder() else {
            return self.fail("CS9187", span, format!("cannot find the builder of `{ty}`"));
        };
        let items = self.collection_as(
            elements,
            self.symbols.generic(Known::ReadOnlySpan, &[element]),
            span,
        );
        self.call_with(Receiver::Type(class), method, ty.args(), &[items.into()], span)
    }

    /// By `new` and `Add`.
    fn filled(
        &mut self,
        ty: Type<'a>,
        elements: &[Element<'a>],
        element: Type<'a>,
        span: Span,
    ) -> Expr<'a> {
        let build = self.at(span);
        let mut steps = build.steps();
        let target = steps.temporary(ty);
        steps.effects.push(build.assign(target, self.construct(ty, &[], None, span)));
        for &one in elements {
            steps.effects.push(match one {
                Element::Single(value) => self.add_element(target, value, element),
                Element::Spread(items, _)
                    if ty.arg_of(Known::List) == Some(element)
                        && typing::upcasts(
                            items.ty,
                            self.symbols.generic(Known::IEnumerableOf, &[element]),
                        ) =>
                {
                    let items = self.convert(
                        items.into(),
                        self.symbols.generic(Known::IEnumerableOf, &[element]),
                    );
                    self.call_named(Receiver::Value(target), "AddRange", &[items], items.span)
                }
                Element::Spread(items, _) => {
                    self.for_each(items, [target], |binder, [target], item| {
                        binder.add_element(target, item.into(), element)
                    })
                }
            });
        }
        steps.finish(build.expr(ExprKind::Copy(target.boxed()), ty))
    }

    fn add_element(&mut self, target: Expr<'a>, value: Operand<'a>, element: Type<'a>) -> Expr<'a> {
        let value =
            if element.is(Known::Object) { value } else { self.convert(value, element).into() };
        let value = match target.ty.arg_of(Known::List).filter(|_| element.is_pointer()) {
            Some(number) => self.cast(value, number).into(),
            None => value,
        };
        self.call_with(Receiver::Value(target), "Add", &[], &[value.into()], value.span)
    }

    /// The loop goes in a local function, because there may be values on the stack here.
    /// `step` is given what stands for the variables `changed`, and each item.
    fn for_each<const N: usize>(
        &mut self,
        items: Expr<'a>,
        changed: [Expr<'a>; N],
        step: impl FnOnce(&mut Self, [Expr<'a>; N], Expr<'a>) -> Expr<'a>,
    ) -> Expr<'a> {
        let (build, symbols) = (self.at(items.span), self.symbols);
        let Some(owner) = self.owner().filter(|_| !items.is_error()) else { return build.error() };
        let references =
            changed.map(|it| Param { ref_kind: RefKind::Ref, ..Param::new("target", it.ty) });
        let params = symbols.collect(references.into_iter().chain([Param::new("items", items.ty)]));
        let variables = symbols.collect(params.iter().enumerate().map(|(position, param)| {
            build.variable(param.name, VariableKind::Parameter(position), param.ref_kind, param.ty)
        }));
        let iteration = self.iterate(build.read(variables[N]));
        let alias = build.alias(iteration.element);
        let local = build.variable("item", VariableKind::Foreach, RefKind::None, iteration.element);
        let step =
            step(self, std::array::from_fn(|it| build.read(variables[it])), build.read(local));
        let each = iteration.each(
            symbols.slice(&[local]),
            alias,
            build.assign(build.read(local), build.read(alias)),
            build.evaluate(step),
        );

        let header =
            Header { owner, name: "Spread", access: Access::Private, modifiers: Modifiers::STATIC };
        let signature = Signature::new(self.ty(Known::Void), params);
        let method =
            symbols.alloc(MethodDef::new(header, MethodKind::LocalFunction, items.span, signature));
        let statements = symbols.slice(&[build.stmt(StmtKind::Foreach(symbols.alloc(each)))]);
        let body = symbols.alloc(Block { locals: &[], statements, braces: None });
        let function =
            symbols.alloc(Function { method, params: variables, body, iterator_element: None });
        self.function().helpers.borrow_mut().push(build.stmt(StmtKind::LocalFunction(function)));
        let args: Vec<_> =
            changed.into_iter().map(|it| build.reference(it)).chain([items]).collect();
        build.call(None, method.as_declared(), &args)
    }
}
