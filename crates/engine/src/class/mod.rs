//! What types are at run time: layouts, class descriptors, and static fields.

mod classes;
mod descriptor;
mod layout;
mod statics;

pub(crate) use classes::Classes;
pub(crate) use descriptor::{CachedCall, Class, ClassRef, Form};
pub(crate) use layout::{Layout, Layouts, Shape, scalar_of};
pub(crate) use statics::Statics;
