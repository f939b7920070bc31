//! Tables and plots of a benchmark's runs.
//!
//! `ranking` arranges the runs as a [`Report`], and each format adds a method to that. Names come from users, so every
//! format passes them through `escape`.

mod cactus;
mod csv;
mod document;
mod escape;
mod html;
mod json;
mod legend;
mod markdown;
mod plot;
mod ranking;
mod scale;
mod scatter;
mod standing;

pub use markdown::PlotFiles;
pub use ranking::{CompareError, Report};
