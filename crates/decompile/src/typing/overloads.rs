//! Whether C# would find the member that the IL names.
//!
//! This is no overload resolution. It asks only whether some other member might be chosen, and if
//! so keeps the casts that tell the two apart.

use ilkit_metadata::Signedness;
use ilkit_metadata::flags::{MethodFlags, ParamFlags};
use ilkit_types::{Method, Type};
use smallvec::SmallVec;

use super::Typer;
use super::conversions::is_implicit;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::{is_float, sign_of};

/// An argument, as overload resolution sees it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Typed(Type),
    /// An `int` constant, which converts to any integer type that it fits.
    Number,
    Null,
    /// With the type of its delegate.
    Lambda(Type),
    /// What converts to many types, such as a collection.
    Open,
}

/// Whether C# finds the field, property or method of a node on its receiver with no cast.
pub(crate) fn is_plain_receiver(cx: &Context, within: Method, node: &Expr) -> bool {
    let Some(receiver) = node.args.first() else { return true };
    let (owner, name, method) = match node.kind {
        Kind::Field(field) => (cx.field(field).owner, None, None),
        Kind::Call(target) | Kind::Property(target) | Kind::Delegate(target) => (
            cx.method(target.method).owner,
            cx.accessor(target.method).filter(|it| !it.is_indexer),
            Some(target.method),
        ),
        _ => return true,
    };
    if receiver.ty == owner
        || cx.referent(receiver.ty).is_some()
        || cx.missing_for(receiver.ty).is_some()
    {
        return true;
    }
    let name = match (&node.kind, name, method) {
        (&Kind::Field(field), ..) => cx.field_name(field),
        (_, Some(accessor), _) => cx.accessed_name(accessor),
        (.., method) => method.map_or("", |method| cx.method_name(method)),
    };
    let order = cx.lookup_order(within, receiver.ty);
    let Some(position) = order.iter().position(|&ty| ty == owner) else { return false };
    let is_nearer = |&(index, ty): &(usize, &Type)| match cx.is_interface(*ty) {
        true => *ty != owner && !cx.interfaces(owner).contains(ty),
        false => index < position,
    };
    !order.iter().enumerate().filter(is_nearer).any(|(_, &ty)| hides(cx, within, ty, name, method))
}

/// Whether a type has a member of this name that C# might take for `method`, or for a field.
fn hides(cx: &Context, within: Method, ty: Type, name: &str, method: Option<Method>) -> bool {
    let Some(method) = method else { return cx.declares(ty, name) };
    let is_override = |other: Method| {
        let flags = cx.method(other).flags;
        flags.contains(MethodFlags::VIRTUAL)
            && (!flags.contains(MethodFlags::NEW_SLOT)
                || cx.is_method_marked(other, "PreserveBaseOverridesAttribute"))
    };
    let has_value = cx.definition_of(ty).is_some_and(|it| cx.outline(it).values.contains(name));
    let mut others = cx.methods_named(ty, cx.method_name(method)).peekable();
    if has_value {
        return others.peek().is_none_or(|&other| !is_override(other));
    }
    let shapes: SmallVec<[Shape; 4]> =
        cx.signature(method).parameters.iter().map(|&ty| Shape::Typed(ty)).collect();
    let is_visible = |other| cx.can_see_method(cx.method(within).owner, other);
    others.any(|other| {
        !is_override(other) && is_visible(other) && may_apply(cx, within, other, &shapes)
    })
}

/// The types that a method might take this many arguments as: in its normal form, or with `params` expanded.
fn forms(cx: &Context, method: Method, count: usize) -> impl Iterator<Item = SmallVec<[Type; 4]>> {
    let parameters = &cx.signature(method).parameters;
    let is_normal = count == parameters.len()
        || count < parameters.len()
            && cx.parameter_flags(method, count).contains(ParamFlags::OPTIONAL);
    let normal = is_normal.then(|| parameters[..count].into());
    let expanded = parameters.split_last().and_then(|(&last, fixed)| {
        let element = cx.element(last).or(cx.type_arguments(last).first().copied())?;
        (count >= fixed.len() && cx.has_params(method))
            .then(|| fixed.iter().copied().chain(std::iter::repeat(element)).take(count).collect())
    });
    normal.into_iter().chain(expanded)
}

