//! Prefixes, and what `volatile.` and `unaligned.` ask for, as far as C# can say it.

use ilkit_metadata::{Operation, Prefix, Primitive};
use ilkit_types::Type;

use super::Lifter;
use crate::Result;
use crate::ir::*;

/// Those of the instruction in hand.
#[derive(Default)]
pub(super) struct Prefixes {
    pub(super) constrained: Option<Type>,
    pub(super) is_tail: bool,
    /// False for a `volatile` field, which says so itself.
    is_volatile: bool,
    is_unaligned: bool,
}

impl Lifter<'_> {
    pub(super) fn prefix(&mut self, prefix: Prefix) -> Result<()> {
        use Operation::{
            CopyBlock, InitBlock, LoadField, LoadStatic, Nop, StoreField, StoreStatic,
        };
        let mut later = (1..).map_while(|distance| self.nearby(distance));
        let prefixed =
            later.find(|operation| !matches!(operation, Operation::Prefix(_))).unwrap_or(Nop);
        match (prefix, prefixed) {
            (Prefix::Constrained(token), _) => self.prefixes.constrained = Some(self.ty(token)?),
            (Prefix::Tail, _) => self.prefixes.is_tail = true,
            (
                Prefix::Volatile,
                LoadField(token) | LoadStatic(token) | StoreField(token) | StoreStatic(token),
            ) if self.cx.is_volatile(self.cx.resolve_field(self.method, token)?) => {}
            (Prefix::Volatile, _) => self.prefixes.is_volatile = true,
            (Prefix::Unaligned(_), CopyBlock | InitBlock) => {}
            (Prefix::Unaligned(_), _) => self.prefixes.is_unaligned = true,
            (Prefix::ReadOnly | Prefix::NoCheck(_), _) => {}
        }
        // A helper takes the address, which may throw, before the value is computed.
        if self.prefixes.is_volatile || self.prefixes.is_unaligned {
            self.spill();
        }
        Ok(())
    }

    /// Pushes the value of a field, or of the place at an address.
    pub(super) fn load_from(&mut self, place: Expr) {
        let ty = place.ty;
        match self.helper_for(&place, [Helper::Read, Helper::ReadUnaligned]) {
            Some((helper, moved)) => {
                let read = Expr::new(
                    Kind::Helper(helper, Some((moved, moved))),
                    moved,
                    [self.address_for(place)],
                );
                self.push(if moved == ty { read } else { read.cast(ty) });
                if helper != Helper::Read {
                    self.barrier();
                }
            }
            None => {
                self.push(place);
                self.barrier();
            }
        }
    }

    /// Stores in a field, or in the place at an address.
    pub(super) fn store_in(&mut self, place: Expr, value: Expr) {
        let helper = self.helper_for(&place, [Helper::Write, Helper::WriteUnaligned]);
        if !matches!(helper, Some((Helper::Write, _))) {
            self.barrier();
        }
        self.emit(match helper {
            Some((helper, moved)) => Expr::effect(
                Kind::Helper(helper, Some((moved, moved))),
                [self.address_for(place), value],
            ),
            None => Expr::assign(place, value),
        });
    }

    /// `cpblk` or `initblk`.
    pub(super) fn fill_block(&mut self, helper: Helper) {
        self.barrier();
        self.apply(Kind::Helper(helper, None), Type::VOID, 3);
        self.barrier();
    }

    /// Orders a volatile access that `Volatile` has no method for.
    fn barrier(&mut self) {
        if self.prefixes.is_volatile {
            self.emit(Expr::effect(Kind::Helper(Helper::MemoryBarrier, None), []));
        }
    }

    /// Which of two helpers is to reach a place, and as what type.
    fn helper_for(
        &self,
        place: &Expr,
        [volatile, unaligned]: [Helper; 2],
    ) -> Option<(Helper, Type)> {
        let (cx, Prefixes { is_volatile, is_unaligned, .. }) = (self.cx, &self.prefixes);
        let is_in_value = || {
            matches!(place.kind, Kind::Field(_))
                && place.args.iter().any(|owner| cx.is_value_type(owner.ty))
        };
        if !(*is_volatile || *is_unaligned) || !place.is_place() || is_in_value() {
            return None;
        }
        let ty = if cx.is_pointer(place.ty) { Type::NATIVE_INT } else { place.ty };
        let number = ty.primitive().and(cx.number(ty));
        // The runtime keeps every reference aligned.
        if cx.is_reference_type(ty) {
            is_volatile.then_some((volatile, ty))
        } else if *is_unaligned && cx.referent(ty).is_none() {
            Some((unaligned, ty))
        } else {
            (*is_volatile && number.is_some_and(|it| it != Primitive::Char))
                .then_some((volatile, ty))
        }
    }

    fn address_for(&self, mut place: Expr) -> Expr {
        if place.kind == Kind::Deref { place.args[0].take() } else { self.address_of(place) }
    }
}
