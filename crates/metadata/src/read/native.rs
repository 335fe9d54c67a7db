//! What an image holds for native code, and of it.

use super::Image;
use crate::flags::{CliFlags, VtableFlags};
use crate::{Directory, Error, ImageOptions, Machine, Result};

const READY_TO_RUN_MAGIC: [u8; 4] = *b"RTR\0";
/// In a ReadyToRun header's flags: the IL that was compiled ran on any processor.
const PLATFORM_NEUTRAL_SOURCE: u32 = 0x1;
/// ReadyToRun marks its system by flipping these bits of the machine: none for Windows, then
/// Linux, Apple, FreeBSD, NetBSD and Solaris.
const SYSTEM_MARKS: [u16; 6] = [0, 0x7B79, 0x4644, 0xADC4, 0x1993, 0x1992];

/// A run of slots that native code calls methods through (ECMA-335 II.25.3.3.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VtableFixup {
    /// The address of the first slot. Each holds a method's token.
    pub rva: u32,
    /// How many slots there are.
    pub count: u16,
    /// How wide they are, and who calls through them.
    pub flags: VtableFlags,
}

/// A function that an image exports to native code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportedFunction<'a> {
    /// Its number.
    pub ordinal: u32,
    /// Its name, if it has one.
    pub name: Option<&'a [u8]>,
    /// The address of the slot that it jumps through, if that is all it does.
    pub slot: Option<u32>,
}

impl<'a> Image<'a> {
    /// Whether native code was compiled from the IL, and added to the image.
    pub fn is_ready_to_run(&self) -> bool {
        self.ready_to_run_flags().is_some()
    }

    fn ready_to_run_flags(&self) -> Option<u32> {
        let mut header = self.directory(self.cli_header().native_header).ok()?;
        (header.array() == Ok(READY_TO_RUN_MAGIC)).then(|| header.after(4).ok()?.u32().ok())?
    }

    /// The settings that the headers would hold with no precompiled code in the image.
    pub fn il_options(&self) -> ImageOptions {
        let options = self.options().clone();
        let Some(flags) = self.ready_to_run_flags() else { return options };
        let unmarked = SYSTEM_MARKS.map(|mark| Machine(options.machine.0 ^ mark));
        let is_known = |machine: &Machine| machine.is_64_bit() || *machine == Machine::ARM;
        let machine =
            unmarked.into_iter().find(is_known).filter(|_| flags & PLATFORM_NEUTRAL_SOURCE == 0);
        let machine = machine.unwrap_or(Machine::I386);
        ImageOptions {
            machine,
            is_64_bit: machine.is_64_bit(),
            // Precompiled programs are marked as libraries too.
            is_library: self.cli_header().entry_point.is_none(),
            image_base: ImageOptions::default().image_base,
            cli_flags: options.cli_flags.difference(CliFlags::IL_LIBRARY) | CliFlags::IL_ONLY,
            ..options
        }
    }

    /// The runs of slots that native code calls methods through.
    pub fn vtable_fixups(&self) -> Result<Vec<VtableFixup>> {
        let directory = self.cli_header().vtable_fixups;
        let mut fixups = Vec::new();
        for index in 0..directory.size as usize / 8 {
            let mut entry = self.directory(directory)?.after(8 * index)?;
            let (rva, count) = (entry.u32()?, entry.u16()?);
            fixups.push(VtableFixup {
                rva,
                count,
                flags: VtableFlags::from_bits_retain(entry.u16()?),
            });
        }
        let slots: usize = fixups.iter().map(|fixup| usize::from(fixup.count)).sum();
        if slots > self.bytes().len() {
            return Err(Error::new(format!(
                "the file is too small for its {slots} `.vtfixup` slots"
            )));
        }
        Ok(fixups)
    }

    /// The functions exported to native code, in the order of their ordinals.
    pub fn exported_functions(&self) -> Result<Vec<ExportedFunction<'a>>> {
        let directory = self.directories()[Directory::EXPORTS];
        if directory.is_empty() {
            return Ok(Vec::new());
        }
        let mut header = self.at_rva(directory.rva)?.after(16)?;
        let first = header.u32()?;
        let count = header.u32()?;
        let name_count = header.u32()?;
        let addresses = header.u32()?;
        let names = header.u32()?;
        let indices = header.u32()?;
        let mut functions = Vec::new();
        for index in 0..count {
            let address = self.at_rva(addresses)?.after(4 * index as usize)?.u32()?;
            let function = ExportedFunction {
                ordinal: first.wrapping_add(index),
                name: None,
                slot: self.jump_slot(address),
            };
            functions.push((address != 0).then_some(function));
        }
        for position in 0..name_count as usize {
            let name = self.at_rva(self.at_rva(names)?.after(4 * position)?.u32()?)?.rest();
            let index = self.at_rva(indices)?.after(2 * position)?.u16()?;
            if let Some(Some(function)) = functions.get_mut(usize::from(index)) {
                function.name = name.split(|&byte| byte == 0).next();
            }
        }
        Ok(functions.into_iter().flatten().collect())
    }

    /// Where the code at `rva` jumps through, if it is such a stub as ilasm writes.
    fn jump_slot(&self, rva: u32) -> Option<u32> {
        let mut code = self.at_rva(rva).ok()?;
        let address = match (code.array().ok()?, self.options().is_64_bit) {
            ([0xFF, 0x25], false) => code.u32().ok()?.into(),
            ([0x48, 0xA1], true) => code.u64().ok()?,
            _ => return None,
        };
        address.checked_sub(self.options().image_base)?.try_into().ok()
    }

    /// The addresses of the absolute pointers in the image, in the order listed.
    pub fn relocations(&self) -> Result<Vec<u32>> {
        let directory = self.directories()[Directory::RELOCATIONS];
        let mut places = Vec::new();
        if directory.is_empty() {
            return Ok(places);
        }
        let mut blocks = self.directory(directory)?;
        while !blocks.is_empty() {
            let (page, size) = (blocks.u32()?, blocks.u32()?);
            let (entries, _) = blocks.take((size as usize).saturating_sub(8))?.rest().as_chunks();
            // Those of kind 0 are padding.
            let entries = entries
                .iter()
                .map(|&entry| u16::from_le_bytes(entry))
                .filter(|entry| entry >> 12 != 0);
            places.extend(entries.map(|entry| page.wrapping_add(u32::from(entry & 0xFFF))));
        }
        Ok(places)
    }
}
