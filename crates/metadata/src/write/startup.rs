//! The native stub that hands an image to the runtime on Windows, with the import and the
//! relocation that it needs (ECMA-335 II.25.3.1 and II.25.3.2).

use super::pe::{PeWriter, SectionKind, write_word};
use crate::bytes::Append;
use crate::{Directory, ImageOptions};

const PAGE_SIZE: u32 = 0x1000;
const RELOCATE_32_BITS: u16 = 3;
const RELOCATE_64_BITS: u16 = 10;

/// Gives the image's native entry point.
pub(super) fn write_startup_stub(pe: &mut PeWriter<'_>, options: &ImageOptions) -> u32 {
    let slot = write_import(pe, options);
    write_jump(pe, options, slot)
}

/// Writes code that jumps to the address held at `slot`, and gives its own address.
pub(super) fn write_jump(pe: &mut PeWriter<'_>, options: &ImageOptions, slot: u32) -> u32 {
    let (before, after): ([u8; 2], &[u8]) = match options.is_64_bit {
        true => ([0x48, 0xA1], &[0xFF, 0xE0]), // mov rax, [address]; jmp rax
        false => ([0xFF, 0x25], &[]),          // jmp [address]
    };
    pe.append(&[0; 6], 8); // So that the address is aligned.
    let start = pe.append(&before, 1).rva;
    pe.append_pointer(slot);
    pe.append(after, 1);
    start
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

/// Adds the section that lists the absolute pointers.
pub(super) fn write_relocations(pe: &mut PeWriter<'_>, options: &ImageOptions) {
    let mut places = pe.pointers.clone();
    places.sort();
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
