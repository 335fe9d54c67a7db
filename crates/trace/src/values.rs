//! Values as short text.

use std::fmt::Write;

use ilkit_engine::{Content, Elements, Instance, Value};
use ilkit_listing::{quote, shorten, type_name};
use ilkit_types::{Field, Type, Universe};
use ilkit_verify::StackType;
use rustc_hash::FxHashMap;

use crate::event::{Entry, Slots};

const LONGEST_STRING: usize = 48;
/// How many fields or elements are shown within a line.
const MOST_PARTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Of what has parts, only its type.
    Outline,
    /// Also a struct's fields.
    Brief,
    /// Also an object's fields and an array's elements.
    Parts,
}

pub(crate) struct Renderer {
    type_names: FxHashMap<Type, String>,
    stack_names: FxHashMap<StackType, String>,
    /// If objects are shown apart: the number that each goes by.
    numbers: Option<FxHashMap<(usize, Type), usize>>,
}

/// The name that a field has in the source: `X` for `<X>k__BackingField`.
pub(crate) fn field_name(types: &Universe, field: Field) -> String {
    let name = types.field_name(field);
    let written =
        name.strip_prefix('<').and_then(|rest| rest.split_once('>')).map(|(inner, _)| inner);
    shorten(written.filter(|inner| !inner.is_empty()).unwrap_or(name))
}

fn field<'a>(types: &Universe, instance: Instance<'a>, name: &str) -> Option<Content<'a>> {
    instance
        .fields()
        .find(|&(field, _)| types.field_name(field) == name)
        .map(|(_, value)| value.content())
}

/// The array behind a `List<T>`, and how much of it is in use.
pub(crate) fn list_items<'a>(
    types: &Universe,
    list: Instance<'a>,
) -> Option<(Elements<'a>, usize)> {
    if !types.is_core_type(list.ty(), "System.Collections.Generic", "List`1") {
        return None;
    }
    match (field(types, list, "_items")?, field(types, list, "_size")?) {
        (Content::Array(items), Content::Integer(count)) => Some((items, count as usize)),
        _ => None,
    }
}

/// Whether an object's fields mean anything to the program's author.
pub(crate) fn has_plain_fields(types: &Universe, ty: Type) -> bool {
    const PLAIN_IN_LIBRARY: [&str; 4] = ["ValueTuple`", "Tuple`", "KeyValuePair`", "Nullable`"];
    let Some(definition) = types.definition_of(ty) else { return false };
    if Some(types.definition(definition).module) != types.core_library() {
        return !types.is_delegate(ty);
    }
    let (_, name) = types.definition_name(definition);
    PLAIN_IN_LIBRARY.iter().any(|plain| name.starts_with(plain))
}

impl Renderer {
    pub(crate) fn new(numbers_objects: bool) -> Self {
        Self {
            type_names: FxHashMap::default(),
            stack_names: FxHashMap::default(),
            numbers: numbers_objects.then(FxHashMap::default),
        }
    }

    pub(crate) fn type_name(&mut self, types: &Universe, ty: Type) -> &str {
        self.type_names.entry(ty).or_insert_with(|| type_name(types, ty))
    }

    pub(crate) fn number(&mut self, address: usize, ty: Type) -> Option<usize> {
        let numbers = self.numbers.as_mut()?;
        let next = numbers.len() + 1;
        Some(*numbers.entry((address, ty)).or_insert(next))
    }

    pub(crate) fn stack_slot(
        &mut self,
        types: &Universe,
        ty: StackType,
        value: Value<'_>,
        slots: &mut Slots,
    ) {
        let start = slots.text.len();
        let name = self.stack_names.entry(ty).or_insert_with(|| shorten(&ty.name(types)));
        slots.text += name;
        let value = match value.content() {
            // The type has said so already.
            Content::Boxed(inner) if name.starts_with("boxed ") => inner,
            _ => value,
        };
        self.finish_entry(types, (0, start), value, Detail::Brief, slots);
    }

    pub(crate) fn variable(
        &mut self,
        types: &Universe,
        position: usize,
        value: Value<'_>,
        slots: &mut Slots,
    ) {
        let start = slots.text.len();
        slots.text += self.type_name(types, value.ty);
        self.finish_entry(types, (position, start), value, Detail::Parts, slots);
    }

