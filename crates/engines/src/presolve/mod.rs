//! Presolve: deductions that shrink an instance before a search, and obstructions that make a search needless.

mod filter;
mod forced;
pub mod geometric;
mod journal;
mod pockets;
pub mod separator;
mod split;

pub use filter::filter;
pub use forced::propagate;
pub use journal::Journal;
pub use pockets::place_ends;
pub use split::{Part, Split};
