//! Flow graphs of IL methods and DTR functions, with their loops boxed and named, as SVG or DOT.
//!
//! The layout is our own, because the layout crates cannot box a part of a graph, and Graphviz is
//! not to be needed.

mod chart;
mod dot;
mod dtr;
mod il;
mod layout;
mod nesting;
mod style;
mod svg;

pub use chart::{Chart, TooLarge};
pub use style::{Theme, style_sheet};
