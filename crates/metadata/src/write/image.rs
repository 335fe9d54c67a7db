//! Lays out bodies, data, resources and metadata in the sections of a new image.

use super::MetadataBuilder;
use super::pe::{PeWriter, SectionKind};
use super::startup::{StartupStub, write_relocations};
use crate::bytes::Append;
use crate::tables::FieldRva;
use crate::{CliHeader, Directory, ImageOptions, MethodBody, Result, Table, Token};
use crate::{FieldId, GuidId, MethodDefId, ModuleRowId};

/// The alignment that field data can count on at most.
const MAX_DATA_ALIGNMENT: usize = 128;

/// A new assembly or module. The same calls give the same bytes.
#[derive(Debug, Default)]
pub struct ImageBuilder {
    /// The tables and heaps. A module with no `mvid` gets one made from the image's content.
    pub metadata: MetadataBuilder,
    /// The method or file where the program starts.
    pub entry_point: Option<Token>,
    bodies: Vec<u8>,
    methods: Vec<(MethodDefId, BodyAddress)>,
    constant_data: Vec<u8>,
    writable_data: Vec<u8>,
    fields: Vec<(FieldId, DataAddress)>,
    resources: Vec<u8>,
}

/// Where a body will be. Several methods may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BodyAddress(u32);

/// The section that field data goes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataSection {
    /// `.text`, beside the code.
    Constant,
    /// `.sdata`.
    Writable,
}

/// Where field data will be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataAddress {
    section: DataSection,
    offset: u32,
}

impl ImageBuilder {
    /// Adds a body, with the smallest header that says all of it.
    pub fn add_body(&mut self, body: &MethodBody<'_>) -> BodyAddress {
        if !body.is_tiny() {
            self.bodies.align(4);
        }
        let address = BodyAddress(self.bodies.len() as u32);
        body.encode(&mut self.bodies);
        address
    }

    /// Gives a method its body. Its `rva` column is filled in when the image is written.
    pub fn set_body(&mut self, method: MethodDefId, body: BodyAddress) {
        self.methods.push((method, body));
    }

    /// Adds field data at the next multiple of `alignment`, a power of two up to 128.
    pub fn add_data(
        &mut self,
        section: DataSection,
        bytes: &[u8],
        alignment: usize,
    ) -> DataAddress {
        let data = match section {
            DataSection::Constant => &mut self.constant_data,
            DataSection::Writable => &mut self.writable_data,
        };
        data.align(alignment);
        let address = DataAddress { section, offset: data.len() as u32 };
        data.extend(bytes);
        address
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
        let has_writable_data =
            self.fields.iter().any(|(_, at)| at.section == DataSection::Writable)
                || !self.writable_data.is_empty();
        let mut pe = PeWriter::new(options, 2 + usize::from(has_writable_data))?;

        // Rows hold addresses, so everything that they point at goes before the metadata.
        let mut writable_data = 0;
        if has_writable_data {
            pe.begin_section(SectionKind::WritableData);
            writable_data = pe.append(&self.writable_data, MAX_DATA_ALIGNMENT).rva;
        }
        pe.begin_section(SectionKind::Text);
        let stub = StartupStub::write(&mut pe, options);
        let bodies = pe.append(&self.bodies, 4).rva;
        let constant_data = pe.append(&self.constant_data, MAX_DATA_ALIGNMENT).rva;
        let resources = pe.append(&self.resources, 8);
        self.fill_in_addresses(bodies, constant_data, writable_data);

        let derived_mvid = self.reserve_mvid();
        let (guids, metadata) = pe.append_with(4, |out| self.metadata.write(out));
        let guids = guids?;
        let entry_point = self.entry_point;
        let header = CliHeader { metadata, entry_point, resources, ..CliHeader::default() };
        let ((), header) = pe.append_with(4, |out| write_cli_header(out, &header, options));
        pe.directories[Directory::CLI_HEADER] = header;

        write_relocations(&mut pe, options, &[stub.absolute_address]);
        let mut bytes = pe.finish(stub.entry_point)?;
        if let Some(GuidId(index)) = derived_mvid {
            let mvid = content_guid(&bytes);
            bytes[guids + 16 * (index as usize - 1)..][..16].copy_from_slice(&mvid);
        }
        Ok(bytes)
    }

    fn fill_in_addresses(&mut self, bodies: u32, constant_data: u32, writable_data: u32) {
        for &(method, BodyAddress(offset)) in &self.methods {
            self.metadata.update(method, |row| row.rva = bodies.wrapping_add(offset));
        }
        for &(field, DataAddress { section, offset }) in &self.fields {
            let start = match section {
                DataSection::Constant => constant_data,
                DataSection::Writable => writable_data,
            };
            self.metadata.add(FieldRva { rva: start.wrapping_add(offset), field });
        }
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

/// A hash of `bytes`, marked as a version 4 GUID.
fn content_guid(bytes: &[u8]) -> [u8; 16] {
    let mut guid = xxhash_rust::xxh3::xxh3_128(bytes).to_le_bytes();
    guid[7] = guid[7] & 0x0F | 0x40;
    guid[8] = guid[8] & 0x3F | 0x80;
    guid
}
