//! Managed addresses, pointers and the places that they lead to.

use ilkit_metadata::{Primitive, Signedness};
use ilkit_types::{Method, Signature, Type, TypeKind};

use super::Typer;
use crate::context::Context;
use crate::ir::*;
use crate::numbers::{Width, is_float, reads_as, widens};

/// How many values of a type a number of bytes stands for, if its expression shows that.
pub(crate) fn elements_in(cx: &Context, bytes: &Expr, element: Type) -> Option<Expr> {
    let size = cx.number(element).and_then(Primitive::fixed_size).map(|size| size as i64);
    let is_size = |mut factor: &Expr| {
        if let Kind::Convert(..) = factor.kind {
            factor = &factor.args[0];
        }
        factor.kind == Kind::SizeOf(element) || size.is_some() && factor.as_int() == size
    };
    match (&bytes.kind, size) {
        _ if is_size(bytes) => Some(Expr::int(1, Type::INT32)),
        (_, Some(1)) => Some(bytes.clone()),
        (&Kind::Int(bits), Some(size)) if bits % size == 0 => {
            Some(Expr::int(bits / size, bytes.ty))
        }
        (Kind::Binary(Arithmetic { operator: Operator::Multiply, .. }), _)
            if is_size(&bytes.args[1]) && bytes.ty != Type::UINT32 =>
        {
            Some(bytes.args[0].clone())
        }
        (Kind::Convert(_, Overflow::Wraps), _)
            if cx.number(bytes.args[0].ty).is_some_and(|it| Width::of(it) == Width::Wide) =>
        {
            elements_in(cx, &bytes.args[0], element)
        }
        _ => None,
    }
}

/// Whether C# takes an address for `ref readonly`.
pub(super) fn is_read_only_address(
    cx: &Context,
    within: Method,
    variables: &Variables,
    address: &Expr,
) -> bool {
    let is_so = |inner: &Expr| {
        cx.referent(inner.ty).is_some() && is_read_only_address(cx, within, variables, inner)
    };
    match (&address.kind, &address.args[..]) {
        (&Kind::Var(var), _) => variables[var].is_read_only,
        (&Kind::Call(target) | &Kind::Property(target), _) => cx.returns_read_only(target.method),
        (&Kind::Field(field), _) => cx.is_field_marked(field, "IsReadOnlyAttribute"),
        (Kind::Conditional, [_, arms @ ..]) => arms.iter().any(is_so),
        (Kind::Address, [place]) => match place.kind {
            Kind::Field(field) => {
                cx.is_read_only(within, field) || place.args.first().is_some_and(is_so)
            }
            Kind::Deref => is_so(&place.args[0]),
            _ => false,
        },
        _ => false,
    }
}

