//! The ways in for native code: slots that the runtime fills with the addresses of methods, and
//! exports that jump through them (ECMA-335 II.15.5.1, II.25.3.3.3).

use super::data::{Data, DataAddress};
use super::pe::PeWriter;
use super::startup::write_jump;
use crate::bytes::Append;
use crate::flags::VtableFlags;
use crate::{Directory, Error, ImageOptions, Machine, Result};

/// A run of slots, each of which holds a method's token until the image is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vtable {
    /// The first slot.
    pub start: DataAddress,
    /// How many slots there are.
    pub count: u16,
    /// How wide they are, and who calls through them.
    pub flags: VtableFlags,
}

impl Vtable {
    /// The slot with this index, from 0.
    pub fn slot(&self, index: u16) -> Option<DataAddress> {
        let mut slot = self.start;
        slot.offset += u32::from(index) * self.flags.slot_size();
        (index < self.count).then_some(slot)
    }
}

impl VtableFlags {
    /// How many bytes each slot takes.
    pub fn slot_size(self) -> u32 {
        if self.contains(Self::SLOTS_64_BIT) { 8 } else { 4 }
    }
}

/// A function that the image exports to native code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// Its number.
    pub ordinal: u16,
    /// Its name.
    pub name: String,
    /// The slot of its method.
    pub slot: DataAddress,
}

pub(super) fn write_vtables(pe: &mut PeWriter<'_>, vtables: &[Vtable], data: &Data) -> Directory {
    let write = |out: &mut Vec<u8>| {
        for vtable in vtables {
            out.u32(data.rva(vtable.start));
            out.u16(vtable.count);
            out.u16(vtable.flags.bits());
        }
    };
    pe.append_with(4, write).1
}

pub(super) fn write_exports(
    pe: &mut PeWriter<'_>,
    options: &ImageOptions,
    library: &[u8],
    exports: &mut [Export],
    data: &Data,
) -> Result<()> {
    let ordinals = || exports.iter().map(|export| export.ordinal);
    let Some((first, last)) = ordinals().min().zip(ordinals().max()) else { return Ok(()) };
    if options.machine != Machine::I386 && options.machine != Machine::AMD64 {
        return Err(Error::new("native exports are supported only for x86 and x64"));
    }
    // The loader searches the names by halves.
    exports.sort_by(|a, b| a.name.cmp(&b.name));
    let mut addresses = vec![0; usize::from(last - first) + 1];
    let (mut names, mut indices) = (Vec::new(), Vec::new());
    for export in &*exports {
        addresses[usize::from(export.ordinal - first)] =
            write_jump(pe, options, data.rva(export.slot));
        names.u32(pe.append(&[export.name.as_bytes(), &[0]].concat(), 1).rva);
        indices.u16(export.ordinal - first);
    }
    let library = pe.append(&[library, &[0]].concat(), 1).rva;
    let ((), table) =
        pe.append_with(4, |out| addresses.iter().for_each(|&address| out.u32(address)));
    let names = pe.append(&names, 4).rva;
    let indices = pe.append(&indices, 2).rva;
    let counts = [addresses.len() as u32, exports.len() as u32];
    let fields = [0, 0, 0, library, first.into(), counts[0], counts[1], table.rva, names, indices];
    pe.directories[Directory::EXPORTS] = pe.append(fields.map(u32::to_le_bytes).as_flattened(), 4);
    Ok(())
}
