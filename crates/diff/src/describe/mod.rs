//! Describes an image as named items, each with its facts in text that names no row number.

mod code;
mod manifest;
mod members;
mod names;
mod signatures;

use std::fmt::{self, Display, Write};
use std::sync::OnceLock;

use ilkit_keywords::Flags;
use ilkit_metadata::tables::{Constant, CustomAttribute, DeclSecurity, FieldMarshal};
use ilkit_metadata::{
    HasConstant, HasCustomAttribute, HasDeclSecurity, HasFieldMarshal, Image, Primitive, Result,
    Table, Token,
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use crate::Precision;

/// Longer runs of bytes are shown by their length and hash.
const LONGEST_SHOWN: usize = 160;

/// Something that an assembly has or lacks, such as a method or a resource.
#[derive(PartialEq)]
pub(crate) struct Item {
    pub(crate) name: String,
    /// One to a line.
    pub(crate) facts: String,
}

impl Item {
    fn new(kind: &str, name: impl Display) -> Self {
        Self { name: format!("{kind} {name}"), facts: String::new() }
    }

    fn add(&mut self, fact: impl Display) {
        writeln!(self.facts, "{fact}").expect("a string takes any text");
    }

    /// The bits come after the words, since some have none.
    fn add_flags(&mut self, label: &str, words: Flags, bits: impl Into<u32>) {
        let bits = bits.into();
        self.facts += label;
        self.facts.extend(words.phrases(bits).flat_map(|phrase| [" ", phrase]));
        self.add(format_args!(" ({bits:#x})"));
    }
}

pub(crate) struct Describer<'a> {
    image: &'a Image<'a>,
    precision: Precision,
    /// The name of each row that has been asked for, by table and row.
    names: Vec<Box<[OnceLock<String>]>>,
    /// The number of each row that is exactly like an earlier one.
    twins: OnceLock<Result<FxHashMap<Token, u32>>>,
}

impl<'a> Describer<'a> {
    pub(crate) fn new(image: &'a Image<'a>, precision: Precision) -> Self {
        let names = (0..=Table::MethodSpec as u8).map(|number| {
            let named =
                Table::from_number(number).filter(|table| names::NAMED_TABLES.contains(table));
            (0..named.map_or(0, |table| image.row_count(table))).map(|_| OnceLock::new()).collect()
        });
        Self { image, precision, names: names.collect(), twins: OnceLock::new() }
    }

    fn is_exact(&self) -> bool {
        self.precision == Precision::Exact
    }

    /// Adds facts whose order has no meaning.
    fn add_unordered(&self, item: &mut Item, mut facts: Vec<String>) {
        if !self.is_exact() {
            facts.sort_unstable();
        }
        facts.into_iter().for_each(|fact| item.add(fact));
    }

    /// Adds the attributes of a row. `prefix` says which part of the item the row is.
    fn add_attributes(
        &self,
        item: &mut Item,
        prefix: &str,
        parent: impl Into<HasCustomAttribute>,
    ) -> Result<()> {
        let attributes = self.image.find::<CustomAttribute>(parent).map(|id| {
            let row = self.image.row(id)?;
            let constructor = self.name(row.constructor)?;
            let value = self.image.blob(row.value)?;
            Ok(format!("{prefix}.custom {constructor} = {}", Bytes(value)))
        });
        self.add_unordered(item, attributes.collect::<Result<_>>()?);
        Ok(())
    }

    fn add_security(&self, item: &mut Item, parent: impl Into<HasDeclSecurity>) -> Result<()> {
        for id in self.image.find::<DeclSecurity>(parent) {
            let row = self.image.row(id)?;
            item.add(format_args!(
                ".permissionset {} = {}",
                row.action,
                Bytes(self.image.blob(row.permission_set)?)
            ));
            self.add_attributes(item, ".permissionset ", id)?;
        }
        Ok(())
    }

    fn add_constant(
        &self,
        item: &mut Item,
        prefix: &str,
        parent: impl Into<HasConstant>,
    ) -> Result<()> {
        if let Some(row) = self.image.find_row::<Constant>(parent)? {
            let value = ConstantValue(row.element_type as u8, self.image.blob(row.value)?);
            item.add(format_args!("{prefix}= {value}"));
        }
        Ok(())
    }

    fn add_marshalling(
        &self,
        item: &mut Item,
        prefix: &str,
        parent: impl Into<HasFieldMarshal>,
    ) -> Result<()> {
        if let Some(row) = self.image.find_row::<FieldMarshal>(parent)? {
            item.add(format_args!("{prefix}marshal {}", Bytes(self.image.blob(row.native_type)?)));
        }
        Ok(())
    }
}

/// Bytes, with any text in them readable.
struct Bytes<'a>(&'a [u8]);

impl Display for Bytes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.len() {
            0..=LONGEST_SHOWN => write!(f, "\"{}\"", self.0.escape_ascii()),
            length => write!(f, "{length} bytes with the hash {:032x}", xxh3_128(self.0)),
        }
    }
}

/// UTF-16 that need not be well formed, in quotes and on one line.
struct Text<I>(I);

impl<I: Iterator<Item = u16> + Clone> Display for Text<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in char::decode_utf16(self.0.clone()) {
            match character {
                Ok('\'') => f.write_char('\'')?,
                Ok(character) => write!(f, "{}", character.escape_debug())?,
                Err(lone) => write!(f, "\\u{{{:x}}}", lone.unpaired_surrogate())?,
            }
        }
        f.write_char('"')
    }
}

/// The element type and the bytes of a constant.
struct ConstantValue<'a>(u8, &'a [u8]);

impl Display for ConstantValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(code, bytes) = self;
        match (Primitive::from_code(code), bytes.as_chunks()) {
            (Some(Primitive::String), (units, [])) => {
                Text(units.iter().copied().map(u16::from_le_bytes)).fmt(f)
            }
            (Some(primitive), _) if primitive.fixed_size() == Some(bytes.len()) => {
                let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
                write!(f, "{}({bits:#x})", signatures::keyword(primitive))
            }
            _ => write!(f, "element type {code:#x} {}", Bytes(bytes)),
        }
    }
}
