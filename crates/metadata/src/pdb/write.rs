//! Writes a PDB, and the entry by which its image names it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::*;
use crate::bytes::Append;
use crate::identity::content_guid;
use crate::write::PeWriter;
use crate::{Directory, ImageBuilder, MetadataBuilder, MethodDefId, Result, Token, tables};
use crate::{write_compressed_signed, write_compressed_unsigned};

/// The highest line that readers accept. Steps between lines must fit in 28 bits too.
const LAST_LINE: u32 = 0x0FFF_FFFE;

/// A new portable PDB.
#[derive(Debug, Default)]
pub struct PdbBuilder {
    metadata: MetadataBuilder,
    documents: FxHashMap<String, DocumentId>,
}

impl PdbBuilder {
    /// The source file with this path, added if it is new.
    pub fn document(&mut self, path: &str, language: [u8; 16]) -> DocumentId {
        if let Some(&id) = self.documents.get(path) {
            return id;
        }
        // A separator, and the parts that it joins: here none, and one.
        let mut name = vec![0];
        write_compressed_unsigned(&mut name, self.metadata.blob(path.as_bytes()).0);
        let name = self.metadata.blob(&name);
        let language = self.metadata.guid(language);
        let (hash_algorithm, hash) = Default::default();
        let id = self.metadata.add(tables::Document { name, hash_algorithm, hash, language });
        self.documents.insert(path.to_owned(), id);
        id
    }

    /// Describes the next method, whose points must ascend by offset. Every method needs a call.
    pub fn add_method(&mut self, locals: Option<Token>, points: &[SequencePoint]) {
        let mut row = tables::MethodDebugInformation::default();
        if let Some(first) = points.first() {
            let has_one_document = points.iter().all(|point| point.document == first.document);
            row.document = has_one_document.then_some(first.document);
            row.sequence_points = self.metadata.blob_with(|out| {
                write_compressed_unsigned(out, locals.map_or(0, Token::row));
                if !has_one_document {
                    write_compressed_unsigned(out, first.document.0);
                }
                write_points(out, points);
            });
        }
        self.metadata.add(row);
    }

    /// Names locals in a stretch of code. A scope must come before those within it.
    pub fn add_scope<'n>(
        &mut self,
        method: MethodDefId,
        code: Range<u32>,
        names: impl IntoIterator<Item = (u16, &'n str)>,
    ) {
        let metadata = &mut self.metadata;
        metadata.add(tables::LocalScope {
            method,
            import_scope: None,
            variable_list: metadata.next_id(),
            constant_list: metadata.next_id(),
            start_offset: code.start,
            length: code.len() as u32,
        });
        for (index, name) in names {
            let name = metadata.string(name);
            metadata.add(tables::LocalVariable { attributes: 0, index, name });
        }
    }

    /// The bytes of the PDB. `image`, whose rows are all there, will name it by `path`.
    pub fn write(mut self, image: &mut ImageBuilder, path: &str) -> Result<Vec<u8>> {
        self.metadata.version = "PDB v1.0".to_owned();
        let entry_point = image.entry_point.filter(|token| token.id::<MethodDefId>().is_some());
        let mut bytes = Vec::new();
        let id_offset = self.metadata.write_pdb(&mut bytes, &image.metadata, entry_point)?;
        let guid = content_guid(&bytes);
        let id = std::array::from_fn(|index| guid[index % guid.len()]);
        bytes[id_offset..][..size_of::<PdbId>()].copy_from_slice(&id);
        image.pdb = Some((path.to_owned(), id));
        Ok(bytes)
    }
}

fn write_points(out: &mut Vec<u8>, points: &[SequencePoint]) {
    let mut document = points[0].document;
    let mut offset = 0;
    let mut previous = None;
    for point in points {
        if std::mem::replace(&mut document, point.document) != point.document {
            out.push(0);
            write_compressed_unsigned(out, document.0);
        }
        write_compressed_unsigned(out, point.offset - std::mem::replace(&mut offset, point.offset));
        let Some(SourceRange { start, end }) = point.range else {
            out.extend([0, 0]);
            continue;
        };
        // The format has no empty or backward ranges.
        let line = start.0.min(LAST_LINE) as i32;
        let column = i32::from(start.1.min(u16::MAX - 2));
        let lines = (end.0.min(LAST_LINE) as i32 - line).max(0);
        let columns = i32::from(end.1.min(u16::MAX - 1)) - column;
        write_compressed_unsigned(out, lines as u32);
        match lines {
            0 => write_compressed_unsigned(out, columns.max(1) as u32),
            _ => write_compressed_signed(out, columns),
        }
        match previous.replace((line, column)) {
            None => [line, column]
                .into_iter()
                .for_each(|value| write_compressed_unsigned(out, value as u32)),
            Some(last) => [line - last.0, column - last.1]
                .into_iter()
                .for_each(|step| write_compressed_signed(out, step)),
        }
    }
}

pub(crate) fn write_debug_directory(pe: &mut PeWriter<'_>, path: &str, id: &PdbId) {
    let (guid, stamp) = id.split_at(16);
    let (file_offset, data) = pe.append_with(4, |out| {
        let start = out.len();
        out.extend(CODE_VIEW_MAGIC);
        out.extend(guid);
        out.u32(1); // The age.
        out.extend(path.as_bytes());
        out.push(0);
        start as u32
    });
    let ((), entry) = pe.append_with(4, |out| {
        out.u32(0);
        out.extend(stamp);
        out.u16(0x0100); // Version 1.0 of the portable format.
        out.u16(PORTABLE);
        [CODE_VIEW, data.size, data.rva, file_offset].into_iter().for_each(|field| out.u32(field));
    });
    pe.directories[Directory::DEBUG] = entry;
}
