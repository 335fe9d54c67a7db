//! Classes, with their fields, properties and events (ECMA-335 II.10, II.16 to II.18).

use ilkit_diagnostic::Span;
use ilkit_keywords::{ACCESSORS, flags, split_twin_suffix};
use ilkit_metadata::flags::{EventFlags, FieldFlags, PropertyFlags, TypeFlags};
use ilkit_metadata::{CallingConvention, Signature};

use super::cursor::WrittenFlags;
use super::references::Receiver;
use super::types::GenericList;
use super::{Parser, Result};
use crate::symbols::{Scope, Symbol, SymbolId, TypeName};
use crate::syntax::*;

const CLASS_DIRECTIVES: [&str; 14] = [
    ".method",
    ".field",
    ".class",
    ".property",
    ".event",
    ".custom",
    ".data",
    ".size",
    ".pack",
    ".override",
    ".param",
    ".interfaceimpl",
    ".permissionset",
    ".line",
];

/// What the members of a class need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Enclosing {
    pub(super) symbol: SymbolId,
    pub(super) base: Option<SymbolId>,
    pub(super) flags: TypeFlags,
}

/// What a `.custom` among the members of a class is on.
#[derive(Clone, Copy)]
enum Subject {
    Class(Target),
    LastField,
}

impl<'a> Parser<'a> {
    /// What follows `.class`.
    pub(super) fn class(&mut self) -> Result<()> {
        let outer_generics = std::mem::take(&mut self.generics.of_class);
        let parsed = self
            .generic_head(Self::class_head)
            .and_then(|(class, is_exact)| self.class_body(class, is_exact));
        self.generics.of_class = outer_generics;
        parsed
    }

    /// Also says whether the flags are exact.
    fn class_head(&mut self) -> Result<(Class<'a>, bool)> {
        let (written, implied_base) = self.class_flags()?;
        let start = self.token.span;
        let mut name = self.type_name()?;
        let span = self.since(start);
        let scope = self.enclosing.last().map_or(Scope::Here, |outer| Scope::Within(outer.symbol));
        if scope == Scope::Here && !self.namespace.is_empty() {
            name = TypeName::new(format!("{}{}", self.namespace, name.full));
        }
        let has_base = !matches!(&*name.full, "System.Object" | "<Module>");
        let is_enum_itself = name.full == "System.Enum";
        let symbol = self.intern(Symbol::Class(scope, name), start);

        let generics = self.generic_parameters()?;
        self.generics.of_class = GenericList::of(&generics);
        let mut extends = self.after("extends", Self::type_spec)?;
        let mut implements = Vec::new();
        while self.eat(if implements.is_empty() { "implements" } else { "," }) {
            implements.push(self.type_spec()?);
        }

        let mut flags = TypeFlags::from_bits_retain(written.bits);
        if has_base
            && self.options.inherits_object
            && !written.are_exact
            && !flags.contains(TypeFlags::INTERFACE)
        {
            let implied = Symbol::Class(Scope::Core, TypeName::new(implied_base));
            extends = extends.or_else(|| Some(self.unit.symbols.intern(implied, span)));
        }
        let is_struct = !is_enum_itself && self.is_named(extends, "System.ValueType");
        if !written.are_exact {
            flags = self.repair_class(flags, is_struct, span);
        }
        let is_value_type = is_struct || self.is_named(extends, "System.Enum");
        let (annotations, members) = Default::default();
        let class = Class {
            symbol,
            span,
            flags,
            is_value_type,
            generics,
            extends,
            implements,
            packing: None,
            size: None,
            annotations,
            members,
        };
        Ok((class, written.are_exact))
    }

    /// Also gives the base class that the flags imply.
    fn class_flags(&mut self) -> Result<(WrittenFlags, &'static str)> {
        let (mut written, mut base) = (WrittenFlags::default(), "System.Object");
        // A last word is the name, so that new keywords break no old text.
        while !matches!(self.peek().text, "{" | "<" | "extends" | "implements") {
            if self.eat("value") {
                (written.bits, base) =
                    (written.bits | TypeFlags::SEALED.bits(), "System.ValueType");
            } else if self.eat("enum") {
                (written.bits, base) = (written.bits | TypeFlags::SEALED.bits(), "System.Enum");
            } else if !self.eat_flag(flags::CLASS, &mut written)? {
                break;
            }
        }
        Ok((written, base))
    }

