//! The words for flags, each table in the order that ildasm writes them.

use ilkit_metadata::flags::*;

/// A phrase that sets some bits.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// One or more tokens.
    pub phrase: &'static str,
    bits: u32,
    /// The bits that the phrase decides.
    mask: u32,
}

impl Flag {
    /// `flags` with this one set, in place of any that it excludes.
    pub fn apply(self, flags: u32) -> u32 {
        flags & !self.mask | self.bits
    }
}

/// The words for one kind of flags. A synonym stands after the usual word.
#[derive(Clone, Copy, Debug)]
pub struct Flags(pub &'static [Flag]);

impl Flags {
    /// The phrases that describe `flags`.
    pub fn phrases(self, flags: u32) -> impl Iterator<Item = &'static str> {
        let mut decided = 0;
        self.0.iter().filter_map(move |flag| {
            let applies = flags & flag.mask == flag.bits && decided & flag.mask == 0;
            applies.then(|| {
                decided |= flag.mask;
                flag.phrase
            })
        })
    }

    /// Whether the phrases say all that `flags` does.
    pub fn covers(self, flags: u32) -> bool {
        let applying = self.0.iter().filter(|flag| flags & flag.mask == flag.bits);
        applying.fold(0, |bits, flag| bits | flag.bits) == flags
    }
}

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident: $flags:ident {
        $($phrase:literal $bits:ident $(in $mask:ident)?),* $(,)?
    })*) => {$(
        $(#[$doc])*
        pub const $table: Flags = Flags(&[$(Flag {
            phrase: $phrase,
            bits: $flags::$bits.bits() as u32,
            mask: ($flags::$bits.bits() $(| $flags::$mask.bits())?) as u32,
        }),*]);
    )*};
}

