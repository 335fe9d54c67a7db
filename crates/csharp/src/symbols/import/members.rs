//! Listing the members of a reference's type. Their signatures are read later, if ever.

use std::cell::{Cell, OnceCell};

use ilkit_metadata::flags::{FieldFlags, MethodFlags, SemanticsFlags};
use ilkit_metadata::tables::{MethodImpl, MethodSemantics};
use ilkit_metadata::{
    EventId, FieldId, HasSemantics, MethodDefId, MethodDefOrRef, PropertyId, Result, TypeDefId,
    TypeSig,
};

use super::Assembly;
use crate::symbols::{
    Access, EventDef, FieldDef, Header, Mark, MemberDef, MethodDef, MethodKind, Modifiers,
    NameIndex, Origin, PropertyDef, TypeDef,
};

/// From the access bits that fields and methods share. What is internal is as good as private.
fn access(bits: u16) -> Access {
    match MethodFlags::from_bits_retain(bits) & MethodFlags::ACCESS_MASK {
        MethodFlags::PUBLIC => Access::Public,
        MethodFlags::FAMILY | MethodFlags::FAMILY_OR_ASSEMBLY => Access::Protected,
        _ => Access::Private,
    }
}

fn method_modifiers(flags: MethodFlags, owner: &TypeDef<'_>) -> Modifiers {
    let has = |flag| flags.contains(flag);
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::STATIC, has(MethodFlags::STATIC));
    modifiers.set(Modifiers::ABSTRACT, has(MethodFlags::ABSTRACT));
    if has(MethodFlags::VIRTUAL) {
        let is_override = !has(MethodFlags::NEW_SLOT) && !owner.is_interface();
        modifiers.set(Modifiers::OVERRIDE, is_override);
        modifiers.set(Modifiers::SEALED, is_override && has(MethodFlags::FINAL));
        let is_plain =
            !is_override && !flags.intersects(MethodFlags::FINAL | MethodFlags::ABSTRACT);
        modifiers.set(Modifiers::VIRTUAL, is_plain);
    }
    modifiers
}

fn method_kind(flags: MethodFlags, name: &str) -> MethodKind {
    if flags.contains(MethodFlags::RT_SPECIAL_NAME) {
        MethodKind::Constructor
    } else if !flags.contains(MethodFlags::SPECIAL_NAME) {
        MethodKind::Ordinary
    } else if name.starts_with("op_") {
        MethodKind::Operator
    } else {
        MethodKind::Accessor
    }
}

type Methods<'a> = [(MethodDefId, &'a MethodDef<'a>)];

impl<'a> Assembly<'a> {
    pub(in crate::symbols) fn members(
        &'a self,
        owner: &'a TypeDef<'a>,
        id: TypeDefId,
    ) -> NameIndex<'a, MemberDef<'a>> {
        let members = self.or_report(self.read_members(owner, id)).unwrap_or_default();
        NameIndex::new(self.symbols.arena, &members, |member| member.lookup_name())
    }

    /// Whether a type explicitly implements some method of this name.
    pub(crate) fn overrides_by_name(&self, id: TypeDefId, name: &str) -> bool {
        let names = self.image.find::<MethodImpl>(id).filter_map(|row| {
            Some(match self.image.row(row).ok()?.declaration {
                MethodDefOrRef::MethodDef(method) => self.image.row(method).ok()?.name,
                MethodDefOrRef::MemberRef(method) => self.image.row(method).ok()?.name,
            })
        });
        names.into_iter().any(|own| self.image.string_is(own, name))
    }

