//! What is said of the assembly as a whole.

use ilkit_metadata::flags::TypeFlags;
use ilkit_metadata::{AssemblyId, ExportedTypeId, ModuleRowId};

use super::Writer;
use crate::context::COMPILER_SERVICES;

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
}
