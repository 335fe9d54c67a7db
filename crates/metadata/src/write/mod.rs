//! Builds an image: rows and bytes are collected first, and given addresses when it is written.

mod heap;
mod image;
mod metadata;
mod pe;
mod sort;
mod startup;

pub use image::{BodyAddress, DataAddress, DataSection, ImageBuilder};
pub use metadata::MetadataBuilder;
