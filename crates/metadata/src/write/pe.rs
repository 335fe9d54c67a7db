//! Writes sections one after another, then the headers that describe them (ECMA-335 II.25.2).

use crate::bytes::Append;
use crate::pe::*;
use crate::{Error, Result};

/// What the standard prescribes from the DOS header up to the PE signature (II.25.2.1).
const DOS_HEADER: &[u8; 128] = b"\
    MZ\x90\0\x03\0\0\0\x04\0\0\0\xFF\xFF\0\0\xB8\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\
    \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x80\0\0\0\
    \x0E\x1F\xBA\x0E\0\xB4\x09\xCD\x21\xB8\x01\x4C\xCD\x21\
    This program cannot be run in DOS mode.\r\r\n$\0\0\0\0\0\0\0";

const FILE_HEADER_SIZE: usize = 24;
const LEAST_SECTION_ALIGNMENT: u32 = 0x2000;
const FILE_HAS_NO_RELOCATIONS: u16 = 0x0001;
const FILE_IS_EXECUTABLE: u16 = 0x0002;
const FILE_HANDLES_LARGE_ADDRESSES: u16 = 0x0020;
const SECTION_HOLDS_CODE: u32 = 0x20;

#[derive(Clone, Copy)]
pub(super) enum SectionKind {
    Text,
    WritableData,
    ThreadLocalData,
    Resources,
    Relocations,
}

impl SectionKind {
    fn name_and_characteristics(self) -> ([u8; 8], u32) {
        match self {
            SectionKind::Text => (*b".text\0\0\0", 0x6000_0020),
            SectionKind::WritableData => (*b".sdata\0\0", 0xC000_0040),
            SectionKind::ThreadLocalData => (*b".tls\0\0\0\0", 0xC000_0040),
            SectionKind::Resources => (*b".rsrc\0\0\0", 0x4000_0040),
            SectionKind::Relocations => (*b".reloc\0\0", 0x4200_0040),
        }
    }
}

pub(crate) struct PeWriter<'a> {
    options: &'a ImageOptions,
    bytes: Vec<u8>,
    /// The last one is still being written.
    sections: Vec<Section>,
    pub(crate) directories: [Directory; DIRECTORY_COUNT],
    /// The addresses of the pointers that move with the image.
    pub(super) pointers: Vec<u32>,
}

impl<'a> PeWriter<'a> {
    /// Leaves room for the headers of `section_count` sections.
    pub(super) fn new(options: &'a ImageOptions, section_count: usize) -> Result<Self> {
        let alignment = options.file_alignment;
        if !alignment.is_power_of_two() || !(0x200..=0x1_0000).contains(&alignment) {
            return Err(Error::new(
                "the file alignment must be a power of two from 0x200 to 0x10000",
            ));
        }
        let headers_size = DOS_HEADER.len()
            + FILE_HEADER_SIZE
            + optional_header_size(options)
            + section_count * SECTION_HEADER_SIZE;
        let (sections, directories, pointers) = Default::default();
        Ok(Self { options, bytes: vec![0; headers_size], sections, directories, pointers })
    }

    /// Makes room for a file of about this size, so that it is not copied as it grows.
    pub(super) fn reserve(&mut self, size: usize) {
        // Headers and padding come on top, and growing would copy it all.
        self.bytes.reserve(size + (16 << 10));
    }

    pub(super) fn begin_section(&mut self, kind: SectionKind) {
        let rva = self.end_section();
        let (name, characteristics) = kind.name_and_characteristics();
        self.sections.push(Section {
            name,
            memory: Directory { rva, size: 0 },
            file_offset: self.bytes.len() as u32,
            file_size: 0,
            characteristics,
        });
    }

    /// Gives the address where a next section would start.
    fn end_section(&mut self) -> u32 {
        let alignment = self.section_alignment();
        let Some(section) = self.sections.last_mut() else {
            self.bytes.align(self.options.file_alignment as usize);
            return alignment;
        };
        if self.bytes.len() == section.file_offset as usize {
            self.bytes.push(0); // Loaders refuse an empty section.
        }
        section.memory.size = (self.bytes.len() as u32).wrapping_sub(section.file_offset);
        self.bytes.align(self.options.file_alignment as usize);
        section.file_size = (self.bytes.len() as u32).wrapping_sub(section.file_offset);
        let end = u64::from(section.memory.rva) + u64::from(section.memory.size);
        end.next_multiple_of(alignment.into()) as u32
    }

    fn section_alignment(&self) -> u32 {
        self.options.file_alignment.max(LEAST_SECTION_ALIGNMENT)
    }

    /// The address of the next byte.
    pub(super) fn rva(&self) -> u32 {
        let section = self.sections.last().expect("a section has begun");
        section.memory.rva.wrapping_add((self.bytes.len() as u32).wrapping_sub(section.file_offset))
    }

    /// Appends to the current section, at a multiple of `alignment`.
    pub(super) fn append(&mut self, bytes: &[u8], alignment: usize) -> Directory {
        self.append_with(alignment, |out| out.extend(bytes)).1
    }

