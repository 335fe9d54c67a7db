//! Field data, in the sections that it asks for (ECMA-335 II.16.3).

use super::pe::{PeWriter, SectionKind};
use crate::bytes::Append;
use crate::{Directory, Error, Result};

/// The alignment that field data can count on at most.
pub const MAX_DATA_ALIGNMENT: usize = 128;

/// The section that field data goes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataSection {
    /// `.text`, beside the code.
    Constant,
    /// `.sdata`.
    Writable,
    /// `.tls`, of which each thread gets a copy. Only the .NET Framework runs such an image.
    ThreadLocal,
}

/// Where field data will be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataAddress {
    section: DataSection,
    pub(super) offset: u32,
}

/// The bytes of each [`DataSection`] that is used.
#[derive(Debug, Default)]
pub(super) struct Data {
    bytes: [Option<Vec<u8>>; 3],
    /// Known once each is written.
    starts: [u32; 3],
    /// Each is the place of a pointer, and what it points at.
    pub(super) pointers: Vec<(DataAddress, DataAddress)>,
}

impl Data {
    pub(super) fn add(
        &mut self,
        section: DataSection,
        bytes: &[u8],
        alignment: usize,
    ) -> DataAddress {
        let data = self.bytes[section as usize].get_or_insert_default();
        data.align(alignment);
        let address = DataAddress { section, offset: data.len() as u32 };
        data.extend(bytes);
        address
    }

    pub(super) fn repeat(&mut self, section: DataSection, bytes: &[u8], count: usize) {
        let data = self.bytes[section as usize].get_or_insert_default();
        let start = data.len();
        let end = start + bytes.len() * count;
        data.reserve(end - start);
        data.extend_from_slice(if count == 0 { &[] } else { bytes });
        // Each copy doubles what there is.
        while data.len() < end {
            data.extend_from_within(start..data.len().min(start + end - data.len()));
        }
    }

    pub(super) fn patch(&mut self, at: DataAddress, bytes: &[u8]) -> Result<()> {
        let data = self.bytes[at.section as usize].get_or_insert_default();
        let room = data.get_mut(at.offset as usize..at.offset as usize + bytes.len());
        room.ok_or_else(|| Error::new("the data ends before this place"))?.copy_from_slice(bytes);
        Ok(())
    }

    pub(super) fn size(&self) -> usize {
        self.bytes.iter().flatten().map(Vec::len).sum()
    }

    pub(super) fn uses(&self, section: DataSection) -> bool {
        self.bytes[section as usize].is_some()
    }

    /// The data's section must have been written.
    pub(super) fn rva(&self, address: DataAddress) -> u32 {
        self.starts[address.section as usize].wrapping_add(address.offset)
    }

    /// Appends one section's data to whatever section is being written.
    pub(super) fn append(&mut self, pe: &mut PeWriter<'_>, section: DataSection) -> Directory {
        let placed = pe.append(
            self.bytes[section as usize].as_deref().unwrap_or_default(),
            MAX_DATA_ALIGNMENT,
        );
        self.starts[section as usize] = placed.rva;
        placed
    }

    /// Writes the data that needs sections of its own.
    pub(super) fn write_sections(&mut self, pe: &mut PeWriter<'_>) {
        if self.uses(DataSection::Writable) {
            pe.begin_section(SectionKind::WritableData);
            self.append(pe, DataSection::Writable);
        }
        if self.uses(DataSection::ThreadLocal) {
            pe.begin_section(SectionKind::ThreadLocalData);
            let template = self.append(pe, DataSection::ThreadLocal);
            let index = pe.append(&[0; 8], 8).rva;
            let no_callbacks = pe.append(&[0; 8], 8).rva;
            let start = pe.rva();
            for rva in [template.rva, template.rva.wrapping_add(template.size), index, no_callbacks]
            {
                pe.append_pointer(rva);
            }
            pe.append(&[0; 8], 1); // No zeros beyond the template, and no flags.
            pe.directories[Directory::THREAD_LOCALS] =
                Directory { rva: start, size: pe.rva().wrapping_sub(start) };
        }
    }

    /// All the data must have been written.
    pub(super) fn write_pointers(&self, pe: &mut PeWriter<'_>) {
        for &(place, target) in &self.pointers {
            pe.set_pointer(self.rva(place), self.rva(target));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_bytes_follow_what_is_there() {
        for count in 0..10 {
            let mut data = Data::default();
            data.add(DataSection::Constant, b"x", 1);
            data.repeat(DataSection::Constant, b"abc", count);
            let expected = format!("x{}", "abc".repeat(count)).into_bytes();
            assert_eq!(data.bytes[DataSection::Constant as usize], Some(expected));
        }
    }
}
