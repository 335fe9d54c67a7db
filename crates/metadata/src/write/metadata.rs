//! Collects rows and heap entries, and writes the metadata root (ECMA-335 II.24.2).

use super::heap::Heap;
use super::sort::sort_tables;
use crate::bytes::Append;
use crate::pe::METADATA_MAGIC;
use crate::{
    BlobId, GuidId, ModuleRowId, PdbId, RowCounts, Signature, StringId, Token, TypeSig,
    UserStringId,
};
use crate::{Error, HeapSizes, Result, Row, RowId, RowLayout, Table, write_compressed_unsigned};

/// The tables and heaps of a new image.
///
/// Rows keep the order that they are added in, so the fields, methods, parameters, properties and
/// events of each owner must be added together. Tables that the format wants sorted are sorted
/// when written, stably, and whatever points into them follows.
#[derive(Debug)]
pub struct MetadataBuilder {
    /// The version of the runtime that the image is built for.
    pub version: String,
    /// The version of the tables' schema, major and minor.
    pub schema_version: (u8, u8),
    /// The cells of each table, row after row, by table number.
    tables: Vec<Vec<u32>>,
    strings: Heap,
    user_strings: Heap,
    blobs: Heap,
    guids: Vec<[u8; 16]>,
    scratch: Vec<u8>,
}

impl Default for MetadataBuilder {
    fn default() -> Self {
        Self {
            version: Self::USUAL_VERSION.to_owned(),
            schema_version: (2, 0),
            tables: vec![Vec::new(); Table::LIMIT],
            strings: Heap::default(),
            user_strings: Heap::default(),
            blobs: Heap::default(),
            guids: Vec::new(),
            scratch: Vec::new(),
        }
    }
}

impl MetadataBuilder {
    /// The [`version`](Self::version) of every runtime since the .NET Framework 4.
    pub const USUAL_VERSION: &str = "v4.0.30319";

    /// Makes room in the heaps for about this many fields and methods.
    pub fn reserve(&mut self, members: usize) {
        self.strings.reserve(members);
        self.blobs.reserve(members / 2);
    }

    /// How many rows a table has so far.
    #[inline]
    pub fn row_count(&self, table: Table) -> u32 {
        (self.tables[table as usize].len() / table.columns().len()) as u32
    }

    /// The id that the next row of a table will get.
    pub fn next_id<I: RowId>(&self) -> I {
        I::new(self.row_count(I::TABLE) + 1)
    }

    /// Adds a row at the end of its table.
    pub fn add<R: Row>(&mut self, row: R) -> R::Id {
        let id = self.next_id();
        row.to_cells(|cell| self.tables[R::Id::TABLE as usize].push(cell));
        id
    }

    /// A row that was added.
    pub fn row<I: RowId>(&self, id: I) -> I::Row {
        let mut cells = self.tables[I::TABLE as usize][first_cell(id)..].iter();
        I::Row::from_cells(|| *cells.next().expect("the row was added"))
            .expect("the cells came from a row")
    }

    /// Changes a row that was added.
    pub fn update<I: RowId>(&mut self, id: I, change: impl FnOnce(&mut I::Row)) {
        let mut row = self.row(id);
        change(&mut row);
        let mut cells = self.tables[I::TABLE as usize][first_cell(id)..].iter_mut();
        row.to_cells(|cell| *cells.next().expect("the row was added") = cell);
    }

    /// Adds a name. The format ends it at its first NUL.
    pub fn string(&mut self, text: &str) -> StringId {
        StringId(self.strings.intern(text, |out| {
            out.extend_from_slice(text.as_bytes());
            out.push(0);
        }))
    }

    /// A name that was added.
    pub fn text(&self, id: StringId) -> &str {
        let mut names = self.strings.bytes()[id.0 as usize..].split(|&byte| byte == 0);
        names.next().and_then(|name| str::from_utf8(name).ok()).unwrap_or_default()
    }

