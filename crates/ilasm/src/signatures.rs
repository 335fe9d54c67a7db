//! The signatures of one piece, each stored once, as the bytes that it will have but for its types.
//!
//! Bytes take a fraction of the memory of trees, and linking them is a copy with a few gaps.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use ilkit_metadata::{Column, MethodSig, Reader, Signature, TypeDefOrRef, TypeSig};
use rustc_hash::FxBuildHasher;

use crate::symbols::PieceIndex;

/// Names a signature, or the type of a `TypeSpec`, of any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SignatureId(pub(crate) PieceIndex);

#[derive(Debug, Default)]
pub(crate) struct Signatures {
    piece: usize,
    bytes: Vec<u8>,
    /// Where in `bytes` each type's row is. It holds a symbol for now.
    rows: Vec<usize>,
    /// Where each signature's bytes and rows end.
    ends: Vec<(usize, usize)>,
    /// The index and the hash of each signature.
    table: HashTable<(u32, u32)>,
}

/// Some bytes of a signature, and the row that follows them, which stands for a symbol.
pub(crate) type Stretch<'s> = (&'s [u8], Option<TypeDefOrRef>);

impl Signatures {
    pub(crate) fn of_piece(piece: usize) -> Self {
        Self { piece, ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn intern(&mut self, signature: &Signature) -> SignatureId {
        signature.encode_noting_rows(&mut self.bytes, &mut self.rows);
        self.keep_if_new()
    }

    pub(crate) fn intern_method(&mut self, method: &MethodSig) -> SignatureId {
        method.encode_noting_rows(&mut self.bytes, &mut self.rows);
        self.keep_if_new()
    }

    pub(crate) fn intern_type(&mut self, ty: &TypeSig) -> SignatureId {
        ty.encode_noting_rows(&mut self.bytes, &mut self.rows);
        self.keep_if_new()
    }

    /// Deals with the signature that has just been appended.
    fn keep_if_new(&mut self) -> SignatureId {
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let (start, first_row) = self.starts(self.len());
        let hash = FxBuildHasher.hash_one(&self.bytes[start..]) as u32;
        let is_same = |entry: &(u32, u32)| {
            entry.1 == hash && self.bytes_of(entry.0 as usize) == &self.bytes[start..]
        };
        let index = if let Some(&(index, _)) = self.table.find(spread(hash), is_same) {
            self.bytes.truncate(start);
            self.rows.truncate(first_row);
            index as usize
        } else {
            self.table
                .insert_unique(spread(hash), (self.len() as u32, hash), |entry| spread(entry.1));
            self.ends.push((self.bytes.len(), self.rows.len()));
            self.len() - 1
        };
        SignatureId(PieceIndex::new(self.piece, index))
    }

    fn starts(&self, index: usize) -> (usize, usize) {
        index.checked_sub(1).map_or((0, 0), |previous| self.ends[previous])
    }

    fn bytes_of(&self, index: usize) -> &[u8] {
        &self.bytes[self.starts(index).0..self.ends[index].0]
    }

    /// The tree again, with symbols for rows.
    pub(crate) fn decode(&self, id: SignatureId) -> Option<Signature> {
        Signature::decode(&mut Reader::new(self.bytes_of(id.0.index()))).ok()
    }

    pub(crate) fn decode_type(&self, id: SignatureId) -> Option<TypeSig> {
        TypeSig::decode(&mut Reader::new(self.bytes_of(id.0.index()))).ok()
    }

    /// The whole signature, cut at its types.
    pub(crate) fn stretches(&self, id: SignatureId) -> impl Iterator<Item = Stretch<'_>> {
        let ((mut start, first_row), (end, last_row)) =
            (self.starts(id.0.index()), self.ends[id.0.index()]);
        let rows = self.rows[first_row..last_row].iter().map(Some).chain([None]);
        rows.map(move |row| {
            let Some(&row) = row else { return (&self.bytes[start..end], None) };
            let (before, mut reader) = (&self.bytes[start..row], Reader::new(&self.bytes[row..]));
            let cell = reader.compressed_unsigned().ok().and_then(TypeDefOrRef::from_cell);
            start = row + reader.offset();
            (before, cell)
        })
    }
}
