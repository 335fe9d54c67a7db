//! The attributes that stand for flags and rows of metadata (ECMA-335 II.21.2.1).

use ilkit_metadata::flags::{
    FieldFlags, MethodFlags, MethodImplFlags, PInvokeFlags, ParamFlags, TypeFlags,
};
use ilkit_metadata::{
    HasCustomAttribute as Parent, HasFieldMarshal, MethodDefId, TypeDefId, tables,
};

use super::Emitter;
use crate::bound::{Attribute, AttributeTarget, Expr, NamedArgument};
use crate::constant::Constant;
use crate::symbols::{Known, MemberDef, MethodDef, TypeCategory, TypeDef};

/// Values of `LayoutKind`.
const SEQUENTIAL: i128 = 0;
const EXPLICIT: i128 = 2;
/// Values of `CharSet`.
const ANSI: i128 = 2;
const UNICODE: i128 = 3;
const AUTO: i128 = 4;

fn integer(value: &Expr<'_>) -> Option<i128> {
    match value.constant()? {
        Constant::Bool(value) => Some(value.into()),
        value => value.integer(),
    }
}

fn text(value: &Expr<'_>) -> Option<String> {
    let Constant::String(units) = value.constant()? else { return None };
    Some(String::from_utf16_lossy(units))
}

impl<'a> Attribute<'a> {
    /// Its name without `Attribute`, if it is the library's.
    fn library_name(&self) -> Option<&'a str> {
        let class = self.constructor.def.owner;
        class
            .name
            .strip_suffix("Attribute")
            .filter(|_| class.namespace.full_name.starts_with("System"))
    }

    fn first(&self) -> i128 {
        self.args.first().and_then(integer).unwrap_or_default()
    }

    fn named(&self, name: &str) -> Option<&'a Expr<'a>> {
        let found = self.named.iter().find(|(member, _)| match member {
            NamedArgument::Field(def) => def.name == name,
            NamedArgument::Property(def) => def.name == name,
        });
        found.map(|(_, value)| value)
    }

    fn named_integer(&self, name: &str) -> Option<i128> {
        self.named(name).and_then(integer)
    }
}

