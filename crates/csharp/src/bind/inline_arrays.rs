//! Structs that are marked `[InlineArray]`, which are used through a span over them.

use super::Binder;
use super::calls::Arg;
use super::operand::Receiver;
use crate::bound::Expr;
use crate::symbols::{Known, RefKind};

impl<'a> Binder<'a> {
    /// A `Span<T>` over an inline array, or a `ReadOnlySpan<T>` if it may not be written. Any other
    /// value is left as it is.
    pub(super) fn inline_array_as_span(&mut self, array: Expr<'a>) -> Expr<'a> {
        let Some((element, length)) = array.ty.inline_array() else { return array };
        let (build, span) = (self.at(array.span), array.span);
        let factory = if self.may_mutate(&array) { "CreateSpan" } else { "CreateReadOnlySpan" };
        let by_ref = |value: Expr<'a>| Arg { ref_kind: RefKind::Ref, ..value.into() };
        let unsafe_class = Receiver::Type(self.ty(Known::Unsafe));
        let marshal = Receiver::Type(self.ty(Known::MemoryMarshal));
        let types = self.symbols.slice(&[array.ty, element]);
        let first = self.call_with(unsafe_class, "As", types, &[by_ref(array)], span);
        self.call_with(marshal, factory, &[], &[by_ref(first), build.int(length).into()], span)
    }
}
