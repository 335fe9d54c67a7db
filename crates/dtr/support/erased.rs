//! `dyn` and function pointers. `D` is such a type, and `T` the real one behind it.

#[il("ldc.i4 {number}; newobj instance void class '<Held>`1'<{T}>::.ctor(!0, uint32)")]
fn erase<T, D>(value: T) -> D;

/// The heap cannot point to a value, so the object has the place on the stack of a pointer to it.
#[il("conv.u8; ldc.i4 {number}; newobj instance void class '<Held>`1'<uint64>::.ctor(!0, uint32)")]
fn lend<T, D>(pointer: &mut &mut T) -> D;

#[il("ldfld uint32 '<Erased>'::number")]
fn type_number<D>(object: D) -> u32;

#[il("castclass class '<Held>`1'<{T}>; ldflda !0 class '<Held>`1'<{T}>::'value'")]
fn reveal<T, D>(object: D) -> &mut T;

#[il("conv.u")]
fn pointer_at<T>(address: u64) -> &mut &mut T;

fn reveal_lent<T, D>(object: D) -> &mut T {
    *pointer_at::<T>(*reveal::<u64, D>(object))
}

fn new_box<T>(value: T) -> Box<T> {
    Box::new(value)
}
