//! The bit sets of ECMA-335 II.23.1, with the additions of .NET.
//!
//! Each keeps bits that it has no name for. A name ending in `_MASK` covers a field of several
//! bits, whose values are listed after it; test those with `is`, not `contains`.

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident: $bits:ty { $($flag:ident = $value:expr),* $(,)? })*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $name: $bits {
                $(#[doc = concat!("`", stringify!($value), "`")] const $flag = $value;)*
            }
        }

        impl $name {
            /// Whether the field of bits `mask` holds `value`.
            pub fn is(self, mask: Self, value: Self) -> bool {
                self & mask == value
            }
        }

        impl crate::schema::Column for $name {
            const KIND: crate::schema::ColumnKind = <$bits>::KIND;

            fn from_cell(cell: u32) -> Option<Self> {
                <$bits>::from_cell(cell).map(Self::from_bits_retain)
            }

            fn to_cell(self) -> u32 {
                self.bits().to_cell()
            }
        }
    )*};
}

flags! {
    /// Flags of an assembly or a reference to one (II.23.1.2).
    AssemblyFlags: u32 {
        PUBLIC_KEY = 0x0001,
        ARCHITECTURE_MASK = 0x0070,
        MSIL = 0x0010, X86 = 0x0020, IA64 = 0x0030, AMD64 = 0x0040, ARM = 0x0050, ARM64 = 0x0060,
        NO_PLATFORM = 0x0070,
        ARCHITECTURE_SPECIFIED = 0x0080,
        RETARGETABLE = 0x0100,
        CONTENT_TYPE_MASK = 0x0E00,
        WINDOWS_RUNTIME = 0x0200,
        DISABLE_JIT_OPTIMIZER = 0x4000,
        ENABLE_JIT_TRACKING = 0x8000,
    }

    /// Flags of the CLI header (II.25.3.3.1).
    CliFlags: u32 {
        IL_ONLY = 0x0001,
        REQUIRES_32_BIT = 0x0002,
        IL_LIBRARY = 0x0004,
        STRONG_NAME_SIGNED = 0x0008,
        NATIVE_ENTRY_POINT = 0x0010,
        TRACK_DEBUG_DATA = 0x1_0000,
        PREFERS_32_BIT = 0x2_0000,
    }

    /// Flags of an event (II.23.1.4).
    EventFlags: u16 { SPECIAL_NAME = 0x0200, RT_SPECIAL_NAME = 0x0400 }

    /// Flags of a field (II.23.1.5).
    FieldFlags: u16 {
        ACCESS_MASK = 0x0007,
        PRIVATE_SCOPE = 0, PRIVATE = 1, FAMILY_AND_ASSEMBLY = 2, ASSEMBLY = 3, FAMILY = 4,
        FAMILY_OR_ASSEMBLY = 5, PUBLIC = 6,
        STATIC = 0x0010,
        INIT_ONLY = 0x0020,
        LITERAL = 0x0040,
        NOT_SERIALIZED = 0x0080,
        HAS_RVA = 0x0100,
        SPECIAL_NAME = 0x0200,
        RT_SPECIAL_NAME = 0x0400,
        HAS_MARSHAL = 0x1000,
        PINVOKE_IMPL = 0x2000,
        HAS_DEFAULT = 0x8000,
    }

    /// Flags of a file of a multi-file assembly (II.23.1.6).
    FileFlags: u32 { NO_METADATA = 0x0001 }

    /// Variance and special constraints of a generic parameter (II.23.1.7).
    GenericParamFlags: u16 {
        VARIANCE_MASK = 0x0003,
        COVARIANT = 1, CONTRAVARIANT = 2,
        REFERENCE_TYPE = 0x0004,
        VALUE_TYPE = 0x0008,
        DEFAULT_CONSTRUCTOR = 0x0010,
        ALLOWS_BYREF_LIKE = 0x0020,
    }

    /// How a P/Invoke call is made (II.23.1.8).
    PInvokeFlags: u16 {
        NO_MANGLE = 0x0001,
        CHAR_SET_MASK = 0x0006,
        ANSI = 0x0002, UNICODE = 0x0004, AUTO_CHAR = 0x0006,
        BEST_FIT_MASK = 0x0030,
        BEST_FIT_ON = 0x0010, BEST_FIT_OFF = 0x0020,
        LAST_ERROR = 0x0040,
        CONVENTION_MASK = 0x0700,
        WINAPI = 0x0100, CDECL = 0x0200, STDCALL = 0x0300, THISCALL = 0x0400, FASTCALL = 0x0500,
        CHAR_MAP_ERROR_MASK = 0x3000,
        CHAR_MAP_ERROR_ON = 0x1000, CHAR_MAP_ERROR_OFF = 0x2000,
    }

    /// Visibility of a manifest resource (II.23.1.9).
    ResourceFlags: u32 { VISIBILITY_MASK = 0x0007, PUBLIC = 1, PRIVATE = 2 }

    /// Flags of a method (II.23.1.10).
    MethodFlags: u16 {
        ACCESS_MASK = 0x0007,
        PRIVATE_SCOPE = 0, PRIVATE = 1, FAMILY_AND_ASSEMBLY = 2, ASSEMBLY = 3, FAMILY = 4,
        FAMILY_OR_ASSEMBLY = 5, PUBLIC = 6,
        UNMANAGED_EXPORT = 0x0008,
        STATIC = 0x0010,
        FINAL = 0x0020,
        VIRTUAL = 0x0040,
        HIDE_BY_SIG = 0x0080,
        NEW_SLOT = 0x0100,
        STRICT = 0x0200,
        ABSTRACT = 0x0400,
        SPECIAL_NAME = 0x0800,
        RT_SPECIAL_NAME = 0x1000,
        PINVOKE_IMPL = 0x2000,
        HAS_SECURITY = 0x4000,
        REQUIRE_SECURITY_OBJECT = 0x8000,
    }

    /// How a method is implemented (II.23.1.11).
    MethodImplFlags: u16 {
        CODE_TYPE_MASK = 0x0003,
        IL = 0, NATIVE = 1, OPTIL = 2, RUNTIME = 3,
        UNMANAGED = 0x0004,
        NO_INLINING = 0x0008,
        FORWARD_REF = 0x0010,
        SYNCHRONIZED = 0x0020,
        NO_OPTIMIZATION = 0x0040,
        PRESERVE_SIG = 0x0080,
        AGGRESSIVE_INLINING = 0x0100,
        AGGRESSIVE_OPTIMIZATION = 0x0200,
        INTERNAL_CALL = 0x1000,
        ASYNC = 0x2000,
    }

    /// The part that a method plays in a property or event (II.23.1.12).
    SemanticsFlags: u16 {
        SETTER = 0x01, GETTER = 0x02, OTHER = 0x04, ADD_ON = 0x08, REMOVE_ON = 0x10, FIRE = 0x20,
    }

    /// Flags of a parameter (II.23.1.13).
    ParamFlags: u16 {
        IN = 0x0001,
        OUT = 0x0002,
        LCID = 0x0004,
        RETVAL = 0x0008,
        OPTIONAL = 0x0010,
        HAS_DEFAULT = 0x1000,
        HAS_MARSHAL = 0x2000,
    }

    /// Flags of a property (II.23.1.14).
    PropertyFlags: u16 { SPECIAL_NAME = 0x0200, RT_SPECIAL_NAME = 0x0400, HAS_DEFAULT = 0x1000 }

    /// Flags of a type (II.23.1.15).
    TypeFlags: u32 {
        VISIBILITY_MASK = 0x0007,
        NOT_PUBLIC = 0, PUBLIC = 1, NESTED_PUBLIC = 2, NESTED_PRIVATE = 3, NESTED_FAMILY = 4,
        NESTED_ASSEMBLY = 5, NESTED_FAMILY_AND_ASSEMBLY = 6, NESTED_FAMILY_OR_ASSEMBLY = 7,
        LAYOUT_MASK = 0x0018,
        AUTO_LAYOUT = 0, SEQUENTIAL_LAYOUT = 0x0008, EXPLICIT_LAYOUT = 0x0010,
        EXTENDED_LAYOUT = 0x0018,
        INTERFACE = 0x0020,
        ABSTRACT = 0x0080,
        SEALED = 0x0100,
        SPECIAL_NAME = 0x0400,
        RT_SPECIAL_NAME = 0x0800,
        IMPORT = 0x1000,
        SERIALIZABLE = 0x2000,
        WINDOWS_RUNTIME = 0x4000,
        STRING_FORMAT_MASK = 0x3_0000,
        ANSI = 0, UNICODE = 0x1_0000, AUTO_CHAR = 0x2_0000, CUSTOM_FORMAT = 0x3_0000,
        HAS_SECURITY = 0x4_0000,
        BEFORE_FIELD_INIT = 0x10_0000,
        FORWARDER = 0x20_0000,
    }

    /// Flags of a run of slots that native code calls methods through (II.25.3.3.3).
    VtableFlags: u16 {
        SLOTS_32_BIT = 0x01,
        SLOTS_64_BIT = 0x02,
        FROM_UNMANAGED = 0x04,
        RETAIN_APP_DOMAIN = 0x08,
        CALL_MOST_DERIVED = 0x10,
    }
}
