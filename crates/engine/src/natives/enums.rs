//! `System.Enum`

use elsa::FrozenMap;
use ilkit_metadata::tables::Constant;
use ilkit_numbers::{ParseError, Styles, Symbols, parse_integer};
use ilkit_types::{FieldOrigin, Type};
use rustc_hash::FxBuildHasher;

use super::bind::{Bindable, Native};
use super::boxes::box_value;
use super::memory::Span;
use super::strings::{from_text, new_strings};
use super::support::move_bytes;
use super::values::{Value, with_value_type};
use crate::class::ClassRef;
use crate::failure::{Failure, Result};
use crate::object::{Array, HEADER_SIZE, Object, Str};
use crate::runtime::Runtime;

pub(crate) type Enums = FrozenMap<Type, Box<Enum>, FxBuildHasher>;

pub(crate) struct Enum {
    class: ClassRef,
    underlying: Type,
    /// The bits and the literal of each, the least bits first.
    members: Vec<(u64, Str)>,
    is_flags: bool,
}

pub(super) fn find(name: &str, member: &str) -> Option<Native> {
    Some(match name {
        "ToString" if member == "ToString()" => (|boxed| format(boxed, None)).bind(),
        "ToString" => format.bind(),
        "CompareTo" => compare.bind(),
        // SAFETY: the box holds a value of that type.
        "Number" => (|boxed: Object| unsafe {
            box_value(boxed.field(HEADER_SIZE), Enum::of(boxed.class()).underlying)
        })
        .bind(),
        "NamesOf" => {
            (|class| new_strings(Enum::of(class).members.iter().map(|(_, name)| name.units())))
                .bind()
        }
        "FillWithValues" => fill_with_values.bind(),
        "NameOf" => (|class, bits| Enum::of(class).name_of(bits)).bind(),
        "Box" => (|class, bits| Enum::of(class).boxed(bits)).bind(),
        "Read" => read.bind(),
        _ => return None,
    })
}

/// The bytes as a little-endian number.
fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().take(8).rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn size_of_value(class: ClassRef) -> usize {
    (class.base_size - HEADER_SIZE) as usize
}

fn bits(boxed: Object) -> u64 {
    // SAFETY: the box holds that many bytes.
    unsigned(unsafe {
        std::slice::from_raw_parts(boxed.field(HEADER_SIZE), size_of_value(boxed.class()))
    })
}

