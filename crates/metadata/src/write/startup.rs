//! The native stub that hands an image to the runtime on Windows, with the import and the
//! relocation that it needs (ECMA-335 II.25.3.1 and II.25.3.2).

use super::pe::{PeWriter, SectionKind, write_word};
use crate::bytes::Append;
use crate::{Directory, ImageOptions};

const PAGE_SIZE: u32 = 0x1000;
const RELOCATE_32_BITS: u16 = 3;
const RELOCATE_64_BITS: u16 = 10;

pub(super) struct StartupStub {
    pub(super) entry_point: u32,
    /// Where the stub holds an address that moves with the image.
    pub(super) absolute_address: u32,
}

impl StartupStub {
    pub(super) fn write(pe: &mut PeWriter<'_>, options: &ImageOptions) -> Self {
        let imported = options.image_base.wrapping_add(write_import(pe, options).into());
        // The padding aligns the address.
        let (padding, before, after): (_, &[u8], &[u8]) = match options.is_64_bit {
            true => (6, &[0x48, 0xA1], &[0xFF, 0xE0]), // mov rax, [address]; jmp rax
            false => (2, &[0xFF, 0x25], &[]),          // jmp [address]
        };
        let ((), stub) = pe.append_with(8, |out| {
            out.resize(out.len() + padding, 0);
            out.extend(before);
            write_word(out, options, imported);
            out.extend(after);
        });
        let entry_point = stub.rva + padding as u32;
        Self { entry_point, absolute_address: entry_point + before.len() as u32 }
    }
}

/// Gives the address of the slot that the loader fills with the runtime's entry point.
fn write_import(pe: &mut PeWriter<'_>, options: &ImageOptions) -> u32 {
    let hint_and_name =
        if options.is_library { b"\0\0_CorDllMain\0" } else { b"\0\0_CorExeMain\0" };
    let function = pe.append(hint_and_name, 2);
    let library = pe.append(b"mscoree.dll\0", 2);
    let write_list = |out: &mut Vec<u8>| {
        write_word(out, options, function.rva.into());
        write_word(out, options, 0);
    };
    let ((), addresses) = pe.append_with(8, write_list);
    let ((), lookups) = pe.append_with(8, write_list);
    let ((), imports) = pe.append_with(4, |out| {
        for field in [lookups.rva, 0, 0, library.rva, addresses.rva] {
            out.u32(field);
        }
        out.extend([0; 20]); // An empty entry ends the table.
    });
    pe.directories[Directory::IMPORT_ADDRESSES] = addresses;
    pe.directories[Directory::IMPORTS] = imports;
    addresses.rva
}

/// Adds the section that lists `places`, the ascending addresses of absolute pointers.
pub(super) fn write_relocations(pe: &mut PeWriter<'_>, options: &ImageOptions, places: &[u32]) {
    let kind = if options.is_64_bit { RELOCATE_64_BITS } else { RELOCATE_32_BITS };
    pe.begin_section(SectionKind::Relocations);
    let ((), relocations) = pe.append_with(4, |out| {
        for page in places.chunk_by(|a, b| a / PAGE_SIZE == b / PAGE_SIZE) {
            out.u32(page[0] / PAGE_SIZE * PAGE_SIZE);
            out.u32((8 + 2 * page.len()).next_multiple_of(4) as u32);
            for place in page {
                out.u16(kind << 12 | (place % PAGE_SIZE) as u16);
            }
            out.align(4);
        }
    });
    pe.directories[Directory::RELOCATIONS] = relocations;
}
