//! Spans, and the work on memory that is faster in Rust than in compiled IL.

use std::slice;

use ilkit_types::{Type, Universe};

use super::bind::{Bindable, Native};
use super::support::{fill_bytes, move_bytes, move_with_barrier};
use super::values::{Value, with_value_type};
use crate::runtime::Runtime;

/// A `Span<T>` or a `ReadOnlySpan<T>`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Span<T> {
    start: *mut T,
    length: u32,
}

impl<T> Span<T> {
    /// The slice must not outlive the native method that was given the span.
    #[inline]
    pub(super) fn items<'a>(self) -> &'a [T] {
        if self.length == 0 {
            &[]
        } else {
            // SAFETY: a span that is not empty has its items, which the stack's pointer keeps alive.
            unsafe { slice::from_raw_parts(self.start, self.length as usize) }
        }
    }

    /// As [`Self::items`], and no other slice of the same items may be in use.
    pub(super) fn items_mut<'a>(self) -> &'a mut [T] {
        if self.length == 0 {
            &mut []
        } else {
            // SAFETY: as above.
            unsafe { slice::from_raw_parts_mut(self.start, self.length as usize) }
        }
    }
}

pub(super) fn find(types: &Universe, name: &str, arguments: &[Type]) -> Option<Native> {
    if let &[element] = arguments {
        let number = types.enum_underlying(element).unwrap_or(element);
        return with_value_type!(types, number, T => match name {
            "IndexOf" => Some(index_of::<T>.bind()),
            "Sort" => Some(sort::<T>.bind()),
            _ => None,
        });
    }
    Some(match name {
        "Move" => (|to, from, size| move_bytes(to, from, size)).bind(),
        "MoveReferences" => (|to, from, size| move_with_barrier(to, from, size)).bind(),
        "Fill" => (|to, byte: u8, size| fill_bytes(to, byte.into(), size)).bind(),
        "Repeat" => repeat.bind(),
        "AreEqual" => are_equal.bind(),
        _ => return None,
    })
}

fn index_of<T: Value>(span: Span<T>, sought: T) -> i32 {
    position(span.items(), sought).map_or(-1, |index| index as i32)
}

/// Whole chunks are tested with no early exit, which makes vector code.
#[inline]
pub(super) fn position<T: Copy + PartialEq>(items: &[T], sought: T) -> Option<usize> {
    const CHUNK: usize = 8;
    let lacks_it =
        |chunk: &&[T; CHUNK]| chunk.iter().fold(true, |lacks, &item| lacks & (item != sought));
    let skipped = CHUNK * items.as_chunks().0.iter().take_while(lacks_it).count();
    items[skipped..].iter().position(|&item| item == sought).map(|index| skipped + index)
}

fn sort<T: Value>(span: Span<T>) {
    span.items_mut()
        .sort_unstable_by(|a, b| a.partial_cmp(b).expect("only integers are sorted here"));
}

fn repeat(first: *mut u8, size: u32, count: u32, has_references: bool) {
    let mut filled = size as usize;
    let total = size as usize * count as usize;
    while filled < total {
        move_bytes(first.wrapping_add(filled), first, filled.min(total - filled));
        filled *= 2;
    }
    if has_references {
        Runtime::current().heap.cards().dirty(first as usize..first as usize + total);
    }
}

fn are_equal(left: *const u8, right: *const u8, size: usize) -> bool {
    // SAFETY: the library passes two stretches of that size.
    size == 0 || unsafe { slice::from_raw_parts(left, size) == slice::from_raw_parts(right, size) }
}
