//! Reading a reference's types when they are first asked for.

mod marks;
mod members;
mod signatures;

use std::cell::{Cell, OnceCell};

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::flags::{FieldFlags, TypeFlags};
use ilkit_metadata::tables::InterfaceImpl;
use ilkit_metadata::{
    AssemblyId, Error, Image, NestedClassId, ResolutionScope, Result, Table, TypeDefId,
    TypeDefOrRef, TypeRefId,
};
use signatures::GenericContext;

use super::{
    Access, Known, Mark, Modifiers, NameIndex, Origin, Supertypes, Symbols, Type, TypeCategory,
    TypeDef, TypeHandle,
};

/// How deep types may nest or derive in a reference, which bounds the cycles of a damaged one.
const MAX_DEPTH: usize = 256;

/// A reference.
pub(crate) struct Assembly<'a> {
    symbols: &'a Symbols<'a>,
    pub image: &'a Image<'a>,
    /// Its place among the references that the compiler was given.
    pub position: usize,
    types: &'a [Cell<Option<&'a TypeDef<'a>>>],
    /// Each nested type after its enclosing one, sorted.
    nesting: OnceCell<&'a [(TypeDefId, TypeDefId)]>,
    depth: Cell<usize>,
}

/// ``List`1`` as `List` and 1.
fn split_arity(name: &str) -> (&str, usize) {
    let split = name.rsplit_once('`').and_then(|(name, arity)| Some((name, arity.parse().ok()?)));
    split.unwrap_or((name, 0))
}

impl<'a> Assembly<'a> {
    pub(super) fn import(symbols: &'a Symbols<'a>, position: usize, image: &'a Image<'a>) {
        let rows = image.row_count(Table::TypeDef) as usize;
        let types = symbols.arena.alloc_slice_fill_default(rows + 1);
        let (nesting, depth) = (OnceCell::new(), Cell::new(0));
        let assembly = symbols.alloc(Self { symbols, image, position, types, nesting, depth });
        assembly.or_report(assembly.declare_public_types());
    }

    fn declare_public_types(&'a self) -> Result<()> {
        let mut last_namespace = None;
        for id in self.image.ids::<TypeDefId>() {
            let row = self.image.row(id)?;
            if !row.flags.is(TypeFlags::VISIBILITY_MASK, TypeFlags::PUBLIC) {
                continue;
            }
            let namespace = match last_namespace {
                Some((name, namespace)) if name == row.namespace => namespace,
                _ => self.declare_namespace(self.image.string(row.namespace)?),
            };
            last_namespace = Some((row.namespace, namespace));
            let name = split_arity(self.image.string(row.name)?);
            let is_static = row.flags.contains(TypeFlags::ABSTRACT | TypeFlags::SEALED);
            self.symbols.declare_type(namespace, name, is_static, TypeHandle::Imported(self, id));
        }
        Ok(())
    }

    fn declare_namespace(&self, full_name: &'a str) -> &'a super::Namespace<'a> {
        let parts = full_name.split_terminator('.');
        parts.fold(self.symbols.global, |parent, name| self.symbols.declare_namespace(parent, name))
    }

    fn or_report<T>(&self, read: Result<T>) -> Option<T> {
        let report = |error: &Error| {
            let row = self.image.row(AssemblyId(1));
            let name = row.and_then(|row| self.image.string(row.name)).unwrap_or("?");
            let message = format!("the reference `{name}` is damaged: {error}");
            self.symbols.report(Diagnostic::error(message).with_code("CS0009"));
        };
        read.inspect_err(report).ok()
    }

    fn deeper<T>(&self, read: impl FnOnce() -> Result<T>) -> Option<T> {
        self.depth.update(|depth| depth + 1);
        let result = match self.depth.get() > MAX_DEPTH {
            true => Err(Error::new(format!("its types nest or derive over {MAX_DEPTH} deep"))),
            false => read(),
        };
        self.depth.update(|depth| depth - 1);
        self.or_report(result)
    }

