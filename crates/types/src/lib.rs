//! Types and members across assemblies: resolution, generics, casts and virtual dispatch.
//!
//! A [`Universe`] holds the assemblies that its caller adds or its [`Locator`] finds, and interns
//! every [`Type`], [`Method`] and [`Field`], so that `==` is identity. Nothing is read until it is
//! asked for. This crate opens no file, and does not look inside method bodies.
//!
//! Queries do not fail. Where a type cannot be had, because its assembly is absent or it inherits
//! from itself, a [`TypeKind::Missing`] stands in for it and says why. Only resolving a token can
//! give an [`Error`].
//!
//! ```
//! use ilkit_types::{Type, Universe};
//!
//! let universe = Universe::new(|_: &str| None);
//! let (ints, strings) = (universe.vector_of(Type::INT32), universe.vector_of(Type::STRING));
//! assert!(universe.is_castable(ints, universe.vector_of(Type::UINT32)));
//! assert!(!universe.is_castable(ints, strings));
//! assert_eq!(universe.reflection_name(strings), "System.String[]");
//! ```

mod access;
mod assembly;
mod attributes;
mod binding;
mod casts;
mod definition;
mod dispatch;
mod field;
mod generics;
mod hierarchy;
mod intern;
mod lookup;
mod method;
mod names;
mod signature;
mod tokens;
mod ty;
mod universe;

pub use access::Access;
pub use assembly::{Assembly, Locator};
pub use binding::Reference;
pub use definition::{Category, Definition, DefinitionInfo};
pub use dispatch::{Override, Unresolved};
pub use field::{Field, FieldInfo, FieldOrigin};
pub use generics::GenericParameter;
pub use hierarchy::MAX_INHERITANCE_DEPTH;
pub use ilkit_metadata::{Error, Primitive, Result};
pub use method::{ArrayMethod, Method, MethodInfo, MethodOrigin};
pub use signature::Signature;
pub use tokens::Member;
pub use ty::{Cause, MAX_TYPE_DEPTH, Missing, Type, TypeKind, Types};
pub use universe::{CORE_LIBRARY_NAMES, ModuleId, Universe};
