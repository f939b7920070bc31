//! Searches of a puzzle's positions.
//!
//! | Files | Job |
//! |---|---|
//! | `encoding`, `movegen`, `table` | Pack a position into words, list its moves, and tell whether it is new |
//! | `frontier`, `expand`, `parallel` | Breadth-first search, which finds the fewest moves |
//! | `bound`, `corridors` | The lower bounds by which it prunes |
//! | `width`, `shorten`, `improve` | Find some solution, and then shorter ones |
//! | `explored` | The set of positions that those three keep |

pub(crate) mod bound;
mod corridors;
pub(crate) mod encoding;
mod expand;
pub(crate) mod explored;
pub(crate) mod frontier;
pub(crate) mod improve;
pub(crate) mod movegen;
mod parallel;
mod shorten;
mod table;
mod width;

use ktour_stop::Stop;

use crate::puzzle::Metric;

/// The limits of a search.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    /// Polled throughout.
    pub stop: &'a Stop,
    /// The most bytes for positions.
    pub memory: u64,
    /// The most threads. Two are used at most, and the answer does not depend on it.
    pub threads: usize,
}

/// The positions and the moves to search, and within which limits.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub encoding: &'a encoding::StateEncoding,
    pub metric: Metric,
    pub limits: Limits<'a>,
}
