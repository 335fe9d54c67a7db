//! Win32 resources: versions, icons and manifests, in an image's `.rsrc` section and in the `.res`
//! files that resource compilers write.

use std::cmp::Ordering;

use crate::bytes::Append;
use crate::{Directory, Image, Reader, Result};

/// In a directory entry: the name is a string, or the offset is that of another directory.
const HIGH_BIT: u32 = 1 << 31;
const DIRECTORY_SIZE: usize = 16;
const ENTRY_SIZE: usize = 8;
/// In a `.res` file: a number follows, and not a string.
const NUMBER_MARK: u16 = 0xFFFF;

/// One Win32 resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win32Resource {
    /// Its type, such as 16 for version information.
    pub kind: ResourceName,
    /// Its name among those of its type.
    pub name: ResourceName,
    /// Its language id.
    pub language: u16,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// The type or the name of a Win32 resource, in the order that a directory lists them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResourceName {
    /// UTF-16.
    Text(Vec<u16>),
    /// A number.
    Number(u16),
}

impl Image<'_> {
    /// The Win32 resources, by type, then name, then language.
    pub fn win32_resources(&self) -> Result<Vec<Win32Resource>> {
        let directory = self.directories()[Directory::RESOURCES];
        if directory.is_empty() {
            return Ok(Vec::new());
        }
        // Entries can share what they point at, and so claim far more than the file holds.
        let mut tree = Tree { root: self.at_rva(directory.rva)?, budget: 4 * self.bytes().len() };
        let mut resources = Vec::new();
        for (kind, names) in tree.entries(0)? {
            for (name, languages) in tree.entries(names)? {
                for (language, data) in tree.entries(languages)? {
                    let mut entry = tree.root.after(data as usize)?;
                    let (rva, size) = (entry.u32()?, entry.u32()?);
                    tree.spend(size as usize + kind.size() + name.size())?;
                    let bytes = if size == 0 {
                        &[]
                    } else {
                        self.directory(Directory { rva, size })?.rest()
                    };
                    let language = if let ResourceName::Number(id) = language { id } else { 0 };
                    resources.push(Win32Resource {
                        kind: kind.clone(),
                        name: name.clone(),
                        language,
                        bytes: bytes.to_vec(),
                    });
                }
            }
        }
        resources.sort_by(Win32Resource::compare);
        Ok(resources)
    }
}

struct Tree<'a> {
    root: Reader<'a>,
    budget: usize,
}

impl Tree<'_> {
    /// The name and the offset in each entry of a directory.
    fn entries(&mut self, offset: u32) -> Result<Vec<(ResourceName, u32)>> {
        let mut reader = self.root.after(offset as usize + DIRECTORY_SIZE - 4)?;
        let mut entries = Vec::new();
        for _ in 0..u32::from(reader.u16()?) + u32::from(reader.u16()?) {
            let name = match reader.u32()? {
                number @ ..HIGH_BIT => ResourceName::Number(number as u16),
                offset => {
                    let mut text = self.root.after((offset - HIGH_BIT) as usize)?;
                    ResourceName::Text((0..text.u16()?).map(|_| text.u16()).collect::<Result<_>>()?)
                }
            };
            self.spend(ENTRY_SIZE + name.size())?;
            entries.push((name, reader.u32()? & !HIGH_BIT));
        }
        Ok(entries)
    }

    fn spend(&mut self, size: usize) -> Result<()> {
        let overlap = || self.root.error("the Win32 resources overlap one another");
        self.budget = self.budget.checked_sub(size).ok_or_else(overlap)?;
        Ok(())
    }
}

impl Win32Resource {
    /// The resources in a `.res` file.
    pub fn decode_file(bytes: &[u8]) -> Result<Vec<Self>> {
        let file = Reader::new(bytes);
        let Some(mut start) = bytes.starts_with(&Self::encode_file(&[])[..16]).then_some(32) else {
            return Err(file.error("this is not a `.res` file"));
        };
        let mut resources = Vec::new();
        while start < bytes.len() {
            let mut header = file.after(start)?;
            let size = header.u32()? as usize;
            let header_size = header.u32()? as usize;
            let kind = ResourceName::decode(&mut header)?;
            let name = ResourceName::decode(&mut header)?;
            // Past a version and flags for 16-bit Windows.
            let language = file.after(header.offset().next_multiple_of(4) + 6)?.u16()?;
            let mut data = file.after(start + header_size.max(header.offset() - start))?;
            resources.push(Self { kind, name, language, bytes: data.take(size)?.rest().to_vec() });
            start = data.offset().next_multiple_of(4);
        }
        Ok(resources)
    }

