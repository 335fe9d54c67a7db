//! The value of an attribute, spelt out (ECMA-335 II.23.3).
//!
//! Everything here gives `None` for bytes that the text would not bring back exactly.

use ilkit_keywords::serialized;
use ilkit_metadata::flags::FieldFlags;
use ilkit_metadata::*;

use super::Printer;

const DEEPEST_BOX: usize = 16;

/// The type of an argument.
#[derive(Clone, Copy)]
struct Kind<'b> {
    element: Element<'b>,
    is_array: bool,
}

#[derive(Clone, Copy)]
enum Element<'b> {
    Primitive(Primitive),
    Type,
    Boxed,
    /// One that the bytes name. Its size is not there; if it is not 4, the rest will not parse.
    Enum(&'b str),
}

impl Printer<'_> {
    /// Prints `{ int32(1) ... }`, or nothing if only the bytes will do.
    pub(super) fn attribute_arguments(
        &mut self,
        constructor: CustomAttributeType,
        value: &[u8],
    ) -> bool {
        let start = self.out.len();
        let is_printed = self.arguments(constructor, &mut Reader::new(value)).is_some();
        if !is_printed {
            self.out.truncate(start);
        }
        is_printed
    }

    fn arguments(&mut self, constructor: CustomAttributeType, bytes: &mut Reader) -> Option<()> {
        let signature =
            self.image.method_signature(self.member_signature(constructor.into()).ok()?).ok()?;
        (bytes.array() == Ok(serialized::PROLOG)).then_some(())?;
        self.put("{ ");
        for parameter in &signature.parameters {
            self.value(self.kind_of(parameter)?, bytes, 0)?;
            self.put(" ");
        }
        for _ in 0..bytes.u16().ok()? {
            self.put(match bytes.u8().ok()? {
                serialized::FIELD => "field ",
                serialized::PROPERTY => "property ",
                _ => return None,
            });
            let kind = read_kind(bytes)?;
            match kind.element {
                Element::Enum(name) => self.put("enum class ").quoted(name, '\''),
                element => self.element(element),
            };
            self.put(if kind.is_array { "[] " } else { " " })
                .quoted(read_text(bytes)??, '\'')
                .put(" = ");
            self.value(kind, bytes, 0)?;
            self.put(" ");
        }
        self.put("}");
        bytes.is_empty().then_some(())
    }

    fn kind_of(&self, parameter: &TypeSig) -> Option<Kind<'static>> {
        let (ty, is_array) = match parameter.unmodified() {
            TypeSig::Vector(element) => (&**element, true),
            ty => (ty, false),
        };
        let element = match *ty {
            TypeSig::Primitive(Primitive::Object) => Element::Boxed,
            TypeSig::Primitive(primitive) => Element::Primitive(primitive),
            TypeSig::Named(NamedType { is_value_type: false, .. }) => Element::Type,
            TypeSig::Named(named) => {
                Element::Primitive(self.underlying_type(named.row).unwrap_or(Primitive::Int32))
            }
            _ => return None,
        };
        Some(Kind { element, is_array })
    }

    fn underlying_type(&self, enumeration: TypeDefOrRef) -> Option<Primitive> {
        let TypeDefOrRef::TypeDef(class) = enumeration else { return None };
        let mut fields = self.image.fields(class).ok()?.flat_map(|id| self.image.row(id));
        let value = fields.find(|field| !field.flags.contains(FieldFlags::STATIC))?;
        let TypeSig::Primitive(primitive) = self.image.field_signature(value.signature).ok()?
        else {
            return None;
        };
        Some(primitive)
    }

    fn element(&mut self, element: Element) -> &mut Self {
        match element {
            Element::Primitive(primitive) => self.primitive(primitive),
            Element::Type => self.put("type"),
            Element::Boxed => self.put("object"),
            Element::Enum(_) => self.primitive(Primitive::Int32),
        }
    }

    fn value(&mut self, kind: Kind, bytes: &mut Reader, depth: usize) -> Option<()> {
        self.element(kind.element);
        let count = if kind.is_array { bytes.u32().ok()? as i32 } else { 1 };
        if kind.is_array {
            self.put("[").number(count).put("]");
        }
        self.put("(");
        for _ in 0..count {
            self.bare_value(kind.element, bytes, depth)?;
            self.put(" ");
        }
        self.trim().put(")");
        Some(())
    }

    fn bare_value(&mut self, element: Element, bytes: &mut Reader, depth: usize) -> Option<()> {
        match element {
            Element::Primitive(Primitive::String) | Element::Type => match read_text(bytes)? {
                Some(text) => self
                    .put(if matches!(element, Element::Type) { "class " } else { "" })
                    .quoted(text, '\''),
                None => self.put("nullref"),
            },
            Element::Primitive(ty) => self.scalar(ty, bytes.take(ty.fixed_size()?).ok()?.rest()),
            Element::Enum(_) => self.scalar(Primitive::Int32, bytes.take(4).ok()?.rest()),
            Element::Boxed => {
                // The grammar has no way to box an enum.
                let boxed =
                    read_kind(bytes).filter(|kind| !matches!(kind.element, Element::Enum(_)))?;
                return self.value(
                    boxed,
                    bytes,
                    Some(depth + 1).filter(|&depth| depth < DEEPEST_BOX)?,
                );
            }
        };
        Some(())
    }
}

fn read_kind<'b>(bytes: &mut Reader<'b>) -> Option<Kind<'b>> {
    let is_array = bytes.peek() == Some(serialized::ARRAY);
    bytes.take(is_array.into()).ok()?;
    let element = match bytes.u8().ok()? {
        serialized::TYPE => Element::Type,
        serialized::BOXED => Element::Boxed,
        serialized::ENUM => Element::Enum(read_text(bytes)??),
        code => {
            Element::Primitive(Primitive::from_code(code).filter(|&ty| ty != Primitive::Object)?)
        }
    };
    Some(Kind { element, is_array })
}

/// The inner `None` is a null string.
pub(super) fn read_text<'b>(bytes: &mut Reader<'b>) -> Option<Option<&'b str>> {
    if bytes.peek() == Some(serialized::NULL) {
        return bytes.u8().ok().map(|_| None);
    }
    let length = read_number(bytes)?;
    str::from_utf8(bytes.take(length as usize).ok()?.rest()).ok().map(Some)
}

/// A compressed number, if it is in its shortest form.
pub(super) fn read_number(bytes: &mut Reader) -> Option<u32> {
    let (start, mut shortest) = (bytes.offset(), Vec::new());
    let number = bytes.compressed_unsigned().ok()?;
    write_compressed_unsigned(&mut shortest, number);
    (bytes.offset() - start == shortest.len()).then_some(number)
}
