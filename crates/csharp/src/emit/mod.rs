//! A lowered program to an image and its PDB.

mod attributes;
mod bodies;
mod flags;
mod markers;
mod members;
mod pseudo_attributes;
mod references;
mod signatures;
mod types;
mod values;

use ilkit_diagnostic::Sources;
use ilkit_metadata::{
    FieldId, ImageBuilder, ImageOptions, MetadataBuilder, MethodDefId, PdbBuilder, Result,
    TypeDefId, tables,
};
use rustc_hash::FxHashMap;

use self::references::References;
use crate::bound::{Attribute, AttributeTarget, Program};
use crate::lower::Module;
use crate::symbols::{FieldDef, MemberDef, MethodDef, Symbols, TypeCategory, TypeDef};
use crate::{Compiled, Options, Reference};

/// `AssemblyHashAlgorithm.SHA1`, which every compiler writes.
const SHA1: u32 = 0x8004;

pub(crate) struct Emitter<'e, 'a> {
    symbols: &'a Symbols<'a>,
    sources: &'e Sources,
    program: &'e Program<'a>,
    module: &'e Module<'a>,
    options: &'e Options,
    image: ImageBuilder,
    pdb: Option<PdbBuilder>,
    references: References<'e, 'a>,
    types: FxHashMap<&'a TypeDef<'a>, TypeDefId>,
    fields: FxHashMap<&'a FieldDef<'a>, FieldId>,
    methods: FxHashMap<&'a MethodDef<'a>, MethodDefId>,
    written: FxHashMap<AttributeTarget<'a>, Vec<Attribute<'a>>>,
}

impl<'e, 'a> Emitter<'e, 'a> {
    pub(crate) fn new(
        symbols: &'a Symbols<'a>,
        sources: &'e Sources,
        (program, module): (&'e Program<'a>, &'e Module<'a>),
        references: &'e [Reference<'e>],
        options: &'e Options,
    ) -> Self {
        Self {
            symbols,
            sources,
            program,
            module,
            options,
            image: ImageBuilder::default(),
            pdb: options.pdb.is_some().then(PdbBuilder::default),
            references: References::new(references),
            types: FxHashMap::default(),
            fields: FxHashMap::default(),
            methods: FxHashMap::default(),
            written: attributes::by_target(program, module),
        }
    }

    /// What is wrong with the program is reported to the symbols.
    pub(crate) fn emit(mut self) -> Result<Compiled> {
        let defs = [&self.program.types[..], &self.module.types].concat();
        self.number(&defs);
        self.add_manifest();
        for def in defs {
            self.add_type(def)?;
        }
        self.image.entry_point = self.program.entry_point.map(|main| self.methods[main].into());
        let is_library = self.image.entry_point.is_none();
        let pdb = self.pdb.zip(self.options.pdb.as_deref());
        let pdb = pdb.map(|(pdb, path)| pdb.write(&mut self.image, path)).transpose()?;
        let image = self.image.write(&ImageOptions { is_library, ..ImageOptions::default() })?;
        Ok(Compiled { image, pdb })
    }

    fn rows(&mut self) -> &mut MetadataBuilder {
        &mut self.image.metadata
    }

    /// Those that were declared, then those that lowering added.
    fn members_of(
        &self,
        def: &'a TypeDef<'a>,
    ) -> impl Iterator<Item = MemberDef<'a>> + use<'e, 'a> {
        let added = self.module.members.get(def).into_iter().flatten();
        def.members().all.iter().chain(added).copied()
    }

    /// Gives each definition the row that it will have, so that any can name any other.
    fn number(&mut self, defs: &[&'a TypeDef<'a>]) {
        let mut field_count = 0;
        for &def in defs {
            // The first row is `<Module>`.
            self.types.insert(def, TypeDefId(self.types.len() as u32 + 2));
            field_count += u32::from(def.category == TypeCategory::Enum);
            for member in self.members_of(def) {
                if let Some(field) = member.field() {
                    field_count += 1;
                    self.fields.insert(field, FieldId(field_count));
                } else if let Some(method) = member.method() {
                    self.methods.insert(method, MethodDefId(self.methods.len() as u32 + 1));
                }
            }
        }
    }

    fn add_manifest(&mut self) {
        let assembly_name = &self.options.name;
        let [major, minor, build, revision] = self.assembly_version();
        let rows = self.rows();
        let name = rows.string(&format!("{assembly_name}.dll"));
        let module = rows.add(tables::Module { name, ..Default::default() });
        let name = rows.string(assembly_name);
        let identity =
            tables::Assembly { name, major, minor, build, revision, ..Default::default() };
        let assembly = rows.add(tables::Assembly { hash_algorithm: SHA1, ..identity });
        let name = rows.string("<Module>");
        let field_list = rows.next_id();
        let method_list = rows.next_id();
        rows.add(tables::TypeDef { name, field_list, method_list, ..Default::default() });
        self.add_written(AttributeTarget::Module, module.into());
        self.add_written(AttributeTarget::Assembly, assembly.into());
        self.mark_assembly(assembly.into());
    }
}
