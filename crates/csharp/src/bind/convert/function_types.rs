//! The delegate type that a lambda or a method has by itself.

use ilkit_diagnostic::Span;

use crate::bind::Binder;
use crate::bind::operand::{MethodGroup, Operand, OperandKind, Receiver};
use crate::generated::Members;
use crate::symbols::{
    Known, Method, MethodDef, Modifiers, Origin, Param, Signature, Supertypes, Type, TypeCategory,
    TypeDef, Types,
};

/// The most parameters that `Func` and `Action` come with.
const MAX_FUNC_PARAMS: usize = 16;

impl<'a> Binder<'a> {
    /// It is a `Func` or an `Action` if one will do.
    pub(in crate::bind) fn function_type(&mut self, operand: &Operand<'a>) -> Option<Type<'a>> {
        let (params, mut types, result): (&[Param<'a>], Types<'a>, _) = match operand.kind {
            OperandKind::Lambda(lambda) => {
                let params = lambda.declared?;
                let types: Types<'a> = params.iter().map(|param| param.ty).collect();
                (params, types.clone(), self.inferred_result(lambda, params, &types)?)
            }
            OperandKind::Group(group) => {
                let method = only_method(group)?;
                (method.def.params(), method.param_types().collect(), method.result())
            }
            _ => return None,
        };
        let is_plain = |param: &Param<'a>| {
            !(param.ref_kind.is_ref()
                || param.is_optional
                || param.is_params
                || param.ty.is_pointer())
        };
        if !params.iter().all(is_plain) || params.len() > MAX_FUNC_PARAMS || result.is_pointer() {
            return Some(self.anonymous_delegate(params, &types, result, operand.span));
        }
        if result.is(Known::Void) {
            return Some(self.symbols.library_type("System", "Action", &types));
        }
        types.push(result);
        Some(self.symbols.library_type("System", "Func", &types))
    }

    /// Functions with the same signature share one.
    fn anonymous_delegate(
        &self,
        declared: &[Param<'a>],
        types: &[Type<'a>],
        result: Type<'a>,
        span: Span,
    ) -> Type<'a> {
        let symbols = self.symbols;
        if types.iter().chain([&result]).any(|ty| ty.mentions_params()) {
            symbols.unsupported(
                span,
                "inferred delegate types that are generic, and no `Func` or `Action`",
            );
            return symbols.error_type();
        }
        let params =
            symbols.collect((1..).zip(declared).zip(types).map(|((number, param), &ty)| Param {
                default: param.default.clone(),
                marks: Default::default(),
                name: symbols.text(&if types.len() == 1 {
                    "arg".to_owned()
                } else {
                    format!("arg{number}")
                }),
                ty,
                ..*param
            }));
        let mut known = self.compilation.anonymous_delegates.borrow_mut();
        let number = known.values().map(Vec::len).sum();
        let alike = known.entry((symbols.slice(types), result)).or_default();
        let same = alike.iter().find(|invoke| invoke.params().iter().zip(params).all(are_alike));
        let invoke = same.copied().unwrap_or_else(|| {
            alike.push(self.declare_delegate(number, Signature::new(result, params), span));
            alike[alike.len() - 1]
        });
        invoke.owner.ty()
    }

    /// Gives its `Invoke`.
    fn declare_delegate(
        &self,
        number: usize,
        signature: Signature<'a>,
        span: Span,
    ) -> &'a MethodDef<'a> {
        let name = self.symbols.text(&format!("<>f__AnonymousDelegate{number}"));
        let def = self.symbols.alloc(TypeDef {
            category: TypeCategory::Delegate,
            modifiers: Modifiers::SEALED,
            ..TypeDef::new(self.symbols, name, Origin::Source(span))
        });
        let base = Some(self.ty(Known::MulticastDelegate));
        def.parts.supertypes.set(Some(Supertypes { base, ..Supertypes::default() }));
        let mut members = Members::new(self.compilation, def, span);
        let invoke = members.delegate_methods(signature);
        def.set_members(&members.all);
        self.compilation.program.borrow_mut().types.push(def);
        invoke
    }
}

fn are_alike<'a>((one, other): (&Param<'a>, &Param<'a>)) -> bool {
    let form = |param: &Param<'a>| {
        (param.ref_kind, param.is_params, param.is_optional.then(|| param.default.get()))
    };
    form(one) == form(other)
}

fn only_method<'a>(group: &MethodGroup<'a>) -> Option<Method<'a>> {
    let fits = |method: &Method<'a>| {
        method.def.type_params().len() == group.type_args.len()
            && !(matches!(group.receiver, Receiver::Value(_)) && method.def.is_static())
    };
    let mut methods = group.overloads.all.iter().map(|overload| overload.method).filter(fits);
    let first = methods.next().filter(|&first| methods.all(|other| other.has_params_of(first)))?;
    Some(first.with_type_args(group.type_args))
}
