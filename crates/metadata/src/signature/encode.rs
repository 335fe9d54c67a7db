//! Signatures to bytes.

use super::*;
use crate::{Column, write_compressed_signed, write_compressed_unsigned};

macro_rules! encodable {
    ($($type:ty: $method:ident),*) => {$(
        impl $type {
            /// Appends the bytes.
            pub fn encode(&self, out: &mut Vec<u8>) {
                Encoder { out, rows: None }.$method(self);
            }

            /// Appends the bytes, and to `rows` the offset in `out` of each type's compressed row.
            pub fn encode_noting_rows(&self, out: &mut Vec<u8>, rows: &mut Vec<usize>) {
                Encoder { out, rows: Some(rows) }.$method(self);
            }
        }
    )*};
}

encodable!(Signature: signature, MethodSig: method, TypeSig: ty);

struct Encoder<'a> {
    out: &'a mut Vec<u8>,
    rows: Option<&'a mut Vec<usize>>,
}

impl Encoder<'_> {
    fn signature(&mut self, signature: &Signature) {
        match signature {
            Signature::Method(method) => self.method(method),
            Signature::Field(ty) => self.after(header::FIELD, ty),
            Signature::Locals(types) => {
                self.out.push(header::LOCALS);
                self.list(types, Self::ty);
            }
            Signature::Instantiation(types) => {
                self.out.push(header::INSTANTIATION);
                self.list(types, Self::ty);
            }
        }
    }

    fn method(&mut self, method: &MethodSig) {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        self.out.push(
            method.convention.0
                | bit(method.has_this, header::HAS_THIS)
                | bit(method.explicit_this, header::EXPLICIT_THIS)
                | bit(method.generic_arity > 0, header::GENERIC),
        );
        if method.generic_arity > 0 {
            self.unsigned(method.generic_arity);
        }
        self.unsigned(method.parameters.len() as u32);
        self.ty(&method.returns);
        for (index, parameter) in (0..).zip(&method.parameters) {
            if method.sentinel == Some(index) {
                self.out.push(element::SENTINEL);
            }
            self.ty(parameter);
        }
    }

    fn ty(&mut self, ty: &TypeSig) {
        match ty {
            TypeSig::Primitive(primitive) => self.out.push(*primitive as u8),
            TypeSig::Named(named) => self.named(*named),
            TypeSig::Generic(named, arguments) => {
                self.out.push(element::GENERIC);
                self.named(*named);
                self.list(arguments, Self::ty);
            }
            TypeSig::TypeParameter(index) => self.number(element::TYPE_PARAMETER, *index),
            TypeSig::MethodParameter(index) => self.number(element::METHOD_PARAMETER, *index),
            TypeSig::Vector(inner) => self.after(element::VECTOR, inner),
            TypeSig::Array(inner, shape) => {
                self.after(element::ARRAY, inner);
                self.unsigned(shape.rank);
                self.list(&shape.sizes, |encoder, &size| encoder.unsigned(size));
                self.list(&shape.lower_bounds, |encoder, &bound| {
                    write_compressed_signed(encoder.out, bound);
                });
            }
            TypeSig::Pointer(inner) => self.after(element::POINTER, inner),
            TypeSig::ByRef(inner) => self.after(element::BY_REF, inner),
            TypeSig::Pinned(inner) => self.after(element::PINNED, inner),
            TypeSig::Modified(inner, Modifier { is_required, row }) => {
                let code = match is_required {
                    true => element::REQUIRED_MODIFIER,
                    false => element::OPTIONAL_MODIFIER,
                };
                self.row(code, *row);
                self.ty(inner);
            }
            TypeSig::FunctionPointer(method) => {
                self.out.push(element::FUNCTION_POINTER);
                self.method(method);
            }
        }
    }

    fn named(&mut self, named: NamedType) {
        self.row(if named.is_value_type { element::VALUE_TYPE } else { element::CLASS }, named.row);
    }

    fn row(&mut self, code: u8, row: TypeDefOrRef) {
        self.out.push(code);
        if let Some(rows) = &mut self.rows {
            rows.push(self.out.len());
        }
        self.unsigned(row.to_cell());
    }

    fn after(&mut self, code: u8, ty: &TypeSig) {
        self.out.push(code);
        self.ty(ty);
    }

    fn number(&mut self, code: u8, number: u32) {
        self.out.push(code);
        self.unsigned(number);
    }

    fn unsigned(&mut self, number: u32) {
        write_compressed_unsigned(self.out, number);
    }

    fn list<T>(&mut self, items: &[T], encode: impl Fn(&mut Self, &T)) {
        self.unsigned(items.len() as u32);
        for item in items {
            encode(self, item);
        }
    }
}