fn may_apply(cx: &Context, within: Method, method: Method, shapes: &[Shape]) -> bool {
    forms(cx, method, shapes.len()).any(|form| fits_form(cx, within, method, &form, shapes))
}

fn fits_form(
    cx: &Context,
    within: Method,
    method: Method,
    form: &[Type],
    shapes: &[Shape],
) -> bool {
    let is_generic = cx.signature(method).generic_arity > 0;
    shapes
        .iter()
        .zip(form)
        .all(|(&shape, &ty)| may_convert(cx, within, shape, ty, is_generic && cx.is_open(ty)))
}

pub(super) fn invoker(cx: &Context, delegate: Type) -> Option<Method> {
    let delegate = if cx.is_system(delegate, "Expression`1") {
        *cx.type_arguments(delegate).first()?
    } else {
        delegate
    };
    cx.is_delegate(delegate).then(|| cx.methods_named(delegate, "Invoke").next())?
}

/// False only if C# is sure not to convert. `is_open` says that `to` has types yet to be inferred.
fn may_convert(cx: &Context, within: Method, shape: Shape, to: Type, is_open: bool) -> bool {
    let has_operator = |from: Type, to: Type| {
        let is_between = |operator: Method| {
            let signature = cx.signature(operator);
            let source = signature.parameters.first().map(|&it| cx.referent(it).unwrap_or(it));
            source.is_some_and(|it| is_implicit(cx, within, from, it))
                && is_implicit(cx, within, signature.returns, to)
        };
        cx.ancestry(from)
            .chain([to])
            .any(|owner| cx.methods_named(owner, "op_Implicit").any(is_between))
    };
    let underlying = cx.nullable_underlying(to).unwrap_or(to);
    match (shape, cx.referent(to)) {
        (Shape::Typed(from), Some(target)) => match cx.referent(from) {
            Some(source) => is_open || source == target,
            None => may_convert(cx, within, shape, target, is_open),
        },
        (_, Some(target)) => may_convert(cx, within, shape, target, is_open),
        (Shape::Typed(from), _) if cx.referent(from).is_some() => false,
        _ if is_open && cx.is_parameter(to) || cx.missing_in(to).is_some() => true,
        (Shape::Typed(from), _) if is_open => {
            let is_list = cx.element(from).is_some() || from == Type::STRING || cx.is_span(from);
            let is_same =
                |it: Type| cx.definition_of(it).is_some_and(|it| Some(it) == cx.definition_of(to));
            is_list && (cx.is_span(to) || cx.element(to).is_some())
                || cx.is_parameter(from)
                || cx.is_pointer(from)
                || cx.ancestry(from).chain(cx.interfaces(from).iter().copied()).any(is_same)
        }
        (Shape::Typed(from), _) => {
            let plain = cx.nullable_underlying(from).filter(|_| underlying != to).unwrap_or(from);
            is_implicit(cx, within, plain, underlying)
                || is_implicit(cx, within, from, to)
                || has_operator(plain, underlying)
                || cx.is_span(to)
                    && cx
                        .element(from)
                        .is_some_and(|it| cx.is_reference_type(it) || cx.type_arguments(to) == [it])
                || from == Type::STRING && is_formattable(cx, to)
        }
        (Shape::Number, _) => {
            cx.number(underlying).is_some()
                || may_convert(cx, within, Shape::Typed(Type::INT32), to, is_open)
        }
        (Shape::Null, _) => {
            !cx.is_value_type(to) || underlying != to || cx.declares(to, "op_Implicit")
        }
        (Shape::Lambda(own), _) => match (invoker(cx, own), invoker(cx, to)) {
            (Some(own), Some(other)) => {
                cx.signature(own).parameters.len() == cx.signature(other).parameters.len()
            }
            _ => {
                to == Type::OBJECT
                    || cx.is_system(to, "Delegate")
                    || cx.name_of(to).1.ends_with("Expression")
            }
        },
        (Shape::Open, _) => true,
    }
}

/// Whether an interpolated string converts to it.
fn is_formattable(cx: &Context, ty: Type) -> bool {
    cx.is_system(ty, "FormattableString") || cx.is_system(ty, "IFormattable")
}

