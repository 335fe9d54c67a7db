//! The words inside `marshal(...)` (ECMA-335 II.7.4 and II.23.4, with Microsoft's additions).

use crate::Phrases;

/// The native types that are followed by more bytes, or that stand for none.
pub mod native {
    /// A pointer to the native type that follows.
    pub const POINTER: u8 = 0x10;
    /// A string within a structure; its length follows.
    pub const FIXED_STRING: u8 = 0x17;
    /// A COM array; a variant type may follow, and then the name of a type.
    pub const SAFE_ARRAY: u8 = 0x1D;
    /// An array within a structure; its length follows, and perhaps its element's native type.
    pub const FIXED_ARRAY: u8 = 0x1E;
    /// A C array; its element's native type follows, and perhaps where its length comes from.
    pub const ARRAY: u8 = 0x2A;
    /// Four strings follow, of which the third names a marshaller.
    pub const CUSTOM: u8 = 0x2C;
    /// The element of an array whose native type is left to the runtime.
    pub const UNSPECIFIED: u8 = 0x50;
    /// The COM interfaces. The index of the parameter that holds the interface's id may follow.
    pub const INTERFACES: [u8; 3] = [0x19, 0x1A, 0x1C];
}

/// Native types that are written as fixed words.
pub const NATIVE_TYPES: Phrases<u8> = Phrases(&[
    ("variant bool", 0x25),
    ("void", 0x01),
    ("bool", 0x02),
    ("int8", 0x03),
    ("unsigned int8", 0x04),
    ("int16", 0x05),
    ("unsigned int16", 0x06),
    ("int32", 0x07),
    ("unsigned int32", 0x08),
    ("int64", 0x09),
    ("unsigned int64", 0x0A),
    ("float32", 0x0B),
    ("float64", 0x0C),
    ("syschar", 0x0D),
    ("variant", 0x0E),
    ("currency", 0x0F),
    ("decimal", 0x11),
    ("date", 0x12),
    ("bstr", 0x13),
    ("lpstr", 0x14),
    ("lpwstr", 0x15),
    ("lptstr", 0x16),
    ("fixed sysstring", native::FIXED_STRING),
    ("objectref", 0x18),
    ("iunknown", native::INTERFACES[0]),
    ("idispatch", native::INTERFACES[1]),
    ("struct", 0x1B),
    ("interface", native::INTERFACES[2]),
    ("safearray", native::SAFE_ARRAY),
    ("fixed array", native::FIXED_ARRAY),
    ("int", 0x1F),
    ("unsigned int", 0x20),
    ("nested struct", 0x21),
    ("byvalstr", 0x22),
    ("ansi bstr", 0x23),
    ("tbstr", 0x24),
    ("method", 0x26),
    ("as any", 0x28),
    ("lpstruct", 0x2B),
    ("custom", native::CUSTOM),
    ("error", 0x2D),
    ("uint8", 0x04),
    ("uint16", 0x06),
    ("uint32", 0x08),
    ("uint64", 0x0A),
    ("uint", 0x20),
    ("vbbyrefstr", 0x22),
]);

/// The element types of a COM array: the values of `VARENUM`.
pub const VARIANT_TYPES: Phrases<u32> = Phrases(&[
    ("null", 1),
    ("int16", 2),
    ("int32", 3),
    ("float32", 4),
    ("float64", 5),
    ("currency", 6),
    ("date", 7),
    ("bstr", 8),
    ("idispatch", 9),
    ("error", 10),
    ("bool", 11),
    ("variant", 12),
    ("iunknown", 13),
    ("decimal", 14),
    ("int8", 16),
    ("unsigned int8", 17),
    ("unsigned int16", 18),
    ("unsigned int32", 19),
    ("int64", 20),
    ("unsigned int64", 21),
    ("int", 22),
    ("unsigned int", 23),
    ("void", 24),
    ("hresult", 25),
    ("*", 26),
    ("safearray", 27),
    ("carray", 28),
    ("userdefined", 29),
    ("lpstr", 30),
    ("lpwstr", 31),
    ("record", 36),
    ("filetime", 64),
    ("blob", 65),
    ("stream", 66),
    ("storage", 67),
    ("streamed_object", 68),
    ("stored_object", 69),
    ("blob_object", 70),
    ("cf", 71),
    ("clsid", 72),
    ("uint8", 17),
    ("uint16", 18),
    ("uint32", 19),
    ("uint64", 21),
    ("uint", 23),
]);

/// What may follow a variant type, each adding a bit to it.
pub const VARIANT_SUFFIXES: Phrases<u32> =
    Phrases(&[("vector", 0x1000), ("[ ]", 0x2000), ("&", 0x4000)]);
