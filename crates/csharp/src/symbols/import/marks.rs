//! Reading a reference's marking attributes and constants.

use ilkit_metadata::tables::{Constant as ConstantRow, CustomAttribute};
use ilkit_metadata::{
    CustomAttributeType, HasConstant, HasCustomAttribute, MemberRefParent, NamedType, Primitive,
    Reader, Result, TypeDefOrRef, TypeSig,
};

use super::Assembly;
use crate::constant::{Constant, Decimal};
use crate::symbols::{Mark, MarkArg, Marks};

/// The byte that stands for a null string in an attribute's value (ECMA-335 II.23.3).
const NULL_STRING: u8 = 0xFF;

impl<'a> Assembly<'a> {
    pub(in crate::symbols) fn marks(&self, parent: HasCustomAttribute) -> Marks<'a> {
        let rows = self.image.find::<CustomAttribute>(parent);
        let read = |id| self.or_report(self.image.row(id).and_then(|row| self.read_mark(row)))?;
        Marks(self.symbols.collect(rows.filter_map(read)))
    }

    fn read_mark(&self, row: CustomAttribute) -> Result<Option<(Mark, &'a [MarkArg<'a>])>> {
        let (class, signature): (TypeDefOrRef, _) = match row.constructor {
            CustomAttributeType::MethodDef(id) => {
                (self.image.method_owner(id)?.into(), self.image.row(id)?.signature)
            }
            CustomAttributeType::MemberRef(id) => {
                let constructor = self.image.row(id)?;
                let MemberRefParent::TypeRef(class) = constructor.parent else { return Ok(None) };
                (class.into(), constructor.signature)
            }
        };
        let (namespace, name) = self.namespace_and_name(class)?;
        let Some(mark) = Mark::of_attribute(namespace, name) else { return Ok(None) };
        let mut value = self.image.blob_reader(row.value)?;
        let _prolog = value.u16()?;
        let mut args = Vec::new();
        for param in &self.image.method_signature(signature)?.parameters {
            read_argument(param, &mut value, &mut args)?;
        }
        for _ in 0..value.u16()? {
            let (_field_or_property, code) = (value.u8()?, value.u8()?);
            if Primitive::from_code(code) != Some(Primitive::Bool) {
                break;
            }
            read_argument(&Primitive::String.into(), &mut value, &mut args)?;
            read_argument(&Primitive::Bool.into(), &mut value, &mut args)?;
        }
        Ok(Some((mark, self.symbols.slice(&args))))
    }

    /// The value of a constant or an optional parameter.
    pub(super) fn constant(
        &self,
        parent: HasConstant,
        marks: Marks<'a>,
    ) -> Result<Option<Constant<'a>>> {
        let Some(row) = self.image.find_row::<ConstantRow>(parent)? else {
            return Ok(marks.get(Mark::DecimalConstant).and_then(decimal));
        };
        let mut value = self.image.blob_reader(row.value)?;
        Ok(Some(match Primitive::from_code(row.element_type as u8) {
            Some(Primitive::Bool) => Constant::Bool(value.u8()? != 0),
            Some(Primitive::Char) => Constant::Char(value.u16()?),
            Some(Primitive::Int8) => Constant::I8(value.u8()?.cast_signed()),
            Some(Primitive::UInt8) => Constant::U8(value.u8()?),
            Some(Primitive::Int16) => Constant::I16(value.u16()?.cast_signed()),
            Some(Primitive::UInt16) => Constant::U16(value.u16()?),
            Some(Primitive::Int32) => Constant::I32(value.u32()?.cast_signed()),
            Some(Primitive::UInt32) => Constant::U32(value.u32()?),
            Some(Primitive::Int64) => Constant::I64(value.u64()?.cast_signed()),
            Some(Primitive::UInt64) => Constant::U64(value.u64()?),
            Some(Primitive::Float32) => Constant::F32(f32::from_bits(value.u32()?)),
            Some(Primitive::Float64) => Constant::F64(f64::from_bits(value.u64()?)),
            Some(Primitive::String) => {
                let units = value.rest().as_chunks().0.iter().copied().map(u16::from_le_bytes);
                Constant::String(self.symbols.collect(units))
            }
            _ => Constant::Null,
        }))
    }
}

fn read_argument<'a>(
    param: &TypeSig,
    value: &mut Reader<'a>,
    args: &mut Vec<MarkArg<'a>>,
) -> Result<()> {
    match param {
        TypeSig::Primitive(Primitive::Bool | Primitive::UInt8) => {
            args.push(MarkArg::Integer(value.u8()?.into()))
        }
        TypeSig::Primitive(Primitive::Int32 | Primitive::UInt32)
        | TypeSig::Named(NamedType { is_value_type: true, .. }) => {
            args.push(MarkArg::Integer(value.u32()?.cast_signed().into()));
        }
        TypeSig::Vector(element) => {
            for _ in 0..value.u32()?.cast_signed() {
                read_argument(element, value, args)?;
            }
        }
        _ if value.peek() == Some(NULL_STRING) => args.push(value.u8().map(|_| MarkArg::Null)?),
        _ => {
            let length = value.count()?;
            let text = str::from_utf8(value.take(length)?.rest());
            args.push(MarkArg::Text(text.map_err(|_| value.error("a string is not UTF-8"))?));
        }
    }
    Ok(())
}

fn decimal<'a>(args: &[MarkArg<'a>]) -> Option<Constant<'a>> {
    let words: Vec<u32> =
        args.iter().filter_map(MarkArg::integer).map(|word| word as u32).collect();
    let &[scale, sign, high, middle, low] = words.as_slice() else { return None };
    let scale = scale.min(Decimal::MAX_SCALE);
    Some(Constant::Decimal(Decimal::from_parts(low, middle, high, sign != 0, scale)))
}
