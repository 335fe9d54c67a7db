//! New arrays, `stackalloc`, and constants that live in the image's data.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::places::moves;
use super::variables::Temporaries;
use crate::bound::{Call, Expr, ExprKind, NewArray};
use crate::code::{ArrayMethod, Symbol};
use crate::constant::Constant;
use crate::symbols::{CONSTRUCTOR, Known, Type, TypeKind};

pub(super) fn rank_of(array: Type<'_>) -> usize {
    if let TypeKind::Array(_, rank) = array.kind() { rank.into() } else { 0 }
}

/// The bits of a constant number.
fn bits(element: &Expr<'_>) -> Option<u64> {
    Some(match element.constant()? {
        Constant::Bool(value) => value.into(),
        Constant::F32(value) => value.to_bits().into(),
        Constant::F64(value) => value.to_bits(),
        value => value.integer()? as u64,
    })
}

/// The elements as they lie in memory, with zeros for those that are not constants.
fn image_of(elements: &[Expr<'_>], ty: Type<'_>) -> Option<Vec<u8>> {
    let size = ty.underlying().known()?.primitive()?.fixed_size()?;
    let bytes = |element| bits(element).unwrap_or(0).to_le_bytes().into_iter().take(size);
    Some(elements.iter().flat_map(bytes).collect())
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn new_array(&mut self, array: &NewArray<'a>, ty: Type<'a>) {
        let element = ty.array_element().unwrap_or(ty);
        let rank = array.sizes.len();
        self.indices(array.sizes);
        match rank {
            1 => self.code.typed(Opcode::Newarr, element),
            _ => self.code.array_call(ty, rank, ArrayMethod::Constructor),
        }
        let has_constants = self.copy_constants(array.elements, element);
        let sizes = array.sizes.iter().map(|size| bits(size).unwrap_or(1) as usize);
        for (position, value) in array.elements.iter().enumerate() {
            let is_zero = bits(value) == Some(0) || value.constant() == Some(Constant::Null);
            if is_zero || (has_constants && bits(value).is_some()) {
                continue;
            }
            self.code.op(Opcode::Dup);
            let mut stride = array.elements.len();
            for size in sizes.clone() {
                stride /= size;
                self.code.int32((position / stride % size) as i32);
            }
            self.value(value);
            match rank {
                1 => self.move_value(moves(element).store_element, element),
                _ => self.code.array_call(ty, rank, ArrayMethod::Set),
            }
        }
    }

    /// Fills the array on the stack from the image, if enough of its elements are constants.
    fn copy_constants(&mut self, elements: &[Expr<'a>], ty: Type<'a>) -> bool {
        let stored = elements.iter().filter(|element| bits(element) != Some(0));
        let constants = stored.clone().filter(|element| bits(element).is_some()).count();
        let Some(bytes) = image_of(elements, ty).filter(|_| constants >= 3.max(stored.count() / 3))
        else {
            return false;
        };
        let Some(initialize) = self.ty(Known::RuntimeHelpers).methods("InitializeArray").next()
        else {
            return false;
        };
        let field = self.module.data_field(&bytes, self.build.span);
        self.code.op(Opcode::Dup);
        self.code.token(Opcode::Ldtoken, Symbol::Field(field));
        self.code.call(Opcode::Call, initialize);
        true
    }

    /// A read-only span of a new array of constants needs no array. Says whether it was one.
    pub(super) fn constant_span(&mut self, call: &Call<'a>) -> bool {
        let span = call.method.owner;
        let (Some(element), [only]) = (span.arg_of(Known::ReadOnlySpan), call.args) else {
            return false;
        };
        let ExprKind::NewArray(NewArray { elements: elements @ [_, ..], .. }) = only.value.kind
        else {
            return false;
        };
        let is_constant = call.method.def.name == "op_Implicit"
            && elements.iter().all(|value| bits(value).is_some());
        let Some(bytes) = image_of(elements, element).filter(|_| is_constant) else { return false };
        self.data_span(&bytes, elements.len(), span);
        true
    }

    pub(super) fn utf8(&mut self, bytes: &[u8], span: Type<'a>) {
        self.data_span(&[bytes, &[0]].concat(), bytes.len(), span);
    }

    fn data_span(&mut self, bytes: &[u8], length: usize, span: Type<'a>) {
        let field = self.module.data_field(bytes, self.build.span);
        self.code.field(Opcode::Ldsflda, field);
        self.code.int32(length as i32);
        self.span_of_pointer(span);
    }

    fn span_of_pointer(&mut self, span: Type<'a>) {
        let params = [self.ty(Known::Void).pointer(), self.ty(Known::Int32)];
        if let Some(constructor) = self.library_method(span, CONSTRUCTOR, &params) {
            self.code.call(Opcode::Newobj, constructor);
        }
    }

    pub(super) fn stackalloc(&mut self, count: &Expr<'a>, elements: &[Expr<'a>], ty: Type<'a>) {
        if self.code.depth() > 0 {
            self.symbols.unsupported(count.span, "`stackalloc` expressions in this position");
        }
        let element = ty.span_element().or(ty.pointee()).unwrap_or(ty);
        let mut owned = Temporaries::new();
        let count = self.keep(count, &mut owned);
        self.value(&count);
        self.code.op(Opcode::ConvU);
        self.size_of(element);
        self.code.op(Opcode::MulOvfUn);
        self.code.op(Opcode::Localloc);
        for (position, value) in (0..).zip(elements) {
            self.code.op(Opcode::Dup);
            if position > 0 {
                self.code.int32(position);
                self.size_of(element);
                self.code.op(Opcode::Mul);
                self.code.op(Opcode::Add);
            }
            self.value(value);
            self.move_value(moves(element).store, element);
        }
        if !ty.is_pointer() {
            self.value(&count);
            self.span_of_pointer(ty);
        }
        self.free(&owned);
    }
}
