//! Attributes that stand for flags and rows, and are stored as those (ECMA-335 II.21.2.1).

use ilkit_keywords::{native, serialized};
use ilkit_metadata::flags::*;
use ilkit_metadata::{
    HasCustomAttribute as Owner, MethodDefId, Primitive, Reader, TypeDefId, TypeSig, tables,
    write_compressed_unsigned,
};

use super::Linker;
use crate::blob::{push_counted, push_native_length};
use crate::syntax::Attribute;

/// An attribute's value. None of these has more than one fixed argument.
#[derive(Default)]
struct Arguments<'b> {
    fixed: Value<'b>,
    named: Vec<(&'b str, Value<'b>)>,
}

#[derive(Clone, Copy, Default)]
struct Value<'b> {
    number: u32,
    text: &'b str,
}

impl<'a> Linker<'a> {
    /// Says whether the attribute was such a one.
    pub(super) fn fold_pseudo_attribute(
        &mut self,
        owner: Owner,
        attribute: &Attribute,
        value: &[u8],
    ) -> bool {
        let Some(class) = self.attribute_class(attribute) else { return false };
        let namespaces =
            ["System.Runtime.InteropServices.", "System.Runtime.CompilerServices.", "System."];
        let name = namespaces.iter().find_map(|namespace| class.strip_prefix(namespace));
        let Some(name) = name.and_then(|name| name.strip_suffix("Attribute")) else { return false };
        let arguments = self.decode_arguments(attribute, value);
        let metadata = &mut self.builder.metadata;
        match (name, owner, arguments) {
            ("Serializable", Owner::TypeDef(id), _) => {
                metadata.update(id, |row| row.flags |= TypeFlags::SERIALIZABLE)
            }
            ("ComImport", Owner::TypeDef(id), _) => {
                metadata.update(id, |row| row.flags |= TypeFlags::IMPORT)
            }
            ("SpecialName", Owner::TypeDef(id), _) => {
                metadata.update(id, |row| row.flags |= TypeFlags::SPECIAL_NAME)
            }
            ("SpecialName", Owner::Field(id), _) => {
                metadata.update(id, |row| row.flags |= FieldFlags::SPECIAL_NAME)
            }
            ("SpecialName", Owner::MethodDef(id), _) => {
                metadata.update(id, |row| row.flags |= MethodFlags::SPECIAL_NAME)
            }
            ("NonSerialized", Owner::Field(id), _) => {
                metadata.update(id, |row| row.flags |= FieldFlags::NOT_SERIALIZED)
            }
            ("In", Owner::Param(id), _) => metadata.update(id, |row| row.flags |= ParamFlags::IN),
            ("Out", Owner::Param(id), _) => metadata.update(id, |row| row.flags |= ParamFlags::OUT),
            ("Optional", Owner::Param(id), _) => {
                metadata.update(id, |row| row.flags |= ParamFlags::OPTIONAL)
            }
            ("PreserveSig", Owner::MethodDef(id), _) => {
                metadata.update(id, |row| row.impl_flags |= MethodImplFlags::PRESERVE_SIG);
            }
            ("MethodImpl", Owner::MethodDef(id), Some(arguments)) => {
                let bits = arguments.fixed.number | arguments.number("MethodCodeType").unwrap_or(0);
                metadata.update(id, |row| {
                    row.impl_flags |= MethodImplFlags::from_bits_retain(bits as u16)
                });
            }
            ("FieldOffset", Owner::Field(field), Some(arguments)) => {
                metadata.add(tables::FieldLayout { offset: arguments.fixed.number, field });
            }
            ("StructLayout", Owner::TypeDef(id), Some(arguments)) => {
                self.fold_layout(id, &arguments)
            }
            ("DllImport", Owner::MethodDef(id), Some(arguments)) => {
                self.fold_import(id, &arguments, attribute)
            }
            ("MarshalAs", Owner::Field(id), Some(arguments)) => {
                metadata.update(id, |row| row.flags |= FieldFlags::HAS_MARSHAL);
                self.add_marshal(id.into(), Some(&arguments.native_type()));
            }
            ("MarshalAs", Owner::Param(id), Some(arguments)) => {
                metadata.update(id, |row| row.flags |= ParamFlags::HAS_MARSHAL);
                self.add_marshal(id.into(), Some(&arguments.native_type()));
            }
            _ => return false,
        }
        true
    }

