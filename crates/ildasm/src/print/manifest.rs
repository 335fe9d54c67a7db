//! Assemblies, files, exported types and resources (ECMA-335 II.6).

use ilkit_keywords::flags;
use ilkit_metadata::flags::AssemblyFlags;
use ilkit_metadata::*;

use super::Printer;
use crate::module::DEEPEST;
use crate::resources::file_names;

impl Printer<'_> {
    /// All that comes before the classes. Each declaration can be a hole of its own.
    pub(super) fn manifest(&mut self) {
        let image = self.image;
        if self.options.shows_layout {
            self.layout_comment();
        }
        self.start("// Metadata version: ")
            .put(&image.version().replace(char::is_control, "?"))
            .end();
        self.each(|printer, id: ModuleRefId| {
            printer
                .start(".module extern ")
                .token_comment(id)
                .stored_name(image.row(id)?.name)?
                .end();
            Ok(())
        });
        self.each(Self::assembly_ref);
        self.each(Self::assembly);
        self.each(Self::file);
        self.each(Self::exported_type);
        for (id, file_name) in file_names(image) {
            self.or_hole(|printer| printer.resource(id, &file_name));
        }
        self.or_hole(Self::module_head);
        self.or_hole(Self::stray_attributes);
        self.or_hole(Self::type_list);
        self.check_namesakes(0);
        self.end();
    }

    fn each<I: RowId>(&mut self, print: impl Fn(&mut Self, I) -> Result<()>) {
        for id in self.image.ids() {
            self.or_hole(|printer| print(printer, id));
        }
    }

    fn assembly_ref(&mut self, id: AssemblyRefId) -> Result<()> {
        let row = self.image.row(id)?;
        let key = self.image.blob(row.public_key_or_token)?;
        self.start(".assembly extern ")
            .token_comment(id)
            .assembly_flags(row.flags, key)
            .stored_name(row.name)?;
        if self.module.aliases.contains_key(&id) {
            self.put(" as ").assembly_alias(id)?;
        }
        self.end().open_brace();
        self.attributes(id)?;
        let is_whole_key = row.flags.contains(AssemblyFlags::PUBLIC_KEY);
        self.blob_line(if is_whole_key { ".publickey" } else { ".publickeytoken" }, key);
        self.blob_line(".hash", self.image.blob(row.hash)?);
        self.version_and_culture([row.major, row.minor, row.build, row.revision], row.culture)
    }

    fn assembly(&mut self, id: AssemblyId) -> Result<()> {
        let row = self.image.row(id)?;
        let key = self.image.blob(row.public_key)?;
        self.start(".assembly ").token_comment(id);
        match row.flags.contains(AssemblyFlags::PUBLIC_KEY) || key.is_empty() {
            true => self.assembly_flags(row.flags, key),
            false => self.exact_flags(row.flags.bits()),
        };
        self.stored_name(row.name)?.end().open_brace();
        self.attributes(id)?;
        self.permissions(id)?;
        self.blob_line(".publickey", key);
        self.start(".hash algorithm ").hex_number(row.hash_algorithm, 8).end();
        self.version_and_culture([row.major, row.minor, row.build, row.revision], row.culture)
    }

    fn assembly_flags(&mut self, flags: AssemblyFlags, key: &[u8]) -> &mut Self {
        let worded =
            if key.is_empty() { flags } else { flags.difference(AssemblyFlags::PUBLIC_KEY) };
        match flags::ASSEMBLY.covers(worded.bits()) {
            true => self.flags(flags::ASSEMBLY, worded.bits()),
            false => self.exact_flags(flags.bits()),
        }
    }

    fn blob_line(&mut self, directive: &str, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.start(directive).put(" = ").byte_list(bytes).end();
        }
    }

    /// Closes the braces too.
    fn version_and_culture(&mut self, version: [u16; 4], culture: StringId) -> Result<()> {
        self.start(".ver ").put(&version.map(|part| part.to_string()).join(":")).end();
        let culture = self.image.string(culture)?;
        if !culture.is_empty() {
            self.start(".locale ").quoted(culture, '"').end();
        }
        self.close_brace().end();
        Ok(())
    }

    fn file(&mut self, id: FileRowId) -> Result<()> {
        let row = self.image.row(id)?;
        let hash = self.image.blob(row.hash)?;
        self.start(".file ")
            .token_comment(id)
            .flags(flags::FILE, row.flags.bits())
            .stored_name(row.name)?;
        // Even an empty one, or the assembler would open whatever file the image names.
        self.put(" .hash = ").byte_list(hash);
        self.put(if self.image.cli_header().entry_point == Some(id.into()) {
            " .entrypoint"
        } else {
            ""
        });
        self.end().attributes(id)
    }

    fn exported_type(&mut self, id: ExportedTypeId) -> Result<()> {
        let row = self.image.row(id)?;
        self.start(".class extern ")
            .token_comment(id)
            .flags(flags::EXPORTED_TYPE, row.flags.bits());
        self.type_name(row.namespace, row.name)?.end().open_brace();
        self.attributes(id)?;
        if let Some(home) = row.implementation {
            self.home(home)?.end();
        }
        if row.type_def_hint != 0 {
            self.start(".class ").hex_number(row.type_def_hint, 8).end();
        }
        self.close_brace().end();
        Ok(())
    }

    fn home(&mut self, home: Implementation) -> Result<&mut Self> {
        match home {
            Implementation::File(file) => {
                self.image.row(file).and_then(|row| self.start(".file ").stored_name(row.name))
            }
            Implementation::AssemblyRef(assembly) => {
                self.start(".assembly extern ").assembly_alias(assembly)
            }
            Implementation::ExportedType(enclosing) => {
                self.start(".class extern ").exported_path(enclosing, 0)
            }
        }
    }

    fn exported_path(&mut self, id: ExportedTypeId, depth: usize) -> Result<&mut Self> {
        let row = self.image.row(id)?;
        match row.implementation {
            _ if depth == DEEPEST => return Err(Error::new("exported types enclose one another")),
            Some(Implementation::ExportedType(enclosing)) => {
                self.exported_path(enclosing, depth + 1)?.put("/")
            }
            _ => self,
        }
        .type_name(row.namespace, row.name)
    }

    fn resource(&mut self, id: ManifestResourceId, file_name: &str) -> Result<()> {
        let row = self.image.row(id)?;
        let name = self.image.string(row.name)?;
        self.start(".mresource ")
            .token_comment(id)
            .flags(flags::RESOURCE, row.flags.bits())
            .name(name);
        let path = self.resource_path(file_name);
        if row.implementation.is_none() && path != name {
            self.put(" as ").name(&path);
        }
        self.end().open_brace();
        self.attributes(id)?;
        if let Some(home) = row.implementation {
            self.home(home)?;
            if matches!(home, Implementation::File(_)) {
                self.put(" at ").hex_number(row.offset, 8);
            }
            self.end();
        }
        self.close_brace().end();
        Ok(())
    }

    pub(super) fn resource_path(&self, file_name: &str) -> String {
        match &self.options.resource_folder {
            Some(folder) => format!("{folder}/{file_name}"),
            None => file_name.to_owned(),
        }
    }
}
