//! Inferring a method's type arguments from a call (ECMA-334 12.6.3).

use super::Request;
use super::failures::Reason;
use crate::bind::Binder;
use crate::bind::operand::{Element, Operand, OperandKind};
use crate::resolve::{Scope, ScopeKind};
use crate::symbols::{Method, Type, TypeParam, Types};
use crate::typing::{self, Bound, Bounds};

/// A lambda or method group, whose result is known only once its parameters are.
struct Waiting<'a> {
    function: Operand<'a>,
    delegate: Type<'a>,
    inputs: Types<'a>,
    output: Type<'a>,
}

struct Inference<'a> {
    bounds: Bounds<'a>,
    waiting: Vec<Waiting<'a>>,
}

impl<'a> Inference<'a> {
    fn gather(&mut self, operand: &Operand<'a>, formal: Type<'a>, bound: Bound) {
        match operand.kind {
            _ if !formal.mentions_params() => {}
            OperandKind::Lambda(_) | OperandKind::Group(_) => self.gather_function(operand, formal),
            OperandKind::Tuple(elements) if formal.tuple_elements().is_some() => {
                for (element, ty) in
                    elements.iter().zip(formal.tuple_elements().unwrap_or_default())
                {
                    self.gather(element, ty, bound);
                }
            }
            OperandKind::Collection(elements) => {
                let Some(ty) = typing::collection_element(formal) else { return };
                for element in elements {
                    match element {
                        Element::Single(value) => self.gather(value, ty, bound),
                        Element::Spread(_, own) => self.bounds.infer(bound, *own, ty),
                    }
                }
            }
            _ => operand.ty.into_iter().for_each(|actual| self.bounds.infer(bound, actual, formal)),
        }
    }

    fn gather_function(&mut self, function: &Operand<'a>, delegate: Type<'a>) {
        let Some(invoke) = delegate.invoke_method() else {
            self.waiting.push(Waiting {
                function: *function,
                delegate,
                inputs: Types::new(),
                output: delegate,
            });
            return;
        };
        let mut inputs: Types<'a> = invoke.param_types().collect();
        if let OperandKind::Lambda(lambda) = function.kind
            && let Some(declared) = lambda.declared
        {
            for (param, formal) in declared.iter().zip(inputs.drain(..)) {
                self.bounds.infer(Bound::Exact, param.ty, formal);
            }
        }
        self.waiting.push(Waiting {
            function: *function,
            delegate,
            inputs,
            output: invoke.result(),
        });
    }

    /// The parameters to fix next: those that wait for no other, or else those that others wait for.
    fn ripe(&self) -> Vec<usize> {
        let bounds = &self.bounds;
        let is_output =
            |&param: &usize| self.waiting.iter().any(|one| bounds.occurs_in(param, one.output));
        let is_input = |&param: &usize| {
            self.waiting.iter().flat_map(|one| &one.inputs).any(|&ty| bounds.occurs_in(param, ty))
        };
        let bounded = || bounds.unfixed().filter(|&param| bounds.has_bounds(param));
        let free: Vec<_> = bounded().filter(|param| !is_output(param)).collect();
        if free.is_empty() { bounded().filter(is_input).collect() } else { free }
    }
}

impl<'a> Binder<'a> {
    /// `formals` has the declared type for each argument.
    pub(super) fn infer(
        &mut self,
        method: Method<'a>,
        formals: &[Type<'a>],
        request: Request<'_, 'a>,
    ) -> Result<Types<'a>, Reason<'a>> {
        let (params, formals) = self.fresh_params(method, formals);
        let mut inference = Inference { bounds: Bounds::new(params), waiting: Vec::new() };
        for (position, (arg, &formal)) in request.args.iter().zip(&formals).enumerate() {
            inference.gather(
                &arg.value,
                formal,
                if arg.ref_kind.is_ref() { Bound::Exact } else { Bound::Lower },
            );
            let bounds = &inference.bounds;
            let is_unrelated = || {
                bounds
                    .unfixed()
                    .any(|param| bounds.occurs_in(param, formal) && !bounds.has_bounds(param))
            };
            if request.is_extension && position == 0 && is_unrelated() {
                return Err(Reason::Receiver);
            }
        }
        loop {
            self.infer_from_results(&mut inference);
            if let Some(inferred) = inference.bounds.finish() {
                return Ok(inferred);
            }
            let ripe = inference.ripe();
            if ripe.is_empty()
                || !ripe.into_iter().all(|param| inference.bounds.fix(param).is_some())
            {
                return Err(Reason::Inference);
            }
        }
    }

    /// Within a generic method its own parameters are ordinary types, so a call of it from there
    /// infers copies of them.
    fn fresh_params(
        &self,
        method: Method<'a>,
        formals: &[Type<'a>],
    ) -> (&'a [&'a TypeParam<'a>], Types<'a>) {
        let params = method.def.type_params();
        let is_within =
            |level: &Scope<'a>| matches!(level.kind, ScopeKind::Method(own) if own == params);
        if !self.env.scope.chain().any(is_within) {
            return (params, formals.into());
        }
        let copy = |param: &&TypeParam<'a>| {
            self.symbols.alloc(TypeParam { constraints: param.constraints.clone(), ..**param })
        };
        let copies = self.symbols.collect(params.iter().map(copy));
        let types: Types<'a> = copies.iter().map(|copy| copy.ty()).collect();
        (
            copies,
            formals
                .iter()
                .map(|formal| formal.substitute(&|param| param.pick(params, &types)))
                .collect(),
        )
    }

    fn infer_from_results(&mut self, inference: &mut Inference<'a>) {
        let Inference { bounds, waiting } = inference;
        let ready: Vec<_> = waiting
            .extract_if(.., |one| !one.inputs.iter().any(|&ty| bounds.is_open(ty)))
            .collect();
        for one in ready {
            let result = match one.delegate.is_delegate() {
                _ if !bounds.is_open(one.output) => None,
                true => self.result_through(&one.function, bounds.apply(one.delegate)),
                false => self.function_type(&one.function),
            };
            result.into_iter().for_each(|result| bounds.infer(Bound::Lower, result, one.output));
        }
    }

    /// What a lambda or method gives when it has the parameters of a delegate.
    pub(super) fn result_through(
        &mut self,
        function: &Operand<'a>,
        delegate: Type<'a>,
    ) -> Option<Type<'a>> {
        let invoke = delegate.invoke_method()?;
        let (params, types): (_, Types<'a>) = (invoke.def.params(), invoke.param_types().collect());
        match function.kind {
            OperandKind::Lambda(lambda) => self.inferred_result(lambda, params, &types),
            OperandKind::Group(group) => {
                let chosen = self
                    .method_taking(group, params.iter().map(|param| param.ref_kind).zip(types))?;
                Some(chosen.candidate.method.result())
            }
            _ => None,
        }
    }
}
