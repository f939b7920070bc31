//! Presolve: deductions that shrink an instance before a search, and obstructions that make a search needless.
//!
//! | Technique | What it finds |
//! |---|---|
//! | [`geometric`] | Obstructions that follow from the board and the piece, without a graph |
//! | [`propagate`] | Edges that degrees force or rule out, and edges that would close a subtour |
//! | [`separator`] | Vertex sets whose removal leaves too many components |
//! | [`place_ends`] | Places where an open tour must have an end |
//! | [`filter_edges`] | Edges that lie in every 2-factor, or in none |
//! | [`test_parity`] | Directed graphs in which every 2-factor has an even number of subtours |
//! | [`SubtourLp`] | Counts that rule out even a fractional tour |
//! | [`parts`] | Regions behind a few local cut vertices, such as rooms, and the graph with each of them contracted |
//! | [`Split`] | Cuts of two edges, which divide the instance into independent subproblems |
//!
//! Each deduction is written to a [`Journal`], so that the proof checker can replay it.

mod filter;
mod forced;
pub mod geometric;
mod journal;
pub mod parts;
mod pockets;
mod rankin;
pub mod separator;
mod split;
mod subtour_lp;

pub use filter::filter_edges;
pub use forced::propagate;
pub use journal::Journal;
pub use pockets::place_ends;
pub use rankin::test_parity;
pub use split::{Split, Subproblem};
pub use subtour_lp::{Relaxed, SubtourLp};
