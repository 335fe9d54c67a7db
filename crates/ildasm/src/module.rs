//! What is worked out once about the whole image, and shared by all who print it.

use std::sync::OnceLock;

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;
use crate::data::Data;

/// The class that holds global members.
pub(crate) const MODULE_CLASS: TypeDefId = TypeDefId(1);

/// How deep types may nest, and so the longest chain that is followed. The assembler takes more.
pub(crate) const DEEPEST: usize = 100;

pub(crate) struct Module<'a> {
    pub(crate) image: &'a Image<'a>,
    pub(crate) options: &'a Options<'a>,
    /// By the row of the class that encloses them; row 0 has the outermost.
    pub(crate) nested: Vec<Vec<TypeDefId>>,
    /// What the text calls each reference whose name an earlier one has too.
    pub(crate) aliases: FxHashMap<AssemblyRefId, String>,
    /// The declarations that each method implements for its own class.
    pub(crate) overrides: FxHashMap<MethodDefId, Vec<MethodDefOrRef>>,
    pub(crate) data: Data<'a>,
    /// By the row of a class: its members that have the name and signature of an earlier one.
    twins: Vec<OnceLock<FxHashSet<Token>>>,
    /// The full names of the classes that none encloses.
    outermost: OnceLock<FxHashSet<Vec<u8>>>,
}

impl<'a> Module<'a> {
    /// A row that cannot be read is passed over here, and reported where it is printed.
    pub(crate) fn new(
        image: &'a Image<'a>,
        options: &'a Options<'a>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let rows = image.row_count(Table::TypeDef) as usize + 1;
        let mut nested = vec![Vec::new(); rows];
        for class in image.ids::<TypeDefId>() {
            let enclosing =
                image.enclosing_type(class).ok().flatten().filter(|_| class != MODULE_CLASS);
            let enclosing = enclosing.map(|id| id.0 as usize).filter(|&row| row < rows);
            nested[enclosing.unwrap_or(0)].push(class);
        }
        let data = Data::of(image, diagnostics);
        let mut module = Self {
            image,
            options,
            nested,
            aliases: aliases(image),
            overrides: FxHashMap::default(),
            data,
            twins: vec![OnceLock::new(); rows],
            outermost: OnceLock::new(),
        };
        for row in image.ids::<MethodImplId>().flat_map(|id| image.row(id)) {
            if let Some(body) = module.own_body(&row) {
                module.overrides.entry(body).or_default().push(row.declaration);
            }
        }
        module
    }

    /// The implementing method, if the class that says so is its own.
    pub(crate) fn own_body(&self, row: &tables::MethodImpl) -> Option<MethodDefId> {
        let MethodDefOrRef::MethodDef(body) = row.body else { return None };
        self.image.methods(row.class).ok()?.contains(body).then_some(body)
    }

    /// Whether an earlier member of `class` has the same name and signature as this one.
    pub(crate) fn is_twin(&self, class: TypeDefId, member: Token) -> bool {
        let twins = self.twins.get(class.0 as usize);
        twins.is_some_and(|twins| {
            twins.get_or_init(|| self.find_twins(class).unwrap_or_default()).contains(&member)
        })
    }

    fn find_twins(&self, class: TypeDefId) -> Result<FxHashSet<Token>> {
        let image = self.image;
        let (fields, methods) = (image.fields(class)?, image.methods(class)?);
        let mut seen =
            FxHashSet::with_capacity_and_hasher(fields.len() + methods.len(), Default::default());
        let fields =
            fields.flat_map(|id| image.row(id).map(|row| (id.into(), row.name, row.signature)));
        let methods =
            methods.flat_map(|id| image.row(id).map(|row| (id.into(), row.name, row.signature)));
        let twins = fields.chain(methods).filter_map(|(token, name, signature)| {
            (!seen.insert((image.string_bytes(name).ok()?, image.blob(signature).ok()?)))
                .then_some(token)
        });
        Ok(twins.collect())
    }

    /// Whether this module defines an outermost class of that name.
    pub(crate) fn defines(&self, namespace: StringId, name: StringId) -> bool {
        let key = |namespace, name| {
            self.name_bytes(namespace, name).map(|(namespace, name)| [namespace, name].join(&b'.'))
        };
        let outermost = self.outermost.get_or_init(|| {
            let rows = self.nested[0].iter().flat_map(|&id| self.image.row(id));
            rows.filter_map(|row| key(row.namespace, row.name)).collect()
        });
        key(namespace, name).is_some_and(|key| outermost.contains(&key))
    }

    pub(crate) fn name_bytes(
        &self,
        namespace: StringId,
        name: StringId,
    ) -> Option<(&'a [u8], &'a [u8])> {
        self.image.string_bytes(namespace).ok().zip(self.image.string_bytes(name).ok())
    }

    /// Whether a type is the class with this full name, in whatever assembly.
    pub(crate) fn is_named(&self, ty: Token, full_name: &str) -> bool {
        let names = match TypeDefOrRef::from_token(ty) {
            Some(TypeDefOrRef::TypeDef(id)) => {
                self.image.row(id).map(|row| (row.namespace, row.name))
            }
            Some(TypeDefOrRef::TypeRef(id)) => {
                self.image.row(id).map(|row| (row.namespace, row.name))
            }
            _ => return false,
        };
        let (namespace, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
        names.is_ok_and(|names| {
            self.name_bytes(names.0, names.1) == Some((namespace.as_bytes(), name.as_bytes()))
        })
    }

    /// `Namespace.Outer/Inner`, with no quotes, for people to read and to search by.
    pub(crate) fn class_path(&self, class: TypeDefId) -> String {
        let chain = std::iter::successors(Some(class), |&id| self.image.enclosing_type(id).ok()?);
        let names = chain.take(DEEPEST).flat_map(|id| self.image.row(id)).map(|row| {
            let [namespace, name] =
                [row.namespace, row.name].map(|id| self.image.string(id).unwrap_or("?"));
            if namespace.is_empty() { name.to_owned() } else { format!("{namespace}.{name}") }
        });
        let mut names: Vec<String> = names.collect();
        names.reverse();
        names.join("/")
    }
}

fn aliases(image: &Image) -> FxHashMap<AssemblyRefId, String> {
    let name_of = |id: AssemblyRefId| Some((id, image.string(image.row(id).ok()?.name).ok()?));
    let names: Vec<_> = image.ids().filter_map(name_of).collect();
    let all: FxHashSet<&str> = names.iter().map(|&(_, name)| name).collect();
    let mut seen = FxHashSet::default();
    let repeated = names.into_iter().filter(|&(_, name)| !seen.insert(name));
    let aliases = repeated.map(|(id, name)| {
        let mut alias = format!("{name}_{}", id.0);
        while all.contains(&*alias) {
            alias.push('_');
        }
        (id, alias)
    });
    aliases.collect()
}
