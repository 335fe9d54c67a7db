//! The metadata root: finds the streams and the tables in them (ECMA-335 II.24.2).

use std::ffi::CStr;

use super::rows::TableView;
use crate::pe::METADATA_MAGIC;
use crate::{Error, HeapSizes, PdbId, Reader, Result, RowCounts, RowLayout, Table};

/// The tables and heaps of an image or of a portable PDB.
#[derive(Debug)]
pub struct Metadata<'a> {
    version: &'a str,
    pub(super) streams: Streams<'a>,
    /// By table number.
    pub(super) tables: Vec<TableView<'a>>,
}

#[derive(Debug, Default)]
pub(super) struct Streams<'a> {
    tables: Option<Reader<'a>>,
    pdb: Option<Reader<'a>>,
    pub(super) strings: Reader<'a>,
    pub(super) user_strings: Reader<'a>,
    pub(super) blobs: Reader<'a>,
    pub(super) guids: Reader<'a>,
}

/// The size of a PDB's id and entry point, which come before its row counts.
const PDB_HEADER_SIZE: usize = 24;

const POINTER_TABLES: [Table; 5] =
    [Table::FieldPtr, Table::MethodPtr, Table::ParamPtr, Table::EventPtr, Table::PropertyPtr];

impl<'a> Metadata<'a> {
    /// Reads metadata with no PE file around it, which is what a portable PDB is.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Self::read(Reader::new(bytes))
    }

    pub(super) fn read(root: Reader<'a>) -> Result<Self> {
        let mut reader = root;
        if reader.array()? != METADATA_MAGIC {
            return Err(root.error("the metadata does not start with `BSJB`"));
        }
        reader.take(8)?; // The format's version, and a reserved word.
        let version_size = reader.u32()? as usize;
        let version = read_name(reader.take(version_size)?)?;
        reader.take(2)?; // Reserved flags.

        let streams = read_streams(root, reader)?;
        let tables = streams.tables.ok_or_else(|| root.error("the metadata has no tables"))?;
        let tables = read_tables(tables, streams.pdb)?;
        let metadata = Self { version, streams, tables };
        if POINTER_TABLES.iter().any(|&table| metadata.row_count(table) > 0) {
            return Err(Error::new("edit-and-continue metadata (pointer tables) is not supported"));
        }
        Ok(metadata)
    }

    /// The version of the runtime that the image was built for, such as `v4.0.30319`.
    pub fn version(&self) -> &'a str {
        self.version
    }

    /// The id of this PDB, if it is one.
    pub fn pdb_id(&self) -> Option<PdbId> {
        self.streams.pdb?.array().ok()
    }
}

fn read_name(reader: Reader<'_>) -> Result<&str> {
    let name = CStr::from_bytes_until_nul(reader.rest()).map_or(reader.rest(), CStr::to_bytes);
    str::from_utf8(name).map_err(|_| reader.error("a name in the metadata root is not UTF-8"))
}

fn read_streams<'a>(root: Reader<'a>, mut headers: Reader<'a>) -> Result<Streams<'a>> {
    let mut streams = Streams::default();
    for _ in 0..headers.u16()? {
        let (offset, size) = (headers.u32()?, headers.u32()?);
        let stream = root.after(offset as usize)?.take(size as usize)?;
        let name = read_name(headers)?;
        headers.take((name.len() + 1).next_multiple_of(4))?;
        match name {
            "#~" | "#-" => streams.tables = Some(stream),
            "#Pdb" => streams.pdb = Some(stream),
            "#Strings" => streams.strings = stream,
            "#US" => streams.user_strings = stream,
            "#Blob" => streams.blobs = stream,
            "#GUID" => streams.guids = stream,
            _ => {}
        }
    }
    Ok(streams)
}

fn read_tables<'a>(stream: Reader<'a>, pdb: Option<Reader<'a>>) -> Result<Vec<TableView<'a>>> {
    let mut reader = stream.after(6)?; // A reserved word and the schema's version.
    let heaps = HeapSizes::from_bits_retain(reader.u8()?);
    reader.take(1)?;
    let (present, sorted) = (reader.u64()?, reader.u64()?);
    let mut rows = [0; Table::LIMIT];
    read_row_counts(&mut reader, present, &mut rows)?;
    if heaps.contains(HeapSizes::EXTRA_DATA) {
        reader.take(4)?;
    }

    // A PDB's indices are as wide as the tables of the image that it describes need.
    let mut indexed_rows = rows;
    if let Some(pdb) = pdb {
        let mut pdb = pdb.after(PDB_HEADER_SIZE)?;
        let external = pdb.u64()?;
        read_row_counts(&mut pdb, external, &mut indexed_rows)?;
    }

    let mut views = Vec::new();
    views.resize_with(Table::LIMIT, TableView::default);
    for &table in Table::ALL.iter().filter(|&&table| rows[table as usize] > 0) {
        let count = rows[table as usize];
        let layout = RowLayout::new(table, &indexed_rows, heaps);
        let bytes = reader.take(count as usize * layout.size())?;
        let is_sorted = sorted >> table as u8 & 1 == 1;
        views[table as usize] = TableView::new(bytes, count, layout, is_sorted);
    }
    Ok(views)
}

fn read_row_counts(reader: &mut Reader<'_>, present: u64, rows: &mut RowCounts) -> Result<()> {
    for number in (0..Table::LIMIT).filter(|number| present >> number & 1 == 1) {
        if Table::from_number(number as u8).is_none() {
            return Err(reader.error(format!("there is no metadata table {number:#04x}")));
        }
        rows[number] = reader.u32()?;
    }
    Ok(())
}