    /// A `.res` file that holds these resources.
    pub fn encode_file(resources: &[Self]) -> Vec<u8> {
        let none = ResourceName::Number(0);
        let mark = Self { kind: none.clone(), name: none, language: 0, bytes: Vec::new() };
        let mut out = Vec::new();
        for resource in [&mark].into_iter().chain(resources) {
            let mut header = Vec::new();
            resource.kind.encode(&mut header);
            resource.name.encode(&mut header);
            header.align(4);
            header.extend([0; 6]);
            header.u16(resource.language);
            header.extend([0; 8]);
            out.u32(resource.bytes.len() as u32);
            out.u32(8 + header.len() as u32);
            out.extend(header);
            out.extend(&resource.bytes);
            out.align(4);
        }
        out
    }

    /// The content of a `.rsrc` section that starts at `rva`.
    pub(crate) fn encode_section(resources: &[Self], rva: u32) -> Vec<u8> {
        let mut sorted: Vec<&Self> = resources.iter().collect();
        sorted.sort_by(|a, b| a.compare(b));
        let mut out = Vec::new();
        write_directory(&mut out, &sorted, 0, rva);
        out
    }

    fn compare(&self, other: &Self) -> Ordering {
        (&self.kind, &self.name, self.language).cmp(&(&other.kind, &other.name, other.language))
    }

    /// What directories of this depth sort by: type, then name, then language.
    fn key(&self, depth: usize) -> ResourceName {
        match depth {
            0 => self.kind.clone(),
            1 => self.name.clone(),
            _ => ResourceName::Number(self.language),
        }
    }
}

fn write_directory(out: &mut Vec<u8>, resources: &[&Win32Resource], depth: usize, rva: u32) {
    // Some of Microsoft's own images have two resources that are alike in all three keys.
    let has_leaves = depth == 2;
    let groups: Vec<_> =
        resources.chunk_by(|a, b| !has_leaves && a.key(depth) == b.key(depth)).collect();
    let is_named =
        |group: &&&[&Win32Resource]| matches!(group[0].key(depth), ResourceName::Text(_));
    let named = groups.iter().filter(is_named).count();
    out.extend([0; DIRECTORY_SIZE - 4]);
    out.u16(named as u16);
    out.u16((groups.len() - named) as u16);
    let entries = out.len();
    out.resize(entries + ENTRY_SIZE * groups.len(), 0);
    for (index, group) in groups.into_iter().enumerate() {
        let mut entry = Vec::new();
        match group[0].key(depth) {
            ResourceName::Number(number) => entry.u32(number.into()),
            ResourceName::Text(units) => {
                entry.u32(HIGH_BIT | out.len() as u32);
                out.u16(units.len() as u16);
                units.into_iter().for_each(|unit| out.u16(unit));
                out.align(8);
            }
        }
        if !has_leaves {
            entry.u32(HIGH_BIT | out.len() as u32);
            write_directory(out, group, depth + 1, rva);
        } else {
            entry.u32(out.len() as u32);
            out.u32(rva.wrapping_add(out.len() as u32 + 16));
            out.u32(group[0].bytes.len() as u32);
            out.u64(0); // No code page.
            out.extend(&group[0].bytes);
            out.align(8);
        }
        out[entries + ENTRY_SIZE * index..][..ENTRY_SIZE].copy_from_slice(&entry);
    }
}

impl ResourceName {
    fn size(&self) -> usize {
        if let Self::Text(units) = self { 2 * units.len() } else { 0 }
    }

    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let mut units = Vec::new();
        loop {
            match reader.u16()? {
                NUMBER_MARK if units.is_empty() => return reader.u16().map(Self::Number),
                0 => return Ok(Self::Text(units)),
                unit => units.push(unit),
            }
        }
    }

    fn encode(&self, out: &mut Vec<u8>) {
        let units = match self {
            Self::Number(number) => vec![NUMBER_MARK, *number],
            Self::Text(units) => [units, &[0][..]].concat(),
        };
        units.into_iter().for_each(|unit| out.u16(unit));
    }
}
