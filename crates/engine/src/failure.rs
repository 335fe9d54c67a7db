//! The exceptions that the engine itself raises.

use ilkit_types::{Cause, Field, Method, Type, Universe};

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// An exception to throw in place of code that cannot run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Failure {
    pub(crate) namespace: &'static str,
    pub(crate) name: &'static str,
    /// If there is none, the exception has its usual one.
    pub(crate) message: Option<String>,
    /// For an `ArgumentException`.
    pub(crate) parameter: Option<&'static str>,
    /// For an `ArgumentOutOfRangeException`.
    pub(crate) actual_value: Option<i64>,
}

impl Failure {
    pub(crate) fn new(name: &'static str, message: impl Into<String>) -> Self {
        Self {
            namespace: "System",
            name,
            message: Some(message.into()),
            parameter: None,
            actual_value: None,
        }
    }

    pub(crate) fn argument(
        name: &'static str,
        parameter: &'static str,
        message: impl Into<String>,
    ) -> Self {
        Self { parameter: Some(parameter), ..Self::new(name, message) }
    }

    pub(crate) fn invalid_program(message: impl Into<String>) -> Self {
        Self::new("InvalidProgramException", message)
    }

    pub(crate) fn not_supported(what: impl std::fmt::Display) -> Self {
        Self::new("NotSupportedException", format!("ilkit's engine does not support {what}."))
    }

    /// For a type that cannot be laid out. `reason` follows "because".
    pub(crate) fn type_load(types: &Universe, ty: Type, reason: &str) -> Self {
        let name = types.reflection_name(ty);
        Self::new("TypeLoadException", format!("Could not load type '{name}' because {reason}."))
    }

    /// Fails if `ty`, or a type that it needs, is missing.
    pub(crate) fn check_type(types: &Universe, ty: Type) -> Result<Type> {
        let Some(missing) = types.missing_for(ty).and_then(|part| types.as_missing(part)) else {
            return Ok(ty);
        };
        let name = &missing.name;
        Err(match &missing.cause {
            Cause::NoAssembly(assembly) => {
                let message = format!("Could not load file or assembly '{assembly}'.");
                Self { namespace: "System.IO", ..Self::new("FileNotFoundException", message) }
            }
            Cause::NotIn(assembly) => Self::new(
                "TypeLoadException",
                format!("Could not load type '{name}' from assembly '{assembly}'."),
            ),
            Cause::Invalid(reason) if name.is_empty() => {
                Self::new("TypeLoadException", format!("Could not load a type: {reason}."))
            }
            Cause::Invalid(reason) => {
                Self::new("TypeLoadException", format!("Could not load type '{name}': {reason}."))
            }
        })
    }

    pub(crate) fn check_method(types: &Universe, method: Method) -> Result<Method> {
        let info = types.method(method);
        for &ty in std::iter::once(&info.owner).chain(&info.arguments) {
            Self::check_type(types, ty)?;
        }
        if info.is_missing() {
            let message = format!("Method not found: '{}'.", types.reflection_signature(method));
            return Err(Self::new("MissingMethodException", message));
        }
        Ok(method)
    }

    pub(crate) fn check_field(types: &Universe, field: Field) -> Result<Field> {
        let info = types.field(field);
        Self::check_type(types, info.owner)?;
        // A literal has no storage, so to the runtime it is no field.
        if info.is_missing() || info.flags.contains(ilkit_metadata::flags::FieldFlags::LITERAL) {
            let owner = types.reflection_name(info.owner);
            let name = types.field_name(field);
            return Err(Self::new(
                "MissingFieldException",
                format!("Field not found: '{owner}.{name}'."),
            ));
        }
        Ok(field)
    }
}

impl From<ilkit_metadata::Error> for Failure {
    fn from(error: ilkit_metadata::Error) -> Self {
        Self::new("BadImageFormatException", error.to_string())
    }
}

macro_rules! faults {
    ($($name:ident => $exception:literal $($message:literal)?,)*) => {
        /// What a check in compiled code throws.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Fault {
            $($name,)*
        }

        impl Fault {
            pub(crate) const ALL: &[Fault] = &[$(Fault::$name),*];
        }

        impl From<Fault> for Failure {
            fn from(fault: Fault) -> Self {
                let (name, message): (_, &[&str]) = match fault {
                    $(Fault::$name => ($exception, &[$($message)?]),)*
                };
                Self { message: message.first().map(|&it| it.into()), ..Self::new(name, "") }
            }
        }
    };
}

faults! {
    NullReference => "NullReferenceException",
    IndexOutOfRange => "IndexOutOfRangeException",
    ArrayTypeMismatch => "ArrayTypeMismatchException",
    InvalidCast => "InvalidCastException",
    Overflow => "OverflowException" "Arithmetic operation resulted in an overflow.",
    DivideByZero => "DivideByZeroException" "Attempted to divide by zero.",
    OutOfMemory => "OutOfMemoryException" "Insufficient memory to continue the execution of the program.",
    ArrayTooLarge => "OutOfMemoryException" "Array dimensions exceeded supported range.",
    BoundsTooHigh => "ArgumentOutOfRangeException" "Higher indices will exceed Int32.MaxValue because of large lower bound and/or length.",
    NoSuchDimension => "IndexOutOfRangeException" "Array does not have that many dimensions.",
    OutsideSpan => "ArgumentOutOfRangeException",
    NotAFunction => "ArgumentException" "A delegate needs a pointer that came from ldftn or ldvirtftn.",
    NullDelegateTarget => "ArgumentException" "Delegate to an instance method cannot have null 'this'.",
}
