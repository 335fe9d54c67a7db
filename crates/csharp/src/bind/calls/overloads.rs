//! Which overloads fit a call (ECMA-334 12.6.4).

use smallvec::SmallVec;

use super::failures::{Failure, Reason};
use super::{Arg, best};
use crate::bind::operand::OperandKind;
use crate::bind::{BINDING_STEPS, Binder};
use crate::symbols::{Mark, Method, Param, RefKind, Type, Types};
use crate::typing::{self, Standard};

/// A method, constructor or indexer that a call might mean.
#[derive(Clone, Copy)]
pub(in crate::bind) struct Overload<'a> {
    /// For an indexer, one of its accessors.
    pub method: Method<'a>,
    pub params: &'a [Param<'a>],
    /// The type that first declares it. Those of its bases yield to it.
    pub declarer: Type<'a>,
}

impl<'a> From<Method<'a>> for Overload<'a> {
    fn from(method: Method<'a>) -> Self {
        Self { method, params: method.def.params(), declarer: method.owner }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::bind) enum Form {
    Any,
    /// One argument for each parameter, as a delegate passes them.
    Exact,
}

#[derive(Clone, Copy)]
pub(in crate::bind) struct Request<'r, 'a> {
    pub args: &'r [Arg<'a>],
    pub type_args: &'a [Type<'a>],
    pub form: Form,
    /// The first argument is the receiver.
    pub is_extension: bool,
}

impl<'r, 'a> From<&'r [Arg<'a>]> for Request<'r, 'a> {
    fn from(args: &'r [Arg<'a>]) -> Self {
        Self { args, type_args: &[], form: Form::Any, is_extension: false }
    }
}

/// An overload that fits, and how.
#[derive(Clone)]
pub(in crate::bind) struct Candidate<'a> {
    /// Its place among the overloads.
    pub position: usize,
    pub method: Method<'a>,
    pub params: &'a [Param<'a>],
    pub declarer: Type<'a>,
    /// Its `params` collection is made from the arguments.
    pub is_expanded: bool,
    /// For each argument, its parameter and the type that it is to have.
    pub mapping: Mapping,
    pub types: Types<'a>,
}

pub(super) type Mapping = SmallVec<[usize; 4]>;

