//! Blobs that are spelt out in text: attribute values, permissions and marshalling descriptors.

use ilkit_metadata::write_compressed_unsigned;

use crate::symbols::SymbolId;

/// Bytes with gaps for the names of types, which are known only once every assembly is declared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blob {
    pub(crate) bytes: Vec<u8>,
    /// Where in `bytes` each name goes, in ascending order.
    pub(crate) type_names: Vec<(usize, SymbolId)>,
}

impl Blob {
    pub(crate) fn push_type_name(&mut self, ty: SymbolId) {
        self.type_names.push((self.bytes.len(), ty));
    }

    pub(crate) fn append(&mut self, other: Blob) {
        let start = self.bytes.len();
        self.type_names.extend(other.type_names.iter().map(|&(at, ty)| (start + at, ty)));
        self.bytes.extend(other.bytes);
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, type_names: Vec::new() }
    }
}

/// Appends bytes after their compressed count (ECMA-335 II.23.3).
pub(crate) fn push_counted(out: &mut Vec<u8>, bytes: &[u8]) {
    write_compressed_unsigned(out, bytes.len() as u32);
    out.extend(bytes);
}

/// Appends where a native array's length comes from: a count, a parameter, or their sum.
pub(crate) fn push_native_length(out: &mut Vec<u8>, count: Option<u32>, parameter: Option<u32>) {
    if count.is_some() || parameter.is_some() {
        write_compressed_unsigned(out, parameter.unwrap_or(0));
    }
    if let Some(count) = count {
        write_compressed_unsigned(out, count);
        write_compressed_unsigned(out, parameter.is_some().into());
    }
}