    /// Adds a blob.
    pub fn blob(&mut self, bytes: &[u8]) -> BlobId {
        BlobId(self.blobs.intern(bytes, |out| {
            write_compressed_unsigned(out, bytes.len() as u32);
            out.extend(bytes);
        }))
    }

    /// Adds the blob that `encode` appends to an empty buffer.
    pub fn blob_with(&mut self, encode: impl FnOnce(&mut Vec<u8>)) -> BlobId {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.clear();
        encode(&mut scratch);
        let id = self.blob(&scratch);
        self.scratch = scratch;
        id
    }

    /// Adds a signature's blob.
    pub fn signature(&mut self, signature: &Signature) -> BlobId {
        self.blob_with(|out| signature.encode(out))
    }

    /// Adds the blob of a `TypeSpec`.
    pub fn type_signature(&mut self, ty: &TypeSig) -> BlobId {
        self.blob_with(|out| ty.encode(out))
    }

    /// Adds a GUID.
    pub fn guid(&mut self, guid: [u8; 16]) -> GuidId {
        let index = self.guids.iter().position(|&known| known == guid).unwrap_or_else(|| {
            self.guids.push(guid);
            self.guids.len() - 1
        });
        GuidId(index as u32 + 1)
    }

    /// Adds a string literal, unless the heap has outgrown what a token can address.
    pub fn user_string(&mut self, units: &[u16]) -> Result<UserStringId> {
        let is_special =
            |&unit: &u16| matches!(unit, 0x01..=0x08 | 0x0E..=0x1F | 0x27 | 0x2D | 0x7F..);
        let offset = self.user_strings.intern(units, |out| {
            write_compressed_unsigned(out, 2 * units.len() as u32 + 1);
            out.extend(units.iter().flat_map(|unit| unit.to_le_bytes()));
            out.push(units.iter().any(is_special).into());
        });
        if offset > Token::MAX_ROW {
            return Err(Error::new("a module's string literals may take at most 16 MiB"));
        }
        Ok(UserStringId(offset))
    }

    /// Appends the metadata to `out`, which must end at a multiple of four.
    ///
    /// Gives the offset in `out` of the `#GUID` heap.
    pub(super) fn write(self, out: &mut Vec<u8>) -> Result<usize> {
        let rows = self.row_counts();
        let guids_size = self.guids.as_flattened().len();
        self.write_streams(out, &rows, &[])?;
        Ok(out.len() - guids_size)
    }

    /// Appends this as the PDB of `image`, and gives the offset in `out` of the room for its id.
    pub(crate) fn write_pdb(
        self,
        out: &mut Vec<u8>,
        image: &Self,
        entry_point: Option<Token>,
    ) -> Result<usize> {
        let (mut rows, image_rows) = (self.row_counts(), image.row_counts());
        let mut stream = vec![0; size_of::<PdbId>()];
        stream.u32(entry_point.unwrap_or_default().0);
        stream.u64(table_mask(present(&image_rows)));
        for table in present(&image_rows) {
            stream.u32(image_rows[table as usize]);
            rows[table as usize] = image_rows[table as usize];
        }
        self.write_streams(out, &rows, &[("#Pdb", &stream)])?;
        Ok(out.len() - stream.len())
    }

    /// The size of the tables and heaps, if every cell took four bytes.
    pub(super) fn greatest_size(&self) -> usize {
        let heaps = [&self.strings, &self.user_strings, &self.blobs].map(|heap| heap.bytes().len());
        self.tables.iter().map(|cells| size_of_val(&cells[..])).chain(heaps).sum()
    }

    pub(super) fn module_name(&self) -> &str {
        let has_module = self.row_count(Table::Module) > 0;
        if has_module { self.text(self.row(ModuleRowId(1)).name) } else { "" }
    }

    fn row_counts(&self) -> RowCounts {
        let mut rows = [0; Table::LIMIT];
        for &table in Table::ALL {
            rows[table as usize] = self.row_count(table);
        }
        rows
    }

