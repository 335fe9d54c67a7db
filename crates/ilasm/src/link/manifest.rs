//! The module and its assembly, and the assemblies and modules that they refer to (ECMA-335 II.6).

use std::path::Path;

use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_metadata::flags::AssemblyFlags;
use ilkit_metadata::*;
use rustc_hash::FxHashMap;

use super::Linker;
use super::annotations::Parts;
use crate::symbols::{Scope, Symbol, SymbolId, TypeName};
use crate::syntax::{Assembly, Declaration};

/// Where `System.Object` may be, in the order that ilasm prefers.
const CORE_ASSEMBLIES: [&str; 4] =
    ["System.Private.CoreLib", "System.Runtime", "mscorlib", "netstandard"];

/// How much longer a public key's blob is than the signatures that it checks.
const KEY_HEADER_SIZE: usize = 32;
const LEAST_SIGNATURE_SIZE: usize = 128;

/// What brackets before a type's name can stand for.
#[derive(Default)]
pub(super) struct Scopes<'a> {
    module: &'a str,
    assembly: Option<&'a str>,
    /// By alias, or by name if there is none.
    assembly_refs: FxHashMap<&'a str, AssemblyRefId>,
    /// In the order of their rows, each with its declaration if it has one.
    declared: Vec<(&'a str, Option<&'a Assembly<'a>>)>,
    module_refs: FxHashMap<String, ModuleRefId>,
}

impl Scopes<'_> {
    /// The name by which reflection finds the assembly.
    pub(super) fn display_name(&self, id: AssemblyRefId) -> String {
        let Some(&(name, declaration)) = self.declared.get((id.0 as usize).wrapping_sub(1)) else {
            return String::new();
        };
        let Some(assembly) = declaration else { return name.to_owned() };
        let [major, minor, build, revision] = assembly.version;
        let culture = if assembly.culture.is_empty() { "neutral" } else { &assembly.culture };
        let token = match assembly.flags.contains(AssemblyFlags::PUBLIC_KEY) {
            true => &public_key_token(&assembly.public_key)[..],
            false => &assembly.public_key,
        };
        let mut token: String = token.iter().map(|byte| format!("{byte:02x}")).collect();
        if token.is_empty() {
            token.push_str("null");
        }
        format!(
            "{name}, Version={major}.{minor}.{build}.{revision}, Culture={culture}, PublicKeyToken={token}"
        )
    }
}

impl<'a> Linker<'a> {
    pub(super) fn declare_scopes(&mut self) {
        let (mut module, mut assembly) = (None, None::<&Assembly>);
        for declaration in self.manifest() {
            match declaration {
                Declaration::Module(name) => _ = module.get_or_insert(&**name),
                Declaration::ModuleRef(name) => _ = self.module_ref(name, self.start),
                Declaration::AssemblyRef(reference) => {
                    let key = reference.alias.as_ref().unwrap_or(&reference.name);
                    if !self.scopes.assembly_refs.contains_key(&**key) {
                        self.add_assembly_ref(key, reference, Some(reference));
                    }
                }
                Declaration::Assembly(later) => {
                    let first = assembly.get_or_insert(later);
                    if first.name != later.name {
                        self.duplicate("an `.assembly`".to_owned(), later.span, Some(first.span));
                    }
                }
                _ => {}
            }
        }
        self.scopes.module = module.unwrap_or(&self.options.file_name);
        let name = self.name(self.scopes.module, self.start);
        self.add(tables::Module { name, ..Default::default() });
        match assembly {
            Some(assembly) => {
                self.scopes.assembly = Some(&assembly.name);
                self.add_assembly(assembly);
            }
            None => self.imply_assembly(module.is_some()),
        }
    }

