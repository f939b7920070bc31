//! Breadth-first search of a puzzle's positions.
//!
//! `encoding` packs a position into words, and `movegen` lists its moves. `frontier` is the search: it has `expand`
//! make the children of a level, on two threads by way of `parallel`, and keeps the new ones in a `table`. It can
//! prune by the lower `bound`.

pub(crate) mod bound;
pub(crate) mod encoding;
mod expand;
pub(crate) mod frontier;
pub(crate) mod movegen;
mod parallel;
mod table;