    /// `indexed` counts the rows of every table that these can point into.
    fn write_streams(
        mut self,
        out: &mut Vec<u8>,
        indexed: &RowCounts,
        last: &[(&str, &[u8])],
    ) -> Result<()> {
        if let Some(table) =
            Table::ALL.iter().find(|&&table| self.row_count(table) > Token::MAX_ROW)
        {
            return Err(Error::new(format!(
                "the {table:?} table has more rows than tokens can name"
            )));
        }
        sort_tables(&mut self.tables);
        let tables = self.table_stream(indexed);
        let streams: [(&str, &[u8]); 5] = [
            ("#~", &tables),
            ("#Strings", self.strings.bytes()),
            ("#US", self.user_strings.bytes()),
            ("#Blob", self.blobs.bytes()),
            ("#GUID", self.guids.as_flattened()),
        ];
        write_root(out, &self.version, &[&streams, last].concat());
        Ok(())
    }

    fn table_stream(&self, indexed: &RowCounts) -> Vec<u8> {
        let is_large = |size: usize| size > usize::from(u16::MAX);
        let mut heaps = HeapSizes::empty();
        heaps.set(HeapSizes::LARGE_STRINGS, is_large(self.strings.bytes().len()));
        heaps.set(HeapSizes::LARGE_GUIDS, is_large(self.guids.len()));
        heaps.set(HeapSizes::LARGE_BLOBS, is_large(self.blobs.bytes().len()));

        let rows = self.row_counts();
        let is_pdb = present(&rows).any(|table| table >= Table::Document);
        let sorted = Table::ALL.iter().copied().filter(|table| table.must_be_sorted());

        let (major, minor) = self.schema_version;
        let mut out = vec![0, 0, 0, 0, major, minor, heaps.bits(), 1];
        out.u64(table_mask(present(&rows)));
        out.u64(table_mask(sorted.filter(|&table| (table >= Table::Document) == is_pdb)));
        for table in present(&rows) {
            out.u32(rows[table as usize]);
        }
        for table in present(&rows) {
            let layout = RowLayout::new(table, indexed, heaps);
            for cells in self.tables[table as usize].chunks(table.columns().len()) {
                layout.write(&mut out, cells);
            }
        }
        // .NET may read a two-byte cell as four bytes, the last one too.
        out.u16(0);
        out
    }
}

fn first_cell<I: RowId>(id: I) -> usize {
    (id.row() as usize - 1) * I::TABLE.columns().len()
}

fn present(rows: &RowCounts) -> impl Iterator<Item = Table> {
    Table::ALL.iter().copied().filter(|&table| rows[table as usize] > 0)
}

fn table_mask(tables: impl Iterator<Item = Table>) -> u64 {
    tables.map(|table| 1 << table as u8).sum()
}

fn write_root(out: &mut Vec<u8>, version: &str, streams: &[(&str, &[u8])]) {
    let padded_size = |name: &str| (name.len() + 1).next_multiple_of(4);
    let write_name = |out: &mut Vec<u8>, name: &str| {
        out.extend(name.as_bytes());
        out.push(0);
        out.align(4);
    };
    let start = out.len();
    out.extend(METADATA_MAGIC);
    out.extend([1, 0, 1, 0, 0, 0, 0, 0]); // Format version 1.1, and a reserved word.
    out.u32(padded_size(version) as u32);
    write_name(out, version);
    out.u16(0);
    out.u16(streams.len() as u16);

    let headers_size: usize = streams.iter().map(|(name, _)| 8 + padded_size(name)).sum();
    let mut offset = out.len() - start + headers_size;
    for (name, bytes) in streams {
        let size = bytes.len().next_multiple_of(4);
        out.u32(offset as u32);
        out.u32(size as u32);
        write_name(out, name);
        offset += size;
    }
    for (_, bytes) in streams {
        out.extend(*bytes);
        out.align(4);
    }
}
