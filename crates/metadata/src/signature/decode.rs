//! Signatures from bytes.

use super::*;
use crate::{Column, Reader, Result};

/// The most room that a count alone gets, since every level of nesting could claim the whole blob.
const MOST_RESERVED: usize = 64;

impl Signature {
    /// Whether these are the bytes of a field's signature, which the first of them says.
    pub fn is_of_field(blob: &[u8]) -> bool {
        blob.first().is_some_and(|first| first & header::KIND_MASK == header::FIELD)
    }

    /// Reads a signature of whatever kind its first byte says.
    pub fn decode(reader: &mut Reader<'_>) -> Result<Signature> {
        let mut decoder = Decoder { reader, depth: 0 };
        let first = decoder.reader.u8()?;
        Ok(match first & header::KIND_MASK {
            header::FIELD => Signature::Field(decoder.ty()?),
            header::LOCALS => Signature::Locals(decoder.list(Decoder::ty)?),
            header::INSTANTIATION => Signature::Instantiation(decoder.list(Decoder::ty)?),
            _ => Signature::Method(decoder.method(first)?),
        })
    }
}

impl TypeSig {
    /// Reads one type.
    pub fn decode(reader: &mut Reader<'_>) -> Result<TypeSig> {
        Decoder { reader, depth: 0 }.ty()
    }
}

struct Decoder<'r, 'a> {
    reader: &'r mut Reader<'a>,
    depth: usize,
}

impl Decoder<'_, '_> {
    fn method(&mut self, first: u8) -> Result<MethodSig> {
        let is_generic = first & header::GENERIC != 0;
        let generic_arity =
            if is_generic { self.at_most(MAX_GENERIC_ARITY, "generic parameters")? } else { 0 };
        let count = self.reader.count()?;
        let returns = self.ty()?;
        let mut sentinel = None;
        let mut parameters = Vec::with_capacity(count.min(MOST_RESERVED));
        for index in 0..count as u32 {
            if self.reader.peek() == Some(element::SENTINEL) && sentinel.is_none() {
                self.reader.u8()?;
                sentinel = Some(index);
            }
            parameters.push(self.ty()?);
        }
        Ok(MethodSig {
            has_this: first & header::HAS_THIS != 0,
            explicit_this: first & header::EXPLICIT_THIS != 0,
            convention: CallingConvention(first & header::KIND_MASK),
            generic_arity,
            returns,
            parameters,
            sentinel,
        })
    }

    fn ty(&mut self) -> Result<TypeSig> {
        if self.depth == MAX_SIGNATURE_DEPTH {
            let message = format!("a signature nests more than {MAX_SIGNATURE_DEPTH} types deep");
            return Err(self.reader.error(message));
        }
        let start = *self.reader;
        let code = self.reader.u8()?;
        if let Some(primitive) = Primitive::from_code(code) {
            return Ok(TypeSig::Primitive(primitive));
        }
        self.depth += 1;
        let ty = match code {
            element::CLASS | element::VALUE_TYPE => TypeSig::Named(self.named(code)?),
            element::GENERIC => {
                let code = self.reader.u8()?;
                TypeSig::Generic(self.named(code)?, self.list(Self::ty)?)
            }
            element::TYPE_PARAMETER => TypeSig::TypeParameter(self.unsigned()?),
            element::METHOD_PARAMETER => TypeSig::MethodParameter(self.unsigned()?),
            element::VECTOR => TypeSig::Vector(self.inner()?),
            element::ARRAY => TypeSig::Array(self.inner()?, Box::new(self.shape()?)),
            element::POINTER => TypeSig::Pointer(self.inner()?),
            element::BY_REF => TypeSig::ByRef(self.inner()?),
            element::PINNED => TypeSig::Pinned(self.inner()?),
            element::REQUIRED_MODIFIER | element::OPTIONAL_MODIFIER => {
                let is_required = code == element::REQUIRED_MODIFIER;
                let modifier = Modifier { is_required, row: self.row()? };
                TypeSig::Modified(self.inner()?, modifier)
            }
            element::FUNCTION_POINTER => {
                let first = self.reader.u8()?;
                TypeSig::FunctionPointer(Box::new(self.method(first)?))
            }
            _ => return Err(start.error(format!("no type in a signature starts with {code:#04x}"))),
        };
        self.depth -= 1;
        Ok(ty)
    }

    fn inner(&mut self) -> Result<Box<TypeSig>> {
        self.ty().map(Box::new)
    }

    fn named(&mut self, code: u8) -> Result<NamedType> {
        if code != element::CLASS && code != element::VALUE_TYPE {
            return Err(self.reader.error("a generic type is neither a class nor a value type"));
        }
        Ok(NamedType { is_value_type: code == element::VALUE_TYPE, row: self.row()? })
    }

    fn row(&mut self) -> Result<TypeDefOrRef> {
        TypeDefOrRef::from_cell(self.unsigned()?)
            .ok_or_else(|| self.reader.error("a signature names a type in no table of types"))
    }

    fn shape(&mut self) -> Result<ArrayShape> {
        Ok(ArrayShape {
            rank: self.at_most(MAX_RANK, "dimensions")?,
            sizes: self.list(Self::unsigned)?,
            lower_bounds: self.list(|decoder| decoder.reader.compressed_signed())?,
        })
    }

    fn unsigned(&mut self) -> Result<u32> {
        self.reader.compressed_unsigned()
    }

    fn at_most(&mut self, limit: u32, things: &str) -> Result<u32> {
        let count = self.unsigned()?;
        if count > limit {
            let message = format!("a signature has {count} {things}, and the limit is {limit}");
            return Err(self.reader.error(message));
        }
        Ok(count)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.reader.count()?;
        let mut items = Vec::with_capacity(count.min(MOST_RESERVED));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
