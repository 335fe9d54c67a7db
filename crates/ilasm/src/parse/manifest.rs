//! Assemblies, files, exported types, resources and the image's headers (ECMA-335 II.6).

use ilkit_keywords::{Phrases, flags};
use ilkit_metadata::Machine;
use ilkit_metadata::flags::*;

use super::cursor::WrittenFlags;
use super::{Parser, Result};
use crate::Header;
use crate::lexer::Kind;
use crate::symbols::Symbol;
use crate::syntax::*;

const PROCESSORS: Phrases<AssemblyFlags> = Phrases(&[
    ("cil", AssemblyFlags::MSIL),
    ("x86", AssemblyFlags::X86),
    ("ia64", AssemblyFlags::IA64),
    ("amd64", AssemblyFlags::AMD64),
    ("arm", AssemblyFlags::ARM),
    ("arm64", AssemblyFlags::ARM64),
]);

const ASSEMBLY_DIRECTIVES: [&str; 6] =
    [".ver", ".publickeytoken", ".publickey", ".hash", ".locale", ".custom"];

impl<'a> Parser<'a> {
    fn declare(&mut self, declaration: Declaration<'a>) {
        self.unit.manifest.push(declaration);
    }

    /// Parses a declaration of the manifest or the headers, if one comes next.
    pub(super) fn eat_manifest_declaration(&mut self) -> Result<bool> {
        let start = self.token.span;
        let declaration = if self.eat_phrase(".assembly extern") {
            Declaration::AssemblyRef(self.assembly()?)
        } else if self.eat(".assembly") {
            Declaration::Assembly(self.assembly()?)
        } else if self.eat_phrase(".module extern") {
            Declaration::ModuleRef(self.dotted_name()?)
        } else if self.eat(".module") {
            if !self.at_name() {
                return Ok(true);
            }
            Declaration::Module(self.dotted_name()?)
        } else if let Some(header) = self.header()? {
            Declaration::Header(Box::new(header))
        } else if self.eat(".file") {
            Declaration::File(self.file()?)
        } else if self.eat(".mresource") || self.eat(".manifestres") {
            Declaration::Resource(self.resource()?)
        } else if self.eat(".win32resources") {
            Declaration::Win32Resources((self.single_quoted()?, self.previous))
        } else if self.at(".permissionset") || self.at(".permission") {
            Declaration::AssemblyPermission(self.permission_set()?, start)
        } else if self.eat(".vtfixup") {
            Declaration::VtableFixup(self.vtable_fixup()?)
        } else {
            return Ok(false);
        };
        self.declare(declaration);
        Ok(true)
    }

    fn header(&mut self) -> Result<Option<Header>> {
        let mut header = Header::default();
        if self.eat(".subsystem") {
            header.subsystem = Some(self.uint16()?);
        } else if self.eat(".corflags") {
            header.cli_flags = Some(CliFlags::from_bits_retain(self.uint32()?));
        } else if self.eat_phrase(".file alignment") {
            header.file_alignment = Some(self.uint32()?);
        } else if self.eat(".imagebase") {
            header.image_base = Some(self.bits(64)?);
        } else if self.eat(".stackreserve") {
            header.stack_reserve = Some(self.bits(64)?);
        } else if self.eat(".machine") {
            header.machine = Some(Machine(self.uint16()?));
        } else if self.eat(".dllcharacteristics") {
            header.dll_characteristics = Some(self.uint16()?);
        } else if self.eat(".subsystemversion") {
            let [major, minor] = self.version()?;
            header.subsystem_version = Some((major, minor));
        } else if self.eat(".metadataversion") {
            header.metadata_version = Some(self.string()?.into_owned());
        } else if self.eat(".library") {
            header.is_library = Some(self.boolean()?);
        } else {
            return Ok(None);
        }
        if let Some(fault) = header.fault() {
            return Err(self.error(self.previous, fault));
        }
        Ok(Some(header))
    }

    /// `1:2:3:4`
    fn version<const PARTS: usize>(&mut self) -> Result<[u16; PARTS]> {
        let mut version = [0; PARTS];
        for (index, part) in version.iter_mut().enumerate() {
            if index > 0 {
                self.expect(":")?;
            }
            *part = if self.eat("*") { u16::MAX } else { self.truncated(16)? as u16 };
        }
        Ok(version)
    }