impl Typer<'_> {
    pub(super) fn null_address(&self, ty: Type) -> Expr {
        let target = self.cx.referent(ty).unwrap_or(ty);
        Expr::leaf(Kind::Helper(Helper::NullRef, Some((target, target))), ty)
    }

    /// Converts where at least one of the two types is a managed address.
    pub(super) fn address_as(&mut self, operand: &mut Expr, to: Type) {
        let cx = self.cx;
        match (cx.referent(operand.ty), cx.referent(to)) {
            (Some(from), Some(target)) => {
                self.make_writable(operand);
                *operand =
                    Expr::new(Kind::Helper(Helper::As, Some((from, target))), to, [operand.take()]);
            }
            (Some(from), None) => {
                if self.is_unmovable(operand) && !cx.is_reference_type(from) {
                    operand.ty = cx.pointer_to(from);
                } else {
                    self.make_writable(operand);
                    *operand = Expr::new(
                        Kind::Helper(Helper::AsPointer, None),
                        cx.pointer_to(Type::VOID),
                        [operand.take()],
                    );
                }
                self.exact(operand, to);
            }
            (None, target) => {
                let target = target.unwrap_or(Type::VOID);
                self.exact(operand, cx.pointer_to(target));
                *operand = Expr::new(
                    Kind::Address,
                    to,
                    [Expr::new(Kind::Deref, target, [operand.take()])],
                );
            }
        }
    }

    pub(super) fn make_writable(&self, address: &mut Expr) {
        if is_read_only_address(self.cx, self.within, self.variables, address) {
            *address = Expr::new(Kind::Helper(Helper::AsRef, None), address.ty, [address.take()]);
        }
    }

    /// Whether C# lets `&` take this address with no `fixed`.
    fn is_unmovable(&self, address: &Expr) -> bool {
        let (Kind::Address, [place]) = (&address.kind, &address.args[..]) else { return false };
        match (&place.kind, place.args.first()) {
            (Kind::Var(_), _) => true,
            (Kind::Deref, Some(pointer)) => self.cx.is_pointer(pointer.ty),
            (Kind::Field(_), Some(owner)) => self.is_unmovable(owner),
            _ => false,
        }
    }

    pub(super) fn deref(&mut self, node: &mut Expr) {
        let (cx, address) = (self.cx, &mut node.args[0]);
        let ty = if cx.referent(address.ty).is_some() {
            cx.by_ref_to(node.ty)
        } else {
            cx.pointer_to(node.ty)
        };
        self.exact(address, ty);
    }

    pub(super) fn field_owner(&mut self, node: &mut Expr, owner: Type) {
        let cx = self.cx;

        let Some(receiver) = node.args.first_mut() else { return };
        if cx.is_value_type(owner) {
            if receiver.ty != owner {
                self.exact(receiver, cx.by_ref_to(owner));
            }
        } else {
            self.object_receiver(node, owner, false);
        }
    }

    pub(super) fn element(&mut self, node: &mut Expr) {
        let cx = self.cx;
        let ty = node.ty;
        let is_vector =
            node.args.len() == 2 && !matches!(cx.kind(node.args[0].ty), TypeKind::Array { .. });
        let rank = node.args.len() as u32 - 1;
        if cx.element(node.args[0].ty) != Some(ty) {
            if cx
                .element(node.args[0].ty)
                .is_some_and(|own| cx.is_value_type(own) && cx.reduced(own) != cx.reduced(ty))
            {
                self.fail("it takes an array for one of another type");
            }
            self.exact(
                &mut node.args[0],
                if is_vector { cx.vector_of(ty) } else { cx.array_of(ty, rank) },
            );
        }
        node.args[1..].iter_mut().for_each(|index| self.index(index));
    }

    pub(super) fn lengths(&mut self, node: &mut Expr) {
        let rank = if let TypeKind::Array { rank, .. } = *self.cx.kind(node.ty) {
            rank as usize
        } else {
            1
        };
        if node.args.len() != rank
            || rank == 1 && matches!(self.cx.kind(node.ty), TypeKind::Array { .. })
        {
            self.fail("it makes an array with bounds");
        }
        for length in &mut node.args {
            self.index(length);
            if let Kind::StackAlloc(_) = node.kind {
                self.loose(length, Type::INT32);
            }
        }
    }

    /// C# takes an integer of any type for an index, a length or an offset, and widens it itself.
    fn index(&mut self, index: &mut Expr) {
        let cx = self.cx;
        let whole = |ty: Type| {
            ty.primitive()
                .filter(|&it| cx.number(ty).is_some() && !is_float(it) && it != Primitive::Bool)
        };
        while let (Kind::Cast(overflow), [inner]) = (&index.kind, &index.args[..])
            && let (Some(from), Some(to)) = (whole(inner.ty), whole(index.ty))
            && (widens(from, to)
                || Width::of(to) == Width::Native
                    && (*overflow == Overflow::Throws || Width::of(from) == Width::Narrow))
        {
            index.become_operand(0);
        }
        match cx.number(index.ty) {
            Some(number) if whole(index.ty).is_none() => {
                self.exact(index, Width::of(number).with(Signedness::Signed))
            }
            Some(_) if self.is_plain_constant(index) => index.ty = Type::INT32,
            Some(_) => {}
            None => self
                .exact(index, if cx.is_pointer(index.ty) { Type::NATIVE_INT } else { Type::INT32 }),
        }
    }

    /// IL counts in bytes, and C# in elements.
    pub(super) fn pointer_arithmetic(&mut self, node: &mut Expr) {
        let (cx, ty) = (self.cx, node.ty);
        let offset = usize::from(node.args[0].ty == ty);
        let elements =
            cx.pointee(ty).and_then(|target| elements_in(cx, &node.args[offset], target));
        let is_scaled = elements.map(|elements| node.args[offset] = elements).is_some();
        node.args.iter_mut().for_each(|operand| self.expr(operand));
        let count = &mut node.args[offset];
        if cx
            .number(count.ty)
            .is_some_and(|it| Width::of(it) == Width::Narrow && !reads_as(it, Signedness::Signed))
        {
            self.exact(count, Type::INT32);
        }
        self.index(count);
        node.ty = if is_scaled { ty } else { cx.pointer_to(Type::UINT8) };
        self.exact(&mut node.args[1 - offset], node.ty);
        self.exact(node, ty);
    }

    pub(super) fn pin(&mut self, node: &mut Expr) {
        let cx = self.cx;
        let target = cx.pointee(node.ty).unwrap_or(Type::UINT8);
        let source = &mut node.args[0];
        match cx.call_named(source, "GetPinnableReference") {
            _ if source.kind == Kind::Null => self.exact(source, cx.vector_of(target)),
            _ if cx.is_reference_type(source.ty) => {}
            Some([span])
                if cx.referent(span.ty).is_some_and(|it| cx.is_span(it))
                    && cx.referent(source.ty) == Some(target) =>
            {
                let span = source.args[0].take();
                *source = Expr::new(Kind::Deref, cx.referent(span.ty).unwrap_or(span.ty), [span]);
            }
            _ => {
                self.exact(source, cx.by_ref_to(target));
                // C# will not pin what cannot move.
                if self.is_unmovable(source) {
                    *source =
                        Expr::new(Kind::Helper(Helper::AsRef, None), source.ty, [source.take()]);
                }
            }
        }
    }

    pub(super) fn method_pointer(&mut self, node: &mut Expr) {
        let Kind::MethodPointer(target) = node.kind else { return };
        let signature = Signature { generic_arity: 0, ..self.cx.signature(target.method).clone() };
        if signature.has_this {
            self.fail("C# cannot take the address of an instance method");
        }
        let ty = self.cx.function_pointer(signature);
        *node = Expr { ty, ..node.take() }.cast(ty).cast(Type::NATIVE_INT);
    }

    /// The operands of the helpers that `lift` calls.
    pub(super) fn helper(&mut self, node: &mut Expr) {
        let cx = self.cx;
        let Kind::Helper(helper, type_arguments) = node.kind else { return };
        let is_managed = node.args.iter().any(|operand| cx.referent(operand.ty).is_some());
        let block = if is_managed { cx.by_ref_to(Type::UINT8) } else { cx.pointer_to(Type::VOID) };
        let ty = type_arguments.map_or(Type::VOID, |(first, _)| first);
        let types = match helper {
            Helper::Unbox => &[Type::OBJECT][..],
            Helper::CopyBlockUnaligned => &[block, block, Type::UINT32],
            Helper::InitBlockUnaligned => &[block, Type::UINT8, Type::UINT32],
            Helper::ReadUnaligned | Helper::WriteUnaligned => &[block, ty],
            Helper::Read | Helper::Write => &[cx.by_ref_to(ty), ty],
            Helper::BitCast => &[ty],
            _ => &[],
        };
        for (operand, &ty) in node.args.iter_mut().zip(types) {
            self.loose(operand, ty);
            if cx.referent(ty).is_some() {
                self.make_writable(operand);
            }
        }
        if let Helper::Read | Helper::Write = helper {
            // Only the overload for objects is generic, and C# infers that.
            node.kind = Kind::Helper(helper, None);
        }
    }
}
