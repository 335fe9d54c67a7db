//! The rules that relate types to types, with no expression in sight.

mod bounds;
mod constraints;
mod conversions;
mod enumeration;
mod user_conversions;

pub(crate) use bounds::{Bound, Bounds, best_common_type};
pub(crate) use constraints::unmet_constraint;
pub(crate) use conversions::*;
pub(crate) use enumeration::{collection_element, is_array_interface};
pub(crate) use user_conversions::{Source, UserConversion, operator_holders, user_conversion};