tables! {
    /// After `.class` (II.10.1).
    CLASS: TypeFlags {
        "interface" INTERFACE,
        "public" PUBLIC in VISIBILITY_MASK,
        "private" NOT_PUBLIC in VISIBILITY_MASK,
        "abstract" ABSTRACT,
        "auto" AUTO_LAYOUT in LAYOUT_MASK,
        "sequential" SEQUENTIAL_LAYOUT in LAYOUT_MASK,
        "explicit" EXPLICIT_LAYOUT in LAYOUT_MASK,
        "extended" EXTENDED_LAYOUT in LAYOUT_MASK,
        "ansi" ANSI in STRING_FORMAT_MASK,
        "unicode" UNICODE in STRING_FORMAT_MASK,
        "autochar" AUTO_CHAR in STRING_FORMAT_MASK,
        "import" IMPORT,
        "serializable" SERIALIZABLE,
        "windowsruntime" WINDOWS_RUNTIME,
        "sealed" SEALED,
        "nested public" NESTED_PUBLIC in VISIBILITY_MASK,
        "nested private" NESTED_PRIVATE in VISIBILITY_MASK,
        "nested family" NESTED_FAMILY in VISIBILITY_MASK,
        "nested assembly" NESTED_ASSEMBLY in VISIBILITY_MASK,
        "nested famandassem" NESTED_FAMILY_AND_ASSEMBLY in VISIBILITY_MASK,
        "nested famorassem" NESTED_FAMILY_OR_ASSEMBLY in VISIBILITY_MASK,
        "beforefieldinit" BEFORE_FIELD_INIT,
        "specialname" SPECIAL_NAME,
        "rtspecialname" RT_SPECIAL_NAME,
    }

    /// After `.class extern` (II.6.7, II.6.8).
    EXPORTED_TYPE: TypeFlags {
        "forwarder" FORWARDER,
        "public" PUBLIC in VISIBILITY_MASK,
        "nested public" NESTED_PUBLIC in VISIBILITY_MASK,
        "nested private" NESTED_PRIVATE in VISIBILITY_MASK,
        "nested family" NESTED_FAMILY in VISIBILITY_MASK,
        "nested assembly" NESTED_ASSEMBLY in VISIBILITY_MASK,
        "nested famandassem" NESTED_FAMILY_AND_ASSEMBLY in VISIBILITY_MASK,
        "nested famorassem" NESTED_FAMILY_OR_ASSEMBLY in VISIBILITY_MASK,
    }

    /// Before a generic parameter (II.10.1.7).
    GENERIC_PARAMETER: GenericParamFlags {
        "+" COVARIANT in VARIANCE_MASK,
        "-" CONTRAVARIANT in VARIANCE_MASK,
        "class" REFERENCE_TYPE,
        "valuetype" VALUE_TYPE,
        "byreflike" ALLOWS_BYREF_LIKE,
        ".ctor" DEFAULT_CONSTRUCTOR,
    }

    /// After `.field` (II.16.1).
    FIELD: FieldFlags {
        "public" PUBLIC in ACCESS_MASK,
        "private" PRIVATE in ACCESS_MASK,
        "family" FAMILY in ACCESS_MASK,
        "assembly" ASSEMBLY in ACCESS_MASK,
        "famandassem" FAMILY_AND_ASSEMBLY in ACCESS_MASK,
        "famorassem" FAMILY_OR_ASSEMBLY in ACCESS_MASK,
        "privatescope" PRIVATE_SCOPE in ACCESS_MASK,
        "compilercontrolled" PRIVATE_SCOPE in ACCESS_MASK,
        "static" STATIC,
        "initonly" INIT_ONLY,
        "literal" LITERAL,
        "notserialized" NOT_SERIALIZED,
        "specialname" SPECIAL_NAME,
        "rtspecialname" RT_SPECIAL_NAME,
    }

    /// After `.method` (II.15.4.2).
    METHOD: MethodFlags {
        "public" PUBLIC in ACCESS_MASK,
        "private" PRIVATE in ACCESS_MASK,
        "family" FAMILY in ACCESS_MASK,
        "assembly" ASSEMBLY in ACCESS_MASK,
        "famandassem" FAMILY_AND_ASSEMBLY in ACCESS_MASK,
        "famorassem" FAMILY_OR_ASSEMBLY in ACCESS_MASK,
        "privatescope" PRIVATE_SCOPE in ACCESS_MASK,
        "compilercontrolled" PRIVATE_SCOPE in ACCESS_MASK,
        "hidebysig" HIDE_BY_SIG,
        "newslot" NEW_SLOT,
        "specialname" SPECIAL_NAME,
        "rtspecialname" RT_SPECIAL_NAME,
        "static" STATIC,
        "abstract" ABSTRACT,
        "strict" STRICT,
        "virtual" VIRTUAL,
        "final" FINAL,
        "unmanagedexp" UNMANAGED_EXPORT,
        "reqsecobj" REQUIRE_SECURITY_OBJECT,
    }

    /// After a method's parameters (II.15.4.3).
    IMPLEMENTATION: MethodImplFlags {
        "cil" IL in CODE_TYPE_MASK,
        "il" IL in CODE_TYPE_MASK,
        "native" NATIVE in CODE_TYPE_MASK,
        "optil" OPTIL in CODE_TYPE_MASK,
        "runtime" RUNTIME in CODE_TYPE_MASK,
        "managed" IL in UNMANAGED,
        "unmanaged" UNMANAGED,
        "preservesig" PRESERVE_SIG,
        "forwardref" FORWARD_REF,
        "internalcall" INTERNAL_CALL,
        "synchronized" SYNCHRONIZED,
        "noinlining" NO_INLINING,
        "aggressiveinlining" AGGRESSIVE_INLINING,
        "nooptimization" NO_OPTIMIZATION,
        "aggressiveoptimization" AGGRESSIVE_OPTIMIZATION,
        "async" ASYNC,
    }

    /// Inside `pinvokeimpl(...)` (II.15.5.2).
    PINVOKE: PInvokeFlags {
        "nomangle" NO_MANGLE,
        "ansi" ANSI in CHAR_SET_MASK,
        "unicode" UNICODE in CHAR_SET_MASK,
        "autochar" AUTO_CHAR in CHAR_SET_MASK,
        "lasterr" LAST_ERROR,
        "winapi" WINAPI in CONVENTION_MASK,
        "platformapi" WINAPI in CONVENTION_MASK,
        "cdecl" CDECL in CONVENTION_MASK,
        "stdcall" STDCALL in CONVENTION_MASK,
        "thiscall" THISCALL in CONVENTION_MASK,
        "fastcall" FASTCALL in CONVENTION_MASK,
        "bestfit:on" BEST_FIT_ON in BEST_FIT_MASK,
        "bestfit:off" BEST_FIT_OFF in BEST_FIT_MASK,
        "charmaperror:on" CHAR_MAP_ERROR_ON in CHAR_MAP_ERROR_MASK,
        "charmaperror:off" CHAR_MAP_ERROR_OFF in CHAR_MAP_ERROR_MASK,
    }

    /// Before a parameter's type (II.15.4).
    PARAMETER: ParamFlags { "[in]" IN, "[out]" OUT, "[opt]" OPTIONAL }

    /// After `.property` or `.event`, whose bits agree (II.17, II.18).
    PROPERTY_OR_EVENT: PropertyFlags { "specialname" SPECIAL_NAME, "rtspecialname" RT_SPECIAL_NAME }

    /// After `.assembly`. The words for processors are the parser's, since they set two fields.
    ASSEMBLY: AssemblyFlags {
        "retargetable" RETARGETABLE,
        "windowsruntime" WINDOWS_RUNTIME in CONTENT_TYPE_MASK,
        "noplatform" NO_PLATFORM,
    }

    /// After `.vtfixup` (II.15.5.1).
    VTABLE: VtableFlags {
        "int32" SLOTS_32_BIT,
        "int64" SLOTS_64_BIT,
        "fromunmanaged" FROM_UNMANAGED,
        "retainappdomain" RETAIN_APP_DOMAIN,
        "callmostderived" CALL_MOST_DERIVED,
    }

    /// After `.file` (II.6.2.3).
    FILE: FileFlags { "nometadata" NO_METADATA }

    /// After `.mresource` (II.6.2.2).
    RESOURCE: ResourceFlags {
        "public" PUBLIC in VISIBILITY_MASK,
        "private" PRIVATE in VISIBILITY_MASK,
    }
}
