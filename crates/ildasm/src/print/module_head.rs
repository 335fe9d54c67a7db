//! `.module`, and the settings of the image's headers (ECMA-335 II.6.4, II.25).

use ilkit_diagnostic::Diagnostic;
use ilkit_keywords::{OWN_MACRO, flags};
use ilkit_metadata::flags::CliFlags;
use ilkit_metadata::*;

use super::Printer;
use crate::WIN32_RESOURCES;
use crate::module::MODULE_CLASS;

impl Printer<'_> {
    pub(super) fn module_head(&mut self) -> Result<()> {
        let (image, module) = (self.image, ModuleRowId(1));
        let (row, options) = (image.row(module)?, image.il_options());
        self.start(".module ").token_comment(module).stored_name(row.name)?.end();
        self.start("// MVID: ").put(&guid_text(image.guid(row.mvid)?)).end();
        self.attributes(module)?;
        self.start(".imagebase ").hex_number(options.image_base, 8).end();
        self.start(".file alignment ").hex_number(options.file_alignment, 8).end();
        self.start(".stackreserve ").hex_number(options.stack_reserve, 8).end();
        self.start(".subsystem ").hex_number(options.subsystem, 4).end();
        self.start(".corflags ").hex_number(options.cli_flags.bits(), 8).end();
        self.own_directives(&options);
        for fixup in &self.module.data.fixups {
            self.start(".vtfixup [")
                .number(fixup.count)
                .put("] ")
                .flags(flags::VTABLE, fixup.flags.bits());
            self.put("at ").data_label(fixup.rva)?.end();
        }
        self.report_losses();
        Ok(())
    }

    /// What other assemblers take only on their command lines, and so must not see.
    fn own_directives(&mut self, options: &ImageOptions) {
        let (image, usual) = (self.image, ImageOptions::default());
        let start = self.out.len();
        let after_guard = self.start("#ifdef ").put(OWN_MACRO).end().out.len();
        if options.machine != usual.machine {
            self.start(".machine ").hex_number(options.machine.0, 4).end();
        }
        if options.is_library == image.cli_header().entry_point.is_some() {
            self.line(if options.is_library { ".library true" } else { ".library false" });
        }
        if options.dll_characteristics != usual.dll_characteristics {
            self.start(".dllcharacteristics ").hex_number(options.dll_characteristics, 4).end();
        }
        if options.subsystem_version != usual.subsystem_version {
            let (major, minor) = options.subsystem_version;
            self.start(".subsystemversion ").number(major).put(":").number(minor).end();
        }
        if image.version() != MetadataBuilder::USUAL_VERSION {
            self.start(".metadataversion ").quoted(image.version(), '"').end();
        }
        let has_win32_resources =
            || image.win32_resources().is_ok_and(|resources| !resources.is_empty());
        if self.options.resource_folder.is_some() && has_win32_resources() {
            let path = self.resource_path(WIN32_RESOURCES);
            self.start(".win32resources ").quoted(&path, '\'').end();
        }
        if self.out.len() == after_guard {
            self.out.truncate(start);
        } else {
            self.line("#endif");
        }
    }

    fn report_losses(&mut self) {
        let image = self.image;
        let signature = image.directory(image.cli_header().strong_name_signature);
        let has_strong_name =
            signature.is_ok_and(|signature| signature.rest().iter().any(|&byte| byte != 0));
        let losses = [
            (has_strong_name, "the strong name signature"),
            (
                !image.directories()[Directory::CERTIFICATES].is_empty(),
                "the Authenticode signature",
            ),
            (image.is_ready_to_run(), "the precompiled (ReadyToRun) code"),
            (
                image.options().cli_flags.contains(CliFlags::NATIVE_ENTRY_POINT),
                "the native entry point",
            ),
        ];
        let lost: Vec<&str> =
            losses.iter().filter(|(is_lost, _)| *is_lost).map(|&(_, what)| what).collect();
        if !lost.is_empty() {
            let mut warning =
                Diagnostic::warning(format!("text cannot hold {}", lost.join(", or ")));
            if has_strong_name {
                warning = warning.with_note(
                    "a copy keeps the public key, which is all that .NET 5 and later ask for",
                );
            }
            self.report(warning);
        }
    }

    /// `.typelist`, if the assembler would otherwise number the types in some other order.
    pub(super) fn type_list(&mut self) -> Result<()> {
        let nested = &self.module.nested;
        let (mut order, mut next) = (nested[0].clone(), 0);
        while let Some(&class) = order.get(next) {
            order.extend(&nested[class.0 as usize]);
            next += 1;
        }
        if order.is_sorted() && !self.options.lists_types || self.options.visibility.is_some() {
            return Ok(());
        }
        self.line(".typelist").open_brace();
        for class in self.image.ids::<TypeDefId>().filter(|&class| class != MODULE_CLASS) {
            self.start("").reference(class.into())?.end();
        }
        self.close_brace().end();
        Ok(())
    }

    pub(super) fn layout_comment(&mut self) {
        let image = self.image;
        let mut lines = vec![format!("File size: {}", image.bytes().len())];
        for Section { name, memory, file_size, .. } in image.sections() {
            let name = name.split(|&byte| byte == 0).next().unwrap_or_default().escape_ascii();
            lines.push(format!(
                "Section {name}: address {:#010x}, {} bytes, {file_size} in the file",
                memory.rva, memory.size
            ));
        }
        for (index, directory) in
            image.directories().iter().enumerate().filter(|(_, directory)| !directory.is_empty())
        {
            lines.push(format!(
                "Directory {index}: address {:#010x}, {} bytes",
                directory.rva, directory.size
            ));
        }
        for &table in Table::ALL.iter().filter(|&&table| image.row_count(table) > 0) {
            lines.push(format!("Table {table:?}: {} rows", image.row_count(table)));
        }
        for line in lines {
            self.start("// ").put(&line).end();
        }
        self.end();
    }
}