    fn finish_entry(
        &mut self,
        types: &Universe,
        (position, start): (usize, usize),
        value: Value<'_>,
        detail: Detail,
        slots: &mut Slots,
    ) {
        let middle = slots.text.len();
        self.value(types, value, detail, &mut slots.text);
        slots.entries.push(Entry { position, ty: start..middle, value: middle..slots.text.len() });
    }

    pub(crate) fn value(
        &mut self,
        types: &Universe,
        value: Value<'_>,
        detail: Detail,
        out: &mut String,
    ) {
        match value.content() {
            Content::Integer(number) => *out += itoa::Buffer::new().format(number),
            Content::Bool(flag) => *out += if flag { "true" } else { "false" },
            Content::Char(unit) => {
                let character = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
                _ = write!(out, "{character:?}");
            }
            Content::Float32(number) => _ = write!(out, "{number:?}"),
            Content::Float64(number) => _ = write!(out, "{number:?}"),
            Content::Null => *out += "null",
            Content::Text(units) => *out += &quote(units, LONGEST_STRING),
            // Its number would differ from run to run.
            Content::Pointer(address) => *out += if address == 0 { "null" } else { "&…" },
            Content::Reference(target) => {
                *out += "&";
                self.value(types, target, detail, out);
            }
            Content::Boxed(inner) => {
                *out += "boxed ";
                let less = if detail == Detail::Parts { Detail::Brief } else { Detail::Outline };
                self.value(types, inner, less, out);
            }
            Content::Array(array) => self.array(types, array, detail, out),
            Content::Object(object) => self.object(types, object, detail, out),
            Content::Struct(instance)
                if detail != Detail::Outline && has_plain_fields(types, instance.ty()) =>
            {
                self.fields(types, instance, out);
            }
            Content::Struct(_) => *out += "{…}",
        }
    }

    /// Says whether that is all there is to write, because the object is shown apart.
    fn reference(&mut self, types: &Universe, address: usize, ty: Type, out: &mut String) -> bool {
        *out += self.type_name(types, ty);
        self.number(address, ty).map(|number| write!(out, " #{number}")).is_some()
    }

    fn array(&mut self, types: &Universe, array: Elements<'_>, detail: Detail, out: &mut String) {
        if !self.reference(types, array.address(), array.ty(), out) && detail == Detail::Parts {
            self.elements(types, array.iter(), out);
        }
    }

    fn object(&mut self, types: &Universe, object: Instance<'_>, detail: Detail, out: &mut String) {
        let is_apart = self.reference(types, object.address(), object.ty(), out);
        if detail != Detail::Parts {
            return;
        }
        let is_exception = types
            .ancestry(object.ty())
            .any(|class| types.is_core_type(class, "System", "Exception"));
        match list_items(types, object) {
            _ if is_exception => {
                if let Some(Content::Text(message)) = field(types, object, "_message") {
                    _ = write!(out, " {}", quote(message, 2 * LONGEST_STRING));
                }
            }
            _ if is_apart => {}
            Some((items, count)) => self.elements(types, items.iter().take(count), out),
            None if has_plain_fields(types, object.ty()) => {
                *out += " ";
                self.fields(types, object, out);
            }
            None => {}
        }
    }

    fn elements<'a>(
        &mut self,
        types: &Universe,
        elements: impl ExactSizeIterator<Item = Value<'a>>,
        out: &mut String,
    ) {
        let count = elements.len();
        *out += " {";
        for (position, element) in elements.take(MOST_PARTS).enumerate() {
            *out += if position == 0 { "" } else { ", " };
            self.value(types, element, Detail::Brief, out);
        }
        if count > MOST_PARTS {
            _ = write!(out, ", … {count} in all");
        }
        *out += "}";
    }

    fn fields(&mut self, types: &Universe, instance: Instance<'_>, out: &mut String) {
        *out += "{";
        for (position, (field, value)) in instance.fields().enumerate().take(MOST_PARTS + 1) {
            *out += if position == 0 { "" } else { ", " };
            if position == MOST_PARTS {
                *out += "…";
            } else {
                _ = write!(out, "{} = ", field_name(types, field));
                self.value(types, value, Detail::Outline, out);
            }
        }
        *out += "}";
    }
}
