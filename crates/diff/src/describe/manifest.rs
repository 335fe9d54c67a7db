//! All that belongs to no type: headers, identity, references, resources and exports.

use ilkit_keywords::flags as words;
use ilkit_metadata::flags::CliFlags;
use ilkit_metadata::*;

use super::{Bytes, Describer, Item, Text};

impl Describer<'_> {
    pub(crate) fn manifest(&self) -> Result<Vec<Item>> {
        let image = self.image;
        let assembly = image.ids().map(|id| self.assembly(id));
        let references = image.ids().map(|id| self.assembly_reference(id));
        let files = image.ids().map(|id| self.file(id));
        let exported = image.ids().map(|id| self.exported_type(id));
        let resources = image.ids().map(|id| self.resource(id));
        let win32 =
            image.win32_resources()?.into_iter().map(|resource| Ok(win32_resource(&resource)));
        let items = [self.module()].into_iter().chain(assembly).chain(references).chain(files);
        items.chain(exported).chain(resources).chain(win32).collect()
    }

    fn module(&self) -> Result<Item> {
        let (image, mut item) = (self.image, Item::new("the", "module"));
        self.add_headers(&mut item);
        if let Some(entry) = image.entry_point() {
            item.add(format_args!(".entrypoint {}", self.name(entry)?));
        }
        self.add_native_entries(&mut item)?;
        self.add_attributes(&mut item, "", ModuleRowId(1))?;
        self.add_stray_attributes(&mut item)?;
        if self.is_exact() {
            item.add(format_args!(".module {}", self.word(image.row(ModuleRowId(1))?.name)?));
            self.type_names()?
                .iter()
                .for_each(|(name, _)| item.add(format_args!("in order: {name}")));
        }
        Ok(item)
    }

    /// Precompiled code and a signature are made from the IL, so their traces do not count.
    fn add_headers(&self, item: &mut Item) {
        let options = self.image.il_options();
        item.add(format_args!("machine {:#x}, 64-bit: {}", options.machine.0, options.is_64_bit));
        item.add(format_args!(".corflags {:#x}", options.cli_flags - CliFlags::STRONG_NAME_SIGNED));
        item.add(format_args!(".subsystem {}", options.subsystem));
        item.add(format_args!(".stackreserve {:#x}", options.stack_reserve));
        item.add(format_args!("metadata version {}", Bytes(self.image.version().as_bytes())));
        if self.is_exact() {
            item.add(if options.is_library { "library" } else { "program" });
            item.add(format_args!(".imagebase {:#x}", options.image_base));
            item.add(format_args!(".file alignment {:#x}", options.file_alignment));
            item.add(format_args!("subsystem version {:?}", options.subsystem_version));
            item.add(format_args!("DLL characteristics {:#x}", options.dll_characteristics));
        }
    }

    fn add_native_entries(&self, item: &mut Item) -> Result<()> {
        let method_in = |slot| self.name(Token(self.image.at_rva(slot)?.u32()?));
        for fixup in self.image.vtable_fixups()? {
            item.add_flags(".vtfixup", words::VTABLE, fixup.flags.bits());
            for index in 0..u32::from(fixup.count) {
                let slot = fixup.rva.saturating_add(index * fixup.flags.slot_size());
                item.add(format_args!(".vtentry {}", method_in(slot).unwrap_or("of no method")));
            }
        }
        for export in self.image.exported_functions()? {
            let method = export.slot.and_then(|slot| method_in(slot).ok()).unwrap_or("native code");
            let name = Bytes(export.name.unwrap_or_default());
            item.add(format_args!(".export [{}] as {name}: {method}", export.ordinal));
        }
        Ok(())
    }

    /// The attributes of references, which have no item of their own.
    fn add_stray_attributes(&self, item: &mut Item) -> Result<()> {
        use HasCustomAttribute::{
            MemberRef, MethodSpec, ModuleRef, StandAloneSig, TypeRef, TypeSpec,
        };
        let mut parents = Vec::new();
        for id in self.image.ids::<CustomAttributeId>() {
            let parent = self.image.row(id)?.parent;
            if let MemberRef(_) | MethodSpec(_) | ModuleRef(_) | StandAloneSig(_) | TypeRef(_)
            | TypeSpec(_) = parent
            {
                parents.push((self.name(parent)?, parent));
            }
        }
        parents.sort_unstable();
        parents.dedup();
        parents
            .into_iter()
            .try_for_each(|(name, parent)| self.add_attributes(item, &format!("{name} "), parent))
    }

    fn assembly(&self, id: AssemblyId) -> Result<Item> {
        let row = self.image.row(id)?;
        let mut item = Item::new("the", "assembly");
        item.add_flags(
            &format!(".assembly {}", self.word(row.name)?),
            words::ASSEMBLY,
            row.flags.bits(),
        );
        self.add_identity(
            &mut item,
            [row.major, row.minor, row.build, row.revision],
            row.culture,
            row.public_key,
        )?;
        item.add(format_args!(".hash algorithm {:#x}", row.hash_algorithm));
        self.add_security(&mut item, id)?;
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn assembly_reference(&self, id: AssemblyRefId) -> Result<Item> {
        let row = self.image.row(id)?;
        let mut item = Item::new("reference", self.name(id)?);
        item.add_flags(".assembly extern", words::ASSEMBLY, row.flags.bits());
        let version = [row.major, row.minor, row.build, row.revision];
        self.add_identity(&mut item, version, row.culture, row.public_key_or_token)?;
        item.add(format_args!(".hash {}", Bytes(self.image.blob(row.hash)?)));
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn add_identity(
        &self,
        item: &mut Item,
        version: [u16; 4],
        culture: StringId,
        key: BlobId,
    ) -> Result<()> {
        item.add(format_args!(".ver {}", version.map(|part| part.to_string()).join(":")));
        item.add(format_args!(".locale \"{}\"", self.word(culture)?));
        item.add(format_args!(".publickey {:02X?}", self.image.blob(key)?));
        Ok(())
    }

    fn file(&self, id: FileRowId) -> Result<Item> {
        let row = self.image.row(id)?;
        let mut item = Item::new("file", self.name(id)?);
        item.add_flags(".file", words::FILE, row.flags.bits());
        item.add(format_args!(".hash {}", Bytes(self.image.blob(row.hash)?)));
        if self.image.cli_header().entry_point == Some(id.into()) {
            item.add(".entrypoint");
        }
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn exported_type(&self, id: ExportedTypeId) -> Result<Item> {
        let mut item = Item::new("exported type", self.name(id)?);
        item.add_flags(".class extern", words::EXPORTED_TYPE, self.image.row(id)?.flags.bits());
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }

    fn resource(&self, id: ManifestResourceId) -> Result<Item> {
        let row = self.image.row(id)?;
        let mut item = Item::new("resource", self.word(row.name)?);
        item.add_flags(".mresource", words::RESOURCE, row.flags.bits());
        match row.implementation {
            Some(home) => item.add(format_args!("in {} at {}", self.name(home)?, row.offset)),
            None => item.add(Bytes(self.image.resource(&row)?.unwrap_or_default())),
        }
        self.add_attributes(&mut item, "", id)?;
        Ok(item)
    }
}

fn win32_resource(resource: &Win32Resource) -> Item {
    let [kind, name] = [&resource.kind, &resource.name].map(|name| match name {
        ResourceName::Number(number) => number.to_string(),
        ResourceName::Text(units) => Text(units.iter().copied()).to_string(),
    });
    let mut item = Item::new(
        "Win32 resource",
        format_args!("{name} of type {kind} in language {}", resource.language),
    );
    item.add(Bytes(&resource.bytes));
    item
}
