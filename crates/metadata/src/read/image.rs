//! The PE file around the metadata (ECMA-335 II.25).

use std::ops::Deref;

use super::Metadata;
use crate::flags::{CliFlags, MethodImplFlags};
use crate::pe::*;
use crate::{Error, MethodBody, MethodDefId, Reader, Result, Token, tables};

/// As on Windows. Every address is sought among them.
const MAX_SECTIONS: u16 = 96;

/// An assembly or module. It dereferences to its [`Metadata`].
#[derive(Debug)]
pub struct Image<'a> {
    file: PeFile<'a>,
    cli: CliHeader,
    metadata: Metadata<'a>,
}

#[derive(Debug)]
struct PeFile<'a> {
    bytes: &'a [u8],
    options: ImageOptions,
    directories: [Directory; DIRECTORY_COUNT],
    sections: Vec<Section>,
    headers_size: usize,
}

impl<'a> Image<'a> {
    /// Reads the headers. Rows, heaps and bodies are checked only when they are asked for.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = PeFile::parse(bytes)?;
        let directory = file.directories[Directory::CLI_HEADER];
        if directory.is_empty() {
            return Err(Error::new("this is a native program or library, not a .NET assembly"));
        }
        let (cli, flags) = read_cli_header(file.at_rva(directory.rva)?)?;
        file.options.cli_flags = flags;
        let root = file.at_rva(cli.metadata.rva)?.take(cli.metadata.size as usize)?;
        Ok(Self { file, cli, metadata: Metadata::read(root)? })
    }

    /// The whole file.
    pub fn bytes(&self) -> &'a [u8] {
        self.file.bytes
    }

    /// The settings that the headers hold.
    pub fn options(&self) -> &ImageOptions {
        &self.file.options
    }

    /// The CLI header.
    pub fn cli_header(&self) -> &CliHeader {
        &self.cli
    }

    /// The PE data directories, indexed by the constants of [`Directory`].
    pub fn directories(&self) -> &[Directory] {
        &self.file.directories
    }

    /// How many bytes the file has up to the end of its section headers.
    pub fn headers_size(&self) -> usize {
        self.file.headers_size
    }

    /// The section headers.
    pub fn sections(&self) -> &[Section] {
        &self.file.sections
    }

    /// The file's bytes from an address to the end of its section.
    pub fn at_rva(&self, rva: u32) -> Result<Reader<'a>> {
        self.file.at_rva(rva)
    }

    /// The bytes of a directory.
    pub fn directory(&self, directory: Directory) -> Result<Reader<'a>> {
        self.at_rva(directory.rva)?.take(directory.size as usize)
    }

    /// The method where the program starts.
    pub fn entry_point(&self) -> Option<MethodDefId> {
        let is_native = self.options().cli_flags.contains(CliFlags::NATIVE_ENTRY_POINT);
        self.cli.entry_point.filter(|_| !is_native)?.id()
    }

    /// The IL body of a method, unless it is abstract, native or supplied by the runtime.
    pub fn body(&self, method: &tables::MethodDef) -> Result<Option<MethodBody<'a>>> {
        let is_il = method.impl_flags.is(MethodImplFlags::CODE_TYPE_MASK, MethodImplFlags::IL);
        if method.rva == 0 || !is_il {
            return Ok(None);
        }
        MethodBody::decode(self.at_rva(method.rva)?).map(Some)
    }

    /// The bytes of a resource, unless it is in another file.
    pub fn resource(&self, resource: &tables::ManifestResource) -> Result<Option<&'a [u8]>> {
        if resource.implementation.is_some() {
            return Ok(None);
        }
        let mut reader = self.directory(self.cli.resources)?.after(resource.offset as usize)?;
        let length = reader.u32()?;
        Ok(Some(reader.take(length as usize)?.rest()))
    }
}

impl<'a> Deref for Image<'a> {
    type Target = Metadata<'a>;

    fn deref(&self) -> &Metadata<'a> {
        &self.metadata
    }
}

