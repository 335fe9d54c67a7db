//! `System.Enum`

use ilkit_metadata::tables::Constant;
use ilkit_types::{FieldOrigin, Type, Universe};

use super::bind::{Bindable, Native};
use super::numbers::{Value, with_value_type};
use crate::object::{HEADER_SIZE, Object};
use crate::runtime::Runtime;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "ToString()" => to_string.bind(),
        "Bits()" => bits.bind(),
        _ => return None,
    })
}

/// The bytes as a little-endian number.
fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().take(8).rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn bits(boxed: Object) -> u64 {
    let size = boxed.class().base_size - HEADER_SIZE;
    // SAFETY: the box holds that many bytes.
    unsigned(unsafe { std::slice::from_raw_parts(boxed.field(HEADER_SIZE), size as usize) })
}

/// The names and their values, the least value first.
fn members(types: &Universe, ty: Type) -> Vec<(u64, &str)> {
    let member = |&field| {
        let FieldOrigin::Defined(module, id) = types.field(field).origin else { return None };
        let image = types.image(module);
        let constant = image.find_row::<Constant>(id).ok()??;
        Some((unsigned(image.blob(constant.value).ok()?), types.field_name(field)))
    };
    let mut members: Vec<_> = types.fields(ty).iter().filter_map(member).collect();
    members.sort_by_key(|&(value, _)| value);
    members
}

fn to_string(boxed: Object) -> String {
    let (types, ty) = (&Runtime::current().types, boxed.class().ty);
    let (value, members) = (bits(boxed), members(types, ty));
    if let Some(&(_, name)) = members.iter().find(|&&(candidate, _)| candidate == value) {
        return name.to_owned();
    }
    let definition = types.definition(types.definition_of(ty).expect("an enum has a definition"));
    let is_flags =
        types.has_attribute(definition.module, definition.id, "System", "FlagsAttribute");
    let number = || {
        // SAFETY: the box holds a value of the underlying type.
        with_value_type!(types.enum_underlying(ty)?, T => Some(unsafe { *boxed.field::<T>(HEADER_SIZE) }.text()))
    };
    is_flags.then(|| flag_names(value, &members)).flatten().or_else(number).unwrap_or_default()
}

/// Names whose values make up `value` exactly, the larger ones preferred.
fn flag_names(value: u64, members: &[(u64, &str)]) -> Option<String> {
    let (mut left, mut names) = (value, Vec::new());
    for &(flag, name) in members.iter().rev() {
        if flag != 0 && left & flag == flag {
            left &= !flag;
            names.insert(0, name);
        }
    }
    (left == 0 && value != 0).then(|| names.join(", "))
}
