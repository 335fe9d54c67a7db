//! Lays out bodies, data, resources and metadata in the sections of a new image.

use super::MetadataBuilder;
use super::bodies::{Bodies, BodyAddress};
use super::data::{Data, DataAddress, DataSection};
use super::native::{Export, Vtable, write_exports, write_vtables};
use super::pe::{PeWriter, SectionKind};
use super::startup::{write_relocations, write_startup_stub};
use crate::bytes::Append;
use crate::identity::content_guid;
use crate::pdb::write_debug_directory;
use crate::tables::FieldRva;
use crate::{CliHeader, Directory, ImageOptions, Machine, PdbId, Result, Table, Token};
use crate::{FieldId, GuidId, ModuleRowId, Win32Resource};

/// A new assembly or module. The same calls give the same bytes.
#[derive(Debug, Default)]
pub struct ImageBuilder {
    /// The tables and heaps. A module with no `mvid` gets one made from the image's content.
    pub metadata: MetadataBuilder,
    /// The code of its methods.
    pub bodies: Bodies,
    /// The method or file where the program starts.
    pub entry_point: Option<Token>,
    /// The Win32 resources, in any order.
    pub win32_resources: Vec<Win32Resource>,
    /// The slots that native code calls methods through.
    pub vtables: Vec<Vtable>,
    /// The functions exported to native code, each with an ordinal of its own.
    pub exports: Vec<Export>,
    /// How many bytes to leave for a strong name signature.
    pub signature_size: usize,
    /// Leaves out the native stub, which only Windows before XP needs.
    pub lacks_startup_stub: bool,
    /// Leaves out the base relocations.
    pub lacks_relocations: bool,
    /// The path and the id of the PDB.
    pub(crate) pdb: Option<(String, PdbId)>,
    data: Data,
    fields: Vec<(FieldId, DataAddress)>,
    resources: Vec<u8>,
}

impl ImageBuilder {
    /// Adds field data at the next multiple of `alignment`, a power of two up to 128.
    pub fn add_data(
        &mut self,
        section: DataSection,
        bytes: &[u8],
        alignment: usize,
    ) -> DataAddress {
        self.data.add(section, bytes, alignment)
    }

    /// Adds `count` copies of some bytes, right after the last field data of their section.
    pub fn repeat_data(&mut self, section: DataSection, bytes: &[u8], count: usize) {
        self.data.repeat(section, bytes, count);
    }

    /// Overwrites data that was added.
    pub fn patch_data(&mut self, at: DataAddress, bytes: &[u8]) -> Result<()> {
        self.data.patch(at, bytes)
    }

    /// Makes the data at `place`, as wide as the image's pointers, hold the address of `target`.
    pub fn add_pointer(&mut self, place: DataAddress, target: DataAddress) {
        self.data.pointers.push((place, target));
    }

    /// Whether the image needs a native loader's help, and so cannot be marked as only IL.
    pub fn has_native_parts(&self) -> bool {
        !self.data.pointers.is_empty()
            || !self.vtables.is_empty()
            || self.data.uses(DataSection::ThreadLocal)
    }

    /// Maps a field onto data. Its `FieldRva` row is added when the image is written.
    pub fn set_data(&mut self, field: FieldId, data: DataAddress) {
        self.fields.push((field, data));
    }

    /// Embeds a resource, and gives the offset for its `ManifestResource` row.
    pub fn add_resource(&mut self, bytes: &[u8]) -> u32 {
        self.resources.align(8);
        let offset = self.resources.len() as u32;
        self.resources.u32(bytes.len() as u32);
        self.resources.extend(bytes);
        offset
    }