impl Candidate<'_> {
    pub(super) fn is_element(&self, param: usize) -> bool {
        self.is_expanded && param + 1 == self.params.len()
    }

    pub(super) fn uses_defaults(&self) -> bool {
        (0..self.params.len())
            .any(|param| !self.mapping.contains(&param) && !self.is_element(param))
    }

    fn priority(&self) -> i64 {
        let args = self.method.def.marks().get(Mark::OverloadResolutionPriority);
        args.and_then(|args| args.first()?.integer()).unwrap_or(0)
    }

    fn outranks(&self, other: &Self) -> bool {
        match self.declarer == other.declarer {
            true => self.priority() > other.priority(),
            false => typing::upcasts(self.declarer, other.declarer),
        }
    }
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn resolve(
        &mut self,
        overloads: &[Overload<'a>],
        request: Request<'_, 'a>,
    ) -> Result<Candidate<'a>, Failure<'a>> {
        if !self.symbols.take_steps(BINDING_STEPS) {
            return Err(Failure::NoOverloads);
        }
        let (mut fitting, mut closest) = (Vec::new(), Failure::NoOverloads);
        for (position, &overload) in overloads.iter().enumerate() {
            let may_expand = request.form == Form::Any
                && overload.params.last().is_some_and(|param| param.is_params);
            for is_expanded in [false, true].into_iter().take(1 + usize::from(may_expand)) {
                match self.try_overload(overload, is_expanded, request) {
                    Ok(candidate) => {
                        fitting.push(Candidate { position, ..candidate });
                        break;
                    }
                    Err(reason) => closest = closest.or_closer(Failure::Unfit(overload, reason)),
                }
            }
        }
        if fitting.len() > 1 {
            let all = fitting.clone();
            fitting.retain(|candidate| !all.iter().any(|other| other.outranks(candidate)));
        }
        match best(&fitting, |one, other| self.compare_candidates(one, other, request.args)) {
            Ok(position) => Ok(fitting.swap_remove(position)),
            Err(Some([one, other])) => {
                Err(Failure::Ambiguous(fitting[one].method, fitting[other].method))
            }
            Err(None) => Err(closest),
        }
    }

    fn try_overload(
        &mut self,
        overload: Overload<'a>,
        is_expanded: bool,
        request: Request<'_, 'a>,
    ) -> Result<Candidate<'a>, Reason<'a>> {
        let Overload { mut method, params, declarer } = overload;
        let type_params = method.def.type_params();
        if !request.type_args.is_empty() && request.type_args.len() != type_params.len() {
            return Err(Reason::TypeArity);
        }
        let mapping = map_arguments(params, is_expanded, request)?;
        if !method.def.owner.is_source() && params.iter().any(|param| param.ty.is_error()) {
            return Err(Reason::Count);
        }
        let types_under = |method: Method<'a>| -> Types<'a> {
            let formal = |&param: &usize| {
                let ty = method.apply(params[param].ty);
                let is_element = is_expanded && param + 1 == params.len();
                is_element.then(|| typing::collection_element(ty)).flatten().unwrap_or(ty)
            };
            mapping.iter().map(formal).collect()
        };
        if !request.type_args.is_empty() {
            method.type_args = request.type_args;
        } else if !type_params.is_empty() {
            let inferred = self.infer(method, &types_under(method), request)?;
            method = method.with_type_args(&inferred);
        }
        let types = types_under(method);
        let candidate =
            Candidate { position: 0, method, params, declarer, is_expanded, mapping, types };
        for position in 0..request.args.len() {
            self.check_argument(&candidate, position, request)?;
        }
        match typing::unmet_constraint(type_params, method.type_args, |ty| method.apply(ty)) {
            Some(_) => Err(Reason::Constraint(method)),
            None => Ok(candidate),
        }
    }

    fn check_argument(
        &mut self,
        candidate: &Candidate<'a>,
        position: usize,
        request: Request<'_, 'a>,
    ) -> Result<(), Reason<'a>> {
        let (arg, ty) = (&request.args[position], candidate.types[position]);
        let wanted = candidate.params[candidate.mapping[position]].ref_kind;
        if request.is_extension && position == 0 {
            let conversion = arg.value.ty.and_then(|from| typing::standard_implicit(from, ty));
            return match conversion {
                Some(Standard::Identity) => Ok(()),
                Some(Standard::Upcast | Standard::Tuple) if wanted != RefKind::Ref => Ok(()),
                Some(Standard::Span) if request.form == Form::Any => Ok(()),
                _ => Err(Reason::Receiver),
            };
        }
        let is_passed_so = match wanted {
            RefKind::In | RefKind::RefReadonly => arg.ref_kind != RefKind::Out,
            _ => arg.ref_kind == wanted,
        };
        if !is_passed_so {
            return Err(Reason::RefKind(position, wanted));
        }
        let fits = match arg.value.kind {
            OperandKind::Untyped(_) => true,
            _ if arg.ref_kind.is_ref() => {
                arg.value.ty == Some(ty) || arg.value.is_error() || ty.is_error()
            }
            _ => self.can_convert(&arg.value, ty),
        };
        if fits { Ok(()) } else { Err(Reason::Argument(position, ty)) }
    }
}

fn map_arguments<'a>(
    params: &[Param<'a>],
    is_expanded: bool,
    request: Request<'_, 'a>,
) -> Result<Mapping, Reason<'a>> {
    let fixed_count = params.len() - usize::from(is_expanded);
    let mut mapping = Mapping::new();
    let mut is_in_order = true;
    for (position, arg) in request.args.iter().enumerate() {
        let param = match arg.name {
            Some(name) => {
                let param = params
                    .iter()
                    .position(|param| param.name == name.text)
                    .ok_or(Reason::UnknownName(name))?;
                if mapping.contains(&param) {
                    return Err(Reason::GivenTwice(name));
                }
                param
            }
            None if !is_in_order => return Err(Reason::Count),
            None if position < fixed_count => position,
            None if is_expanded => fixed_count,
            None => return Err(Reason::Count),
        };
        is_in_order &= arg.name.is_none() || param == position;
        mapping.push(param);
    }
    let is_missing = |&param: &usize| {
        let may_be_left_out = params[param].is_optional && request.form == Form::Any;
        !mapping.contains(&param) && !may_be_left_out
    };
    match (0..fixed_count).find(is_missing) {
        Some(param) => Err(Reason::Missing(params[param].name)),
        None => Ok(mapping),
    }
}