    fn is_named(&self, class: Option<SymbolId>, full_name: &str) -> bool {
        let symbol = class.map(|class| self.unit.symbols.get(class).0);
        matches!(symbol, Some(Symbol::Class(_, name)) if name.full == full_name)
    }

    /// Mends what ilasm mends, which generators of IL have come to rely on.
    fn repair_class(&mut self, mut flags: TypeFlags, is_value_type: bool, span: Span) -> TypeFlags {
        if flags.contains(TypeFlags::INTERFACE) {
            flags |= TypeFlags::ABSTRACT;
        }
        if is_value_type && !flags.contains(TypeFlags::SEALED) {
            self.warn(span, "a value type must be sealed, so `sealed` is assumed");
            flags |= TypeFlags::SEALED;
        }
        let visibility = flags & TypeFlags::VISIBILITY_MASK;
        let says_nested = visibility != TypeFlags::PUBLIC && visibility != TypeFlags::NOT_PUBLIC;
        let (repaired, phrase) = match (visibility, self.enclosing.is_empty()) {
            (_, is_outermost) if is_outermost != says_nested => return flags,
            (TypeFlags::PUBLIC, _) => (TypeFlags::NESTED_PUBLIC, "nested public"),
            (TypeFlags::NOT_PUBLIC, _) => (TypeFlags::NESTED_PRIVATE, "nested private"),
            (TypeFlags::NESTED_PUBLIC, _) => (TypeFlags::PUBLIC, "public"),
            _ => (TypeFlags::NOT_PUBLIC, "private"),
        };
        let nested = if says_nested { "not nested" } else { "nested" };
        self.warn(span, format!("this class is {nested}, so `{phrase}` is assumed"));
        flags.difference(TypeFlags::VISIBILITY_MASK) | repaired
    }

    fn class_body(&mut self, mut class: Class<'a>, is_exact: bool) -> Result<()> {
        let position = self.unit.classes.len();
        let mut subject = Subject::Class(Target::Whole);
        self.enclosing.push(Enclosing {
            symbol: class.symbol,
            base: class.extends,
            flags: class.flags,
        });
        self.memo.change_context();
        let parsed = self.block(|parser| parser.class_member(&mut class, &mut subject));
        self.memo.change_context();
        self.enclosing.pop();
        class.members.fields.shrink_to_fit();
        class.members.methods.shrink_to_fit();
        class.annotations.implies_security = !is_exact && self.implies_security(&class.annotations);
        self.unit.classes.insert(position, class);
        parsed
    }

    fn class_member(&mut self, class: &mut Class<'a>, subject: &mut Subject) -> Result<()> {
        let Class { members, annotations, .. } = class;
        if self.eat(".method") {
            members.methods.push(self.method()?);
        } else if self.eat(".field") {
            members.fields.push(self.field()?);
            *subject = Subject::LastField;
        } else if self.at_attribute() {
            match (*subject, members.fields.last_mut()) {
                (Subject::LastField, Some(field)) => {
                    field.attributes.push(self.attribute(Target::Whole)?)
                }
                (Subject::Class(target), _) => annotations.attributes.push(self.attribute(target)?),
                (Subject::LastField, None) => unreachable!("a field made itself the subject"),
            }
        } else if self.eat(".property") {
            members.properties.push(self.property()?);
        } else if self.eat(".event") {
            members.events.push(self.event()?);
        } else if self.eat(".class") {
            self.class()?;
        } else if self.eat(".pack") {
            class.packing = Some(self.packing()?);
        } else if self.eat(".size") {
            class.size = Some(self.uint32()?);
        } else if self.eat(".param") {
            let target = self.generic_target(false)?;
            *subject =
                Subject::Class(target.ok_or_else(|| self.expected("`type` or `constraint`"))?);
        } else if self.eat_phrase(".interfaceimpl type") {
            let target = Target::Interface(self.type_spec()?);
            annotations.attributes.push(self.attribute(target)?);
        } else if self.eat(".override") {
            members.overrides.push(self.class_override()?);
        } else if self.at(".permissionset") || self.at(".permission") {
            annotations.permissions.push(self.permission_set()?);
        } else if self.eat(".export") {
            self.exported_type()?;
        } else if !self.eat_anywhere_directive()? {
            return Err(self.expected_among("a member of the class, or `}`", CLASS_DIRECTIVES));
        }
        Ok(())
    }

