//! Constants, and the arguments of attributes (ECMA-335 II.23.3).

use ilkit_metadata::{HasConstant, HasCustomAttribute, tables, write_compressed_unsigned};

use super::Emitter;
use crate::bound::{Expr, ExprKind};
use crate::constant::Constant;
use crate::symbols::{Known, Origin, Type, TypeDef, TypeKind};

const NULL_STRING: u8 = 0xFF;
const CLASS: u8 = 0x12;
const VECTOR: u8 = 0x1D;
const SYSTEM_TYPE: u8 = 0x50;
const BOXED: u8 = 0x51;
const ENUM: u8 = 0x55;

fn write_scalar(out: &mut Vec<u8>, value: Constant<'_>) {
    match value {
        Constant::Bool(value) => out.push(value.into()),
        Constant::F32(value) => out.extend(value.to_le_bytes()),
        Constant::F64(value) => out.extend(value.to_le_bytes()),
        Constant::String(text) => out.extend(text.iter().flat_map(|unit| unit.to_le_bytes())),
        Constant::Null => out.extend([0; 4]),
        _ => {
            let size = value.known_type().size().unwrap_or_default();
            out.extend(&value.integer().unwrap_or_default().to_le_bytes()[..size]);
        }
    }
}

pub(super) fn write_text(out: &mut Vec<u8>, text: &str) {
    write_compressed_unsigned(out, text.len() as u32);
    out.extend(text.as_bytes());
}

fn element_code(known: Option<Known>) -> u8 {
    known.and_then(Known::primitive).map_or(CLASS, |primitive| primitive as u8)
}

impl<'a> Emitter<'_, 'a> {
    /// `parent` and `marked` are the same row.
    pub(super) fn add_constant(
        &mut self,
        value: Constant<'a>,
        parent: HasConstant,
        marked: HasCustomAttribute,
    ) {
        if let Constant::Decimal(value) = value {
            return self.mark_decimal(value, marked);
        }
        let element_type =
            element_code((value != Constant::Null).then(|| value.known_type())).into();
        let value = self.rows().blob_with(|out| write_scalar(out, value));
        self.rows().add(tables::Constant { element_type, parent, value });
    }

    /// Writes `value`, which is given for something of type `declared`.
    pub(super) fn write_argument(
        &mut self,
        out: &mut Vec<u8>,
        declared: Type<'a>,
        value: &Expr<'a>,
    ) {
        if let ExprKind::Convert(inner, _) = value.kind {
            return self.write_argument(out, declared, inner);
        }
        let mut ty = declared;
        if declared.is(Known::Object) {
            ty = if value.ty.is(Known::Object) { self.symbols.ty(Known::String) } else { value.ty };
            self.write_argument_type(out, ty);
        }
        match (value.kind, ty.vector_element()) {
            (ExprKind::Constant(Constant::Null), Some(_)) => out.extend(u32::MAX.to_le_bytes()),
            (ExprKind::Constant(Constant::Null), None) => out.push(NULL_STRING),
            (ExprKind::Constant(Constant::String(text)), _) => {
                write_text(out, &String::from_utf16_lossy(text))
            }
            (ExprKind::Constant(value), _) => write_scalar(out, value),
            (ExprKind::Typeof { of, is_unbound }, _) => {
                write_text(out, &self.qualified_name(of, is_unbound))
            }
            (ExprKind::NewArray(array), Some(element)) => {
                out.extend((array.elements.len() as u32).to_le_bytes());
                array.elements.iter().for_each(|value| self.write_argument(out, element, value));
            }
            _ => self.symbols.error(
                "CS0182",
                value.span,
                "an attribute's argument must be a constant, a `typeof` or an array",
            ),
        }
    }

    pub(super) fn write_argument_type(&mut self, out: &mut Vec<u8>, ty: Type<'a>) {
        match (ty.known(), ty.vector_element()) {
            (_, Some(element)) => {
                out.push(VECTOR);
                self.write_argument_type(out, element);
            }
            _ if ty.is_enum() => {
                out.push(ENUM);
                write_text(out, &self.qualified_name(ty, false));
            }
            (Some(Known::Object), _) => out.push(BOXED),
            (Some(Known::Type), _) => out.push(SYSTEM_TYPE),
            (known, _) => out.push(element_code(known)),
        }
    }

    /// As `Type.GetType` takes it.
    fn qualified_name(&mut self, ty: Type<'a>, is_unbound: bool) -> String {
        let name = self.reflection_name(ty, is_unbound);
        let innermost =
            std::iter::successors(Some(ty), |ty| ty.array_element().or(ty.pointee())).last();
        let outermost = innermost.and_then(Type::def).and_then(|def| def.and_enclosing().last());
        let Some(def @ &TypeDef { origin: Origin::Imported(assembly, _), .. }) = outermost else {
            return name;
        };
        let assembly = self.assembly_ref(def, assembly);
        let rows = &self.image.metadata;
        format!("{name}, {}", rows.text(rows.row(assembly).name))
    }

    fn reflection_name(&mut self, ty: Type<'a>, is_unbound: bool) -> String {
        match ty.kind() {
            TypeKind::Named(def, args) if is_unbound || args.is_empty() => definition_name(def),
            TypeKind::Named(def, args) => {
                let args: Vec<_> = args
                    .iter()
                    .map(|&arg| format!("[{}]", self.qualified_name(arg, false)))
                    .collect();
                format!("{}[{}]", definition_name(def), args.join(","))
            }
            TypeKind::Array(element, rank) => {
                format!(
                    "{}[{}]",
                    self.reflection_name(element, false),
                    ",".repeat(usize::from(rank) - 1)
                )
            }
            TypeKind::Pointer(pointee) => self.reflection_name(pointee, false) + "*",
            TypeKind::Param(_) | TypeKind::Error => String::new(),
        }
    }
}

fn definition_name(def: &TypeDef<'_>) -> String {
    let name = def.metadata_name().replace(',', "\\,");
    match (def.enclosing, def.namespace.full_name) {
        (Some(outer), _) => format!("{}+{name}", definition_name(outer)),
        (None, "") => name,
        (None, namespace) => format!("{namespace}.{name}"),
    }
}
