//! What types are at run time: layouts, class descriptors, and static fields.

mod descriptor;
mod layout;
mod statics;

pub(crate) use descriptor::{CachedCall, Class, ClassRef, Classes, Form};
pub(crate) use layout::{Layout, Layouts, Shape, scalar_of};
pub(crate) use statics::Statics;