impl Typer<'_> {
    fn loose_shape(&self, argument: &Expr) -> Shape {
        match self.relaxed(argument) {
            Some(inner) => match inner.kind {
                Kind::Null => Shape::Null,
                Kind::Lambda(_) => Shape::Lambda(inner.ty),
                Kind::Collection | Kind::MethodPointer(_) => Shape::Open,
                Kind::Int(_) if inner.ty == Type::INT32 => Shape::Number,
                _ => Shape::Typed(inner.ty),
            },
            None if self.is_plain_constant(argument) && argument.ty != Type::INT32 => Shape::Number,
            None => Shape::Typed(argument.ty),
        }
    }

    /// The other methods that a call by this name might mean, unless there are too many.
    fn rivals(&self, method: Method, receiver: Option<Type>) -> Option<SmallVec<[Method; 8]>> {
        let cx = self.cx;
        let (info, name) = (cx.method(method), cx.method_name(method));
        let mut owners = receiver
            .filter(|&it| it != info.owner)
            .map_or_else(Vec::new, |it| cx.lookup_order(self.within, it));
        owners.truncate(
            owners
                .iter()
                .position(|&it| it == info.owner && !cx.is_interface(it))
                .unwrap_or(owners.len()),
        );
        owners.push(info.owner);
        if owners.iter().any(|&owner| cx.has_many_overloads(owner, name)) {
            return None;
        }
        let all = owners.into_iter().flat_map(|owner| cx.methods_named(owner, name));
        let caller = cx.method(self.within).owner;
        let is_rival = |&other: &Method| {
            cx.method(other).origin != info.origin && cx.can_see_method(caller, other)
        };
        Some(all.filter(is_rival).collect())
    }

    /// Whether C# prefers `own` to `other` for an argument that converts to both.
    fn is_better(&self, shape: Shape, own: Type, other: Type) -> bool {
        let cx = self.cx;
        if let Shape::Lambda(_) = shape {
            let parameters = |ty| invoker(cx, ty).map(|it| &cx.signature(it).parameters);
            return cx.is_delegate(other)
                && parameters(own) == parameters(other)
                && !cx.is_open(other) | (cx.definition_of(own) == cx.definition_of(other));
        }
        let is_identity =
            shape == Shape::Typed(other) || shape == Shape::Number && other == Type::INT32;
        let is_signed_first = own.primitive().zip(other.primitive()).is_some_and(|(own, other)| {
            own == ilkit_metadata::Primitive::Int32
                && !is_float(other)
                && sign_of(other) == Signedness::Unsigned
                && other.fixed_size().is_none_or(|it| it >= 4)
        });
        let is_to_decimal =
            cx.is_system(other, "Decimal") && cx.number(own).is_some_and(|it| !is_float(it));
        !is_identity
            && !cx.is_parameter(other)
            && (self.is_implicit(own, other) || is_signed_first || is_to_decimal)
    }

    /// Takes off each cast that makes no difference to which method is called.
    pub(super) fn relax_arguments(&mut self, node: &mut Expr) {
        let cx = self.cx;
        let (method, receivers) = match node.kind {
            Kind::Call(target) | Kind::Property(target) => {
                (target.method, usize::from(cx.signature(target.method).has_this))
            }
            Kind::New(method) => (method, 0),
            _ => return,
        };
        let receiver = node.args[..receivers].first().map(|it| cx.referent(it.ty).unwrap_or(it.ty));
        let arguments = &mut node.args[receivers..];
        let mut shapes: SmallVec<[Shape; 4]> =
            arguments.iter().map(|argument| self.loose_shape(argument)).collect();
        let own = &cx.signature(method).parameters;
        let is_generic = !cx.method(method).arguments.is_empty();
        let is_exact = shapes.iter().zip(own).all(|(&shape, &ty)| shape == Shape::Typed(ty));
        let mut has_simpler_rival = false;
        if !is_exact || is_generic {
            let receiver = receiver.filter(|_| !cx.is_named(method, ".ctor"));
            let Some(rivals) = self.rivals(method, receiver) else { return };
            let mut loose = shapes.clone();
            let is_setter = matches!(node.kind, Kind::Property(_)) && own.len() > loose.len();
            loose.extend(is_setter.then_some(Shape::Open));
            for rival in rivals {
                has_simpler_rival |= self.rule_out(method, rival, &loose, &mut shapes);
            }
        }
        let is_inferred =
            is_generic && !has_simpler_rival && self.infers(method, arguments, &shapes);
        for ((argument, &shape), &ty) in arguments.iter_mut().zip(&shapes).zip(own) {
            if shape != Shape::Typed(ty) {
                self.relax(argument);
            }
        }
        let is_extension = receivers == 0 && self.can_be_extension(method, &node.args, &shapes);
        if let Kind::Call(target) = &mut node.kind {
            (target.is_inferred, target.is_extension) = (is_inferred, is_extension);
        }
    }

    /// Makes exact those `shapes` that might, if left `loose`, lead C# to `rival`. Tells whether
    /// the type arguments must be written too.
    fn rule_out(
        &self,
        method: Method,
        rival: Method,
        loose: &[Shape],
        shapes: &mut [Shape],
    ) -> bool {
        let cx = self.cx;
        let own = &cx.signature(method).parameters;
        let type_arguments = &cx.method(method).arguments;
        let arity = cx.signature(rival).generic_arity as usize;
        let like_own = if arity > 0 && arity == type_arguments.len() {
            cx.instantiate_method(rival, type_arguments)
        } else {
            rival
        };
        let mut is_simpler = false;
        for (form, closed) in forms(cx, rival, loose.len()).zip(forms(cx, like_own, loose.len())) {
            if !fits_form(cx, self.within, rival, &form, loose) {
                continue;
            }
            is_simpler |= arity < type_arguments.len() && (arity > 0 || closed[..] == own[..]);
            for (index, (&own, &other)) in own.iter().zip(&closed).enumerate().take(shapes.len()) {
                let is_inferred_apart = arity > 0 && cx.is_parameter(form[index]);
                let is_any_lambda =
                    matches!(loose[index], Shape::Lambda(_)) && arity > type_arguments.len();
                // Whatever is inferred for it, the argument reaches it by way of `own`.
                let is_reached_through_own = arity > 0
                    && cx.is_interface(own)
                    && cx.definition_of(own) == cx.definition_of(other)
                    && matches!(loose[index], Shape::Typed(ty) if self.is_only_instance(ty, own));
                if own != other
                    && !is_reached_through_own
                    && !is_any_lambda
                    && (is_inferred_apart || !self.is_better(loose[index], own, other))
                {
                    shapes[index] = Shape::Typed(own);
                }
            }
        }
        is_simpler
    }

    /// Whether `M(a, b)` can be written `a.M(b)`, and still find the same method.
    fn can_be_extension(&self, method: Method, arguments: &[Expr], shapes: &[Shape]) -> bool {
        let cx = self.cx;
        let (Some(&Shape::Typed(receiver)), Some(first)) = (shapes.first(), arguments.first())
        else {
            return false;
        };
        let (owner, name) = (cx.method(method).owner, cx.method_name(method));
        if !cx.is_sealed(owner)
            || !cx.is_method_marked(method, "ExtensionAttribute")
            || first.kind == Kind::Null
        {
            return false;
        }
        let Some(&wanted) = cx.signature(method).parameters.first() else { return false };
        let is_standard = receiver == wanted
            || cx.is_reference_type(wanted) && self.is_implicit(receiver, wanted);
        let instance = cx.referent(receiver).unwrap_or(receiver);
        let mut members = cx
            .lookup_order(self.within, instance)
            .into_iter()
            .flat_map(|it| cx.methods_named(it, name));
        let is_query = |&it: &Type| {
            matches!(cx.name_of(it).1, "IQueryable" | "ParallelQuery" | "ImmutableArray`1")
        };
        let has_own_queries = cx.is_system(owner, "Enumerable")
            && cx
                .ancestry(instance)
                .chain(cx.interfaces(instance).iter().copied())
                .any(|it| is_query(&it));
        let classes = cx
            .input
            .index(cx)
            .extension_classes(name)
            .map(|id| cx.open_type(cx.definition_at(cx.module, id)));
        let mut others = classes
            .chain([cx.core_type("System", "MemoryExtensions")])
            .filter(|&it| it != owner)
            .flat_map(|it| cx.methods_named(it, name));
        is_standard
            && !has_own_queries
            && !members.any(|member| may_apply(cx, self.within, member, &shapes[1..]))
            && !others.any(|other| may_apply(cx, self.within, other, shapes))
    }
}
