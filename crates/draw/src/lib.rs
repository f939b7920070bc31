//! A plain scene of cells, lines and labels, written as SVG or PNG, or played frame by frame in an HTML page.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod colour;
mod font;
mod html;
pub mod picture;
mod png;
mod scene;
mod svg;

pub use colour::Colour;
pub use font::{text_width, wrap_text};
pub use html::{Film, Frame};
pub use scene::{Anchor, Cells, Point, Scene, Shape};
