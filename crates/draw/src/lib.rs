//! Pictures. A [`Scene`] is a list of plain shapes, which is written as SVG, PNG, PDF or HTML. A [`Film`] adds frames,
//! which an HTML page plays, and a [`Book`] lays scenes out on pages. [`picture`] makes scenes and films of ktour's answers.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod book;
mod colour;
mod font;
mod html;
mod pdf;
pub mod picture;
mod png;
mod scene;
mod svg;

pub use book::{Book, Card, Paper};
pub use colour::Colour;
pub use font::{text_width, wrap_text};
pub use html::{Film, Frame};
pub use scene::{Anchor, Cells, Point, Scene, Shape};
