//! Builds an image: rows and bytes are collected first, and given addresses when it is written.

mod bodies;
mod data;
mod heap;
mod image;
mod metadata;
mod native;
mod pe;
mod sort;
mod startup;

pub use bodies::{Bodies, BodyAddress};
pub use data::{DataAddress, DataSection, MAX_DATA_ALIGNMENT};
pub use image::ImageBuilder;
pub use metadata::MetadataBuilder;
pub use native::{Export, Vtable};
pub(crate) use pe::PeWriter;
