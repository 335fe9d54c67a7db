//! Lowers loads, stores with their write barrier, copies, and allocation.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};

use super::lower::{Lowering, clif_type};
use super::trap_code;
use crate::class::ClassRef;
use crate::failure::Fault;
use crate::heap::{CARD_SHIFT, Run, SizeClass};
use crate::ir::*;
use crate::natives::{native, support};
use crate::object::CLASS_OFFSET;
use crate::platform::preserving_trampoline;

/// For memory that is there, though perhaps not aligned.
pub(super) const VALID: MemFlagsData = MemFlagsData::new().with_notrap();

pub(super) fn scalar_type(scalar: Scalar) -> clif::Type {
    match scalar.size() {
        1 => types::I8,
        2 => types::I16,
        _ => clif_type(scalar.kind()),
    }
}

/// The widest moves that cover `size` bytes, each with its offset.
fn chunks(size: u32) -> impl Iterator<Item = (i32, clif::Type)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let widths = [types::I8X16, types::I64, types::I32, types::I16, types::I8];
        let ty = widths.into_iter().find(|ty| offset + ty.bytes() <= size)?;
        offset += ty.bytes();
        Some(((offset - ty.bytes()) as i32, ty))
    })
}

impl Lowering<'_> {
    pub(super) fn pointer(&mut self, address: usize) -> clif::Value {
        self.clif.ins().iconst(types::I64, address as i64)
    }

    fn base(&mut self, base: Base) -> clif::Value {
        match base {
            Base::Pointer(pointer) => self.value(pointer),
            Base::Slot(slot) => {
                let slot = self.slot(slot);
                self.clif.ins().stack_addr(types::I64, slot, 0)
            }
        }
    }

    pub(super) fn address(&mut self, Address { base, offset }: Address) -> clif::Value {
        let base = self.base(base);
        if offset == 0 { base } else { self.clif.ins().iadd_imm_s(base, i64::from(offset)) }
    }

    /// An access that stands in for a test for null must happen even if its value is unused.
    fn access_flags(&mut self) -> MemFlagsData {
        let is_check = std::mem::take(&mut self.owes_null_check);
        VALID.with_trap_code(is_check.then(|| trap_code(Fault::NullReference)))
    }

    pub(super) fn load(&mut self, address: Address, scalar: Scalar) -> clif::Value {
        let (flags, base) = (self.access_flags(), self.base(address.base));
        let loaded = self.clif.ins().load(scalar_type(scalar), flags, base, address.offset);
        self.widen(loaded, scalar)
    }

    pub(super) fn store(&mut self, address: Address, scalar: Scalar, value: Value) {
        let flags = self.access_flags();
        let base = self.base(address.base);
        let mut value = self.value(value);
        if scalar.is_small() {
            value = self.clif.ins().ireduce(scalar_type(scalar), value);
        }
        self.clif.ins().store(flags, value, base, address.offset);
        if scalar == Scalar::Reference && matches!(address.base, Base::Pointer(_)) {
            self.dirty_card(address);
        }
    }

    fn dirty_card(&mut self, address: Address) {
        let cards = self.runtime.heap.cards();
        let address = self.address(address);
        let table = self.pointer(cards.start);
        let shifted = self.clif.ins().ushr_imm_u(address, i64::from(CARD_SHIFT));
        let index = self.clif.ins().band_imm_u(shifted, cards.mask as i64);
        let card = self.clif.ins().iadd(table, index);
        let dirty = self.clif.ins().iconst(types::I8, 1);
        self.clif.ins().store(VALID, dirty, card, 0);
    }

    pub(super) fn copy(&mut self, to: Address, from: Address, size: u32) {
        let (to, from) = (self.address(to), self.address(from));
        if size > LONGEST_IN_LINE {
            let size = self.pointer(size as usize);
            self.call(native!(support::move_bytes), &[to, from, size], &[]);
            return;
        }
        for (offset, ty) in chunks(size) {
            let chunk = self.clif.ins().load(ty, VALID, from, offset);
            self.clif.ins().store(VALID, chunk, to, offset);
        }
    }

    pub(super) fn zero(&mut self, to: Address, size: u32) {
        let to = self.address(to);
        if size > LONGEST_IN_LINE {
            let (zero, size) = (self.pointer(0), self.pointer(size as usize));
            self.call(native!(support::fill_bytes), &[to, zero, size], &[]);
            return;
        }
        for (offset, ty) in chunks(size) {
            let zero = self.clif.ins().iconst(ty.lane_type(), 0);
            let chunk = if ty.is_vector() { self.clif.ins().splat(ty, zero) } else { zero };
            self.clif.ins().store(VALID, chunk, to, offset);
        }
    }

    pub(super) fn allocate(&mut self, class: ClassRef) -> clif::Value {
        let header = self.pointer(class.address());
        let size_class = SizeClass::holding(class.base_size as usize);
        let Some(size_class) = size_class.filter(|_| self.function.purpose == Purpose::Fast) else {
            let object = self.call(native!(support::new_object), &[header], &[Kind::I64])[0];
            self.require(object, Fault::OutOfMemory);
            return object;
        };
        let run = self.pointer(std::ptr::from_ref(self.runtime.heap.run(size_class)) as usize);
        let found = self.clif.declare_var(types::I64);
        let next = self.clif.ins().load(types::I64, VALID, run, Run::CURSOR_OFFSET);
        let limit = self.clif.ins().load(types::I64, VALID, run, Run::LIMIT_OFFSET);
        self.clif.def_var(found, next);
        // A run is a whole number of cells, so any room is enough.
        let has_room = self.clif.ins().icmp(IntCC::UnsignedLessThan, next, limit);
        self.if_zero(has_room, |this, rest| {
            let refill = preserving_trampoline::<support::Refill> as *const () as usize;
            this.call_preserving(refill, size_class.size());
            let next = this.clif.ins().load(types::I64, VALID, run, Run::CURSOR_OFFSET);
            this.require(next, Fault::OutOfMemory);
            this.clif.def_var(found, next);
            this.clif.ins().jump(rest, &[])
        });
        let object = self.clif.use_var(found);
        let after = self.clif.ins().iadd_imm_s(object, size_class.size() as i64);
        self.clif.ins().store(VALID, after, run, Run::CURSOR_OFFSET);
        self.clif.ins().store(VALID, header, object, CLASS_OFFSET as i32);
        object
    }
}