    /// The bytes of the PE file.
    pub fn write(mut self, options: &ImageOptions) -> Result<Vec<u8>> {
        let has_stub =
            !self.lacks_startup_stub && [Machine::I386, Machine::AMD64].contains(&options.machine);
        let has_relocations = !self.lacks_relocations && (has_stub || self.has_native_parts());
        let optional_sections = [
            self.data.uses(DataSection::Writable),
            self.data.uses(DataSection::ThreadLocal),
            !self.win32_resources.is_empty(),
            has_relocations,
        ];
        let mut pe = PeWriter::new(
            options,
            1 + optional_sections.into_iter().filter(|&is_there| is_there).count(),
        )?;

        let contents = self.bodies.bytes.len() + self.data.size() + self.resources.len();
        pe.reserve(contents + self.metadata.greatest_size());

        // Rows hold addresses, so everything that they point at goes before the metadata.
        self.data.write_sections(&mut pe);
        pe.begin_section(SectionKind::Text);
        let native_entry_point = if has_stub { write_startup_stub(&mut pe, options) } else { 0 };
        let mut header = self.write_contents(&mut pe, options)?;

        let derived_mvid = self.reserve_mvid();
        let (guids, metadata) = pe.append_with(4, |out| self.metadata.write(out));
        let guids = guids?;
        header.metadata = metadata;
        let ((), header) = pe.append_with(4, |out| write_cli_header(out, &header, options));
        pe.directories[Directory::CLI_HEADER] = header;

        if !self.win32_resources.is_empty() {
            pe.begin_section(SectionKind::Resources);
            let section = Win32Resource::encode_section(&self.win32_resources, pe.rva());
            pe.directories[Directory::RESOURCES] = pe.append(&section, 1);
        }
        if has_relocations {
            write_relocations(&mut pe, options);
        }
        let mut bytes = pe.finish(native_entry_point)?;
        if let Some(GuidId(index)) = derived_mvid {
            let mvid = content_guid(&bytes);
            bytes[guids + 16 * (index as usize - 1)..][..16].copy_from_slice(&mvid);
        }
        Ok(bytes)
    }

    /// Writes all of `.text` that is not metadata, and fills in the rows that point into it.
    fn write_contents(
        &mut self,
        pe: &mut PeWriter<'_>,
        options: &ImageOptions,
    ) -> Result<CliHeader> {
        let bodies = pe.append(&self.bodies.bytes, 4).rva;
        for &(method, BodyAddress(offset)) in &self.bodies.methods {
            self.metadata.update(method, |row| row.rva = bodies.wrapping_add(offset));
        }
        self.data.append(pe, DataSection::Constant);
        self.data.write_pointers(pe);
        for &(field, address) in &self.fields {
            self.metadata.add(FieldRva { rva: self.data.rva(address), field });
        }
        write_exports(
            pe,
            options,
            self.metadata.module_name().as_bytes(),
            &mut self.exports,
            &self.data,
        )?;
        if let Some((path, id)) = &self.pdb {
            write_debug_directory(pe, path, id);
        }
        Ok(CliHeader {
            entry_point: self.entry_point,
            resources: pe.append(&self.resources, 8),
            strong_name_signature: pe.append(&vec![0; self.signature_size], 4),
            vtable_fixups: write_vtables(pe, &self.vtables, &self.data),
            ..CliHeader::default()
        })
    }

    /// Makes room for a module id, if the module has none.
    fn reserve_mvid(&mut self) -> Option<GuidId> {
        let module = ModuleRowId(1);
        if self.metadata.row_count(Table::Module) == 0 || self.metadata.row(module).mvid.0 != 0 {
            return None;
        }
        let mvid = self.metadata.guid([0; 16]);
        self.metadata.update(module, |row| row.mvid = mvid);
        Some(mvid)
    }
}

fn write_cli_header(out: &mut Vec<u8>, header: &CliHeader, options: &ImageOptions) {
    let write_directory = |out: &mut Vec<u8>, directory: Directory| {
        out.u32(if directory.is_empty() { 0 } else { directory.rva });
        out.u32(directory.size);
    };
    out.u32(CliHeader::SIZE);
    out.extend([2, 0, 5, 0]); // The runtime's version, 2.5 ever since .NET 2.0.
    write_directory(out, header.metadata);
    out.u32(options.cli_flags.bits());
    out.u32(header.entry_point.unwrap_or_default().0);
    write_directory(out, header.resources);
    write_directory(out, header.strong_name_signature);
    write_directory(out, Directory::default());
    write_directory(out, header.vtable_fixups);
    write_directory(out, Directory::default());
    write_directory(out, header.native_header);
}
