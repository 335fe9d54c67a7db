//! Strings, blobs, GUIDs and string literals (ECMA-335 II.24.2.3 to II.24.2.5).

use super::Metadata;
use crate::{
    BlobId, GuidId, MethodSig, Reader, Result, Signature, StringId, TypeSig, UserStringId,
};

/// A string literal: UTF-16 that need not be well formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UserString<'a>(&'a [[u8; 2]]);

impl UserString<'_> {
    /// The code units.
    pub fn units(self) -> impl ExactSizeIterator<Item = u16> + Clone {
        self.0.iter().map(|&unit| u16::from_le_bytes(unit))
    }
}

impl<'a> Metadata<'a> {
    /// A name.
    #[inline]
    pub fn string(&self, id: StringId) -> Result<&'a str> {
        let bytes = self.string_bytes(id)?;
        str::from_utf8(bytes).map_err(|_| {
            let offset = self.streams.strings.offset() + id.0 as usize;
            crate::Error::at(offset, "a name is not valid UTF-8")
        })
    }

    /// The bytes of a name, which is all that comparing names needs.
    #[inline]
    pub fn string_bytes(&self, id: StringId) -> Result<&'a [u8]> {
        let rest = in_heap(self.streams.strings, id.0, "#Strings")?.rest();
        Ok(&rest[..memchr::memchr(0, rest).unwrap_or(rest.len())])
    }

    /// Whether a name is `text`, found without looking for its end.
    #[inline]
    pub fn string_is(&self, id: StringId, text: &str) -> bool {
        let rest = self.streams.strings.rest().get(id.0 as usize..).unwrap_or_default();
        rest.strip_prefix(text.as_bytes()).is_some_and(|after| matches!(after, [] | [0, ..]))
    }

    /// The bytes of a blob.
    pub fn blob(&self, id: BlobId) -> Result<&'a [u8]> {
        Ok(self.blob_reader(id)?.rest())
    }

    /// A cursor over a blob.
    pub fn blob_reader(&self, id: BlobId) -> Result<Reader<'a>> {
        if id == BlobId::default() {
            return Ok(Reader::default());
        }
        length_prefixed(in_heap(self.streams.blobs, id.0, "#Blob")?)
    }

    /// A GUID; all zeros for none.
    pub fn guid(&self, id: GuidId) -> Result<[u8; 16]> {
        match id.0.checked_sub(1) {
            Some(index) => in_heap(self.streams.guids, index.saturating_mul(16), "#GUID")?.array(),
            None => Ok([0; 16]),
        }
    }

    /// A string literal.
    pub fn user_string(&self, id: UserStringId) -> Result<UserString<'a>> {
        let bytes = length_prefixed(in_heap(self.streams.user_strings, id.0, "#US")?)?.rest();
        if bytes.len().is_multiple_of(2) {
            return Err(crate::Error::new(format!("no string literal starts at {:#x}", id.0)));
        }
        // The odd byte at the end only hints at whether the text is plain ASCII.
        Ok(UserString(bytes.as_chunks().0))
    }

    /// The signature in a blob, of whatever kind.
    pub fn signature(&self, id: BlobId) -> Result<Signature> {
        Signature::decode(&mut self.blob_reader(id)?)
    }

    /// The signature of a method, call site or property.
    pub fn method_signature(&self, id: BlobId) -> Result<MethodSig> {
        match self.signature(id)? {
            Signature::Method(method) => Ok(method),
            _ => Err(self.blob_reader(id)?.error("expected the signature of a method")),
        }
    }

    /// The type in a field's signature.
    pub fn field_signature(&self, id: BlobId) -> Result<TypeSig> {
        match self.signature(id)? {
            Signature::Field(ty) => Ok(ty),
            _ => Err(self.blob_reader(id)?.error("expected the signature of a field")),
        }
    }

    /// The type in a `TypeSpec`'s signature.
    pub fn type_signature(&self, id: BlobId) -> Result<TypeSig> {
        TypeSig::decode(&mut self.blob_reader(id)?)
    }
}

#[inline]
fn in_heap<'a>(heap: Reader<'a>, offset: u32, name: &str) -> Result<Reader<'a>> {
    heap.after(offset as usize)
        .map_err(|_| heap.error(format!("{offset:#x} is beyond the end of the {name} heap")))
}

fn length_prefixed(mut reader: Reader<'_>) -> Result<Reader<'_>> {
    let length = reader.compressed_unsigned()?;
    reader.take(length as usize)
}