    /// Lets `write` append to the file, at a multiple of `alignment`.
    pub(crate) fn append_with<T>(
        &mut self,
        alignment: usize,
        write: impl FnOnce(&mut Vec<u8>) -> T,
    ) -> (T, Directory) {
        self.bytes.align(alignment);
        let rva = self.rva();
        let result = write(&mut self.bytes);
        (result, Directory { rva, size: self.rva().wrapping_sub(rva) })
    }

    /// Appends the absolute address of `target`.
    pub(super) fn append_pointer(&mut self, target: u32) {
        let place = self.rva();
        write_word(&mut self.bytes, self.options, 0);
        self.set_pointer(place, target);
    }

    /// Puts the absolute address of `target` at `place`, which has been written.
    pub(super) fn set_pointer(&mut self, place: u32, target: u32) {
        let mut pointer = Vec::new();
        write_word(&mut pointer, self.options, self.options.image_base.wrapping_add(target.into()));
        let section = self.sections.iter().rfind(|section| section.memory.rva <= place);
        let offset =
            section.map(|section| (place - section.memory.rva + section.file_offset) as usize);
        if let Some(room) =
            offset.and_then(|offset| self.bytes.get_mut(offset..offset + pointer.len()))
        {
            room.copy_from_slice(&pointer);
            self.pointers.push(place);
        }
    }

    pub(super) fn finish(mut self, entry_point: u32) -> Result<Vec<u8>> {
        if i32::try_from(self.bytes.len()).is_err() {
            return Err(Error::new("an image may take at most 2 GiB"));
        }
        let image_size = self.end_section();
        let mut headers = DOS_HEADER.to_vec();
        self.write_file_header(&mut headers);
        self.write_standard_fields(&mut headers, entry_point);
        self.write_windows_fields(&mut headers, image_size);
        for section in &self.sections {
            write_section_header(&mut headers, section);
        }
        self.bytes[..headers.len()].copy_from_slice(&headers);
        Ok(self.bytes)
    }

    fn write_file_header(&self, out: &mut Vec<u8>) {
        let library = if self.options.is_library { FILE_IS_DLL } else { 0 };
        out.extend(PE_MAGIC);
        out.u16(self.options.machine.0);
        out.u16(self.sections.len() as u16);
        out.extend([0; 12]); // No time stamp, so that builds repeat, and no symbol table.
        out.u16(optional_header_size(self.options) as u16);
        let is_fixed =
            self.directories[Directory::RELOCATIONS].is_empty() && !self.pointers.is_empty();
        let fixed = if is_fixed { FILE_HAS_NO_RELOCATIONS } else { 0 };
        out.u16(FILE_IS_EXECUTABLE | FILE_HANDLES_LARGE_ADDRESSES | library | fixed);
    }

    fn write_standard_fields(&self, out: &mut Vec<u8>, entry_point: u32) {
        let sections = |code: bool| {
            let holds_code = |section: &Section| section.characteristics & SECTION_HOLDS_CODE != 0;
            self.sections.iter().filter(move |section| holds_code(section) == code)
        };
        let size = |code| sections(code).map(|section| section.file_size).sum();
        let base = |code| sections(code).next().map_or(0, |section| section.memory.rva);
        out.u16(if self.options.is_64_bit { PE32_PLUS_MAGIC } else { PE32_MAGIC });
        out.extend([11, 0]); // The linker's version.
        out.u32(size(true));
        out.u32(size(false));
        out.u32(0); // No uninitialised data.
        out.u32(entry_point);
        out.u32(base(true));
        if !self.options.is_64_bit {
            out.u32(base(false));
        }
    }

    fn write_windows_fields(&self, out: &mut Vec<u8>, image_size: u32) {
        let options = self.options;
        write_word(out, options, options.image_base);
        out.u32(self.section_alignment());
        out.u32(options.file_alignment);
        out.extend([4, 0, 0, 0, 0, 0, 0, 0]); // The versions of the system and the image.
        out.u16(options.subsystem_version.0);
        out.u16(options.subsystem_version.1);
        out.u32(0);
        out.u32(image_size);
        out.u32(self.sections[0].file_offset);
        out.u32(0); // No checksum.
        out.u16(options.subsystem);
        out.u16(options.dll_characteristics);
        let stack_commit = 0x1000;
        let heap_reserve = 0x10_0000;
        let heap_commit = 0x1000;
        for size in [options.stack_reserve, stack_commit, heap_reserve, heap_commit] {
            write_word(out, options, size);
        }
        out.u32(0); // No loader flags.
        out.u32(DIRECTORY_COUNT as u32);
        for directory in self.directories {
            out.u32(directory.rva);
            out.u32(directory.size);
        }
    }
}

fn optional_header_size(options: &ImageOptions) -> usize {
    if options.is_64_bit { 240 } else { 224 }
}

/// Appends a value that is as wide as the image's pointers.
pub(super) fn write_word(out: &mut Vec<u8>, options: &ImageOptions, value: u64) {
    match options.is_64_bit {
        true => out.u64(value),
        false => out.u32(value as u32),
    }
}

fn write_section_header(out: &mut Vec<u8>, section: &Section) {
    out.extend(section.name);
    out.u32(section.memory.size);
    out.u32(section.memory.rva);
    out.u32(section.file_size);
    out.u32(section.file_offset);
    out.extend([0; 12]); // No relocations or line numbers of its own.
    out.u32(section.characteristics);
}
