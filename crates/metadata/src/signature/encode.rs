//! Signatures to bytes.

use super::*;
use crate::{Column, write_compressed_signed, write_compressed_unsigned};

impl Signature {
    /// Appends the signature's bytes.
    pub fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Signature::Method(method) => method.encode(out),
            Signature::Field(ty) => encode_after(out, header::FIELD, ty),
            Signature::Locals(types) => {
                out.push(header::LOCALS);
                encode_list(out, types, TypeSig::encode);
            }
            Signature::Instantiation(types) => {
                out.push(header::INSTANTIATION);
                encode_list(out, types, TypeSig::encode);
            }
        }
    }
}

impl MethodSig {
    /// Appends the signature's bytes.
    pub fn encode(&self, out: &mut Vec<u8>) {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        out.push(
            self.convention.0
                | bit(self.has_this, header::HAS_THIS)
                | bit(self.explicit_this, header::EXPLICIT_THIS)
                | bit(self.generic_arity > 0, header::GENERIC),
        );
        if self.generic_arity > 0 {
            write_compressed_unsigned(out, self.generic_arity);
        }
        write_compressed_unsigned(out, self.parameters.len() as u32);
        self.returns.encode(out);
        for (index, parameter) in (0..).zip(&self.parameters) {
            if self.sentinel == Some(index) {
                out.push(element::SENTINEL);
            }
            parameter.encode(out);
        }
    }
}

impl TypeSig {
    /// Appends the type's bytes.
    pub fn encode(&self, out: &mut Vec<u8>) {
        match self {
            TypeSig::Primitive(primitive) => out.push(*primitive as u8),
            TypeSig::Named(named) => named.encode(out),
            TypeSig::Generic(named, arguments) => {
                out.push(element::GENERIC);
                named.encode(out);
                encode_list(out, arguments, TypeSig::encode);
            }
            TypeSig::TypeParameter(index) => encode_number(out, element::TYPE_PARAMETER, *index),
            TypeSig::MethodParameter(index) => {
                encode_number(out, element::METHOD_PARAMETER, *index)
            }
            TypeSig::Vector(inner) => encode_after(out, element::VECTOR, inner),
            TypeSig::Array(inner, shape) => {
                encode_after(out, element::ARRAY, inner);
                write_compressed_unsigned(out, shape.rank);
                encode_list(out, &shape.sizes, |&size, out| write_compressed_unsigned(out, size));
                encode_list(out, &shape.lower_bounds, |&bound, out| {
                    write_compressed_signed(out, bound);
                });
            }
            TypeSig::Pointer(inner) => encode_after(out, element::POINTER, inner),
            TypeSig::ByRef(inner) => encode_after(out, element::BY_REF, inner),
            TypeSig::Pinned(inner) => encode_after(out, element::PINNED, inner),
            TypeSig::Modified(inner, Modifier { is_required, row }) => {
                let code = match is_required {
                    true => element::REQUIRED_MODIFIER,
                    false => element::OPTIONAL_MODIFIER,
                };
                encode_number(out, code, row.to_cell());
                inner.encode(out);
            }
            TypeSig::FunctionPointer(method) => {
                out.push(element::FUNCTION_POINTER);
                method.encode(out);
            }
        }
    }
}

impl NamedType {
    fn encode(self, out: &mut Vec<u8>) {
        let code = if self.is_value_type { element::VALUE_TYPE } else { element::CLASS };
        encode_number(out, code, self.row.to_cell());
    }
}

fn encode_after(out: &mut Vec<u8>, code: u8, ty: &TypeSig) {
    out.push(code);
    ty.encode(out);
}

fn encode_number(out: &mut Vec<u8>, code: u8, number: u32) {
    out.push(code);
    write_compressed_unsigned(out, number);
}

fn encode_list<T>(out: &mut Vec<u8>, items: &[T], encode: impl Fn(&T, &mut Vec<u8>)) {
    write_compressed_unsigned(out, items.len() as u32);
    for item in items {
        encode(item, out);
    }
}
