//! Constants, attributes and permissions (ECMA-335 II.16.2, II.20, II.21, II.23.3).

use ilkit_keywords::{NULL_CONSTANT, PRIMITIVES, SECURITY_ACTIONS, SUPPRESS_SECURITY, serialized};
use ilkit_metadata::Primitive;

use super::{Alias, Parser, Result};
use crate::blob::{Blob, push_counted};
use crate::lexer::Kind;
use crate::syntax::*;

/// What a value in an attribute is, arrays aside.
#[derive(Clone, Copy)]
enum Element {
    Primitive(Primitive),
    Type,
    Boxed,
}

impl Element {
    fn code(self) -> u8 {
        match self {
            Self::Primitive(primitive) => primitive as u8,
            Self::Type => serialized::TYPE,
            Self::Boxed => serialized::BOXED,
        }
    }
}

impl Parser<'_> {
    /// `= int32(5)`, if that comes next.
    pub(super) fn constant(&mut self) -> Result<Option<Constant>> {
        self.after("=", |parser| {
            let mut bytes = Vec::new();
            let element_type = if parser.eat("nullref") {
                bytes = vec![0; 4];
                NULL_CONSTANT
            } else if let Some(primitive) = parser.eat_any(PRIMITIVES) {
                parser.parenthesised(|parser| parser.scalar(primitive, &mut bytes))?;
                primitive as u8
            } else if parser.at("bytearray") || parser.token.kind == Kind::String {
                bytes =
                    if parser.eat("bytearray") { parser.bytes()? } else { parser.wide_string()? };
                Primitive::String as u8
            } else {
                return Err(parser.expected("a constant such as `int32(5)`"));
            };
            Ok(Constant { element_type, bytes })
        })
    }

    /// Appends a number, character or truth value of the given type.
    pub(super) fn scalar(&mut self, ty: Primitive, out: &mut Vec<u8>) -> Result<()> {
        let Some(size) = ty.fixed_size() else {
            return Err(self.error(self.previous, "there are no constants of this type"));
        };
        let bits = match ty {
            Primitive::Bool if !self.at_number() => self.boolean()?.into(),
            Primitive::Float32 => self.single()?.to_bits().into(),
            Primitive::Float64 => self.double()?.to_bits(),
            _ => self.truncated(8 * size as u32)?,
        };
        out.extend(&bits.to_le_bytes()[..size]);
        Ok(())
    }

    /// An integer of `width` bits. As in other assemblers, a larger one is cut down to size.
    pub(super) fn truncated(&mut self, width: u32) -> Result<u64> {
        let value = self.bits(64)?;
        if width < 64 && !(-(1 << (width - 1))..1 << width).contains(&(value as i64)) {
            self.warn(self.previous, format!("only the low {width} bits of this number are kept"));
        }
        Ok(value)
    }

    pub(super) fn at_attribute(&self) -> bool {
        self.at(".custom") || matches!(self.alias(), Some(Alias::Attribute(_)))
    }

    /// `.custom ...`, which is on `target` unless it names its owner.
    pub(super) fn attribute(&mut self, target: Target) -> Result<Attribute> {
        let start = self.token.span;
        if let Some(Alias::Attribute(attribute)) = self.alias() {
            self.advance();
            let target = if attribute.target == Target::Whole { target } else { attribute.target };
            return Ok(Attribute { target, span: start, ..attribute });
        }
        self.expect(".custom")?;
        let owner = self.at("(").then(|| self.parenthesised(Self::any_ref)).transpose()?;
        let constructor = self.common_method_ref()?;
        let span = self.since(start);
        let value = self.after("=", |parser| match parser.token.text {
            "(" => parser.bytes().map(Blob::from),
            "{" => parser.attribute_arguments(),
            _ => parser.string_bytes().map(|bytes| bytes.into_owned().into()),
        })?;
        let target = owner.map_or(target, Target::Other);
        Ok(Attribute { target, constructor, value: value.unwrap_or_default(), span })
    }

    /// `{ int32(1) property bool Name = bool(true) }`
    fn attribute_arguments(&mut self) -> Result<Blob> {
        self.expect("{")?;
        let mut blob = Blob::from(serialized::PROLOG.to_vec());
        while !matches!(self.token.text, "}" | "field" | "property") {
            if !self.eat(";") {
                self.value(&mut blob)?;
            }
        }
        let (count, named) = self.named_arguments()?;
        blob.bytes.extend((count as u16).to_le_bytes());
        blob.append(named);
        Ok(blob)
    }

    /// Up to and including the closing brace.
    fn named_arguments(&mut self) -> Result<(u32, Blob)> {
        let (mut count, mut blob) = (0, Blob::default());
        while !self.eat("}") {
            if self.eat(";") {
                continue;
            }
            blob.bytes.push(match self.token.text {
                "field" => serialized::FIELD,
                "property" => serialized::PROPERTY,
                _ => return Err(self.expected("`field`, `property` or `}`")),
            });
            self.advance();
            self.argument_type(&mut blob)?;
            push_counted(&mut blob.bytes, self.dotted_name()?.as_bytes());
            self.expect("=")?;
            self.value(&mut blob)?;
            count += 1;
        }
        Ok((count, blob))
    }

    fn argument_type(&mut self, blob: &mut Blob) -> Result<()> {
        let mut ty = Blob::default();
        if self.eat("enum") {
            ty.bytes.push(serialized::ENUM);
            self.reflection_name(&mut ty)?;
        } else {
            ty.bytes.push(self.element()?.code());
        }
        if self.eat_phrase("[]") {
            blob.bytes.push(serialized::ARRAY);
        }
        blob.append(ty);
        Ok(())
    }

    fn element(&mut self) -> Result<Element> {
        match self.eat_any(PRIMITIVES) {
            Some(Primitive::Object) => Ok(Element::Boxed),
            Some(primitive) => Ok(Element::Primitive(primitive)),
            None if self.eat("type") => Ok(Element::Type),
            None => Err(self.expected_among("the type of a value", PRIMITIVES.phrases())),
        }
    }

    /// `int32(1)` or `int32[2](1 2)`
    fn value(&mut self, blob: &mut Blob) -> Result<()> {
        if self.eat("bytearray") {
            blob.bytes.extend(self.bytes()?);
            return Ok(());
        }
        let element = self.element()?;
        self.value_of(element, blob)
    }

    fn value_of(&mut self, element: Element, blob: &mut Blob) -> Result<()> {
        if !self.at("[") {
            return self.parenthesised(|parser| parser.bare_value(element, blob));
        }
        blob.bytes.extend(self.bracketed(Self::int32)?.to_le_bytes());
        self.expect("(")?;
        while !self.eat(")") {
            self.bare_value(element, blob)?;
        }
        Ok(())
    }

    fn bare_value(&mut self, element: Element, blob: &mut Blob) -> Result<()> {
        match element {
            Element::Primitive(Primitive::String) | Element::Type if self.eat("nullref") => {
                blob.bytes.push(serialized::NULL);
            }
            Element::Primitive(Primitive::String) => {
                push_counted(&mut blob.bytes, self.single_quoted()?.as_bytes());
            }
            Element::Primitive(primitive) => self.scalar(primitive, &mut blob.bytes)?,
            Element::Type => self.reflection_name(blob)?,
            Element::Boxed => {
                let boxed = self.element()?;
                if self.at("[") {
                    blob.bytes.push(serialized::ARRAY);
                }
                blob.bytes.push(boxed.code());
                self.nested(|parser| parser.value_of(boxed, blob))?;
            }
        }
        Ok(())
    }

    /// A class, or `class 'its name as reflection spells it'`.
    fn reflection_name(&mut self, blob: &mut Blob) -> Result<()> {
        if self.at("class") && self.peek().kind == Kind::Quoted {
            self.advance();
            push_counted(&mut blob.bytes, self.single_quoted()?.as_bytes());
        } else if let Some(primitive) = self.eat_any(PRIMITIVES) {
            push_counted(&mut blob.bytes, format!("System.{}", primitive.type_name()).as_bytes());
        } else {
            _ = self.eat("class") || self.eat("valuetype");
            blob.push_type_name(self.class_name()?);
        }
        Ok(())
    }

    /// Whether a class or method with these has the flag `HAS_SECURITY` (II.22.26, II.22.37).
    pub(super) fn implies_security(&self, annotations: &Annotations) -> bool {
        let suppresses_checks = |attribute: &Attribute| {
            attribute.target == Target::Whole
                && self.unit.symbols.owner_name(attribute.constructor) == Some(SUPPRESS_SECURITY)
        };
        !annotations.permissions.is_empty() || annotations.attributes.iter().any(suppresses_checks)
    }

    /// `.permissionset ...` or `.permission ...`
    pub(super) fn permission_set(&mut self) -> Result<PermissionSet> {
        let is_single = self.advance().text == ".permission";
        let action = match self.eat_any(SECURITY_ACTIONS) {
            Some(action) => action,
            None if self.at_number() => self.uint16()?,
            None => {
                return Err(self.expected_among("a security action", SECURITY_ACTIONS.phrases()));
            }
        };
        let form = if is_single {
            PermissionForm::Attributes(vec![self.permission()?])
        } else if self.eat_phrase("={") {
            PermissionForm::Attributes(self.list("}", Self::permission)?)
        } else if self.eat("=") || self.eat("bytearray") {
            PermissionForm::Bytes(self.bytes()?)
        } else {
            PermissionForm::Bytes(self.wide_string()?)
        };
        Ok(PermissionSet { action, form })
    }

    fn permission(&mut self) -> Result<Permission> {
        let mut type_name = Blob::default();
        self.reflection_name(&mut type_name)?;
        let (mut property_count, mut properties) = (0, Blob::default());
        if self.eat_phrase("={") {
            (property_count, properties) = self.named_arguments()?;
        } else if self.eat("(") {
            property_count =
                self.list(")", |parser| parser.legacy_property(&mut properties))?.len() as u32;
        }
        Ok(Permission { type_name, property_count, properties })
    }

    /// `"Name" = value`, as in the `.permission` of .NET 1.
    fn legacy_property(&mut self, blob: &mut Blob) -> Result<()> {
        let name = self.single_quoted()?;
        self.expect("=")?;
        let mut value = Vec::new();
        blob.bytes.push(serialized::PROPERTY);
        if self.token.kind == Kind::String {
            blob.bytes.push(Primitive::String as u8);
            push_counted(&mut value, &self.string_bytes()?);
        } else if self.at_number() || self.at("true") || self.at("false") {
            let ty = if self.at_number() { Primitive::Int32 } else { Primitive::Bool };
            blob.bytes.push(ty as u8);
            self.scalar(ty, &mut value)?;
        } else if let Some(ty) = self.eat_any(PRIMITIVES) {
            blob.bytes.push(ty as u8);
            self.parenthesised(|parser| parser.scalar(ty, &mut value))?;
        } else {
            blob.bytes.push(serialized::ENUM);
            self.reflection_name(blob)?;
            self.parenthesised(|parser| {
                let underlying = parser.eat_any(PRIMITIVES).inspect(|_| _ = parser.eat(":"));
                parser.scalar(underlying.unwrap_or(Primitive::Int32), &mut value)
            })?;
        }
        push_counted(&mut blob.bytes, name.as_bytes());
        blob.bytes.extend(value);
        Ok(())
    }

    /// What follows `.param` in a class or method, if it is about a generic parameter.
    pub(super) fn generic_target(&mut self, is_of_method: bool) -> Result<Option<Target>> {
        let is_constraint = self.eat("constraint");
        if !is_constraint && !self.eat("type") {
            return Ok(None);
        }
        let names = if is_of_method { &self.generics.of_method } else { &self.generics.of_class };
        let count = names.count as i128;
        let index = match self.at("[") {
            true => self.bracketed(|parser| parser.integer_in(1..=count))? as u16 - 1,
            false => self.generic_index(is_of_method)? as u16,
        };
        if !is_constraint {
            return Ok(Some(Target::GenericParameter(index)));
        }
        self.expect(",")?;
        Ok(Some(Target::Constraint(index, self.type_spec()?)))
    }
}
