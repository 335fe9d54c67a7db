//! Casts: which C# needs, and which it makes by itself.

use ilkit_metadata::{Comparison, Primitive, Signedness};
use ilkit_types::{Method, Type, TypeKind};

use super::Typer;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::{Width, is_float, is_small, limits, reads_as, value_in, widens};

/// Whether C# converts by itself, with no operator of the user's.
pub(super) fn is_implicit(cx: &Context, within: Method, from: Type, to: Type) -> bool {
    if from == to || cx.nullable_underlying(to) == Some(from) {
        return true;
    }
    if let (Some(from), Some(to)) =
        (from.primitive().and(cx.number(from)), to.primitive().and(cx.number(to)))
    {
        return widens(from, to);
    }
    if cx.is_pointer(from)
        || cx.is_pointer(to)
        || cx.referent(from).is_some()
        || cx.is_value_type(to)
    {
        return cx.is_pointer(from) && cx.pointee(to) == Some(Type::VOID);
    }
    // To the runtime an `int[]` is a `uint[]` too.
    let is_reinterpreted = cx.element(from).is_some_and(|element| {
        let other = cx.element(to).or(cx.type_arguments(to).first().copied());
        cx.is_value_type(element) && other.is_some_and(|other| other != element)
    });
    !is_reinterpreted
        && !cx.is_byref_like(from)
        && (to == Type::OBJECT || cx.is_castable_in(within, from, to))
}

