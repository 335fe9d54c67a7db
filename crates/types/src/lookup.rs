//! Finds types by name, following forwarders from one assembly to the next.

use ilkit_metadata::{
    Error, ExportedTypeId, Implementation, ModuleRowId, ResolutionScope, Result, TypeRefId,
};

use crate::assembly::Declaration;
use crate::definition::primitive_named;
use crate::names::MAX_NESTING;
use crate::{
    CORE_LIBRARY_NAMES, Cause, Definition, DefinitionInfo, ModuleId, Type, TypeKind, Universe,
};

/// Real chains have two or three links; a longer one is taken for a loop.
const MAX_FORWARDS: usize = 64;

impl Universe {
    /// The top-level type that an assembly defines or forwards under this name.
    pub fn find_type(&self, module: ModuleId, namespace: &str, name: &str) -> Type {
        self.found_or_missing(self.find_definition(module, namespace, name), namespace, name)
    }

    /// A type of the core library, such as `System.Exception`.
    pub fn core_type(&self, namespace: &'static str, name: &'static str) -> Type {
        self.core_types.get_or((namespace, name), || {
            let absent = || Cause::NoAssembly(CORE_LIBRARY_NAMES[0].to_owned());
            let core = self.core_library().ok_or_else(absent);
            let found = core.and_then(|core| self.find_definition(core, namespace, name));
            self.found_or_missing(found, namespace, name)
        })
    }

    /// Whether a type is, or is an instance of, the core library's type of this name.
    pub fn is_core_type(&self, ty: Type, namespace: &str, name: &str) -> bool {
        self.definition_of(ty).is_some_and(|definition| {
            let DefinitionInfo { module, row, .. } = *self.definition(definition);
            self.image(module).string_is(row.name, name)
                && self.image(module).string_is(row.namespace, namespace)
                && Some(module) == self.core_library()
        })
    }

    /// The full name of every type that an assembly defines or forwards.
    pub fn declared_type_names(&self, module: ModuleId) -> Vec<String> {
        let image = self.image(module);
        let defined =
            image.ids().map(|id| self.type_name(self.bare_type(self.definition_at(module, id))));
        let exports = image.ids::<ExportedTypeId>().filter_map(|id| image.row(id).ok());
        let exported = exports
            .map(|row| dotted(self.string(module, row.namespace), self.string(module, row.name)));
        defined.chain(exported).collect()
    }

    /// The type nested in `outer` under this name.
    pub fn find_nested_type(&self, outer: Type, namespace: &str, name: &str) -> Type {
        let found = match (self.definition_of(outer), self.kind(outer)) {
            (Some(outer), _) => self.find_nested_definition(outer, namespace, name),
            (None, TypeKind::Missing(outer)) => Err(outer.cause.clone()),
            (None, _) => Err(Cause::Invalid("its enclosing type has no definition".to_owned())),
        };
        found.map(|found| self.bare_type(found)).unwrap_or_else(|cause| {
            self.missing(format!("{}/{}", self.type_name(outer), dotted(namespace, name)), cause)
        })
    }

    fn find_nested_definition(
        &self,
        outer: Definition,
        namespace: &str,
        name: &str,
    ) -> Result<Definition, Cause> {
        let outer = self.definition(outer);
        let assembly = self.assembly(outer.module);
        match assembly.declaration(Some(outer.id), namespace, name) {
            Some(Declaration::Defined(id)) => Ok(self.definition_at(outer.module, id)),
            _ => Err(Cause::NotIn(assembly.name().to_owned())),
        }
    }

    pub(crate) fn find_definition(
        &self,
        mut module: ModuleId,
        namespace: &str,
        name: &str,
    ) -> Result<Definition, Cause> {
        let invalid = |error: Error| Cause::Invalid(error.to_string());
        for _ in 0..MAX_FORWARDS {
            let (assembly, image) = (self.assembly(module), self.image(module));
            let export = match assembly.declaration(None, namespace, name) {
                Some(Declaration::Defined(id)) => return Ok(self.definition_at(module, id)),
                Some(Declaration::Exported(id)) => image.row(id).map_err(invalid)?,
                None => return Err(Cause::NotIn(assembly.name().to_owned())),
            };
            let home = match export.implementation {
                Some(Implementation::AssemblyRef(id)) => image.row(id).map_err(invalid)?.name,
                Some(Implementation::File(id)) => image.row(id).map_err(invalid)?.name,
                _ => return Err(Cause::NotIn(assembly.name().to_owned())),
            };
            module = self.require(self.string(module, home))?;
        }
        // Facades of two different runtimes can each send a type to the other.
        Err(Cause::NotIn(self.assembly(module).name().to_owned()))
    }

    pub(crate) fn resolve_type_ref(&self, module: ModuleId, id: TypeRefId) -> Result<Type> {
        let image = self.image(module);
        let mut row = image.row(id)?;
        let mut nested = Vec::new();
        let home = loop {
            match row.scope {
                Some(ResolutionScope::TypeRef(_)) if nested.len() == MAX_NESTING => {
                    return Err(Error::new(format!("types nest more than {MAX_NESTING} deep")));
                }
                Some(ResolutionScope::TypeRef(outer)) => {
                    nested.push(std::mem::replace(&mut row, image.row(outer)?));
                }
                Some(ResolutionScope::AssemblyRef(id)) => {
                    break self.require(image.string(image.row(id)?.name)?);
                }
                Some(ResolutionScope::ModuleRef(id)) => {
                    break self.require_module(module, image.string(image.row(id)?.name)?);
                }
                Some(ResolutionScope::Module(_)) | None => break Ok(module),
            }
        };
        let namespace = image.string(row.namespace)?;
        let name = image.string(row.name)?;
        let found = home.and_then(|home| self.find_definition(home, namespace, name));
        nested.iter().rev().try_fold(self.found_or_missing(found, namespace, name), |outer, row| {
            Ok(self.find_nested_type(outer, image.string(row.namespace)?, image.string(row.name)?))
        })
    }

    fn require(&self, name: &str) -> Result<ModuleId, Cause> {
        self.locate(name).ok_or_else(|| Cause::NoAssembly(name.to_owned()))
    }

    /// The module with this file name, which may be the asker's own.
    pub(crate) fn require_module(&self, asker: ModuleId, name: &str) -> Result<ModuleId, Cause> {
        let own_row = self.image(asker).row(ModuleRowId(1));
        let is_own = own_row.is_ok_and(|row| self.string(asker, row.name) == name);
        if is_own { Ok(asker) } else { self.require(name) }
    }

    fn found_or_missing(
        &self,
        found: Result<Definition, Cause>,
        namespace: &str,
        name: &str,
    ) -> Type {
        found.map(|found| self.bare_type(found)).unwrap_or_else(|cause| {
            // The primitives are known even with no core library.
            let is_in_core = namespace == "System" && matches!(cause, Cause::NoAssembly(_));
            let primitive = primitive_named(name).filter(|_| is_in_core);
            primitive.map_or_else(|| self.missing(dotted(namespace, name), cause), Type::of)
        })
    }
}

pub(crate) fn dotted(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.to_owned() } else { format!("{namespace}.{name}") }
}
