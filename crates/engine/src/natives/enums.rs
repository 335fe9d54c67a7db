//! `System.Enum`

use ilkit_metadata::tables::Constant;
use ilkit_types::{FieldOrigin, Type, Universe};

use super::bind::{Bindable, Native, given};
use super::numbers::{Wide, number_in};
use crate::failure::{Failure, Result};
use crate::object::{HEADER_SIZE, Object, Str};
use crate::runtime::Runtime;

pub(super) fn find(member: &str) -> Option<Native> {
    Some(match member {
        "ToString()" => (|boxed| format(boxed, None)).bind(),
        "ToString(string)" | "ToString(string, System.IFormatProvider)" => format.bind(),
        "HasFlag(System.Enum)" => has_flag.bind(),
        "CompareTo(object)" => compare.bind(),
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

/// The value with its sign.
fn number(boxed: Object) -> i128 {
    match number_in(boxed) {
        Some(Wide::Integer(value)) => value,
        _ => bits(boxed).into(),
    }
}

fn format(boxed: Object, format: Option<Str>) -> Result<String> {
    let (types, ty) = (&Runtime::current().types, boxed.class().ty);
    let definition = types.definition(types.definition_of(ty).expect("an enum has a definition"));
    let is_flags =
        || types.has_attribute(definition.module, definition.id, "System", "FlagsAttribute");
    let digits = 2 * (boxed.class().base_size - HEADER_SIZE) as usize;
    let names = match format.map(Str::text).unwrap_or_default().as_str() {
        "" | "G" | "g" => names(bits(boxed), &members(types, ty), is_flags()),
        "F" | "f" => names(bits(boxed), &members(types, ty), true),
        "D" | "d" => None,
        "X" | "x" => Some(format!("{:0digits$X}", bits(boxed))),
        _ => {
            let message = r#"Format string can be only "G", "g", "X", "x", "F", "f", "D" or "d"."#;
            return Err(Failure::new("FormatException", message));
        }
    };
    Ok(names.unwrap_or_else(|| number(boxed).to_string()))
}

fn names(value: u64, members: &[(u64, &str)], may_combine: bool) -> Option<String> {
    match members.iter().find(|&&(candidate, _)| candidate == value) {
        Some(&(_, name)) => Some(name.to_owned()),
        None => flag_names(value, members).filter(|_| may_combine),
    }
}

fn has_flag(this: Object, flag: Option<Object>) -> Result<bool> {
    let flag = given(flag, "flag")?;
    require_one_type(this, flag, |own, other| {
        format!("The argument type, '{other}', is not the same as the enum type '{own}'.")
    })?;
    Ok(bits(this) & bits(flag) == bits(flag))
}

fn compare(this: Object, other: Option<Object>) -> Result<i32> {
    let Some(other) = other else { return Ok(1) };
    require_one_type(this, other, |own, other| {
        format!(
            "Object must be the same type as the enum. The type passed in was '{other}'; the enum type was '{own}'."
        )
    })?;
    // Like the small integers' own `CompareTo`, that of a small enum gives the difference.
    let difference = number(this) - number(other);
    let is_small = this.class().base_size - HEADER_SIZE < 4;
    Ok(if is_small { difference } else { difference.signum() } as i32)
}

fn require_one_type(
    this: Object,
    other: Object,
    message: fn(String, String) -> String,
) -> Result<()> {
    if this.class().ty == other.class().ty {
        return Ok(());
    }
    let name = |object: Object| Runtime::current().types.reflection_name(object.class().ty);
    Err(Failure::new("ArgumentException", message(name(this), name(other))))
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
