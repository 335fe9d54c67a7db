//! The signatures of one piece, as the bytes that they will have but for their types.
//!
//! Bytes take a fraction of the memory of trees, and linking them is a copy with a few gaps.

use ilkit_metadata::{Column, MethodSig, Reader, Signature, TypeDefOrRef, TypeSig};

use crate::pool::Pool;
use crate::symbols::PieceIndex;

/// Names a signature, or the type of a `TypeSpec`, of any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SignatureId(pub(crate) PieceIndex);

#[derive(Debug, Default)]
pub(crate) struct Signatures {
    piece: usize,
    pool: Pool,
    /// Where in the pool each type's row is. It stands for a symbol.
    rows: Vec<usize>,
    /// Where in `rows` each signature's end.
    row_ends: Vec<usize>,
}

/// Some bytes of a signature, and the row that follows them.
pub(crate) type Stretch<'s> = (&'s [u8], Option<TypeDefOrRef>);

impl Signatures {
    pub(crate) fn of_piece(piece: usize, capacity: usize) -> Self {
        Self { piece, pool: Pool::with_capacity(capacity), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.pool.len()
    }

    pub(crate) fn intern(&mut self, signature: &Signature) -> SignatureId {
        self.add(|bytes, rows| signature.encode_noting_rows(bytes, rows))
    }

    pub(crate) fn intern_method(&mut self, method: &MethodSig) -> SignatureId {
        self.add(|bytes, rows| method.encode_noting_rows(bytes, rows))
    }

    pub(crate) fn intern_type(&mut self, ty: &TypeSig) -> SignatureId {
        self.add(|bytes, rows| ty.encode_noting_rows(bytes, rows))
    }

    fn add(&mut self, encode: impl FnOnce(&mut Vec<u8>, &mut Vec<usize>)) -> SignatureId {
        let first_row = self.rows.len();
        encode(&mut self.pool.bytes, &mut self.rows);
        let index = self.pool.keep_if_new();
        if index == self.row_ends.len() {
            self.row_ends.push(self.rows.len());
        } else {
            self.rows.truncate(first_row);
        }
        SignatureId(PieceIndex::new(self.piece, index))
    }

    /// The tree again, with symbols for rows.
    pub(crate) fn decode(&self, id: SignatureId) -> Option<Signature> {
        Signature::decode(&mut Reader::new(self.pool.get(id.0.index()))).ok()
    }

    pub(crate) fn decode_type(&self, id: SignatureId) -> Option<TypeSig> {
        TypeSig::decode(&mut Reader::new(self.pool.get(id.0.index()))).ok()
    }

    /// The whole signature, cut at its types.
    pub(crate) fn stretches(&self, id: SignatureId) -> impl Iterator<Item = Stretch<'_>> {
        let (index, bytes) = (id.0.index(), &self.pool.bytes);
        let first_row = index.checked_sub(1).map_or(0, |previous| self.row_ends[previous]);
        let mut rest = self.pool.range(index);
        let rows = self.rows[first_row..self.row_ends[index]].iter().map(Some).chain([None]);
        rows.map(move |row| {
            let Some(&row) = row else { return (&bytes[rest.clone()], None) };
            let before = &bytes[rest.start..row];
            let mut reader = Reader::new(&bytes[row..]);
            let cell = reader.compressed_unsigned().ok().and_then(TypeDefOrRef::from_cell);
            rest.start = row + reader.offset();
            (before, cell)
        })
    }
}
