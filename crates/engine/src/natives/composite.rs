//! Reads the format strings of `String.Format`. The library does the formatting, as that calls
//! the arguments' own methods.

use super::strings::new;
use super::text_buffer::TextBuffer;
use crate::failure::{Failure, Result};
use crate::object::Str;

/// .NET stops reading an index or a width once it has reached this.
const NUMBER_LIMIT: i32 = 1_000_000;

/// Appends the text from `position` up to the next hole, and gives that hole's index, or -1.
pub(super) fn next_hole(
    text: &mut TextBuffer,
    format: Str,
    position: &mut i32,
    width: &mut i32,
    specifier: &mut Option<Str>,
) -> Result<i32> {
    let mut reader = Reader { units: format.units(), position: *position as usize };
    text.append(&reader.literal_text()?)?;
    (*width, *specifier) = (0, None);
    if !reader.eat('{') {
        return Ok(-1);
    }
    let index = reader.number()?;
    if reader.eat(',') {
        reader.skip_spaces();
        *width = if reader.eat('-') { -reader.number()? } else { reader.number()? };
    }
    if reader.eat(':') {
        *specifier = Some(new(reader.take_until(['{', '}']))?);
    }
    if !reader.eat('}') {
        return Err(reader.error("Format item ends prematurely."));
    }
    *position = reader.position as i32;
    Ok(index)
}

struct Reader<'a> {
    units: &'a [u16],
    position: usize,
}

impl<'a> Reader<'a> {
    fn at(&self, ahead: usize) -> Option<char> {
        self.units
            .get(self.position + ahead)
            .map(|&unit| char::from_u32(unit.into()).unwrap_or_default())
    }

    fn eat(&mut self, wanted: char) -> bool {
        let is_there = self.at(0) == Some(wanted);
        if is_there {
            self.position += 1;
        }
        is_there
    }

    fn skip_spaces(&mut self) {
        while self.eat(' ') {}
    }

    fn take_until(&mut self, stops: [char; 2]) -> &'a [u16] {
        let start = self.position;
        while self.at(0).is_some_and(|next| !stops.contains(&next)) {
            self.position += 1;
        }
        &self.units[start..self.position]
    }

    /// A doubled brace stands for itself.
    fn literal_text(&mut self) -> Result<Vec<u16>> {
        let mut text = self.take_until(['{', '}']).to_vec();
        while let Some(brace) = self.at(0).filter(|&brace| self.at(1) == Some(brace)) {
            text.push(brace as u16);
            self.position += 2;
            text.extend(self.take_until(['{', '}']));
        }
        if self.eat('}') {
            let reason = match self.at(0) {
                Some(_) => "Unexpected closing brace without a corresponding opening brace.",
                None => "Format item ends prematurely.",
            };
            return Err(self.error(reason));
        }
        Ok(text)
    }

    /// Reads the spaces after it too.
    fn number(&mut self) -> Result<i32> {
        let (start, mut value) = (self.position, 0);
        while let Some(digit) =
            self.at(0).and_then(|it| it.to_digit(10)).filter(|_| value < NUMBER_LIMIT)
        {
            value = 10 * value + digit as i32;
            self.position += 1;
        }
        if self.position == start {
            let is_over = self.at(0).is_none();
            return Err(self.error(if is_over {
                "Format item ends prematurely."
            } else {
                "Expected an ASCII digit."
            }));
        }
        self.skip_spaces();
        Ok(value)
    }

    fn error(&self, reason: &str) -> Failure {
        let message = format!(
            "Input string was not in a correct format. Failure to parse near offset {}. {reason}",
            self.position
        );
        Failure::new("FormatException", message)
    }
}
