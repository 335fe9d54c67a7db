//! What is known of the names of a whole assembly, to keep its C# free of ambiguity.

use ilkit_metadata::flags::TypeFlags;
use ilkit_metadata::{AssemblyRefId, ExportedTypeId, Image, StringId, TypeDefId, TypeRefId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{COMPILER_SERVICES, Context};

/// Those of the types that the C# may need although the assembly does not name them.
const USUAL_NAMESPACES: [&str; 4] =
    ["System", "System.Reflection", COMPILER_SERVICES, "System.Runtime.InteropServices"];

#[derive(Default)]
pub(crate) struct Index {
    /// Those that may have a `using`, and all that enclose them.
    namespaces: FxHashSet<Box<str>>,
    /// Every part of those but the first.
    inner_namespaces: FxHashSet<Box<str>>,
    /// The names that several of those have a type by, or that are part of the name of one.
    ambiguous: FxHashSet<Box<str>>,
    extensions: FxHashMap<Box<str>, Vec<TypeDefId>>,
    pub(crate) has_anonymous_types: bool,
}

impl Index {
    pub(crate) fn new(cx: &Context) -> Self {
        let mut index = Self::default();
        let image = cx.image(cx.module);
        let defined =
            image.ids::<TypeDefId>().flat_map(|id| image.row(id)).map(|row| row.namespace);
        let referred =
            image.ids::<TypeRefId>().flat_map(|id| image.row(id)).map(|row| row.namespace);
        let own: FxHashSet<StringId> = defined.chain(referred).collect();
        for namespace in own.into_iter().flat_map(|id| image.string(id)).chain(USUAL_NAMESPACES) {
            let ends = namespace.match_indices('.').map(|(end, _)| end).chain([namespace.len()]);
            index.namespaces.extend(ends.map(|end| namespace[..end].into()));
            index.ambiguous.extend(namespace.split('.').map(Box::from));
            index.inner_namespaces.extend(namespace.split('.').skip(1).map(Box::from));
        }

        let names = image.ids::<AssemblyRefId>().flat_map(|id| image.string(image.row(id)?.name));
        let others = names.filter_map(|name| cx.locate(name)).filter(|&module| module != cx.module);
        let mut homes = FxHashMap::default();
        for (image, is_own) in others.map(|module| (cx.image(module), false)).chain([(image, true)])
        {
            for (namespace, name) in
                top_level_names(image, is_own).filter(|it| index.namespaces.contains(it.0))
            {
                if *homes.entry(name).or_insert(namespace) != namespace {
                    index.ambiguous.insert(name.into());
                }
            }
        }

        index.has_anonymous_types =
            homes.keys().any(|name| name.starts_with("<>") && name.contains("Anon"));

        let is_static = |&id: &TypeDefId| {
            image.row(id).is_ok_and(|it| it.flags.contains(TypeFlags::ABSTRACT | TypeFlags::SEALED))
        };
        for class in
            image.ids().filter(is_static).filter(|&id| cx.is_marked(id, "ExtensionAttribute"))
        {
            for name in image
                .methods(class)
                .into_iter()
                .flatten()
                .flat_map(|id| image.string(image.row(id)?.name))
            {
                let classes = index.extensions.entry(name.into()).or_default();
                classes.extend((classes.last() != Some(&class)).then_some(class));
            }
        }
        index
    }

    /// Whether a type can go by its own name, given a `using` of its namespace.
    pub(crate) fn is_unique(&self, namespace: &str, name: &str) -> bool {
        self.namespaces.contains(namespace) && !self.ambiguous.contains(name)
    }

    /// Whether this first part of a namespace might be taken for one that is nested in another.
    pub(crate) fn is_inner_namespace(&self, name: &str) -> bool {
        self.inner_namespaces.contains(name)
    }

    /// The assembly's own classes of extension methods that have a method of this name.
    pub(crate) fn extension_classes(&self, name: &str) -> impl Iterator<Item = TypeDefId> {
        self.extensions.get(name).into_iter().flatten().copied()
    }
}

/// The namespace and name of each type that is defined or forwarded, and can be seen.
fn top_level_names<'i>(image: &'i Image, is_own: bool) -> impl Iterator<Item = (&'i str, &'i str)> {
    let is_visible = move |flags: TypeFlags| match flags & TypeFlags::VISIBILITY_MASK {
        TypeFlags::PUBLIC => true,
        visibility => is_own && visibility == TypeFlags::NOT_PUBLIC,
    };
    let defined = image
        .ids::<TypeDefId>()
        .flat_map(|id| image.row(id))
        .filter(move |row| is_visible(row.flags));
    let forwarded = image
        .ids::<ExportedTypeId>()
        .flat_map(|id| image.row(id))
        .filter(|row| row.flags.contains(TypeFlags::FORWARDER));
    let names = defined
        .map(|row| (row.namespace, row.name))
        .chain(forwarded.map(|row| (row.namespace, row.name)));
    names.filter_map(|(namespace, name)| {
        Some((image.string(namespace).ok()?, image.string(name).ok()?))
    })
}