    /// What follows `.pack`.
    fn packing(&mut self) -> Result<u16> {
        let packing = self.uint16()?;
        if packing > 128 || packing.count_ones() > 1 {
            self.error(self.previous, "`.pack` takes 0, or a power of two up to 128");
        }
        Ok(packing)
    }

    /// What follows `.override` among the members of a class.
    fn class_override(&mut self) -> Result<(SymbolId, SymbolId)> {
        let start = self.token.span;
        if self.eat("method") {
            let declaration = self.method_ref(Receiver::AsWritten)?;
            self.expect("with")?;
            self.expect("method")?;
            return Ok((declaration, self.method_ref(Receiver::AsWritten)?));
        }
        let (owner, name) = self.member_path()?;
        let span = self.since(start);
        self.expect("with")?;
        let body = self.method_ref(Receiver::AsWritten)?;
        let Symbol::Member { signature, .. } = *self.unit.symbols.get(body).0 else {
            return Err(self.error(self.previous, "this form of `.override` needs a signature"));
        };
        Ok((self.unit.symbols.intern(Symbol::Member { owner, name, signature }, span), body))
    }

    /// What follows `.field`.
    pub(super) fn field(&mut self) -> Result<Field<'a>> {
        let offset = self.at("[").then(|| self.bracketed(Self::uint32)).transpose()?;
        let (mut written, mut marshal) = (WrittenFlags::default(), None);
        loop {
            if let Some(descriptor) = self.marshal_clause()? {
                marshal = Some(descriptor);
            } else if !self.eat_flag(flags::FIELD, &mut written)? {
                break;
            }
        }
        let ty = self.ty()?;
        if ty.is_void() {
            self.error(self.previous, "a field cannot be of type `void`");
        }
        let signature = self.intern_signature(Signature::Field(ty));
        let (name, span) = self.mention()?;
        let data = self.after("at", Self::mention)?;
        let constant = self.constant()?;

        let mut flags = FieldFlags::from_bits_retain(written.bits as u16);
        if !written.are_exact {
            if self.enclosing.is_empty() && !flags.contains(FieldFlags::STATIC) {
                self.warn(span, "a global field must be static, so `static` is assumed");
                flags |= FieldFlags::STATIC;
            }
            if split_twin_suffix(&name).0 == "value__" {
                flags |= FieldFlags::SPECIAL_NAME | FieldFlags::RT_SPECIAL_NAME;
            }
        }
        if data.is_some() && !flags.contains(FieldFlags::STATIC) {
            self.error(span, "only a static field can be `at` a label");
        }
        Ok(Field {
            name: self.intern_name(&name),
            span,
            flags,
            signature,
            offset,
            marshal,
            data,
            constant,
            attributes: Vec::new(),
        })
    }

    fn property(&mut self) -> Result<Property> {
        // Mono's assembler takes `instance` among the flags.
        let has_this = self.eat("instance");
        let flags = PropertyFlags::from_bits_retain(self.flags(flags::PROPERTY_OR_EVENT)? as u16);
        let mut signature = self.call_head()?;
        signature.has_this |= has_this;
        signature.convention = CallingConvention::PROPERTY;
        let name = self.dotted_name().map(|name| self.intern_name(&name))?;
        self.parameter_types(&mut signature)?;
        let signature = self.intern_signature(Signature::Method(signature));
        Ok(Property {
            name,
            flags,
            signature,
            constant: self.constant()?,
            accessors: self.accessors()?,
        })
    }

    fn event(&mut self) -> Result<Event> {
        let flags = EventFlags::from_bits_retain(self.flags(flags::PROPERTY_OR_EVENT)? as u16);
        let ty = (self.peek().text != "{").then(|| self.type_spec()).transpose()?;
        let name = self.dotted_name().map(|name| self.intern_name(&name))?;
        Ok(Event { flags, ty, name, accessors: self.accessors()? })
    }

    fn accessors(&mut self) -> Result<Accessors> {
        let mut accessors = Accessors::default();
        self.block(|parser| {
            if let Some(semantics) = parser.eat_any(ACCESSORS) {
                accessors.methods.push((semantics, parser.method_ref(Receiver::AsWritten)?));
            } else if parser.at_attribute() {
                accessors.attributes.push(parser.attribute(Target::Whole)?);
            } else if !parser.eat_anywhere_directive()? {
                return Err(parser.expected_among("an accessor, or `}`", ACCESSORS.phrases()));
            }
            Ok(())
        })?;
        Ok(accessors)
    }
}
