//! Fields and constants.

use ilkit_metadata::flags::FieldFlags;
use ilkit_metadata::{HasConstant, HasSemantics, Primitive, tables};
use ilkit_types::{Field, FieldOrigin, Type};

use super::attributes::INTEROP;
use super::{Class, Writer, access_in};
use crate::ir::*;
use crate::numbers::number_from;
use crate::print::accessed_by_field;

impl Writer<'_> {
    /// Writes a field, or the property or event that C# makes it for, which it then returns.
    pub(super) fn field(&mut self, class: &Class, field: Field) -> Option<HasSemantics> {
        let cx = self.cx;
        let (info, ty) = (cx.field(field), cx.field_type(field));
        let FieldOrigin::Defined(_, id) = info.origin else { return None };
        let accessor_names = match accessed_by_field(cx, field) {
            Some(property) => vec![format!("get_{property}"), format!("set_{property}")],
            None if cx.is_delegate(ty) => vec![format!("add_{}", cx.field_name(field))],
            None => Vec::new(),
        };
        let accessor = accessor_names
            .iter()
            .find_map(|name| cx.accessor(cx.methods_named(class.ty, name).next()?));
        if let Some(accessor) = accessor {
            if !class.construction.implied.contains(&field) {
                self.property_or_event(class, accessor, Some(field));
            }
            return accessor.owner;
        }

        self.field_layout(field, "");
        self.attributes(id, "");
        let has = |flag| info.flags.contains(flag);
        let initializer = class.construction.initializer(field);
        let is_constant = has(FieldFlags::LITERAL)
            || initializer.is_some() && cx.is_marked(id, "DecimalConstantAttribute");
        let words = [
            (true, access_in(cx, class.ty, info.flags.bits())),
            (is_constant, "const "),
            (info.is_static() && !is_constant, "static "),
            (has(FieldFlags::INIT_ONLY) && !is_constant, "readonly "),
            (cx.is_volatile(field), "volatile "),
            (cx.is_marked(id, "RequiredMemberAttribute"), "required "),
        ];
        let modifiers: String =
            words.into_iter().filter(|word| word.0).map(|word| word.1).collect();
        self.member_with(&modifiers, |writer| {
            match cx.referent(ty) {
                Some(target) if cx.is_marked(id, "IsReadOnlyAttribute") => {
                    writer.put("ref readonly ").ty(target)
                }
                _ => writer.ty(ty),
            };
            let name = writer.field_name(field);
            writer.put(" ").put(&name);
            let data = || number_from(cx.field_data(field)?, cx.number(ty)?, ty);
            let value = if has(FieldFlags::LITERAL) {
                writer.constant(id.into(), ty)
            } else {
                has(FieldFlags::HAS_RVA).then(data).flatten()
            };
            match value {
                Some(value) => _ = writer.put(" = ").targeted(&value),
                None => writer.initializer(class, field),
            }
            writer.put(";");
        });
        None
    }

    pub(super) fn initializer(&mut self, class: &Class, field: Field) {
        if let Some(initializer) = class.construction.initializer(field) {
            self.put(" = ").put(&initializer.text).is_unsafe |= initializer.is_unsafe;
        }
    }

    /// The attributes that are flags and rows of other tables in the metadata.
    pub(super) fn field_layout(&mut self, field: Field, target: &str) {
        let (cx, info) = (self.cx, self.cx.field(field));
        if let Some(offset) = cx.field_offset(field) {
            self.line()
                .put("[")
                .put(target)
                .attribute_name(INTEROP, "FieldOffset")
                .put("(")
                .number(offset)
                .put(")]");
        }
        if info.flags.contains(FieldFlags::NOT_SERIALIZED) {
            self.line().put("[").put(target).attribute_name("System", "NonSerialized").put("]");
        }
        if let (FieldOrigin::Defined(_, id), true) =
            (info.origin, info.flags.contains(FieldFlags::HAS_MARSHAL))
        {
            self.marshal(id.into())
                .into_iter()
                .for_each(|text| _ = self.line().put("[").put(target).put(&text).put("]"));
        }
    }

    /// The value of a constant field, or the default of a parameter.
    pub(super) fn constant(&self, owner: HasConstant, ty: Type) -> Option<Expr> {
        let (cx, image) = (self.cx, self.cx.image(self.cx.module));
        let row = image.find_row::<tables::Constant>(owner).ok()??;
        let bytes = image.blob(row.value).ok()?;
        let plain = cx.nullable_underlying(ty).unwrap_or(ty);
        match Primitive::from_code(row.element_type as u8) {
            Some(Primitive::String) => {
                let units = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
                Some(Expr::leaf(Kind::Text(units.collect()), Type::STRING))
            }
            Some(number) if cx.is_enum(plain) => number_from(bytes, number, plain),
            Some(number) if cx.as_missing(plain).is_some() => {
                Some(number_from(bytes, number, Type::of(number))?.cast(plain))
            }
            Some(number)
                if crate::numbers::is_small(number)
                    && !matches!(number, Primitive::Bool | Primitive::Char) =>
            {
                number_from(bytes, number, Type::INT32)
            }
            Some(number) => number_from(bytes, number, Type::of(number)),
            None => Some(Expr::leaf(Kind::Default, ty)),
        }
    }
}
