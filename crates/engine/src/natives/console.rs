//! `System.Console`

use std::ops::Range;

use ilkit_types::Type;

use super::bind::{Bindable, Native};
use super::numbers::{Value, with_value_type};
use crate::Stream;
use crate::exceptions::Ending;
use crate::object::Str;
use crate::runtime::Runtime;

const FIRST_HALVES: Range<u16> = 0xD800..0xDC00;

pub(super) fn find(member: &str) -> Option<Native> {
    fn units(value: &Option<Str>) -> &[u16] {
        value.as_ref().map_or(&[], Str::units)
    }
    Some(match member {
        "Write(string)" => (|value| write_units(Stream::Output, units(&value), "")).bind(),
        "WriteLine(string)" => (|value| write_units(Stream::Output, units(&value), "\n")).bind(),
        "Write(char)" => (|unit: u16| write_units(Stream::Output, &[unit], "")).bind(),
        "WriteLine(char)" => (|unit: u16| write_units(Stream::Output, &[unit], "\n")).bind(),
        "WriteLine()" => (|| write(Stream::Output, "\n")).bind(),
        "WriteError(string)" => (|value| write_units(Stream::Error, units(&value), "")).bind(),
        "ReadLine()" => read_line.bind(),
        "Read()" => read_unit.bind(),
        _ => return None,
    })
}

/// `Write` and `WriteLine` of a number or a `bool`.
pub(super) fn find_writer(name: &str, parameters: &[Type]) -> Option<Native> {
    with_value_type!(*parameters.first()?, T => match name {
        "Write" => Some((|value: T| write(Stream::Output, &value.text())).bind()),
        "WriteLine" => Some((|value: T| write(Stream::Output, &(value.text() + "\n"))).bind()),
        _ => None,
    })
}

/// The two halves of a character may come in separate calls.
fn write_units(stream: Stream, units: &[u16], ending: &str) {
    let unwritten = &Runtime::current().unwritten_units[stream as usize];
    let mut units = unwritten.take().into_iter().chain(units.iter().copied());
    let is_first_half = |last: &u16| ending.is_empty() && FIRST_HALVES.contains(last);
    let first_half =
        units.clone().next_back().filter(is_first_half).and_then(|_| units.next_back());
    let characters = char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
    write(stream, &(characters.collect::<String>() + ending));
    unwritten.set(first_half);
}

fn write(stream: Stream, text: &str) {
    let runtime = Runtime::current();
    if runtime.unwritten_units[stream as usize].take().is_some() {
        write(stream, "\u{FFFD}");
    }
    if let Err(error) = runtime.host.write(stream, text) {
        runtime.end(Ending::OutputFailed(error));
    }
}

fn read_line() -> crate::failure::Result<Option<Str>> {
    let runtime = Runtime::current();
    let mut units = Vec::new();
    loop {
        match read_unit() {
            -1 if units.is_empty() => return Ok(None),
            -1 | 0x0A => break,
            0x0D => {
                if runtime.host.read(false) == Some(b'\n') {
                    runtime.host.read(true);
                }
                break;
            }
            unit => units.push(unit as u16),
        }
    }
    super::strings::new(&units).map(Some)
}

/// The next UTF-16 unit of the input, or -1 at its end.
fn read_unit() -> i32 {
    let runtime = Runtime::current();
    if let Some(second_half) = runtime.unread_unit.take() {
        return second_half.into();
    }
    let Some(first) = runtime.host.read(true) else { return -1 };
    let mut bytes = vec![first];
    let is_incomplete =
        |bytes: &[u8]| str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
    while is_incomplete(&bytes) && runtime.host.read(false).is_some_and(|next| next & 0xC0 == 0x80)
    {
        bytes.extend(runtime.host.read(true));
    }
    let text = String::from_utf8_lossy(&bytes);
    let mut units = text.encode_utf16();
    let unit = units.next().expect("a byte gives at least one unit");
    runtime.unread_unit.set(units.next());
    unit.into()
}
