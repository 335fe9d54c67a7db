//! A lazy view over the bytes of an image.

mod heaps;
mod image;
mod members;
mod root;
mod rows;

pub use heaps::UserString;
pub use image::Image;
pub use root::Metadata;
