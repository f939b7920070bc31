//! The best tour, and the longest path.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
//!
//! Every goal is a cost to be lowered: a path's is the number of squares that it leaves out. Annealing (`local`) lowers
//! the cost from above, relaxations (`bound`, `longest`) raise a bound from below, and a complete search (`exact`) makes
//! them meet where the problem is small. They take turns by counts of work, and hand what they find to a [`Record`].

mod bound;
mod exact;
mod local;
mod longest;
mod record;
mod schedule;
mod segment;
mod space;

use ktour_verify::Objective;
pub use record::{Best, Record};
pub use schedule::{Ending, optimize};

/// What to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The tour with the least value.
    Least(Objective),
    /// The path with the most squares that keeps every other rule: for a closed problem, a circuit.
    Longest,
}
