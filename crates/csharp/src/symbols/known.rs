//! The library's types that the language relies on.

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::Primitive;

use super::{Symbols, Type, TypeDef};

macro_rules! known {
    ($($namespace:literal { $($variant:ident $(= $name:ident / $arity:literal)?),* $(,)? })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Known { $($($variant,)*)* }

        impl Known {
            pub(super) const ALL: &[Known] = &[$($(Known::$variant,)*)*];

            /// The namespace, the name, and the number of type parameters.
            pub(crate) fn path(self) -> (&'static str, &'static str, usize) {
                match self {
                    $($(Known::$variant => known!(@path $namespace $variant $($name $arity)?),)*)*
                }
            }
        }
    };
    (@path $namespace:literal $variant:ident) => { ($namespace, stringify!($variant), 0) };
    (@path $namespace:literal $variant:ident $name:ident $arity:literal) => {
        ($namespace, stringify!($name), $arity)
    };
}

known! {
    "System" {
        Void, Boolean, Char, SByte, Byte, Int16, UInt16, Int32, UInt32, Int64, UInt64, IntPtr,
        UIntPtr, Single, Double, Decimal, String, Object, TypedReference,
        ValueType, Enum, Array, Delegate, MulticastDelegate, Exception, Attribute, Type, Activator,
        IDisposable, Index, Range, RuntimeTypeHandle, IFormattable, FormattableString,
        Nullable = Nullable / 1, Span = Span / 1, ReadOnlySpan = ReadOnlySpan / 1,
        IEquatable = IEquatable / 1, MemoryExtensions,
        Tuple1 = ValueTuple / 1, Tuple2 = ValueTuple / 2, Tuple3 = ValueTuple / 3,
        Tuple4 = ValueTuple / 4, Tuple5 = ValueTuple / 5, Tuple6 = ValueTuple / 6,
        Tuple7 = ValueTuple / 7, Tuple8 = ValueTuple / 8,
    }
    "System.Collections" { IEnumerable, IEnumerator }
    "System.Collections.Generic" {
        IEnumerableOf = IEnumerable / 1, IEnumeratorOf = IEnumerator / 1,
        ICollectionOf = ICollection / 1, IListOf = IList / 1,
        IReadOnlyCollectionOf = IReadOnlyCollection / 1, IReadOnlyListOf = IReadOnlyList / 1,
        List = List / 1, EqualityComparer = EqualityComparer / 1,
    }
    "System.Linq.Expressions" { Expression = Expression / 1 }
    "System.Runtime.CompilerServices" {
        RuntimeHelpers, DefaultInterpolatedStringHandler, FormattableStringFactory, Unsafe,
    }
    "System.Runtime.InteropServices" { MemoryMarshal }
    "System.Text" { StringBuilder }
}

impl Known {
    pub(super) const TUPLES: [Known; 8] = {
        use Known::*;
        [Tuple1, Tuple2, Tuple3, Tuple4, Tuple5, Tuple6, Tuple7, Tuple8]
    };

    pub(crate) fn of_path(namespace: &str, name: &str, arity: usize) -> Option<Known> {
        if !namespace.starts_with("System") {
            return None;
        }
        Known::ALL.iter().copied().find(|known| {
            let path = known.path();
            (path.1, path.2, path.0) == (name, arity, namespace)
        })
    }

    /// The type's own code in a signature.
    pub(crate) fn primitive(self) -> Option<Primitive> {
        PRIMITIVES.iter().find(|(known, _)| *known == self).map(|&(_, primitive)| primitive)
    }

    pub(crate) fn of_primitive(primitive: Primitive) -> Known {
        let pair = PRIMITIVES.iter().find(|(_, other)| *other == primitive);
        pair.expect("every primitive is listed").0
    }

    /// The least and greatest constants of an integer type or `char`.
    pub(crate) fn range(self) -> Option<(i128, i128)> {
        Some(match self {
            Known::SByte => (i8::MIN.into(), i8::MAX.into()),
            Known::Byte => (0, u8::MAX.into()),
            Known::Int16 => (i16::MIN.into(), i16::MAX.into()),
            Known::UInt16 | Known::Char => (0, u16::MAX.into()),
            Known::Int32 | Known::IntPtr => (i32::MIN.into(), i32::MAX.into()),
            Known::UInt32 | Known::UIntPtr => (0, u32::MAX.into()),
            Known::Int64 => (i64::MIN.into(), i64::MAX.into()),
            Known::UInt64 => (0, u64::MAX.into()),
            _ => return None,
        })
    }

    /// `char`, `nint` and `nuint` count.
    pub(crate) fn is_integer(self) -> bool {
        self.range().is_some()
    }

    pub(crate) fn is_unsigned(self) -> bool {
        self.range().is_some_and(|(least, _)| least == 0)
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self, Known::Single | Known::Double)
    }

    pub(crate) fn is_numeric(self) -> bool {
        self.is_integer() || self.is_float() || self == Known::Decimal
    }

    /// The size in bytes, where it is the same on every platform.
    pub(crate) fn size(self) -> Option<usize> {
        match self {
            Known::Decimal => Some(16),
            _ => self.primitive()?.fixed_size(),
        }
    }
}

const PRIMITIVES: &[(Known, Primitive)] = &[
    (Known::Void, Primitive::Void),
    (Known::Boolean, Primitive::Bool),
    (Known::Char, Primitive::Char),
    (Known::SByte, Primitive::Int8),
    (Known::Byte, Primitive::UInt8),
    (Known::Int16, Primitive::Int16),
    (Known::UInt16, Primitive::UInt16),
    (Known::Int32, Primitive::Int32),
    (Known::UInt32, Primitive::UInt32),
    (Known::Int64, Primitive::Int64),
    (Known::UInt64, Primitive::UInt64),
    (Known::IntPtr, Primitive::NativeInt),
    (Known::UIntPtr, Primitive::NativeUInt),
    (Known::Single, Primitive::Float32),
    (Known::Double, Primitive::Float64),
    (Known::String, Primitive::String),
    (Known::Object, Primitive::Object),
    (Known::TypedReference, Primitive::TypedRef),
];

impl<'a> Symbols<'a> {
    /// A type of the library by its name, if there is one. A program's own type of that name counts
    /// only when no reference has it, as when the library itself is compiled.
    pub(crate) fn find_library_type(
        &self,
        namespace: &'a str,
        name: &'a str,
        arity: usize,
    ) -> Option<&'a TypeDef<'a>> {
        self.types_in(self.namespace(namespace)?, name, arity).last()
    }

    /// Reports a type that the library lacks, and gives the error type for it.
    pub(crate) fn library_type(
        &'a self,
        namespace: &'a str,
        name: &'a str,
        args: &[Type<'a>],
    ) -> Type<'a> {
        match self.find_library_type(namespace, name, args.len()) {
            Some(def) => def.with_args(args),
            None => {
                let message = format!("no reference defines the type `{namespace}.{name}`");
                self.report(self.placed(Diagnostic::error(message).with_code("CS0518")));
                self.error_type()
            }
        }
    }

    /// A known type that has no type parameters.
    pub(crate) fn ty(&'a self, known: Known) -> Type<'a> {
        self.generic(known, &[])
    }

    pub(crate) fn generic(&'a self, known: Known, args: &[Type<'a>]) -> Type<'a> {
        let slot = &self.known[known as usize];
        if let Some(def) = slot.get() {
            return def.with_args(args);
        }
        let (namespace, name, _) = known.path();
        let ty = self.library_type(namespace, name, args);
        slot.set(ty.def());
        ty
    }
}