impl<'a> PeFile<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(&DOS_MAGIC) {
            return Err(Error::new("this is not a .NET assembly: it does not start with `MZ`"));
        }
        let mut reader = pe_header(bytes).map_err(|_| cut_short(bytes, "its headers"))?;
        if reader.array()? != PE_MAGIC {
            return Err(reader.error("this is not a .NET assembly: it has no PE signature"));
        }
        let machine = Machine(reader.u16()?);
        let section_count = reader.u16()?;
        reader.take(12)?; // The time stamp and the symbol table.
        let optional_size = reader.u16()?;
        let is_library = reader.u16()? & FILE_IS_DLL != 0;

        let table_size = usize::from(section_count) * SECTION_HEADER_SIZE;
        if reader.rest().len() < usize::from(optional_size) + table_size {
            return Err(cut_short(bytes, "its headers"));
        }
        let mut optional = reader.take(optional_size.into())?;
        let options = ImageOptions { machine, is_library, ..read_optional_header(&mut optional)? };
        let mut directories = [Directory::default(); DIRECTORY_COUNT];
        for directory in directories.iter_mut().take(optional.u32()? as usize) {
            *directory = read_directory(&mut optional)?;
        }
        if section_count > MAX_SECTIONS {
            let message =
                format!("the file has {section_count} sections, and the limit is {MAX_SECTIONS}");
            return Err(Error::new(message));
        }
        let sections = (0..section_count).map(|_| read_section(&mut reader));
        let sections = sections.collect::<Result<_>>()?;
        Ok(Self { bytes, options, directories, sections, headers_size: reader.offset() })
    }

    fn bytes_of(&self, section: &Section) -> Result<Reader<'a>> {
        let start = section.file_offset as usize;
        let size = section.file_size as usize;
        Reader::new(self.bytes)
            .after(start)
            .and_then(|mut rest| rest.take(size))
            .map_err(|_| cut_short(self.bytes, "a section"))
    }

    fn at_rva(&self, rva: u32) -> Result<Reader<'a>> {
        for section in &self.sections {
            let distance = rva.wrapping_sub(section.memory.rva);
            if distance < section.file_size {
                return self.bytes_of(section)?.after(distance as usize);
            }
        }
        Err(Error::new(format!("the address {rva:#x} is in no section of the file")))
    }
}

/// From the PE signature on, if the fixed part of the header is there.
fn pe_header(bytes: &[u8]) -> Result<Reader<'_>> {
    const SIZE: usize = 24;
    let file = Reader::new(bytes);
    let header = file.after(file.after(PE_POINTER_OFFSET)?.u32()? as usize)?;
    header.after(SIZE).map(|_| header)
}

#[cold]
fn cut_short(bytes: &[u8], part: &str) -> Error {
    Error::new(format!("the file is cut short: it has {} bytes, too few for {part}", bytes.len()))
}

/// Reads up to the count of data directories (II.25.2.3).
fn read_optional_header(reader: &mut Reader<'_>) -> Result<ImageOptions> {
    let is_64_bit = match reader.u16()? {
        PE32_MAGIC => false,
        PE32_PLUS_MAGIC => true,
        _ => return Err(reader.error("the optional header is neither PE32 nor PE32+")),
    };
    let word = |reader: &mut Reader<'_>| match is_64_bit {
        true => reader.u64(),
        false => reader.u32().map(u64::from),
    };
    reader.take(if is_64_bit { 22 } else { 26 })?; // The sizes and bases of code and data.
    let image_base = word(reader)?;
    reader.take(4)?; // The alignment of sections in memory.
    let file_alignment = reader.u32()?;
    reader.take(8)?; // The versions of the system and the image.
    let subsystem_version = (reader.u16()?, reader.u16()?);
    reader.take(16)?; // The sizes of the image and its headers, and the checksum.
    let (subsystem, dll_characteristics) = (reader.u16()?, reader.u16()?);
    let stack_reserve = word(reader)?;
    reader.take(if is_64_bit { 28 } else { 16 })?; // The other reserves, and the loader flags.
    Ok(ImageOptions {
        is_64_bit,
        image_base,
        file_alignment,
        subsystem,
        subsystem_version,
        dll_characteristics,
        stack_reserve,
        ..ImageOptions::default()
    })
}

fn read_directory(reader: &mut Reader<'_>) -> Result<Directory> {
    Ok(Directory { rva: reader.u32()?, size: reader.u32()? })
}

fn read_section(reader: &mut Reader<'_>) -> Result<Section> {
    let mut reader = reader.take(SECTION_HEADER_SIZE)?;
    Ok(Section {
        name: reader.array()?,
        memory: Directory { size: reader.u32()?, rva: reader.u32()? },
        file_size: reader.u32()?,
        file_offset: reader.u32()?,
        characteristics: reader.after(12)?.u32()?,
    })
}

fn read_cli_header(start: Reader<'_>) -> Result<(CliHeader, CliFlags)> {
    let reader = &mut start.after(8)?; // The header's size and the runtime's version.
    let metadata = read_directory(reader)?;
    let flags = CliFlags::from_bits_retain(reader.u32()?);
    let entry_point = Some(Token(reader.u32()?)).filter(|token| token.row() != 0);
    let resources = read_directory(reader)?;
    let strong_name_signature = read_directory(reader)?;
    let _code_manager_table = read_directory(reader)?;
    let vtable_fixups = read_directory(reader)?;
    let _export_jumps = read_directory(reader)?;
    let native_header = read_directory(reader)?;
    let header = CliHeader {
        metadata,
        entry_point,
        resources,
        strong_name_signature,
        vtable_fixups,
        native_header,
    };
    Ok((header, flags))
}
