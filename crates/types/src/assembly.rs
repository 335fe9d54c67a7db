//! An image that owns its bytes, and finds its types by name.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use ilkit_metadata::flags::TypeFlags;
use ilkit_metadata::{AssemblyId, ExportedTypeId, Image, Implementation, Result, TypeDefId};
use rustc_hash::FxBuildHasher;

/// Finds the assembly that a reference names.
pub trait Locator {
    /// The assembly with this simple name. Several names may give the same one.
    fn locate(&self, name: &str) -> Option<Arc<Assembly>>;
}

impl<F: Fn(&str) -> Option<Arc<Assembly>>> Locator for F {
    fn locate(&self, name: &str) -> Option<Arc<Assembly>> {
        self(name)
    }
}

impl<L: Locator + ?Sized> Locator for Arc<L> {
    fn locate(&self, name: &str) -> Option<Arc<Assembly>> {
        (**self).locate(name)
    }
}

type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

self_cell::self_cell!(
    struct OwnedImage {
        owner: Bytes,
        #[covariant]
        dependent: Image,
    }
);

/// An assembly, which any number of universes and threads can share.
pub struct Assembly {
    image: OwnedImage,
    /// The outer types, and the nested ones, which take longer to index and which many programs never name.
    types_by_name: [OnceLock<HashTable<Declaration>>; 2],
}

/// What an assembly has under a type's name.
#[derive(Clone, Copy)]
pub(crate) enum Declaration {
    Defined(TypeDefId),
    Exported(ExportedTypeId),
}

#[derive(PartialEq, Hash)]
struct TypeName<'a> {
    enclosing: Option<TypeDefId>,
    namespace: &'a [u8],
    name: &'a [u8],
}

impl Assembly {
    /// Reads the headers of an image held in a slice, a vector or a memory map.
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let image = OwnedImage::try_new(Box::new(bytes), |bytes| Image::parse((**bytes).as_ref()))?;
        Ok(Self { image, types_by_name: Default::default() })
    }

    /// The image.
    pub fn image(&self) -> &Image<'_> {
        self.image.borrow_dependent()
    }

    /// The simple name; empty for a module that is no assembly.
    pub fn name(&self) -> &str {
        let image = self.image();
        image.row(AssemblyId(1)).and_then(|row| image.string(row.name)).unwrap_or_default()
    }

    /// Whether this defines `System.Object`.
    pub fn is_core_library(&self) -> bool {
        let Some(Declaration::Defined(object)) = self.declaration(None, "System", "Object") else {
            return false;
        };
        self.image().row(object).is_ok_and(|row| row.extends.is_none())
    }

    pub(crate) fn declaration(
        &self,
        enclosing: Option<TypeDefId>,
        namespace: &str,
        name: &str,
    ) -> Option<Declaration> {
        let name = TypeName { enclosing, namespace: namespace.as_bytes(), name: name.as_bytes() };
        let is_nested = enclosing.is_some();
        let table =
            self.types_by_name[usize::from(is_nested)].get_or_init(|| self.index_types(is_nested));
        table.find(FxBuildHasher.hash_one(&name), |&found| self.is_named(found, &name)).copied()
    }

    fn index_types(&self, takes_nested: bool) -> HashTable<Declaration> {
        let defined = self.image().ids().map(Declaration::Defined);
        let exported = self.image().ids().map(Declaration::Exported);
        let mut table = HashTable::with_capacity(defined.len() + exported.len());
        for declaration in defined.chain(exported) {
            let Some(name) = self.name_of(declaration, takes_nested) else { continue };
            let is_twin = |&other: &_| self.is_named(other, &name);
            let rehash = |_: &_| unreachable!("the table was made large enough");
            table.entry(FxBuildHasher.hash_one(&name), is_twin, rehash).or_insert(declaration);
        }
        table
    }

    fn is_named(&self, declaration: Declaration, name: &TypeName) -> bool {
        self.name_of(declaration, name.enclosing.is_some()).as_ref() == Some(name)
    }

    /// Nothing for a damaged row, for a type of the other index, or for a nested export, which is
    /// found through its outer type.
    fn name_of(&self, declaration: Declaration, takes_nested: bool) -> Option<TypeName<'_>> {
        let image = self.image();
        let (enclosing, namespace, name) = match declaration {
            Declaration::Defined(id) => {
                let row = image.row(id).ok().filter(|row| is_nested(row.flags) == takes_nested)?;
                let enclosing = if takes_nested { image.enclosing_type(id).ok()? } else { None };
                (enclosing, row.namespace, row.name)
            }
            Declaration::Exported(_) if takes_nested => return None,
            Declaration::Exported(id) => {
                let row = image.row(id).ok()?;
                if matches!(row.implementation, Some(Implementation::ExportedType(_))) {
                    return None;
                }
                (None, row.namespace, row.name)
            }
        };
        let namespace = image.string_bytes(namespace);
        let name = image.string_bytes(name);
        Some(TypeName { enclosing, namespace: namespace.ok()?, name: name.ok()? })
    }
}

fn is_nested(flags: TypeFlags) -> bool {
    !TypeFlags::PUBLIC.contains(flags & TypeFlags::VISIBILITY_MASK)
}

impl fmt::Debug for Assembly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Assembly").field(&self.name()).finish()
    }
}