    fn read_members(&'a self, owner: &'a TypeDef<'a>, id: TypeDefId) -> Result<Vec<MemberDef<'a>>> {
        let (mut members, mut methods) = (Vec::new(), Vec::new());
        for field in self.image.fields(id)? {
            members.extend(self.field(owner, field)?.map(MemberDef::Field));
        }
        for method in self.image.methods(id)? {
            methods.extend(self.method(owner, method)?.map(|def| (method, def)));
        }
        members.extend(methods.iter().map(|&(_, def)| MemberDef::Method(def)));
        for property in self.image.properties(id)? {
            members.extend(self.property(property, &methods)?.map(MemberDef::Property));
        }
        for event in self.image.events(id)? {
            members.extend(self.event(event, &methods)?.map(MemberDef::Event));
        }
        Ok(members)
    }

    fn field(&'a self, owner: &'a TypeDef<'a>, id: FieldId) -> Result<Option<&'a FieldDef<'a>>> {
        let row = self.image.row(id)?;
        let has = |flag| row.flags.contains(flag);
        let access = access(row.flags.bits());
        let is_part_of_a_value = owner.is_value_type() && !has(FieldFlags::STATIC);
        if has(FieldFlags::RT_SPECIAL_NAME) || access == Access::Private && !is_part_of_a_value {
            return Ok(None);
        }
        let is_decimal_constant = has(FieldFlags::STATIC | FieldFlags::INIT_ONLY)
            && self.marks(id.into()).has(Mark::DecimalConstant);
        let mut modifiers = Modifiers::empty();
        modifiers.set(Modifiers::STATIC, has(FieldFlags::STATIC));
        modifiers.set(Modifiers::READONLY, has(FieldFlags::INIT_ONLY));
        modifiers.set(Modifiers::CONST, has(FieldFlags::LITERAL) || is_decimal_constant);
        if !has(FieldFlags::LITERAL)
            && let TypeSig::Modified(_, modifier) = self.image.field_signature(row.signature)?
        {
            modifiers
                .set(Modifiers::VOLATILE, self.namespace_and_name(modifier.row)?.1 == "IsVolatile");
        }
        Ok(Some(self.symbols.alloc(FieldDef {
            header: Header { owner, name: self.image.string(row.name)?, access, modifiers },
            origin: Origin::Imported(self, id),
            is_generated: false,
            signature: OnceCell::new(),
            constant: Cell::new(None),
        })))
    }

    fn method(
        &'a self,
        owner: &'a TypeDef<'a>,
        id: MethodDefId,
    ) -> Result<Option<&'a MethodDef<'a>>> {
        let row = self.image.row(id)?;
        let access = access(row.flags.bits());
        if access == Access::Private {
            return Ok(None);
        }
        let name = self.image.string(row.name)?;
        let header = Header { owner, name, access, modifiers: method_modifiers(row.flags, owner) };
        let def =
            MethodDef::unread(header, method_kind(row.flags, name), Origin::Imported(self, id));
        Ok(Some(self.symbols.alloc(def)))
    }

    fn accessors(
        &self,
        of: HasSemantics,
        roles: [SemanticsFlags; 2],
        methods: &Methods<'a>,
    ) -> Result<[Option<&'a MethodDef<'a>>; 2]> {
        let mut accessors = [None; 2];
        for id in self.image.find::<MethodSemantics>(of) {
            let row = self.image.row(id)?;
            let role = roles.iter().position(|&role| role == row.semantics);
            if let (Some(role), Ok(found)) =
                (role, methods.binary_search_by_key(&row.method, |(id, _)| *id))
            {
                accessors[role] = Some(methods[found].1);
            }
        }
        Ok(accessors)
    }

    fn property(
        &'a self,
        id: PropertyId,
        methods: &Methods<'a>,
    ) -> Result<Option<&'a PropertyDef<'a>>> {
        let roles = [SemanticsFlags::GETTER, SemanticsFlags::SETTER];
        let [getter, setter] = self.accessors(id.into(), roles, methods)?;
        let Some(most_open) = getter.into_iter().chain(setter).max_by_key(|method| method.access)
        else {
            return Ok(None);
        };
        let row = self.image.row(id)?;
        let mut header = Header { name: self.image.string(row.name)?, ..most_open.header };
        if header.owner.marks().has(Mark::RequiredMember) {
            header
                .modifiers
                .set(Modifiers::REQUIRED, self.marks(id.into()).has(Mark::RequiredMember));
        }
        let mut signature = self.image.blob_reader(row.signature)?;
        let _convention = signature.u8()?;
        let is_indexer = signature.compressed_unsigned()? > 0;
        let origin = Origin::Imported(self, id);
        let def = PropertyDef { header, origin, is_indexer, getter, setter, backing_field: None };
        Ok(Some(self.symbols.alloc(def)))
    }

    fn event(&'a self, id: EventId, methods: &Methods<'a>) -> Result<Option<&'a EventDef<'a>>> {
        let roles = [SemanticsFlags::ADD_ON, SemanticsFlags::REMOVE_ON];
        let [Some(adder), Some(remover)] = self.accessors(id.into(), roles, methods)? else {
            return Ok(None);
        };
        let header = Header { name: self.image.string(self.image.row(id)?.name)?, ..adder.header };
        let origin = Origin::Imported(self, id);
        Ok(Some(self.symbols.alloc(EventDef {
            header,
            origin,
            adder,
            remover,
            backing_field: None,
        })))
    }
}
