//! Fields, elements, addresses and boxes.

use ilkit_metadata::{Accessed, Operation, Primitive, Token};
use ilkit_types::Type;

use super::Lifter;
use crate::Result;
use crate::ir::*;
use crate::numbers::{is_float, is_small, sign_of};

impl Lifter<'_> {
    pub(super) fn address_of(&self, place: Expr) -> Expr {
        Expr::new(Kind::Address, self.cx.by_ref_to(place.ty), [place])
    }

    /// The place of type `ty` at an address.
    pub(super) fn place_at(&self, mut address: Expr, ty: Type) -> Expr {
        match address.kind {
            Kind::Address if address.args[0].ty == ty => address.args[0].take(),
            _ => Expr::new(Kind::Deref, ty, [address]),
        }
    }

    pub(super) fn field(&mut self, token: Token, has_operand: bool) -> Result<Expr> {
        let field = self.cx.resolve_field(self.method, token)?;
        let mut args = self.pop_many(has_operand.into());
        if self.cx.field(field).is_static() {
            self.stack.append(&mut args);
            if has_operand {
                self.step(Operation::Pop)?;
            }
        }
        if let Some(underlying) = self.cx.enum_underlying(self.cx.field(field).owner)
            && let Some(owner) = args.pop()
        {
            let is_address = self.cx.referent(owner.ty).is_some() || self.cx.is_pointer(owner.ty);
            return Ok(if is_address {
                self.place_at(owner, underlying)
            } else {
                owner.cast(underlying)
            });
        }
        let is_read = matches!(self.nearby(0), Some(Operation::LoadField(_)));
        if let Some(owner) = args.first_mut().filter(|_| is_read) {
            read_box(owner);
        }
        Ok(Expr::new(Kind::Field(field), self.cx.field_type(field), args))
    }

    /// The type to reach a place of type `actual` by: its own, if the access is as good as the same.
    fn access_type(&self, accessed: Accessed, actual: Option<Type>, is_load: bool) -> Result<Type> {
        let cx = self.cx;
        let stated = match accessed {
            Accessed::Number(number) => Type::of(number),
            Accessed::Reference => Type::OBJECT,
            Accessed::Named(token) => self.ty(token)?,
        };
        let number = |ty| cx.number(ty).or(cx.is_pointer(ty).then_some(Primitive::NativeInt));
        let is_alike = |&actual: &Type| match (number(actual), number(stated)) {
            (Some(actual), Some(stated)) => {
                actual.fixed_size() == stated.fixed_size()
                    && is_float(actual) == is_float(stated)
                    && !(is_load
                        && is_small(actual)
                        && sign_of(actual) != sign_of(stated)
                        && actual != Primitive::Bool)
            }
            _ if cx.as_missing(actual).is_some() => true,
            _ => cx.is_reference_type(stated) && cx.is_reference_type_in(self.within, actual),
        };
        Ok(actual.filter(is_alike).unwrap_or(stated))
    }

    fn indirect(&mut self, accessed: Accessed, is_load: bool) -> Result<Expr> {
        let address = self.pop();
        let actual = self.cx.referent(address.ty).or(self.cx.pointee(address.ty));
        Ok(self.place_at(address, self.access_type(accessed, actual, is_load)?))
    }

    pub(super) fn load_indirect(&mut self, accessed: Accessed) -> Result<()> {
        let mut place = self.indirect(accessed, true)?;
        if place.kind == Kind::Deref
            && place.args[0].ty == self.cx.by_ref_to(place.ty)
            && read_box(&mut place.args[0])
        {
            place.become_operand(0);
        }
        self.load_from(place);
        Ok(())
    }

    pub(super) fn store_indirect(&mut self, accessed: Accessed) -> Result<()> {
        // Taking an address may throw before the value is computed, and C#'s `=` checks only after.
        if !matches!(accessed, Accessed::Named(_))
            && let [.., address, value] = &self.stack[..]
            && address.kind == Kind::Address
            && !is_pure(address, self.variables)
            && !is_pure(value, self.variables)
        {
            self.spill();
        }
        let value = self.pop();
        let place = self.indirect(accessed, false)?;
        self.store_in(place, value);
        Ok(())
    }

    /// An element of the array's own type, if that has the size that is `accessed`.
    fn element(&mut self, accessed: Accessed) -> Result<Expr> {
        let args = self.pop_many(2);
        let actual = args.first().and_then(|array| self.cx.element(array.ty));
        Ok(Expr::new(Kind::Element, self.access_type(accessed, actual, false)?, args))
    }

    pub(super) fn load_element(&mut self, accessed: Accessed) -> Result<()> {
        let element = self.element(accessed)?;
        let is_exact = self.access_type(accessed, Some(element.ty), true)? == element.ty;
        self.push(element);
        if let (Accessed::Number(stated), false) = (accessed, is_exact) {
            self.convert(stated, None);
        }
        Ok(())
    }

    pub(super) fn load_element_address(&mut self, token: Token) -> Result<()> {
        let mut element = self.element(Accessed::Named(token))?;
        // Taking the address checks the array against the type that is named.
        if self.cx.is_reference_type(element.ty) {
            element.ty = self.ty(token)?;
        }
        self.push(self.address_of(element));
        Ok(())
    }

    pub(super) fn store_element(&mut self, accessed: Accessed) -> Result<()> {
        let (cx, value) = (self.cx, self.pop());
        let mut element = self.element(accessed)?;
        // It is the array that must refuse such a value, and not a cast.
        let may_not_fit = cx.is_reference_type(element.ty)
            && value.kind != Kind::Null
            && cx.missing_for(value.ty).is_none()
            && !cx.is_castable_in(self.within, boxed_type(&value), element.ty);
        if may_not_fit {
            element.ty = Type::OBJECT;
        }
        self.emit(Expr::assign(element, value));
        Ok(())
    }

    pub(super) fn box_value(&mut self, ty: Type) {
        if !self.cx.is_reference_type(ty) {
            self.apply(Kind::Box(ty), Type::OBJECT, 1);
        }
    }

    pub(super) fn cast(&mut self, ty: Type) {
        self.apply(Kind::Cast(Overflow::Wraps), ty, 1);
        self.box_value(ty);
    }

    pub(super) fn unbox_any(&mut self, ty: Type) {
        let cx = self.cx;
        let can_be_null =
            cx.is_reference_type_in(self.within, ty) || cx.nullable_underlying(ty).is_some();
        match self.stack.last_mut() {
            Some(top) if top.kind == Kind::As(ty) && can_be_null => top.ty = ty,
            _ => self.apply(Kind::Cast(Overflow::Wraps), ty, 1),
        }
    }

    pub(super) fn is_instance(&mut self, ty: Type) {
        let cx = self.cx;
        let is_class = cx.is_reference_type(ty) || cx.as_missing(ty).is_some();
        let can_be_null =
            cx.is_reference_type_in(self.within, ty) || cx.nullable_underlying(ty).is_some();
        let is_tested = matches!(
            (self.nearby(1), self.nearby(2)),
            (Some(Operation::BranchIfTrue(_) | Operation::BranchIfFalse(_)), _)
                | (Some(Operation::LoadNull), Some(Operation::Compare(..)))
        );
        if is_class || can_be_null || is_tested && !self.analysis.is_target(self.index + 1) {
            return self.apply(Kind::As(ty), if is_class { ty } else { Type::OBJECT }, 1);
        }
        // C# has no `as` for such a type.
        if self.stack.last().is_some_and(|top| top.unboxed().as_var().is_none()) {
            self.spill();
        }
        let value = self.pop();
        let is_one = Expr::new(Kind::Is(ty), Type::BOOL, [value.clone()]);
        self.push(Expr::new(Kind::Conditional, Type::OBJECT, [is_one, value, Expr::null()]));
    }
}

fn boxed_type(value: &Expr) -> Type {
    if let Kind::Box(ty) = value.kind { ty } else { value.ty }
}

/// Where the address in a box is only read through, a cast will do.
fn read_box(address: &mut Expr) -> bool {
    let Kind::Helper(Helper::Unbox, Some((ty, _))) = address.kind else { return false };
    (address.kind, address.ty) = (Kind::Cast(Overflow::Wraps), ty);
    true
}
