//! A lazy view over the bytes of an image.

mod extent;
mod heaps;
mod image;
mod members;
mod native;
mod root;
mod row_map;
mod rows;
mod search;

pub use extent::Extent;
pub use heaps::UserString;
pub use image::Image;
pub use native::{ExportedFunction, VtableFixup};
pub use root::Metadata;
pub use row_map::RowMap;
