//! What is said of the assembly as a whole.

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::flags::TypeFlags;
use ilkit_metadata::{AssemblyId, ExportedTypeId, ModuleRowId, NestedClassId};
use ilkit_types::Definition;

use super::Writer;
use crate::context::{COMPILER_SERVICES, DEEPEST_TYPE};

impl Writer<'_> {
    pub(crate) fn assembly_attributes(&mut self) {
        let (cx, image) = (self.cx, self.cx.image(self.cx.module));
        if let Ok(row) = image.row(AssemblyId(1)) {
            self.attributes(AssemblyId(1), "assembly: ");
            let version = format!("{}.{}.{}.{}", row.major, row.minor, row.build, row.revision);
            if version != "0.0.0.0" {
                self.line()
                    .put("[assembly: ")
                    .attribute_name("System.Reflection", "AssemblyVersion")
                    .put("(")
                    .string(&version)
                    .put(")]");
            }
        }
        let exported = image.ids::<ExportedTypeId>().flat_map(|id| image.row(id));
        for row in exported.filter(|row| row.flags.contains(TypeFlags::FORWARDER)) {
            let (Ok(namespace), Ok(name)) = (image.string(row.namespace), image.string(row.name))
            else {
                continue;
            };
            self.line().put("[assembly: ").attribute_name(COMPILER_SERVICES, "TypeForwardedTo");
            self.put("(typeof(").ty(cx.find_type(cx.module, namespace, name)).put("))]");
        }
        self.attributes(ModuleRowId(1), "module: ");
    }

    /// Leaves a hole for the types that no top-level type leads to.
    pub(crate) fn note_lost_types(&mut self) {
        let (cx, image) = (self.cx, self.cx.image(self.cx.module));
        let is_lost = |&definition: &Definition| {
            let is_unread = |outer| image.row(cx.definition(outer).id).is_err();
            cx.is_too_deep(definition) || cx.enclosing(definition).is_some_and(is_unread)
        };
        let nested = image.ids::<NestedClassId>().flat_map(|id| image.row(id));
        let mut lost = nested.map(|row| cx.definition_at(cx.module, row.nested)).filter(is_lost);
        let Some(first) = lost.next() else { return };
        let name = cx.definition_name(first).1;
        let others = match lost.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let message = format!(
            "cannot decompile the type `{name}`{others}: types enclose one another, or nest more than {DEEPEST_TYPE} deep"
        );
        self.comment(&format!("ilkit {message}"));
        self.holes.push(Diagnostic::warning(message));
    }
}
