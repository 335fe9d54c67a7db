//! The words of IL text, stated once for the assembler that reads them and the disassembler that
//! writes them (ECMA-335 VI.C.1, with the additions of Microsoft's and Mono's tools).
//!
//! This crate knows what each word means, and nothing of the grammar that puts them in order.

pub mod flags;
mod marshal;
mod reserved;
mod words;

use ilkit_metadata::flags::SemanticsFlags;
use ilkit_metadata::{CallingConvention, Primitive};

pub use flags::{Flag, Flags};
pub use marshal::{NATIVE_TYPES, VARIANT_SUFFIXES, VARIANT_TYPES, native};
pub use words::{continues_word, escape, is_plain_name, opcode, starts_word, unescape};

/// The macro that our assembler alone defines, which guards the directives that it alone knows.
pub const OWN_MACRO: &str = "ILKIT";

/// The directive that stands for a part of an image that could not be read. It never assembles.
pub const DAMAGED: &str = ".damaged";

/// Phrases of one or more tokens, each with its meaning.
///
/// A phrase stands before any that it starts with, and before its synonyms.
#[derive(Clone, Copy, Debug)]
pub struct Phrases<T: 'static>(pub &'static [(&'static str, T)]);

impl<T: PartialEq> Phrases<T> {
    /// The usual way to write `value`.
    pub fn phrase(self, value: T) -> Option<&'static str> {
        self.0.iter().find(|(_, meaning)| *meaning == value).map(|&(phrase, _)| phrase)
    }

    /// Every phrase.
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(phrase, _)| phrase)
    }
}

/// The built-in types (II.7.2), the commonest first.
pub const PRIMITIVES: Phrases<Primitive> = Phrases(&[
    ("int32", Primitive::Int32),
    ("void", Primitive::Void),
    ("string", Primitive::String),
    ("bool", Primitive::Bool),
    ("object", Primitive::Object),
    ("char", Primitive::Char),
    ("uint8", Primitive::UInt8),
    ("int64", Primitive::Int64),
    ("uint32", Primitive::UInt32),
    ("native int", Primitive::NativeInt),
    ("native uint", Primitive::NativeUInt),
    ("uint64", Primitive::UInt64),
    ("float64", Primitive::Float64),
    ("float32", Primitive::Float32),
    ("int16", Primitive::Int16),
    ("uint16", Primitive::UInt16),
    ("int8", Primitive::Int8),
    ("typedref", Primitive::TypedRef),
    ("unsigned int8", Primitive::UInt8),
    ("unsigned int16", Primitive::UInt16),
    ("unsigned int32", Primitive::UInt32),
    ("unsigned int64", Primitive::UInt64),
    ("native unsigned int", Primitive::NativeUInt),
    ("wchar", Primitive::Char),
    ("refany", Primitive::TypedRef),
]);

/// The calling conventions that have words (II.15.3).
pub const CONVENTIONS: Phrases<CallingConvention> = Phrases(&[
    ("default", CallingConvention::DEFAULT),
    ("vararg", CallingConvention::VARARG),
    ("unmanaged cdecl", CallingConvention::CDECL),
    ("unmanaged stdcall", CallingConvention::STDCALL),
    ("unmanaged thiscall", CallingConvention::THISCALL),
    ("unmanaged fastcall", CallingConvention::FASTCALL),
    ("unmanaged", CallingConvention::UNMANAGED),
]);

/// The accessors of properties and events (II.17, II.18).
pub const ACCESSORS: Phrases<SemanticsFlags> = Phrases(&[
    (".get", SemanticsFlags::GETTER),
    (".set", SemanticsFlags::SETTER),
    (".addon", SemanticsFlags::ADD_ON),
    (".removeon", SemanticsFlags::REMOVE_ON),
    (".fire", SemanticsFlags::FIRE),
    (".other", SemanticsFlags::OTHER),
]);

/// The actions of declarative security (II.20).
pub const SECURITY_ACTIONS: Phrases<u16> = Phrases(&[
    ("request", 1),
    ("demand", 2),
    ("assert", 3),
    ("deny", 4),
    ("permitonly", 5),
    ("linkcheck", 6),
    ("inheritcheck", 7),
    ("reqmin", 8),
    ("reqopt", 9),
    ("reqrefuse", 10),
    ("prejitgrant", 11),
    ("prejitdeny", 12),
    ("noncasdemand", 13),
    ("noncaslinkdemand", 14),
    ("noncasinheritance", 15),
]);

/// What C libraries print for values that are not finite, and so some releases of ildasm did.
pub const NON_FINITE: Phrases<f64> = Phrases(&[
    ("inf", f64::INFINITY),
    ("-inf", f64::NEG_INFINITY),
    ("-nan(ind)", f64::from_bits(0xFFF8 << 48)),
    ("-nan", f64::from_bits(0xFFF8 << 48)),
    ("nan", f64::from_bits(0x7FF8 << 48)),
]);

/// The codes in an attribute's value, beyond those of the primitives (II.23.3).
pub mod serialized {
    /// The two bytes that a value starts with.
    pub const PROLOG: [u8; 2] = [0x01, 0x00];
    /// An array, whose element's code follows.
    pub const ARRAY: u8 = 0x1D;
    /// `System.Type`, written as its name.
    pub const TYPE: u8 = 0x50;
    /// `object`, written as a code and then a value.
    pub const BOXED: u8 = 0x51;
    /// A named argument that sets a field.
    pub const FIELD: u8 = 0x53;
    /// A named argument that sets a property.
    pub const PROPERTY: u8 = 0x54;
    /// An enum, whose name follows.
    pub const ENUM: u8 = 0x55;
    /// A null string or type.
    pub const NULL: u8 = 0xFF;
}

/// The attribute that, like a permission, gives its class or method the flag `HAS_SECURITY`.
pub const SUPPRESS_SECURITY: &str = "System.Security.SuppressUnmanagedCodeSecurityAttribute";

/// The element type of a constant that is `nullref` (II.22.9).
pub const NULL_CONSTANT: u8 = 0x12;

/// The part of a member's name in text that is stored, and the number in its suffix if it has one.
///
/// Members with `privatescope` access may be alike in all else, so text tells them apart by a
/// suffix of [`TWIN_MARK`] and eight hexadecimal digits.
pub fn split_twin_suffix(name: &str) -> (&str, Option<u32>) {
    let split = name.split_at_checked(name.len().saturating_sub(TWIN_MARK.len() + 8));
    let number = |suffix: &str| {
        let digits = suffix.strip_prefix(TWIN_MARK).filter(|digits| digits.len() == 8)?;
        u32::from_str_radix(digits.strip_prefix('0')?, 16).ok()
    };
    match split.map(|(stem, suffix)| (stem, number(suffix))) {
        Some((stem, Some(number))) => (stem, Some(number)),
        _ => (name, None),
    }
}

/// What starts the suffix of a twin's name.
pub const TWIN_MARK: &str = "$PST";