impl<'a> Emitter<'_, 'a> {
    fn find_written(&self, target: AttributeTarget<'a>, name: &str) -> Option<Attribute<'a>> {
        self.written
            .get(&target)?
            .iter()
            .copied()
            .find(|attribute| attribute.library_name() == Some(name))
    }

    pub(super) fn assembly_version(&self) -> [u16; 4] {
        let Some(attribute) = self.find_written(AttributeTarget::Assembly, "AssemblyVersion")
        else {
            return [0; 4];
        };
        let version = attribute.args.first().and_then(text).unwrap_or_default();
        let parts: Result<Vec<u16>, _> = version.split('.').map(str::parse).collect();
        let Some(parts) = parts.ok().filter(|parts| parts.len() <= 4) else {
            self.symbols.error(
                "CS7034",
                attribute.span,
                "a version is up to four numbers with dots between them",
            );
            return [0; 4];
        };
        std::array::from_fn(|index| parts.get(index).copied().unwrap_or(0))
    }

    pub(super) fn add_layout(&mut self, def: &'a TypeDef<'a>, parent: TypeDefId) {
        let is_primitive = def.known.and_then(Known::primitive).is_some();
        let has_fields = self
            .members_of(def)
            .any(|member| member.field().is_some_and(|field| !field.is_static()));
        let is_empty = def.category == TypeCategory::Struct && !is_primitive && !has_fields;
        let mut size = self.module.sizes.get(def).copied().or(is_empty.then_some(1));
        let (mut packing, mut is_explicit) = (None, false);
        if let Some(attribute) = self.find_written(AttributeTarget::Type(def), "StructLayout") {
            let layout = match attribute.first() {
                SEQUENTIAL => TypeFlags::SEQUENTIAL_LAYOUT,
                EXPLICIT => TypeFlags::EXPLICIT_LAYOUT,
                _ => TypeFlags::AUTO_LAYOUT,
            };
            is_explicit = layout == TypeFlags::EXPLICIT_LAYOUT;
            let strings = match attribute.named_integer("CharSet") {
                Some(UNICODE) => TypeFlags::UNICODE,
                Some(AUTO) => TypeFlags::AUTO_CHAR,
                _ => TypeFlags::ANSI,
            };
            self.rows().update(parent, |row| {
                row.flags = (row.flags - TypeFlags::LAYOUT_MASK) | layout | strings
            });
            size = attribute
                .named_integer("Size")
                .map(|size| size as u32)
                .or(size.filter(|_| !layout.is_empty()));
            packing = attribute.named_integer("Pack").map(|packing| packing as u16);
            if packing.is_some_and(|packing| packing > 128 || packing.count_ones() > 1) {
                self.symbols.error(
                    "CS0599",
                    attribute.span,
                    "`Pack` must be 0, or a power of two up to 128",
                );
            }
        }
        self.check_offsets(def, is_explicit);
        if size.is_some() || packing.is_some() {
            let packing_size = packing.unwrap_or(0);
            let class_size = size.unwrap_or(0);
            self.rows().add(tables::ClassLayout { packing_size, class_size, parent });
        }
    }

    fn check_offsets(&self, def: &'a TypeDef<'a>, is_explicit: bool) {
        for field in self.members_of(def).filter_map(MemberDef::field) {
            let offset =
                self.find_written(AttributeTarget::Member(MemberDef::Field(field)), "FieldOffset");
            match (offset, is_explicit && !field.is_static(), field.origin.span()) {
                (None, true, Some(span)) => self.symbols.error(
                    "CS0625",
                    span,
                    "the layout is explicit, so this needs a `FieldOffset`",
                ),
                (Some(offset), false, _) => self.symbols.error(
                    "CS0636",
                    offset.span,
                    "only an instance field in an explicit layout has an offset",
                ),
                _ => {}
            }
        }
    }

    /// Says whether the attribute is one of these.
    pub(super) fn apply_pseudo_attribute(
        &mut self,
        attribute: &Attribute<'a>,
        target: AttributeTarget<'a>,
        parent: Parent,
    ) -> bool {
        let (rows, first) = (&mut self.image.metadata, attribute.first());
        match (attribute.library_name().unwrap_or_default(), parent) {
            ("AssemblyVersion" | "StructLayout" | "IndexerName", _) => {}
            ("Serializable", Parent::TypeDef(id)) => {
                rows.update(id, |row| row.flags |= TypeFlags::SERIALIZABLE)
            }
            ("NonSerialized", Parent::Field(id)) => {
                rows.update(id, |row| row.flags |= FieldFlags::NOT_SERIALIZED)
            }
            ("FieldOffset", Parent::Field(field)) => {
                _ = rows.add(tables::FieldLayout { offset: first as u32, field })
            }
            ("In", Parent::Param(id)) => rows.update(id, |row| row.flags |= ParamFlags::IN),
            ("Out", Parent::Param(id)) => rows.update(id, |row| row.flags |= ParamFlags::OUT),
            ("Optional", Parent::Param(id)) => {
                rows.update(id, |row| row.flags |= ParamFlags::OPTIONAL)
            }
            ("SpecialName", Parent::MethodDef(id)) => {
                rows.update(id, |row| row.flags |= MethodFlags::SPECIAL_NAME)
            }
            ("PreserveSig", Parent::MethodDef(id)) => {
                rows.update(id, |row| row.impl_flags |= MethodImplFlags::PRESERVE_SIG)
            }
            ("MethodImpl", Parent::MethodDef(id)) => {
                let bits = first | attribute.named_integer("MethodCodeType").unwrap_or(0);
                rows.update(id, |row| {
                    row.impl_flags |= MethodImplFlags::from_bits_retain(bits as u16)
                });
            }
            ("DllImport", Parent::MethodDef(id))
                if let AttributeTarget::Member(MemberDef::Method(def)) = target =>
            {
                self.add_import(attribute, def, id)
            }
            ("MarshalAs", Parent::Field(id)) => {
                rows.update(id, |row| row.flags |= FieldFlags::HAS_MARSHAL);
                self.add_marshalling(attribute, id.into());
            }
            ("MarshalAs", Parent::Param(id)) => {
                rows.update(id, |row| row.flags |= ParamFlags::HAS_MARSHAL);
                self.add_marshalling(attribute, id.into());
            }
            (
                name
                @ ("ComImport" | "TypeForwardedTo" | "DefaultParameterValue" | "AssemblyFlags"),
                _,
            ) => {
                self.symbols.unsupported(attribute.span, &format!("`{name}` attributes"));
            }
            _ => return false,
        }
        true
    }

    fn add_marshalling(&mut self, attribute: &Attribute<'a>, parent: HasFieldMarshal) {
        if !attribute.named.is_empty() {
            self.symbols.unsupported(attribute.span, "named arguments of `MarshalAs`");
        }
        let native_type = self.rows().blob(&[attribute.first() as u8]);
        self.rows().add(tables::FieldMarshal { parent, native_type });
    }

    fn add_import(
        &mut self,
        attribute: &Attribute<'a>,
        def: &'a MethodDef<'a>,
        method: MethodDefId,
    ) {
        let convention = attribute.named_integer("CallingConvention").unwrap_or(1) << 8;
        let mut flags = PInvokeFlags::from_bits_retain(convention as u16);
        flags.set(PInvokeFlags::LAST_ERROR, attribute.named_integer("SetLastError") == Some(1));
        flags.set(PInvokeFlags::NO_MANGLE, attribute.named_integer("ExactSpelling") == Some(1));
        flags |= match attribute.named_integer("CharSet") {
            Some(ANSI) => PInvokeFlags::ANSI,
            Some(UNICODE) => PInvokeFlags::UNICODE,
            Some(AUTO) => PInvokeFlags::AUTO_CHAR,
            _ => PInvokeFlags::empty(),
        };
        let mut lifted = self.module.local_functions.iter().filter(|&(_, &it)| it == def);
        let written = lifted.next().map_or(def.name, |(local, _)| local.name);
        let rows = self.rows();
        rows.update(method, |row| {
            row.flags |= MethodFlags::PINVOKE_IMPL;
            row.impl_flags.set(
                MethodImplFlags::PRESERVE_SIG,
                attribute.named_integer("PreserveSig") != Some(0),
            );
        });
        let name = rows.string(&attribute.args.first().and_then(text).unwrap_or_default());
        let import_scope = rows.add(tables::ModuleRef { name });
        let entry = attribute.named("EntryPoint").and_then(text).map(|entry| rows.string(&entry));
        let import_name = entry.unwrap_or_else(|| rows.string(written));
        rows.add(tables::ImplMap { flags, member: method.into(), import_name, import_scope });
    }
}