impl Enum {
    fn of(class: ClassRef) -> &'static Self {
        let enums = &Runtime::current().enums;
        enums.get(&class.ty).unwrap_or_else(|| enums.insert(class.ty, Box::new(Self::load(class))))
    }

    fn load(class: ClassRef) -> Self {
        let runtime = Runtime::current();
        let types = &runtime.types;
        let member = |&field| {
            let FieldOrigin::Defined(module, id) = types.field(field).origin else { return None };
            let constant = types.image(module).find_row::<Constant>(id).ok()??;
            let name = runtime.literal(types.field_name(field).encode_utf16().collect());
            Some((unsigned(types.image(module).blob(constant.value).ok()?), name))
        };
        let mut members: Vec<_> = types.fields(class.ty).iter().filter_map(member).collect();
        members.sort_by_key(|&(value, _)| value);
        let definition =
            types.definition(types.definition_of(class.ty).expect("an enum has a definition"));
        let is_flags =
            types.has_attribute(definition.module, definition.id, "System", "FlagsAttribute");
        Self {
            class,
            underlying: types.enum_underlying(class.ty).unwrap_or(Type::UINT8),
            members,
            is_flags,
        }
    }

    fn range(&self) -> (i128, i128) {
        with_value_type!(&Runtime::current().types, self.underlying, T => T::RANGE)
            .unwrap_or((0, u8::MAX.into()))
    }

    /// The value with its sign.
    fn number(&self, bits: u64) -> i128 {
        let (least, most) = self.range();
        (i128::from(bits) - least).rem_euclid(most - least + 1) + least
    }

    /// A negative value may come with its sign extended.
    fn name_of(&self, bits: u64) -> Option<Str> {
        let is_it = |&&(value, _): &&(u64, Str)| value == bits || self.number(value) as u64 == bits;
        self.members
            .iter()
            .find(|member| member.0 == bits)
            .or_else(|| self.members.iter().find(is_it))
            .map(|&(_, name)| name)
    }

    /// Names whose values make up `bits` exactly, the larger ones preferred.
    fn flag_names(&self, bits: u64) -> Option<String> {
        let (mut left, mut names) = (bits, Vec::new());
        for &(flag, name) in self.members.iter().rev() {
            if flag != 0 && left & flag == flag {
                left &= !flag;
                names.insert(0, name.text());
            }
        }
        (left == 0 && bits != 0).then(|| names.join(", "))
    }

    fn boxed(&self, bits: u64) -> Result<Option<Object>> {
        // SAFETY: the low bytes come first, and there are enough for any enum.
        unsafe { box_value((&raw const bits).cast(), self.class.ty) }
    }

    fn parse(&self, text: &str, ignores_case: bool) -> Result<u64> {
        if text.trim().is_empty() {
            return Err(Failure::argument(
                "ArgumentException",
                "value",
                "Must specify valid information for parsing in the string.",
            ));
        }
        let (least, most) = self.range();
        let number = match least {
            0 => parse_integer::<u64>(text, Styles::INTEGER, &Symbols::INVARIANT).map(i128::from),
            _ => parse_integer::<i64>(text, Styles::INTEGER, &Symbols::INVARIANT).map(i128::from),
        };
        match number {
            Ok(number) if (least..=most).contains(&number) => return Ok(number as u64),
            Err(ParseError::Format) => {}
            _ => {
                let types = &Runtime::current().types;
                let overflow = with_value_type!(types, self.underlying, T => Some(T::overflow()));
                return Err(overflow.unwrap_or_else(u8::overflow));
            }
        }
        let fold = |name: &str| if ignores_case { name.to_uppercase() } else { name.to_owned() };
        let value = |name: &str| {
            self.members.iter().find(|(_, it)| fold(&it.text()) == fold(name.trim())).map(|it| it.0)
        };
        let all = text.split(',').try_fold(0, |all, name| Some(all | value(name)?));
        all.ok_or_else(|| {
            Failure::new(
                "ArgumentException",
                format!("Requested value '{}' was not found.", text.trim_start()),
            )
        })
    }
}

fn fill_with_values(class: ClassRef, array: Array) {
    let (size, start) = (size_of_value(class), array.elements().start);
    for (index, (bits, _)) in Enum::of(class).members.iter().enumerate().take(array.length()) {
        move_bytes((start + index * size) as *mut u8, std::ptr::from_ref(bits).cast(), size);
    }
}

fn read(
    class: ClassRef,
    text: Span<u16>,
    ignores_case: bool,
    throws: bool,
) -> Result<Option<Object>> {
    match Enum::of(class).parse(&String::from_utf16_lossy(text.items()), ignores_case) {
        Err(_) if !throws => Ok(None),
        parsed => Enum::of(class).boxed(parsed?),
    }
}

fn format(boxed: Object, format: Option<Str>) -> Result<Str> {
    let (ty, bits) = (Enum::of(boxed.class()), bits(boxed));
    let format = format.map(Str::text).unwrap_or_default().to_ascii_uppercase();
    let text = match format.as_str() {
        "" | "G" | "F" if let Some(name) = ty.name_of(bits) => return Ok(name),
        "" | "G" | "F" => ty.flag_names(bits).filter(|_| ty.is_flags || format == "F"),
        "D" => None,
        "X" => Some(format!("{bits:0digits$X}", digits = 2 * size_of_value(ty.class))),
        _ => {
            let message = r#"Format string can be only "G", "g", "X", "x", "F", "f", "D" or "d"."#;
            return Err(Failure::new("FormatException", message));
        }
    };
    from_text(&text.unwrap_or_else(|| ty.number(bits).to_string()))
}

fn compare(this: Object, other: Option<Object>) -> Result<i32> {
    let Some(other) = other else { return Ok(1) };
    if this.class() != other.class() {
        let [own, other] =
            [this, other].map(|it| Runtime::current().types.reflection_name(it.class().ty));
        let message = format!(
            "Object must be the same type as the enum. The type passed in was '{other}'; the enum type was '{own}'."
        );
        return Err(Failure::new("ArgumentException", message));
    }
    // Like the small integers' own `CompareTo`, that of a small enum gives the difference.
    let ty = Enum::of(this.class());
    let difference = ty.number(bits(this)) - ty.number(bits(other));
    Ok(if size_of_value(ty.class) < 4 { difference } else { difference.signum() } as i32)
}
