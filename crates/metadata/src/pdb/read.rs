//! Finds an image's PDB, and reads it.

use super::*;
use crate::tables::LocalScope;
use crate::{
    BlobId, Directory, Image, Metadata, MethodDebugInformationId, MethodDefId, Reader, Result,
};

/// Deflate shrinks nothing by more than about this factor.
const GREATEST_RATIO: usize = 1032;

/// No system takes a longer one. Its parts are shared, so a few bytes could stand for far more.
const LONGEST_PATH: usize = 1 << 16;

/// Where an image says that its portable PDB is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PdbLocation<'a> {
    /// In a file.
    File {
        /// The path that it had when it was written.
        path: &'a str,
        /// What [`Metadata::pdb_id`] gives for the right file.
        id: PdbId,
    },
    /// In the image itself; these are its bytes.
    Embedded(Vec<u8>),
}

impl<'a> Image<'a> {
    /// Where the portable PDB is, if there is one.
    pub fn pdb_location(&self) -> Result<Option<PdbLocation<'a>>> {
        let directory = self.directories()[Directory::DEBUG];
        let mut location = None;
        for index in 0..directory.size as usize / DEBUG_ENTRY_SIZE {
            let mut entry = self.directory(directory)?.after(index * DEBUG_ENTRY_SIZE + 4)?;
            let stamp = entry.array::<4>()?;
            let _major = entry.u16()?;
            let minor = entry.u16()?;
            let kind = entry.u32()?;
            let size = entry.u32()?;
            let _rva = entry.u32()?;
            let offset = entry.u32()?;
            let mut data = Reader::new(self.bytes()).after(offset as usize)?.take(size as usize)?;
            if kind == EMBEDDED_PDB {
                return inflate(data).map(|bytes| Some(PdbLocation::Embedded(bytes)));
            } else if kind == CODE_VIEW && minor == PORTABLE && data.array()? == CODE_VIEW_MAGIC {
                let id =
                    [data.take(16)?.rest(), &stamp].concat().try_into().expect("16 and 4 are 20");
                let path =
                    data.after(4)?.rest().split(|&byte| byte == 0).next().unwrap_or_default();
                location =
                    Some(PdbLocation::File { path: str::from_utf8(path).unwrap_or_default(), id });
            }
        }
        Ok(location)
    }
}

fn inflate(data: Reader<'_>) -> Result<Vec<u8>> {
    let mut deflated = data.after(4)?;
    let size = (deflated.u32()? as usize).min(GREATEST_RATIO * deflated.rest().len());
    miniz_oxide::inflate::decompress_to_vec_with_limit(deflated.rest(), size)
        .map_err(|_| data.error("the embedded PDB cannot be inflated"))
}

impl<'a> Metadata<'a> {
    /// The path of a source file of this PDB.
    pub fn document_name(&self, id: DocumentId) -> Result<String> {
        let mut blob = self.blob_reader(self.row(id)?.name)?;
        let separator = [blob.u8()?];
        let mut parts = Vec::new();
        while !blob.is_empty() {
            parts.push(self.blob(BlobId(blob.compressed_unsigned()?))?);
        }
        if parts.iter().map(|part| part.len()).sum::<usize>() > LONGEST_PATH {
            return Err(blob.error("the path of a source file is longer than 64 KiB"));
        }
        let separator = if separator == [0] { &[][..] } else { &separator };
        Ok(String::from_utf8_lossy(&parts.join(separator)).into_owned())
    }

    /// A method's source lines in this PDB, in the order of their offsets.
    pub fn sequence_points(&self, method: MethodDefId) -> Result<Vec<SequencePoint>> {
        let row = self.row(MethodDebugInformationId(method.0))?;
        let mut blob = self.blob_reader(row.sequence_points)?;
        let mut points = Vec::new();
        if blob.is_empty() {
            return Ok(points);
        }
        let _locals = blob.compressed_unsigned()?;
        let mut document =
            row.document.map_or_else(|| blob.compressed_unsigned().map(DocumentId), Ok)?;
        let (mut offset, mut previous) = (0u32, None);
        while !blob.is_empty() {
            let step = blob.compressed_unsigned()?;
            if step == 0 && !points.is_empty() {
                document = DocumentId(blob.compressed_unsigned()?);
                continue;
            }
            offset = offset.wrapping_add(step);
            let range = read_range(&mut blob, previous)?;
            previous = range.map(|range| range.start).or(previous);
            points.push(SequencePoint { offset, document, range });
        }
        Ok(points)
    }

    /// The number and the name of each local of a method that this PDB names.
    pub fn local_names(&self, method: MethodDefId) -> Result<Vec<(u16, &'a str)>> {
        let mut names = Vec::new();
        for scope in self.find::<LocalScope>(method) {
            for variable in self.list(scope, |row| row.variable_list)? {
                let variable = self.row(variable)?;
                names.push((variable.index, self.string(variable.name)?));
            }
        }
        Ok(names)
    }
}

/// `previous` is the start of the last point that was not hidden.
fn read_range(blob: &mut Reader<'_>, previous: Option<(u32, u16)>) -> Result<Option<SourceRange>> {
    let lines = blob.compressed_unsigned()?;
    let columns =
        if lines == 0 { blob.compressed_unsigned()? as i32 } else { blob.compressed_signed()? };
    if lines == 0 && columns == 0 {
        return Ok(None);
    }
    let (line, column) = match previous {
        None => (blob.compressed_unsigned()?, blob.compressed_unsigned()? as u16),
        Some((line, column)) => (
            line.wrapping_add_signed(blob.compressed_signed()?),
            column.wrapping_add(blob.compressed_signed()? as u16),
        ),
    };
    Ok(Some(SourceRange {
        start: (line, column),
        end: (line.wrapping_add(lines), column.wrapping_add(columns as u16)),
    }))
}