    /// Text with no `.assembly` is a part of some other assembly only if it looks meant to be.
    fn imply_assembly(&mut self, has_module: bool) {
        let file = Path::new(&self.options.file_name);
        let name = file.file_stem().and_then(|stem| stem.to_str()).unwrap_or("module");
        let is_netmodule = |name: &str| name.to_ascii_lowercase().ends_with(".netmodule");
        let members = |unit: &'a crate::syntax::Unit| {
            unit.classes.iter().map(|class| &class.members).chain([&unit.globals])
        };
        let mut methods = self.units.iter().flat_map(members).flat_map(|members| &members.methods);
        let is_program = methods.any(|method| method.entry_point.is_some());
        if is_netmodule(&self.options.file_name) || is_netmodule(self.scopes.module) {
            return;
        } else if has_module && !is_program {
            let warning = Diagnostic::warning(
                "with no `.assembly`, this is a module that .NET cannot load alone",
            );
            return self.warn(|_| warning.with_help(format!("add `.assembly '{name}' {{}}`")));
        } else if !self.is_snippet() {
            self.warn(|_| {
                Diagnostic::warning(format!(
                    "there is no `.assembly`, so this one is named `{name}`"
                ))
            });
        }
        self.add_assembly(&Assembly::new(name.into(), self.start));
    }

    fn add_assembly(&mut self, assembly: &Assembly) {
        let [major, minor, build, revision] = assembly.version;
        let mut flags = assembly.flags;
        let key = self.options.public_key.as_ref().inspect(|_| flags |= AssemblyFlags::PUBLIC_KEY);
        let key = key.unwrap_or(&assembly.public_key);
        if !key.is_empty() {
            self.builder.signature_size =
                key.len().saturating_sub(KEY_HEADER_SIZE).max(LEAST_SIGNATURE_SIZE);
        }
        let row = tables::Assembly {
            hash_algorithm: assembly.hash_algorithm,
            major,
            minor,
            build,
            revision,
            flags,
            public_key: self.blob(key),
            name: self.name(
                self.options.assembly_name.as_deref().unwrap_or(&assembly.name),
                assembly.span,
            ),
            culture: self.name(&assembly.culture, assembly.span),
        };
        self.add(row);
    }

    fn add_assembly_ref(
        &mut self,
        key: &'a str,
        assembly: &Assembly,
        declaration: Option<&'a Assembly<'a>>,
    ) -> AssemblyRefId {
        let [major, minor, build, revision] = assembly.version;
        let row = tables::AssemblyRef {
            major,
            minor,
            build,
            revision,
            flags: assembly.flags,
            public_key_or_token: self.blob(&assembly.public_key),
            name: self.name(&assembly.name, assembly.span),
            culture: self.name(&assembly.culture, assembly.span),
            hash: self.blob(&assembly.hash),
        };
        let id = self.add(row);
        self.source_map.set_row(id.into(), assembly.span);
        self.scopes.assembly_refs.insert(key, id);
        self.scopes
            .declared
            .push((declaration.map_or(key, |declared| &declared.name), declaration));
        id
    }

    /// Whether the symbol is `[.module m]` or `[a]` with this module's or assembly's own name.
    pub(super) fn is_this_module(&self, id: SymbolId) -> bool {
        let scopes = &self.scopes;
        match self.symbol(id).0 {
            Symbol::Module(name) => name == scopes.module,
            Symbol::Assembly(name) => {
                scopes.assembly == Some(name) && !scopes.assembly_refs.contains_key(&**name)
            }
            _ => false,
        }
    }

    /// The reference with this name or alias, declared here if the text has not done so.
    pub(super) fn assembly_ref(&mut self, name: &'a str, span: Span) -> AssemblyRefId {
        if let Some(&id) = self.scopes.assembly_refs.get(name) {
            return id;
        }
        if !self.is_snippet() {
            self.warn(|linker| {
                Diagnostic::warning(format!("the assembly `{name}` is not declared"))
                    .at(span)
                    .with_help(format!("add `.assembly extern {name} {{}}`"))
                    .suggesting(name, linker.scopes.declared.iter().map(|declared| declared.0))
            });
        }
        self.add_assembly_ref(name, &Assembly::new(name.into(), span), None)
    }

    /// The assembly that holds `System.Object`, if this one does not.
    pub(super) fn core_assembly(&mut self) -> AssemblyRefId {
        let row_of =
            |name: &&str| self.scopes.declared.iter().position(|declared| declared.0 == *name);
        match CORE_ASSEMBLIES.iter().find_map(row_of) {
            Some(index) => AssemblyRefId(index as u32 + 1),
            None => self.add_assembly_ref(
                "mscorlib",
                &Assembly::new("mscorlib".into(), self.start),
                None,
            ),
        }
    }

    pub(super) fn module_ref(&mut self, name: &str, span: Span) -> ModuleRefId {
        if let Some(&id) = self.scopes.module_refs.get(name) {
            return id;
        }
        let row = tables::ModuleRef { name: self.name(name, span) };
        let id = self.add(row);
        self.scopes.module_refs.insert(name.to_owned(), id);
        id
    }

    pub(super) fn declared_module_ref(&mut self, name: &str, span: Span) -> Option<ModuleRefId> {
        let found = self.scopes.module_refs.get(name).copied();
        if found.is_none() {
            let error = Diagnostic::error(format!("the module `{name}` is not declared")).at(span);
            self.report(|_| error.with_help(format!("add `.module extern '{name}'`")));
        }
        found
    }

    pub(super) fn describe_manifest(&mut self) {
        let this = AssemblyId(1);
        for declaration in self.manifest() {
            match declaration {
                Declaration::ModuleAttribute(attribute) => {
                    self.add_attributes(
                        &Parts::of(ModuleRowId(1)),
                        std::slice::from_ref(attribute),
                    );
                }
                Declaration::Assembly(assembly) => {
                    self.annotate(this.into(), &Parts::of(this), &assembly.annotations)
                }
                Declaration::AssemblyRef(reference) => {
                    let id = self.assembly_ref(
                        reference.alias.as_ref().unwrap_or(&reference.name),
                        reference.span,
                    );
                    self.add_attributes(&Parts::of(id), &reference.annotations.attributes);
                }
                Declaration::AssemblyPermission(set, _) if self.scopes.assembly.is_some() => {
                    self.add_permissions(this.into(), set)
                }
                Declaration::AssemblyPermission(_, span) => {
                    self.error(*span, "there is no `.assembly` for this to be on")
                }
                _ => {}
            }
        }
        if let Some(modes) = self.options.debugging_modes {
            self.add_debuggable(modes);
        }
        self.add_contents();
    }

    /// Adds a `DebuggableAttribute`, unless the assembly has one or defines its class.
    fn add_debuggable(&mut self, modes: u32) -> Option<()> {
        const CLASS: &str = "System.Diagnostics.DebuggableAttribute";
        let has_one = self.manifest().any(|declaration| match declaration {
            Declaration::Assembly(assembly) => assembly
                .annotations
                .attributes
                .iter()
                .any(|attribute| self.attribute_class(attribute) == Some(CLASS)),
            _ => false,
        });
        let is_core = self.classes.get(None, "System.Object").is_some();
        if has_one || is_core || self.builder.metadata.row_count(Table::Assembly) == 0 {
            return None;
        }
        let class: TypeRefId =
            self.type_ref(Scope::Core, &TypeName::new(CLASS), self.start)?.id()?;
        let name = self.name("DebuggingModes", self.start);
        let nested =
            tables::TypeRef { scope: Some(class.into()), name, namespace: StringId::default() };
        let row = TypeDefOrRef::from_token(self.reference(nested, self.start))?;
        let signature = MethodSig::new(
            Primitive::Void.into(),
            vec![TypeSig::Named(NamedType { is_value_type: true, row })],
        );
        let signature = self
            .builder
            .metadata
            .signature(&Signature::Method(MethodSig { has_this: true, ..signature }));
        let constructor = tables::MemberRef {
            parent: class.into(),
            name: self.name(".ctor", self.start),
            signature,
        };
        let constructor = CustomAttributeType::from_token(self.reference(constructor, self.start))?;
        let value = self.blob(
            &[&ilkit_keywords::serialized::PROLOG[..], &modes.to_le_bytes(), &[0, 0]].concat(),
        );
        self.add(tables::CustomAttribute { parent: AssemblyId(1).into(), constructor, value });
        Some(())
    }
}
