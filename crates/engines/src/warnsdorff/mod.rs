//! Warnsdorff's rule (1823): always move to the square with the fewest onward moves.
//!
//! Ties go to the square farthest from the centre (Arnd Roth's rule), and then at random. A walk never backtracks,
//! and may come to a dead end. So this engine is incomplete: it can find a tour, but never show that there is none.

pub mod engine;
mod walker;

pub use walker::{Guide, Walker};