    pub(super) fn type_name(&self, id: TypeDefId) -> &'a str {
        self.image.row(id).and_then(|row| self.image.string(row.name)).unwrap_or_default()
    }

    /// The definition that a row of this reference names, in whichever reference it is.
    pub(crate) fn definition(&'a self, row: TypeDefOrRef) -> Option<&'a TypeDef<'a>> {
        match row {
            TypeDefOrRef::TypeDef(id) => self.type_def(id),
            TypeDefOrRef::TypeRef(id) => self.deeper(|| self.resolve(id))?,
            TypeDefOrRef::TypeSpec(_) => None,
        }
    }

    /// The assembly that the row names is ignored, which serves for forwarded types and for the
    /// embedded library alike.
    fn resolve(&'a self, id: TypeRefId) -> Result<Option<&'a TypeDef<'a>>> {
        let row = self.image.row(id)?;
        let (name, arity) = split_arity(self.image.string(row.name)?);
        let Some(ResolutionScope::TypeRef(outer)) = row.scope else {
            return Ok(self.symbols.find_library_type(
                self.image.string(row.namespace)?,
                name,
                arity,
            ));
        };
        let namesakes = self.definition(outer.into()).map(|outer| outer.nested().named(name));
        Ok(namesakes
            .into_iter()
            .flatten()
            .copied()
            .find(|def| def.own_type_params().len() == arity))
    }

    pub(super) fn type_def(&'a self, id: TypeDefId) -> Option<&'a TypeDef<'a>> {
        let slot = self.types.get(id.0 as usize)?;
        if slot.get().is_none() {
            self.deeper(|| {
                let def = self.read_type(id)?;
                // Constraints may mention the type, so it is on record before they are read.
                let def = slot.get().unwrap_or(def);
                slot.set(Some(def));
                self.read_constraints(id.into(), GenericContext::of(def), def.type_params)
            });
        }
        slot.get()
    }

    fn read_type(&'a self, id: TypeDefId) -> Result<&'a TypeDef<'a>> {
        let row = self.image.row(id)?;
        let visibility = row.flags & TypeFlags::VISIBILITY_MASK;
        let is_nested = visibility.bits() > TypeFlags::PUBLIC.bits();
        let enclosing = if is_nested { self.image.enclosing_type(id)? } else { None };
        let enclosing = enclosing.and_then(|outer| self.type_def(outer));
        let namespace = match enclosing {
            Some(outer) => outer.namespace,
            None => self.declare_namespace(self.image.string(row.namespace)?),
        };
        let (name, arity) = split_arity(self.image.string(row.name)?);
        let known = Known::of_path(namespace.full_name, name, arity).filter(|_| !is_nested);
        let marks = self.marks(id.into());
        let mut modifiers = Modifiers::empty();
        modifiers.set(Modifiers::ABSTRACT, row.flags.contains(TypeFlags::ABSTRACT));
        modifiers.set(Modifiers::SEALED, row.flags.contains(TypeFlags::SEALED));
        if modifiers == Modifiers::ABSTRACT | Modifiers::SEALED {
            modifiers = Modifiers::STATIC;
        }
        modifiers.set(Modifiers::REF, marks.has(Mark::IsByRefLike));
        modifiers.set(Modifiers::READONLY, marks.has(Mark::IsReadOnly));
        let inherited = enclosing.map_or(&[][..], |outer| outer.type_params);
        let type_params = self.read_type_params(id.into(), inherited)?;
        if known.is_some() && type_params.len() != arity {
            return Err(Error::new(format!("`{name}` has the wrong number of type parameters")));
        }
        Ok(self.symbols.alloc(TypeDef {
            namespace,
            enclosing,
            category: self.category(row.flags, row.extends, known)?,
            access: match visibility {
                TypeFlags::PUBLIC | TypeFlags::NESTED_PUBLIC => Access::Public,
                TypeFlags::NESTED_FAMILY | TypeFlags::NESTED_FAMILY_OR_ASSEMBLY => {
                    Access::Protected
                }
                _ => Access::Private,
            },
            modifiers,
            known,
            type_params,
            marks: Cell::new(marks),
            ..TypeDef::new(self.symbols, name, Origin::Imported(self, id))
        }))
    }

    fn namespace_and_name(&self, row: TypeDefOrRef) -> Result<(&'a str, &'a str)> {
        let (namespace, name) = match row {
            TypeDefOrRef::TypeDef(id) => self.image.row(id).map(|row| (row.namespace, row.name))?,
            TypeDefOrRef::TypeRef(id) => self.image.row(id).map(|row| (row.namespace, row.name))?,
            TypeDefOrRef::TypeSpec(_) => return Ok(("", "")),
        };
        Ok((self.image.string(namespace)?, self.image.string(name)?))
    }

    fn category(
        &self,
        flags: TypeFlags,
        base: Option<TypeDefOrRef>,
        known: Option<Known>,
    ) -> Result<TypeCategory> {
        Ok(match base.map(|base| self.namespace_and_name(base)).transpose()? {
            _ if flags.contains(TypeFlags::INTERFACE) => TypeCategory::Interface,
            Some(("System", "ValueType")) if known != Some(Known::Enum) => TypeCategory::Struct,
            Some(("System", "Enum")) => TypeCategory::Enum,
            Some(("System", "MulticastDelegate")) => TypeCategory::Delegate,
            _ => TypeCategory::Class,
        })
    }

    pub(super) fn supertypes(&'a self, def: &'a TypeDef<'a>, id: TypeDefId) -> Supertypes<'a> {
        let supertypes = self.deeper(|| self.read_supertypes(def, id)).unwrap_or_default();
        // In a cycle, the innermost reading has set it to nothing, and that breaks the cycle.
        let supertypes = def.parts.supertypes.get().unwrap_or(supertypes);
        def.parts.supertypes.set(Some(supertypes));
        supertypes
    }

    fn read_supertypes(&'a self, def: &'a TypeDef<'a>, id: TypeDefId) -> Result<Supertypes<'a>> {
        let context = GenericContext::of(def);
        let read = |row| -> Result<Option<Type<'a>>> {
            let ty = self.type_of_row(row, context)?;
            // Reading theirs now is what brings a cycle to light.
            Ok(ty.def().map(TypeDef::supertypes).map(|_| ty))
        };
        let base = self.image.row(id)?.extends.map(read).transpose()?.flatten();
        let mut interfaces = Vec::new();
        for row in self.image.find::<InterfaceImpl>(id) {
            interfaces.extend(read(self.image.row(row)?.interface)?.filter(|ty| ty.is_interface()));
        }
        let underlying = match def.category {
            TypeCategory::Enum => self.enum_underlying(id, context)?,
            _ => None,
        };
        Ok(Supertypes { base, interfaces: self.symbols.slice(&interfaces), underlying })
    }

    fn enum_underlying(
        &'a self,
        id: TypeDefId,
        context: GenericContext<'a>,
    ) -> Result<Option<Type<'a>>> {
        for field in self.image.fields(id)? {
            let row = self.image.row(field)?;
            if !row.flags.contains(FieldFlags::STATIC) {
                return Ok(Some(
                    self.type_of(&self.image.field_signature(row.signature)?, context),
                ));
            }
        }
        Ok(None)
    }

    pub(super) fn nested(&'a self, id: TypeDefId) -> NameIndex<'a, &'a TypeDef<'a>> {
        let nesting = self.nesting.get_or_init(|| {
            let rows = self
                .image
                .ids::<NestedClassId>()
                .filter_map(|id| self.or_report(self.image.row(id)));
            let mut pairs: Vec<_> = rows.map(|row| (row.enclosing, row.nested)).collect();
            pairs.sort_unstable();
            self.symbols.slice(&pairs)
        });
        let start = nesting.partition_point(|&(enclosing, _)| enclosing < id);
        let ids = nesting[start..].iter().take_while(|&&(enclosing, _)| enclosing == id);
        let is_private = |id: TypeDefId| {
            let flags = self.image.row(id).map(|row| row.flags).unwrap_or_default();
            flags.is(TypeFlags::VISIBILITY_MASK, TypeFlags::NESTED_PRIVATE)
        };
        let visible = ids.filter(|&&(_, nested)| !is_private(nested));
        let defs: Vec<_> = visible.filter_map(|&(_, nested)| self.type_def(nested)).collect();
        NameIndex::new(self.symbols.arena, &defs, |def| def.name)
    }
}