    fn decode_arguments<'b>(
        &self,
        attribute: &Attribute,
        value: &'b [u8],
    ) -> Option<Arguments<'b>> {
        let constructor = self.symbols_at(attribute.constructor.0).callee(attribute.constructor)?;
        let mut reader = Reader::new(value).after(serialized::PROLOG.len()).ok()?;
        let mut arguments = Arguments::default();
        if let Some(ty) = constructor.parameters.first() {
            let primitive =
                if let TypeSig::Primitive(primitive) = ty { *primitive } else { Primitive::Int32 };
            arguments.fixed = read_value(&mut reader, primitive)?;
        }
        for _ in 0..reader.u16().ok()? {
            let [_field_or_property, code] = reader.array().ok()?;
            let primitive = match code {
                serialized::TYPE => Primitive::String,
                serialized::ENUM => {
                    read_value(&mut reader, Primitive::String).and(Some(Primitive::Int32))?
                }
                _ => Primitive::from_code(code)?,
            };
            let name = read_value(&mut reader, Primitive::String)?.text;
            arguments.named.push((name, read_value(&mut reader, primitive)?));
        }
        Some(arguments)
    }

    fn fold_layout(&mut self, parent: TypeDefId, arguments: &Arguments) {
        let layout = match arguments.fixed.number {
            0 => TypeFlags::SEQUENTIAL_LAYOUT,
            1 => TypeFlags::EXTENDED_LAYOUT,
            2 => TypeFlags::EXPLICIT_LAYOUT,
            _ => TypeFlags::AUTO_LAYOUT,
        };
        let strings = match arguments.number("CharSet") {
            Some(3) => TypeFlags::UNICODE,
            Some(4) => TypeFlags::AUTO_CHAR,
            _ => TypeFlags::ANSI,
        };
        let decided = TypeFlags::LAYOUT_MASK | TypeFlags::STRING_FORMAT_MASK;
        self.builder
            .metadata
            .update(parent, |row| row.flags = row.flags.difference(decided) | layout | strings);
        let packing = arguments.number("Pack");
        let size = arguments.number("Size");
        if packing.or(size).is_some() {
            let packing_size = packing.unwrap_or(0) as u16;
            let class_size = size.unwrap_or(0);
            self.add(tables::ClassLayout { packing_size, class_size, parent });
        }
    }

    fn fold_import(&mut self, method: MethodDefId, arguments: &Arguments, attribute: &Attribute) {
        let mut flags = PInvokeFlags::empty();
        for &(name, Value { number, .. }) in &arguments.named {
            flags |= match (name, number) {
                ("CharSet", 2) => PInvokeFlags::ANSI,
                ("CharSet", 3) => PInvokeFlags::UNICODE,
                ("CharSet", 4) => PInvokeFlags::AUTO_CHAR,
                ("ExactSpelling", 1) => PInvokeFlags::NO_MANGLE,
                ("SetLastError", 1) => PInvokeFlags::LAST_ERROR,
                ("BestFitMapping", 0) => PInvokeFlags::BEST_FIT_OFF,
                ("BestFitMapping", _) => PInvokeFlags::BEST_FIT_ON,
                ("ThrowOnUnmappableChar", 0) => PInvokeFlags::CHAR_MAP_ERROR_OFF,
                ("ThrowOnUnmappableChar", _) => PInvokeFlags::CHAR_MAP_ERROR_ON,
                _ => continue,
            };
        }
        // The values of `CallingConvention` are those of the flags, shifted.
        let convention = (arguments.number("CallingConvention").unwrap_or(1) << 8) as u16;
        flags |= PInvokeFlags::from_bits_retain(convention) & PInvokeFlags::CONVENTION_MASK;
        let import_name = match arguments.get("EntryPoint") {
            Some(function) => self.name(function.text, attribute.span),
            None => self.builder.metadata.row(method).name,
        };
        let import_scope = self.module_ref(arguments.fixed.text, attribute.span);
        self.add(tables::ImplMap { flags, member: method.into(), import_name, import_scope });
        self.builder.metadata.update(method, |row| {
            row.flags |= MethodFlags::PINVOKE_IMPL;
            row.impl_flags
                .set(MethodImplFlags::PRESERVE_SIG, arguments.number("PreserveSig") != Some(0));
        });
    }
}

impl<'b> Arguments<'b> {
    fn get(&self, name: &str) -> Option<Value<'b>> {
        self.named.iter().find(|argument| argument.0 == name).map(|argument| argument.1)
    }

    fn number(&self, name: &str) -> Option<u32> {
        self.get(name).map(|value| value.number)
    }

    /// The descriptor that a `MarshalAsAttribute` stands for (II.23.4).
    fn native_type(&self) -> Vec<u8> {
        const LARGEST_COMPRESSED: u32 = (1 << 29) - 1;
        let number = |name| self.number(name).map(|number| number.min(LARGEST_COMPRESSED));
        let text = |name| self.get(name).map(|value| value.text);
        let (code, count) = (self.fixed.number as u8, number("SizeConst"));
        let element = number("ArraySubType");
        let (numbers, texts) = match code {
            native::ARRAY => (vec![element.or(Some(native::UNSPECIFIED.into()))], vec![]),
            native::FIXED_STRING => (vec![count.or(Some(0))], vec![]),
            native::FIXED_ARRAY => (vec![count.or(Some(1)), element], vec![]),
            native::SAFE_ARRAY => (
                vec![number("SafeArraySubType").or(Some(0))],
                Vec::from_iter(text("SafeArrayUserDefinedSubType")),
            ),
            native::CUSTOM => {
                let marshaller = text("MarshalType").or(text("MarshalTypeRef"));
                let texts = [None, None, marshaller, text("MarshalCookie")];
                (vec![], texts.map(Option::unwrap_or_default).into())
            }
            _ => (vec![number("IidParameterIndex")], vec![]),
        };
        let mut blob = vec![code];
        numbers.into_iter().flatten().for_each(|item| write_compressed_unsigned(&mut blob, item));
        texts.iter().for_each(|item| push_counted(&mut blob, item.as_bytes()));
        if code == native::ARRAY {
            push_native_length(&mut blob, count, number("SizeParamIndex"));
        }
        blob
    }
}

fn read_value<'b>(reader: &mut Reader<'b>, ty: Primitive) -> Option<Value<'b>> {
    if ty == Primitive::String {
        let length = reader.compressed_unsigned().ok()?;
        let text = str::from_utf8(reader.take(length as usize).ok()?.rest()).ok()?;
        return Some(Value { number: 0, text });
    }
    let bytes = reader.take(ty.fixed_size()?).ok()?.rest();
    let number = bytes.iter().take(4).rfold(0, |high, &byte| high << 8 | u32::from(byte));
    Some(Value { number, text: "" })
}