    fn assembly(&mut self) -> Result<Box<Assembly<'a>>> {
        let mut written = WrittenFlags::default();
        while !matches!(self.peek().text, "{" | "as") {
            if let Some(processor) = self.eat_any(PROCESSORS) {
                written.bits |= (processor | AssemblyFlags::ARCHITECTURE_SPECIFIED).bits();
            } else if !self.eat_phrase("legacy library")
                && !self.eat_flag(flags::ASSEMBLY, &mut written)?
            {
                break;
            }
        }
        let (name, span) = self.mention()?;
        let mut assembly = Box::new(Assembly::new(name, span));
        assembly.alias = self.after("as", Self::dotted_name)?;
        assembly.flags = AssemblyFlags::from_bits_retain(written.bits);
        self.block(|parser| parser.assembly_member(&mut assembly))?;
        if written.are_exact {
            assembly.flags = AssemblyFlags::from_bits_retain(written.bits);
        }
        Ok(assembly)
    }

    fn assembly_member(&mut self, assembly: &mut Assembly<'a>) -> Result<()> {
        if self.eat(".ver") {
            assembly.version = self.version()?;
        } else if self.at(".publickey") || self.at(".publickeytoken") {
            assembly.flags.set(AssemblyFlags::PUBLIC_KEY, self.advance().text == ".publickey");
            self.expect("=")?;
            assembly.public_key = self.bytes()?;
        } else if self.eat_phrase(".hash algorithm") {
            assembly.hash_algorithm = self.uint32()?;
        } else if self.eat_phrase(".hash=") {
            assembly.hash = self.bytes()?;
        } else if self.eat_phrase(".locale=") {
            let bytes = self.bytes()?;
            let units: Vec<u16> =
                bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            assembly.culture =
                String::from_utf16_lossy(&units).trim_end_matches('\0').to_owned().into();
        } else if self.eat(".locale") || self.eat(".culture") {
            assembly.culture = self.single_quoted()?;
        } else if self.at_attribute() {
            assembly.annotations.attributes.push(self.attribute(Target::Whole)?);
        } else if self.at(".permissionset") || self.at(".permission") {
            assembly.annotations.permissions.push(self.permission_set()?);
        } else if !self.eat("auto") {
            return Err(
                self.expected_among("a directive such as `.ver`, or `}`", ASSEMBLY_DIRECTIVES)
            );
        }
        Ok(())
    }

    fn file(&mut self) -> Result<File<'a>> {
        let flags = FileFlags::from_bits_retain(self.flags(flags::FILE)?);
        let name = self.mention()?;
        let mut has_entry_point = self.eat(".entrypoint");
        let hash = self.eat_phrase(".hash=").then(|| self.bytes()).transpose()?;
        has_entry_point |= self.eat(".entrypoint");
        let mut attributes = Vec::new();
        while self.at_attribute() {
            attributes.push(self.attribute(Target::Whole)?);
        }
        Ok(File { name, flags, hash, has_entry_point, attributes })
    }

    /// What follows `.class extern`.
    pub(super) fn exported_type(&mut self) -> Result<()> {
        let mut written = WrittenFlags::default();
        while self.eat("private") || self.eat_flag(flags::EXPORTED_TYPE, &mut written)? {}
        let start = self.token.span;
        let mut exported = ExportedType {
            name: self.type_name()?,
            span: self.since(start),
            flags: TypeFlags::from_bits_retain(written.bits),
            home: None,
            type_def_hint: 0,
            attributes: Vec::new(),
        };
        self.block(|parser| {
            if parser.at_attribute() {
                exported.attributes.push(parser.attribute(Target::Whole)?);
            } else if parser.at(".class") && parser.peek().kind == Kind::Number {
                parser.advance();
                exported.type_def_hint = parser.uint32()?;
            } else {
                exported.home = Some(parser.home()?);
            }
            Ok(())
        })?;
        self.declare(Declaration::ExportedType(exported));
        Ok(())
    }

    fn home(&mut self) -> Result<Home<'a>> {
        if self.eat(".file") {
            Ok(Home::File(self.mention()?))
        } else if self.eat_phrase(".assembly extern") {
            let (name, span) = self.mention()?;
            Ok(Home::Symbol(self.intern(Symbol::Assembly(name), span)))
        } else if self.eat_phrase(".class extern") {
            let start = self.token.span;
            let mut path = vec![self.type_name()?.full];
            while self.eat("/") {
                path.push(self.type_name()?.full);
            }
            Ok(Home::ExportedType(path, self.since(start)))
        } else {
            let token = self.raw_token()?.map(Home::Symbol);
            token.ok_or_else(|| self.expected("`.assembly extern`, `.file`, `.custom` or `}`"))
        }
    }

    fn resource(&mut self) -> Result<Resource<'a>> {
        let flags = ResourceFlags::from_bits_retain(self.flags(flags::RESOURCE)?);
        let (name, span) = self.mention()?;
        let path = self.after("as", Self::mention)?.unwrap_or((name.clone(), span));
        let mut resource =
            Resource { name, path, flags, home: None, offset: 0, attributes: Vec::new() };
        self.block(|parser| {
            if parser.at_attribute() {
                resource.attributes.push(parser.attribute(Target::Whole)?);
            } else {
                resource.home = Some(parser.home()?);
                resource.offset = parser.after("at", Self::uint32)?.unwrap_or(0);
            }
            Ok(())
        })?;
        Ok(resource)
    }

    /// `[2] int32 fromunmanaged at label`
    fn vtable_fixup(&mut self) -> Result<VtableFixup<'a>> {
        let count = self.at("[").then(|| self.bracketed(Self::uint16)).transpose()?.unwrap_or(1);
        let flags = VtableFlags::from_bits_retain(self.flags(flags::VTABLE)? as u16);
        self.expect("at")?;
        Ok(VtableFixup { count, flags, label: self.mention()? })
    }
}

impl<'a> Assembly<'a> {
    /// An assembly of which nothing is said but its name.
    pub(crate) fn new(name: Name<'a>, span: ilkit_diagnostic::Span) -> Self {
        const SHA_1: u32 = 0x8004;
        Self {
            name,
            span,
            alias: None,
            flags: AssemblyFlags::empty(),
            version: [0; 4],
            culture: Name::default(),
            public_key: Vec::new(),
            hash: Vec::new(),
            hash_algorithm: SHA_1,
            annotations: Annotations::default(),
        }
    }
}