impl Typer<'_> {
    pub(super) fn is_implicit(&self, from: Type, to: Type) -> bool {
        is_implicit(self.cx, self.within, from, to)
    }

    /// What is left of an operand if C# is left to convert it.
    pub(super) fn relaxed<'e>(&self, operand: &'e Expr) -> Option<&'e Expr> {
        let inner = operand.args.first()?;
        let is_implied = match operand.kind {
            Kind::Cast(Overflow::Wraps) => match inner.kind {
                Kind::Null | Kind::Lambda(_) | Kind::Collection | Kind::MethodPointer(_) => true,
                // It would be written as the `default` of the other type.
                Kind::Default => false,
                _ => {
                    self.is_implicit(inner.ty, operand.ty)
                        || self.cx.as_missing(inner.ty).is_some()
                            && self.cx.is_reference_type(operand.ty)
                }
            },
            Kind::Call(target) => {
                self.cx.is_named(target.method, "op_Implicit")
                    && self.cx.referent(inner.ty).is_none()
                    && !matches!(inner.kind, Kind::Cast(_) if inner.args[0].kind == Kind::Null)
            }
            _ => false,
        };
        is_implied.then_some(inner)
    }

    /// Whether a constant of another integer type can be written as an `int`.
    pub(super) fn is_plain_constant(&self, operand: &Expr) -> bool {
        let number =
            operand.ty.primitive().filter(|it| !matches!(it, Primitive::Bool | Primitive::Char));
        let (least, greatest) = limits(Primitive::Int32);
        number
            .zip(operand.as_int())
            .is_some_and(|(number, bits)| (least..=greatest).contains(&value_in(number, bits)))
    }

    pub(super) fn relax(&self, operand: &mut Expr) {
        if self.is_plain_constant(operand) {
            operand.ty = Type::INT32;
        } else if self.relaxed(operand).is_some() {
            operand.become_operand(0);
        }
    }

    /// Makes an operand that has been typed have just this type, as a store in IL would.
    pub(super) fn exact(&mut self, operand: &mut Expr, to: Type) {
        let cx = self.cx;
        match operand.kind {
            Kind::Null if cx.number(to).is_some() => *operand = Expr::int(0, to),
            Kind::Null if cx.referent(to).is_some() => *operand = self.null_address(to),
            Kind::Null => *operand = operand.take().cast(to),
            _ if operand.ty == to || operand.kind == Kind::Throw => {}
            Kind::Default if cx.number(operand.ty).is_some() && cx.number(to).is_some() => {
                *operand = Expr::leaf(Kind::Default, to)
            }
            Kind::Int(bits) => self.constant(operand, bits, to),
            Kind::Float(bits) if cx.number(to).is_some_and(is_float) => {
                let value = f64::from_bits(bits);
                let rounded = if to == Type::FLOAT32 { (value as f32).into() } else { value };
                *operand = Expr::leaf(Kind::Float(rounded.to_bits()), to);
            }
            _ if cx.referent(to).is_some() || cx.referent(operand.ty).is_some() => {
                self.address_as(operand, to)
            }
            _ if self.is_scalar(operand.ty) && self.is_scalar(to) => self.scalar(operand, to),
            _ => self.reference(operand, to),
        }
    }

    fn is_scalar(&self, ty: Type) -> bool {
        self.cx.number(ty).is_some() || self.cx.is_pointer(ty)
    }

    fn constant(&mut self, operand: &mut Expr, bits: i64, to: Type) {
        let cx = self.cx;
        let is_narrow = cx.number(operand.ty).is_none_or(|it| Width::of(it) == Width::Narrow);
        let on_stack = if is_narrow { (bits as i32).into() } else { bits };
        *operand = match cx.number(to) {
            Some(Primitive::Bool) => Expr::int((bits as u8 != 0).into(), to),
            Some(number) if is_float(number) => {
                Expr::leaf(Kind::Float((on_stack as f64).to_bits()), to)
            }
            Some(number) => Expr::int(value_in(number, on_stack) as i64, to),
            None if bits == 0 && cx.is_pointer(to) => Expr::null().cast(to),
            None if bits == 0 && cx.referent(to).is_some() => self.null_address(to),
            None if cx.referent(to).is_some() => return self.address_as(operand, to),
            None => operand.take().cast(to),
        };
    }

    fn scalar(&mut self, operand: &mut Expr, to: Type) {
        let cx = self.cx;
        let is_flexible = |it: &Expr| {
            it.as_int().is_some()
                || it.ty == to
                || matches!(it.kind, Kind::Cast(_)) && it.args[0].ty == to
        };
        let is_exact = |arm: &Expr| arm.ty == operand.ty;
        if operand.kind == Kind::Conditional
            && operand.args[1..].iter().all(is_exact)
            && (to == Type::BOOL || operand.args[1..].iter().all(is_flexible))
        {
            operand.args[1..].iter_mut().for_each(|arm| self.exact(arm, to));
            let [condition, then, otherwise] = [0, 1, 2].map(|index| operand.args[index].take());
            *operand = match to {
                Type::BOOL => conditional(condition, then, otherwise, to),
                _ => Expr::new(Kind::Conditional, to, [condition, then, otherwise]),
            };
            return;
        }
        match (cx.number(operand.ty), cx.number(to)) {
            (Some(Primitive::Bool), _) if operand.ty == Type::BOOL => {
                let arms = [operand.take(), Expr::int(1, Type::INT32), Expr::int(0, Type::INT32)];
                *operand = Expr::new(Kind::Conditional, Type::INT32, arms);
                self.exact(operand, to);
            }
            _ if to == Type::BOOL => {
                let kind = Kind::Compare(Comparison::NotEqual, Signedness::Signed);
                *operand = Expr::new(kind, Type::BOOL, [operand.take(), Expr::int(0, Type::INT32)]);
                self.compare(operand);
            }
            // IL extends by the sign wherever it widens an `int32` unasked.
            (Some(from), other)
                if !reads_as(from, Signedness::Signed)
                    && Width::of(from) == Width::Narrow
                    && other.is_none_or(|it| Width::of(it) > Width::Narrow) =>
            {
                self.cast_scalar(operand, Type::INT32);
                self.cast_scalar(operand, to);
            }
            _ => self.cast_scalar(operand, to),
        }
    }

    /// C#'s unchecked cast between numbers and pointers, in place of any before it that it hides.
    pub(super) fn cast_scalar(&mut self, operand: &mut Expr, to: Type) {
        let cx = self.cx;
        let number = |ty| cx.number(ty).or(cx.is_pointer(ty).then_some(Primitive::NativeUInt));
        while let (Kind::Cast(Overflow::Wraps), [inner]) = (&operand.kind, &operand.args[..]) {
            let is_hidden = match (number(inner.ty), number(operand.ty), number(to)) {
                _ if matches!(inner.kind, Kind::MethodPointer(_) | Kind::Null) => {
                    matches!(cx.kind(to), TypeKind::FunctionPointer(_))
                        || inner.kind == Kind::Null && cx.is_pointer(to)
                }
                (Some(first), Some(middle), Some(last))
                    if !is_float(first) && !is_float(middle) =>
                {
                    let size = |it: Primitive| {
                        (Width::of(it), it.fixed_size().filter(|_| is_small(it)).unwrap_or(4))
                    };
                    widens(first, middle) || !is_float(last) && size(last) <= size(middle)
                }
                _ => false,
            };
            if !is_hidden {
                break;
            }
            operand.become_operand(0);
        }
        let is_odd = |ty: Type| ty == Type::CHAR || cx.is_enum(ty);
        if cx.is_pointer(operand.ty) && is_odd(to) || is_odd(operand.ty) && cx.is_pointer(to) {
            *operand = operand.take().cast(Type::NATIVE_INT);
        }
        if operand.ty != to || matches!(operand.kind, Kind::MethodPointer(_)) {
            *operand = operand.take().cast(to);
        }
    }

    /// A conversion that changes no bits, or boxes.
    fn reference(&mut self, operand: &mut Expr, to: Type) {
        let cx = self.cx;
        if let (Kind::Cast(_), [inner]) = (&operand.kind, &operand.args[..])
            && (inner.kind == Kind::Null
                || inner.kind == Kind::Collection
                    && cx.is_interface(inner.ty)
                    && cx.type_arguments(to) == cx.type_arguments(inner.ty)
                    && self.is_implicit(inner.ty, to)
                || operand.ty == Type::OBJECT
                    && cx.is_reference_type(to)
                    && self.is_implicit(inner.ty, to))
        {
            operand.become_operand(0);
        }
        if cx.is_reference_type(operand.ty) && self.is_scalar(to) {
            return self.fail("it takes an object for a number");
        }
        if cx.is_value_type(operand.ty)
            && cx.is_value_type(to)
            && cx.nullable_underlying(to) != Some(operand.ty)
        {
            *operand = Expr::new(
                Kind::Helper(Helper::BitCast, Some((operand.ty, to))),
                to,
                [operand.take()],
            );
        } else if operand.ty != to || operand.kind == Kind::Null {
            self.make_castable(operand, to);
            *operand = operand.take().cast(to);
        }
    }

    /// Goes by way of `object` if C# has no such cast, or might use an operator for it.
    fn make_castable(&mut self, operand: &mut Expr, to: Type) {
        let (cx, from) = (self.cx, operand.ty);
        let is_open_class =
            |ty| cx.is_reference_type(ty) && !cx.is_sealed(ty) && cx.element(ty).is_none();
        let is_direct = operand.kind == Kind::Null
            || self.is_implicit(from, to)
            || self.is_implicit(cx.nullable_underlying(to).unwrap_or(to), from)
                && cx.is_reference_type(from)
            || cx.is_interface(from) && (is_open_class(to) || cx.is_parameter(to))
            || cx.is_interface(to) && (is_open_class(from) || cx.is_parameter(from))
            || cx.missing_for(from).or(cx.missing_for(to)).is_some();
        if !is_direct {
            *operand = operand.take().cast(Type::OBJECT);
        }
    }

    /// A `castclass` or an `unbox.any`, or else the conversion that a store to a variable made.
    pub(super) fn checked_cast(&mut self, node: &mut Expr) {
        let (cx, to) = (self.cx, node.ty);
        let is_object = |ty| cx.is_reference_type(ty) || cx.as_missing(ty).is_some();
        if !is_object(node.args[0].ty) {
            node.become_operand(0);
            return self.exact(node, to);
        }
        if node.args[0].kind == Kind::Null && !is_object(to) {
            node.args[0] = Expr::null().cast(Type::OBJECT);
        }
        self.make_castable(&mut node.args[0], to);
        if node.args[0].ty == to && node.args[0].kind != Kind::Null {
            node.become_operand(0);
        }
    }

    pub(super) fn type_test(&mut self, node: &mut Expr, tested: Type) {
        let cx = self.cx;
        let operand = &mut node.args[0];
        if self
            .relaxed(operand)
            .is_some_and(|it| cx.is_parameter(it.ty) && operand.ty == Type::OBJECT)
        {
            operand.become_operand(0);
        } else if operand.kind == Kind::Null {
            self.exact(operand, Type::OBJECT);
        } else {
            self.make_castable(operand, tested);
        }
        if matches!(node.kind, Kind::As(_)) && node.ty != tested {
            let ty = std::mem::replace(&mut node.ty, tested);
            self.exact(node, ty);
        }
    }

    /// A `conv` instruction.
    pub(super) fn convert(&mut self, node: &mut Expr) {
        let (cx, to) = (self.cx, node.ty);
        let Kind::Convert(sign, overflow) = node.kind else { return };
        node.become_operand(0);
        if let Some(target) = cx.referent(node.ty) {
            self.exact(node, cx.pointer_to(target));
        } else if cx.is_reference_type(node.ty) && node.is_place() {
            let ty = node.ty;
            let address = Expr::new(Kind::Address, cx.by_ref_to(node.ty), [node.take()]);
            let kind = Kind::Helper(Helper::As, Some((ty, Type::NATIVE_INT)));
            *node = Expr::new(
                Kind::Deref,
                Type::NATIVE_INT,
                [Expr::new(kind, cx.by_ref_to(Type::NATIVE_INT), [address])],
            );
        } else if node.ty == Type::BOOL || !self.is_scalar(node.ty) {
            self.exact(node, Type::INT32);
        }
        let from = cx.number(node.ty).unwrap_or(Primitive::NativeUInt);
        let is_extended =
            cx.number(to).is_none_or(|it| is_float(it) || Width::of(it) > Width::of(from));
        let is_pointer = cx.is_pointer(node.ty);
        if (is_extended && !is_pointer || overflow == Overflow::Throws)
            && !is_float(from)
            && (is_pointer || !reads_as(from, sign))
        {
            self.exact(node, Width::of(from).with(sign));
        }
        match (overflow, &node.kind) {
            (Overflow::Throws, _)
                if !cx
                    .number(to)
                    .is_some_and(|it| widens(cx.number(node.ty).unwrap_or(from), it)) =>
            {
                *node = Expr::new(Kind::Cast(overflow), to, [node.take()])
            }
            (_, &Kind::Int(bits))
                if cx.number(to).is_some_and(is_float) && Width::of(from) == Width::Narrow =>
            {
                let value = value_in(cx.number(node.ty).unwrap_or(from), bits) as f64;
                *node = Expr::leaf(Kind::Float(value.to_bits()), Type::FLOAT64);
                self.exact(node, to);
            }
            (_, Kind::Conditional)
                if node.args[1..].iter().all(|arm| matches!(arm.as_int(), Some(0..))) =>
            {
                self.exact(node, to)
            }
            _ => self.cast_scalar(node, to),
        }
    }
}
